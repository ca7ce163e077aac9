"""What a poll asks. A topic is stored as a few settings, from which any server builds the same question."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from app.classroom.limits import LONGEST_CHOICE, LONGEST_ENTRY, LONGEST_PROMPT, MAX_CHOICES
from app.course.course import Course
from app.course.plans.building import BuiltPlan
from app.course.plans.own import question_from
from app.course.plans.plan import OwnQuestion
from app.course.prose import Figure, Prose
from app.course.quiz.fresh import Kind, own_question, word_question
from app.course.quiz.question import Mistake, Question, QuizTask, Reply
from app.language import Language, _, current, use_language
from app.store.secret import hashed
from mergelab.errors import NotFound, Problem, TooMuch
from mergelab.messages import N_
from mergelab.tokenizer import Tokenizer, check_text

WRITTEN = ("challenge", "capstone", "costliest")
"""The kinds of question whose replies are free text, which the class sees only once it is approved."""


class _Topic(BaseModel):
    model_config = ConfigDict(frozen=True)

    # A lesson's examples differ between its translations, so a whole class votes in one language.
    language: Language = Field(default_factory=lambda: current.get())

    @property
    def graded(self) -> bool:
        return True


class _OnModel(_Topic):
    model: str = Field(max_length=200)
    merges: int | None = Field(None, ge=0, le=10**9, title=N_("Merges"))


class LessonTopic(_Topic):
    source: Literal["lesson"] = "lesson"
    lesson: str = Field(max_length=60)
    question: str = Field(max_length=200)

    def build(self, course: Course) -> Question:
        if question := course.lesson(self.lesson).questions.get(self.question):
            return question
        raise NotFound("This lesson has no question named “{name}”.", name=self.question)


class WordTopic(_OnModel):
    source: Literal["word"] = "word"
    kind: Kind = "cut"
    word: str = ""

    def build(self, course: Course) -> Question:
        return word_question(self.kind, course.models, self.model, self.word, self.merges)


class OwnTopic(_Topic):
    source: Literal["own"] = "own"
    prompt: str = Field("", max_length=LONGEST_PROMPT, title=N_("Question"))
    choices: tuple[Annotated[str, Field(max_length=LONGEST_CHOICE)], ...] = Field(
        (), max_length=MAX_CHOICES, title=N_("Choice {number}")
    )
    right: tuple[int, ...] = ()
    """None is right in a question of opinion."""

    @property
    def graded(self) -> bool:
        return bool(self.right)

    def build(self, course: Course) -> Question:
        if not self.prompt or len(self.choices) < 2:
            raise Problem("Write a question and at least two choices.")
        return own_question(self.prompt, self.choices, self.right or (0,))


class PlanTopic(_Topic):
    """It holds the whole question, so that votes keep their meaning when the plan is edited or deleted."""

    source: Literal["plan"] = "plan"
    question: OwnQuestion

    def build(self, course: Course) -> Question:
        return question_from(self.question, course.models)


class CostliestTopic(_OnModel):
    source: Literal["costliest"] = "costliest"
    length: int = Field(10, ge=1, le=LONGEST_ENTRY, title=N_("Characters allowed"))

    @property
    def graded(self) -> bool:
        return False

    def build(self, course: Course) -> Question:
        prompt = _(
            "Find the costliest text: the most tokens from {length} characters or fewer.", length=self.length
        )
        task = Costliest(course.models[self.model], self.merges, self.length)
        lab = {"model": self.model, "merges": task.merges, "text": ""}
        return Question("costliest", task, Prose.of(prompt), lab=lab)


Topic = LessonTopic | WordTopic | OwnTopic | PlanTopic | CostliestTopic
TOPICS: TypeAdapter[Topic] = TypeAdapter(Annotated[Topic, Field(discriminator="source")])


class Costliest(QuizTask):
    """No text is wrong; each costs some tokens."""

    kind = "costliest"

    def __init__(self, tokenizer: Tokenizer, merges: int | None, length: int) -> None:
        self.tokenizer, self.length, self.solution = tokenizer, length, ()
        self.merges = tokenizer.merge_count if merges is None else min(merges, tokenizer.merge_count)

    def read(self, reply: Sequence[str]) -> Reply:
        if not reply or not (text := reply[0].replace("\r\n", "\n")):
            raise Problem("Type your answer first.")
        if len(text) > self.length:
            raise TooMuch(
                "Your text has {size} characters, and the limit is {limit}. An emoji can be several.",
                size=len(text),
                limit=self.length,
            )
        check_text(text)
        return (text,)

    def mistake(self, reply: Reply) -> Mistake | None:
        return None

    def describe(self, reply: Reply) -> Prose:
        return Prose.of(Figure(reply[0]))

    def cost(self, reply: Reply) -> int:
        return len(self.tokenizer.ids(reply[0], self.merges))


@lru_cache(maxsize=512)
def question_of(topic: Topic, course: Course) -> Question:
    """The question that a topic stands for. The first call may be slow, or raise a `Problem`."""
    with use_language(topic.language):
        return topic.build(course)


def topic_in(plan: BuiltPlan, question: str, language: Language) -> LessonTopic | PlanTopic:
    """The poll that asks one of a plan's questions. One from a lesson counts as that lesson's."""
    if not (origin := plan.origins.get(question)):
        raise NotFound("This plan no longer has this question. Reload the page.")
    if isinstance(origin, tuple):
        return LessonTopic(language=language, lesson=origin[0].slug, question=origin[1].name)
    return PlanTopic(language=language, question=origin)


def mark_of(reply: Reply) -> str:
    """A name for exactly this reply, so that approving one text cannot approve its replacement."""
    return hashed(repr(reply))[:32]
