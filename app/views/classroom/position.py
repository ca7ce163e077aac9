"""Where a class is in its lesson, and how to get into it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from app.classroom.address import is_local
from app.classroom.room import WELCOME, Poll, Room
from app.classroom.topics import LessonTopic, PlanTopic, question_of, topic_in
from app.course.course import Course
from app.course.deck import slides_of
from app.course.lesson import PLAN_PREFIX, Lesson, Slide
from app.course.plans.building import OPEN_LAB, BuiltPlan
from app.course.plans.library import PlanLibrary
from app.course.plans.plan import Plan
from app.course.prose import Prose
from app.language import Language, _, use_language
from app.views.classroom.polls import PollView
from app.views.qr import qr_image
from app.views.registry import vocabularies_lacking
from mergelab.errors import NotFound, Problem
from mergelab.registry import ModelInfo, ModelRegistry


@dataclass(frozen=True)
class ClassPosition:
    lesson: Lesson
    slides: tuple[Slide, ...]
    number: int
    slide: Slide | None
    """None before the first."""
    language: Language
    """The class's, which a lesson without that translation is not in."""
    plan: BuiltPlan | None = None

    @property
    def topic(self) -> LessonTopic | PlanTopic | None:
        """The poll that asks this slide's question."""
        if not (self.slide and self.slide.question):
            return None
        name = self.slide.question.name
        if self.plan:
            return topic_in(self.plan, name, self.language)
        return LessonTopic(language=self.language, lesson=self.lesson.slug, question=name)

    @property
    def lesson_widget(self) -> tuple[str, Mapping[str, Any]]:
        """The widget that goes with the slide; the lesson's lab if it has none."""
        if not self.slide:
            # Students try their names while they wait, which a lesson's tiny model could not spell.
            return "lab", OPEN_LAB
        if self.slide.lesson_widget:
            return self.slide.lesson_widget.widget, self.slide.lesson_widget.params
        return "lab", OPEN_LAB if self.plan else self.lesson.lab

    @property
    def following(self) -> int | None:
        return self.number + 1 if self.number < len(self.slides) else None

    @property
    def contents(self) -> Iterator[tuple[int, str, bool]]:
        """Each slide's number, a few of its words, and whether it asks a question."""
        yield WELCOME, _("The code and its QR code"), False
        # While a prediction is up, its section's heading would answer it on a console that is mirrored.
        asked = self.slide and self.slide.question
        written = (slide for section in self.lesson.sections for slide in section.slides)
        telling = [slide.heading for slide in written if asked and slide.question is asked]
        for number, slide in enumerate(self.slides, 1):
            words = slide.question.prompt if slide.question else slide.heading or slide.words
            if words in telling:
                words = Prose.of(_("Slide {number} of {total}", number=number, total=len(self.slides)))
            yield number, words.plain[:120] or self.lesson.title, slide.question is not None

    def lacking(self, models: ModelRegistry) -> list[ModelInfo]:
        return vocabularies_lacking(self.slides, models)

    def is_answered_by(self, poll: Poll | None) -> bool:
        """Whether the poll has shown the answer to this slide's question."""
        return bool(
            poll and poll.answer and poll.topic.model_copy(update={"language": self.language}) == self.topic
        )


@dataclass(frozen=True)
class Invitation:
    code: str
    link: str
    typed: str
    """The address as it is copied from a wall."""
    reachable: bool

    @property
    def qr(self) -> str:
        return qr_image(self.link)


@dataclass(frozen=True)
class ClickerAction:
    """The action that the clicker's next press stands for."""

    action: str
    fields: Mapping[str, object]


def next_clicker_action(
    room: Room, stage: ClassPosition | None, view: PollView | None, answered: bool
) -> ClickerAction | None:
    """A poll takes the clicker through its four steps. None leaves the press to the deck."""
    if view:
        return ClickerAction("conduct", {"poll": view.poll.id, "step": view.next_step})
    if room.ended or stage is None:
        return None
    if stage.slide is None:
        return ClickerAction("move", {"lesson": stage.lesson.slug, "slide": stage.following})
    if stage.slide.question and room.students and not answered:
        return ClickerAction(
            "ask", {"source": "lesson", "lesson": stage.lesson.slug, "question": stage.slide.question.name}
        )
    return None


def class_position(room: Room, plans: PlanLibrary) -> ClassPosition:
    """The lesson is in the class's language, so that phones show the same examples as the wall."""
    course = plans.course
    with use_language(room.language):
        plan = _plan_of(room, plans)
        try:
            lesson = plan.lesson if plan else course.lesson(room.lesson)
        except NotFound:
            # The server has been started with other lessons since.
            lesson = course.lesson(course.outlines[0].slug)
        slides = slides_of(lesson)
    number = min(room.slide, len(slides))
    slide = None if number == WELCOME else slides[number - 1]
    return ClassPosition(lesson, slides, number, slide, room.language, plan)


def _plan_of(room: Room, plans: PlanLibrary) -> BuiltPlan | None:
    if (name := room.lesson.removeprefix(PLAN_PREFIX)) == room.lesson:
        return None
    try:
        return plans.find(name)
    except NotFound:
        return plans.build(name, Plan(title=_("This plan has been deleted")))


def unaskable(poll: Poll | None, course: Course) -> Problem | None:
    """Why a poll cannot be shown, such as that its tokenizer has been deleted since."""
    try:
        if poll:
            question_of(poll.topic, course)
    except Problem as problem:
        return problem
    return None


def invitation(code: str, site: str) -> Invitation:
    return Invitation(code, f"{site}/join/{code}", f"{site}/join".removeprefix("http://"), not is_local(site))
