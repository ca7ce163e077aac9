"""One lesson in one language, with every figure computed: the source of its page, deck and worksheet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from app.course.errors import LessonError, LessonFileError, Location, errors_at
from app.course.evaluator import Evaluator
from app.course.exercises.exercise_file import ExerciseFile
from app.course.exercises.track import Exercise, Track, build_track
from app.course.lesson_file import LessonFile
from app.course.part_names import OPENING, with_part_names
from app.course.prose import Prose, render
from app.course.quiz.building import build_question
from app.course.quiz.question import Question
from app.course.script import Block
from app.course.training_widget import training_parameters
from app.language import Language

FRAME = ("goals", "limits", "summary", "sources", "teacher")
PLAN_PREFIX = "plan:"
"""A teacher's plan is shown as a lesson whose slug is this and the plan's name. No folder's has a colon."""


@dataclass(frozen=True, eq=False)
class LessonWidget:
    """A widget from the registry, with its parameters."""

    name: str
    widget: str
    params: Mapping[str, Any]
    place: Location
    caption: Prose = field(default_factory=Prose)
    typed: Sequence[Mapping[str, Any]] = ()
    """Changes that the lesson asks the reader to type, which are recorded with its examples."""


@dataclass(frozen=True)
class More:
    """Depth for those who want it, folded away."""

    title: Prose
    body: Prose


@dataclass(frozen=True)
class Slide:
    heading: Prose
    words: Prose
    notes: Prose
    lesson_widget: LessonWidget | None = None
    question: Question | None = None
    exercise: Exercise | None = None
    name: str = ""
    """What a plan knows it by, unless it has a question or an exercise, whose name then serves."""


@dataclass(frozen=True)
class Section:
    heading: Prose
    """Empty for what comes before the first heading."""
    blocks: tuple[Prose | LessonWidget | Question | More | Exercise, ...]
    name: str = ""
    slides: tuple[Slide, ...] = ()


@dataclass(frozen=True, eq=False)
class Lesson:
    slug: str
    number: int
    language: Language
    languages: tuple[Language, ...]
    """All those that the lesson is written in."""
    title: str
    lead: Prose
    lab: Mapping[str, Any]
    frame: Mapping[str, Prose]
    """Those of the goals, limits, summary, sources and teacher's notes that the lesson has."""
    sections: tuple[Section, ...]
    questions: Mapping[str, Question]
    """Predictions and quiz alike, by name."""
    slides: tuple[Slide, ...]
    """All that stands between the goals and the limits; every question has one."""
    recorded: bool
    track: Track | None = None

    @property
    def quiz(self) -> tuple[Question, ...]:
        """The questions to pass."""
        return tuple(question for question in self.questions.values() if question.trial is None)


def page_path(slug: str) -> str:
    """The address of a lesson's or a plan's reading page."""
    return f"/plans/{slug.removeprefix(PLAN_PREFIX)}" if slug.startswith(PLAN_PREFIX) else f"/lessons/{slug}"


def deck_path(slug: str) -> str:
    return f"{page_path(slug)}/slides" if slug.startswith(PLAN_PREFIX) else f"/present/{slug}"


def build_lesson(
    scripts: Mapping[Language, Sequence[Block]],
    title: str,
    lesson_file: LessonFile,
    evaluator: Evaluator,
    exercises: ExerciseFile | None = None,
) -> Lesson:
    """The lesson. Call it inside `use_language` with the evaluator's language."""
    blocks = with_part_names(scripts[evaluator.language], next(iter(scripts.values())))
    with errors_at(lesson_file.place("lab")):
        lab = evaluator.lab()
    _refuse_repeats(blocks)
    asked = (block for block in blocks if block.kind in ("question", "predict"))
    questions = {b.name: build_question(b, evaluator, lesson_file.place("questions", b.name)) for b in asked}
    track = build_track(blocks, title, exercises, evaluator)
    body = [block for block in blocks if block.kind != "title"]
    lead = render(body.pop(0).body, evaluator) if body and body[0].kind == "prose" else Prose()
    frame = {block.kind: render(block.body, evaluator) for block in body if block.kind in FRAME}
    sections: list[Section] = []
    slides: list[Slide] = []
    for name, heading, group in _grouped(body, evaluator):
        shown = tuple(
            filter(None, (_shown(block, questions, track, lesson_file, evaluator) for block in group))
        )
        own = tuple(_slides(name, heading, group, questions, track, lesson_file, evaluator))
        sections += [Section(heading, shown, name, own)] if shown or heading else []
        slides += own
    slides += (_slide_of(q, Prose()) for q in questions.values() if all(s.question is not q for s in slides))
    number, recorded = lesson_file.entries.number, evaluator.recorded_uses > 0
    slug, parts = lesson_file.path.parent.name, (tuple(sections), questions, tuple(slides))
    return Lesson(
        slug, number, evaluator.language, tuple(scripts), title, lead, lab, frame, *parts, recorded, track
    )


def lesson_widget(
    name: str, lesson_file: LessonFile, evaluator: Evaluator, caption: Prose | None = None
) -> LessonWidget:
    """The widget of this name, or the lab as a try of this name sets it."""
    if name in lesson_file.entries.widgets:
        with errors_at(place := lesson_file.place("widgets", name)):
            params = evaluator.resolve(evaluator.entries["widgets"][name])
            if not isinstance(widget := params.pop("widget", None), str):
                raise LessonError("Say which widget this is, as in “widget: bytes”.")
            typed = params.pop("typed", ())
            if not isinstance(typed, tuple) or not all(isinstance(change, dict) for change in typed):
                raise LessonError("“typed” is a list of changes, as in “typed: [{text: berry}]”.")
            params = evaluator.lab(params) if widget == "lab" else params
            params = training_parameters(params) if widget == "training" else params
        return LessonWidget(name, widget, params, place, caption or Prose(), typed)
    if name != "lab" and name not in lesson_file.entries.tries:
        raise LessonError(f"lesson.yaml has no widget or try named “{name}”.")
    with errors_at(place := lesson_file.place("lab") if name == "lab" else lesson_file.place("tries", name)):
        return LessonWidget(name, "lab", evaluator.lab(name), place, caption or Prose())


def _refuse_repeats(blocks: Sequence[Block]) -> None:
    seen = set()
    for block in blocks:
        identity = ("question" if block.kind == "predict" else block.kind, block.name)
        if identity in seen and identity[0] in ("title", "question", "widget", *FRAME):
            raise LessonFileError(block.place, f"The lesson already has this {block.kind}.")
        seen.add(identity)


def _grouped(blocks: Sequence[Block], evaluator: Evaluator) -> Iterator[tuple[str, Prose, list[Block]]]:
    name, heading = OPENING, Prose()
    group: list[Block] = []
    for block in blocks:
        if block.kind == "heading":
            yield name, heading, group
            name, heading, group = block.part, render(block.body, evaluator, inline=True), []
        else:
            group.append(block)
    yield name, heading, group


def _shown(
    block: Block,
    questions: Mapping[str, Question],
    track: Track | None,
    lesson_file: LessonFile,
    evaluator: Evaluator,
) -> Prose | LessonWidget | Question | More | Exercise | None:
    """What the reading page shows of a block, at its place."""
    match block.kind:
        case "prose":
            return render(block.body, evaluator)
        case "predict":
            return questions[block.name]
        case "exercise" if track:
            return track[block.name]
        case "more":
            return More(render(block.body, evaluator, inline=True), render(block.one("body"), evaluator))
        case "widget":
            with errors_at(block.place):
                return lesson_widget(
                    block.name, lesson_file, evaluator, render(block.body, evaluator, inline=True)
                )
    return None


def _slides(
    name: str,
    heading: Prose,
    group: Sequence[Block],
    questions: Mapping[str, Question],
    track: Track | None,
    lesson_file: LessonFile,
    evaluator: Evaluator,
) -> Iterator[Slide]:
    """A section's slides. One that has no slide or exercise shows its heading over the lab."""
    written = [block for block in group if block.kind == "slide"]
    if heading and not written and all(block.kind != "exercise" for block in group):
        prose = (render(block.body, evaluator).parts for block in group if block.kind == "prose")
        lab = lesson_widget("lab", lesson_file, evaluator)
        yield Slide(heading, Prose(), Prose(sum(prose, ())), lab, name=name)
    for block in group:
        if block.kind == "predict" and all(slide.name != block.name for slide in written):
            yield _slide_of(questions[block.name], heading)
        elif block.kind == "exercise" and track and not written:
            exercise = track[block.name]
            yield Slide(heading, exercise.brief, Prose(), exercise=exercise)
        elif block.kind == "slide":
            question = questions.get(block.name)
            with errors_at(block.place):
                widget = (
                    lesson_widget(block.name, lesson_file, evaluator) if block.name and not question else None
                )
            notes = render(block.one("notes"), evaluator)
            yield Slide(heading, render(block.body, evaluator), notes, widget, question, name=block.part)


def _slide_of(question: Question, heading: Prose) -> Slide:
    return Slide(heading, Prose(), question.notes or question.explanation, question=question)
