"""A plan's parts with their times, for the editor and the guide; and what a lesson offers to add."""

from dataclasses import dataclass

from app.course.lesson import Lesson
from app.course.plans.building import BuiltItem, BuiltPlan
from app.course.plans.lesson_parts import LessonPart, parts_of
from app.course.plans.own import paragraphs
from app.course.plans.plan import Item, LessonItem, Plan, QuestionItem, SlideItem
from app.course.prose import Prose
from app.language import translate
from app.models.trained import NAME as TRAINED_NAME
from app.store.quota import LIFETIME_DAYS
from app.views.registry import vocabularies_lacking
from mergelab.messages import N_
from mergelab.registry import ModelInfo, ModelRegistry

_KINDS = {
    "section": N_("Section"),
    "slide": N_("Slide"),
    "prediction": N_("Prediction"),
    "question": N_("Question"),
    "exercise": N_("Exercise"),
    "goals": N_("Slide"),
    "summary": N_("Slide"),
    "limits": N_("Reading only"),
}


@dataclass(frozen=True)
class ScheduleRow:
    built: BuiltItem
    kind: str
    notes: Prose
    previous: str | None
    following: str
    """The id of the next item; empty for the last."""
    after_next: str

    @property
    def text(self) -> str:
        """What tells one of the teacher's tools from another of its kind."""
        item = self.built.item
        return item.settings.get("text", "") if isinstance(item, SlideItem) else ""

    @property
    def tokenizer_days(self) -> int | None:
        """How long its tokenizer is kept, if that is a visitor's own, which the plan outlives."""
        item = self.built.item
        if isinstance(item, SlideItem):
            names = [item.settings.get("model", ""), *item.settings.get("models", "").split(",")]
        else:
            names = [getattr(item.question, "model", "")] if isinstance(item, QuestionItem) else []
        return LIFETIME_DAYS if any(map(TRAINED_NAME.fullmatch, names)) else None

    @property
    def clock(self) -> str:
        return f"{self.built.start // 60}:{self.built.start % 60:02}"


@dataclass(frozen=True)
class Schedule:
    built: BuiltPlan
    rows: tuple[ScheduleRow, ...]
    lacking: tuple[ModelInfo, ...]
    """The vocabularies that its slides are set to, and that have not been downloaded."""

    @property
    def spare(self) -> int:
        return self.built.plan.length - self.built.plan.minutes


@dataclass(frozen=True)
class Offer:
    part: LessonPart
    kind: str
    taken: bool


def schedule_of(built: BuiltPlan, models: ModelRegistry) -> Schedule:
    ids = [*(item.id for item in built.plan.items), "", ""]
    rows = (
        ScheduleRow(
            one,
            kind_of(one.item, one.part),
            paragraphs(one.item.notes, built.plan.language),
            ids[n - 1] if n else None,
            *ids[n + 1 : n + 3],
        )
        for n, one in enumerate(built.items)
    )
    return Schedule(built, tuple(rows), tuple(vocabularies_lacking(built.lesson.slides, models)))


def kind_of(item: Item, part: LessonPart | None) -> str:
    if isinstance(item, LessonItem):
        return translate(_KINDS.get(part.kind if part else item.part.partition(":")[0], _KINDS["section"]))
    if isinstance(item, SlideItem):
        return translate(N_("Live tool") if item.widget else N_("Own slide"))
    return translate(N_("Own question"))


def offers(lesson: Lesson, plan: Plan) -> list[Offer]:
    """A slide counts as taken when its section is, unless it was left out of that."""
    taken = {i.part: i for i in plan.items if isinstance(i, LessonItem) and i.lesson == lesson.slug}

    def is_taken(part: LessonPart) -> bool:
        return part.key in taken or (part.within in taken and part.key not in taken[part.within].without)

    return [Offer(part, translate(_KINDS[part.kind]), is_taken(part)) for part in parts_of(lesson).values()]
