"""What a plan holds. Every text in it is plain text."""

import re
from hashlib import sha256
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from app.course.plans import limits
from app.course.quiz.fresh import Kind
from app.language import current
from mergelab.errors import Problem, TooMuch
from mergelab.messages import N_
from mergelab.tokenizer import check_text

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def _exact(text: object) -> object:
    """A text for a tokenizer, where every space counts."""
    if isinstance(text, str):
        check_text(text)
    return text


def _lines(text: object) -> object:
    """The first line keeps its indentation, as the others do."""
    if not isinstance(text, str):
        return text
    return _CONTROLS.sub("", re.sub(r"\r\n?", "\n", str(_exact(text)))).rstrip().lstrip("\n")


def _line(text: object) -> object:
    return re.sub(r"[ \t\n]+", " ", str(_lines(text))).lstrip() if isinstance(text, str) else text


def _choice(text: object) -> object:
    """“ the” and “the” are two tokens, and so two choices."""
    return re.sub(r"[\t\n]", " ", str(_lines(text))) if isinstance(text, str) else text


Title = Annotated[str, Field(max_length=limits.LONGEST_TITLE), BeforeValidator(_line)]
Words = Annotated[str, Field(max_length=limits.LONGEST_WORDS), BeforeValidator(_lines)]
Notes = Annotated[str, Field(max_length=limits.LONGEST_NOTES), BeforeValidator(_lines)]
Prompt = Annotated[str, Field(max_length=limits.LONGEST_PROMPT), BeforeValidator(_line)]
ChoiceText = Annotated[str, Field(max_length=limits.LONGEST_CHOICE), BeforeValidator(_choice)]
Setting = Annotated[str, Field(max_length=limits.LONGEST_SETTING), BeforeValidator(_exact)]
Name = Annotated[str, Field(max_length=200), BeforeValidator(_line)]
Minutes = Annotated[int, Field(ge=0, le=limits.MAX_MINUTES)]


class _Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class ChoiceQuestion(_Entry):
    kind: Literal["choice"] = "choice"
    prompt: Prompt = Field("", title=N_("Question"))
    choices: tuple[ChoiceText, ...] = Field((), max_length=limits.MAX_CHOICES, title=N_("Choice {number}"))
    right: tuple[int, ...] = Field((), max_length=limits.MAX_CHOICES)
    """The places of the right choices, counted from 0."""
    explanation: Words = Field("", title=N_("Explanation"))


class ComputedQuestion(_Entry):
    """Its key is computed by the tokenizer, each time that the plan is opened."""

    kind: Kind
    text: Setting = Field("", title=N_("Text"))
    model: Name
    merges: int | None = Field(None, ge=0, le=10**9, title=N_("Merges"))
    prompt: Prompt = Field("", title=N_("Question"))
    """What is said before the task itself."""
    show_merges: bool = False
    explanation: Words = Field("", title=N_("Explanation"))


OwnQuestion = Annotated[ChoiceQuestion | ComputedQuestion, Field(discriminator="kind")]


class _Item(_Entry):
    id: str = Field(pattern=r"^[a-z0-9-]{1,30}$")
    minutes: Minutes = Field(2, title=N_("Minutes"))
    notes: Notes = Field("", title=N_("What to say"))
    class_only: bool = False
    """Whether it stays off the students' page."""

    @property
    def digest(self) -> str:
        """By this a form knows whether the item has changed since it was shown."""
        return sha256(self.model_dump_json().encode()).hexdigest()[:16]


class LessonItem(_Item):
    kind: Literal["lesson"] = "lesson"
    lesson: Name
    part: Name
    title: Name = ""
    """What the part was called, so that it can still be named when the lesson has lost it."""
    without: tuple[Name, ...] = Field((), max_length=50)
    """The slides of a section that are left out."""


class SlideItem(_Item):
    kind: Literal["slide"] = "slide"
    heading: Title = Field("", title=N_("Heading"))
    words: Words = Field("", title=N_("Words"))
    widget: Name = ""
    settings: dict[Name, Setting] = Field({}, max_length=60)


class QuestionItem(_Item):
    kind: Literal["question"] = "question"
    question: OwnQuestion


Item = Annotated[LessonItem | SlideItem | QuestionItem, Field(discriminator="kind")]


class Plan(_Entry):
    title: Title = Field(title=N_("Title"))
    lead: Words = Field("", title=N_("Introduction"))
    notes: Notes = Field("", title=N_("What to prepare"))
    language: str = Field(default_factory=lambda: current.get(), pattern=r"^[A-Za-z0-9-]{2,20}$")
    """Of the teacher's own words. The parts of lessons are shown in the reader's."""
    length: Minutes = Field(0, title=N_("Minutes available"))
    items: tuple[Item, ...] = ()
    removed: tuple[Item, ...] = Field((), max_length=limits.REMOVED_KEPT)
    """The last items to have been taken out, newest first, so that they can be brought back."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.title:
            raise Problem("Give the plan a title.")
        if len(self.items) > limits.MAX_ITEMS:
            raise TooMuch("A plan holds at most {limit} parts. Make a second plan.", limit=limits.MAX_ITEMS)
        if sum(isinstance(item, SlideItem) and bool(item.widget) for item in self.items) > limits.MAX_WIDGETS:
            raise TooMuch("A plan holds at most {limit} tools of your own.", limit=limits.MAX_WIDGETS)
        if len({item.id for item in self.items}) < len(self.items):
            raise Problem("Two parts of this plan have the same “id”. Give each its own.")
        return self

    @property
    def minutes(self) -> int:
        return sum(item.minutes for item in self.items)

    def find(self, id: str) -> Item | None:
        """The item, even if it has been removed."""
        return next((item for item in (*self.items, *self.removed) if item.id == id), None)
