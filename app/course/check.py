"""Everything that can be wrong with a course, each with its file and line."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from app.course.course import Course, Outline
from app.course.errors import LessonError, LessonFileError, Location, errors_at, read_text
from app.course.evaluator import Evaluator
from app.course.exercises.validation import exercise_errors
from app.course.glossary import terms
from app.course.lesson import FRAME, Lesson, LessonWidget, lesson_widget
from app.course.plans.ready_made import FOLDER as PLANS
from app.course.prose import Link, Prose
from app.course.quiz.choosing import Choice, Choices
from app.course.quiz.question import Question
from app.course.records import RecordedResults
from app.course.script import Block, read_script
from app.course.translations import outdated
from app.course.values import to_json
from app.language import LANGUAGES, use_language
from app.models.excerpts.facts import FILE as EXCERPTS
from app.models.excerpts.facts import read_excerpts
from mergelab.formats.saving import save

Mode = Literal["read", "verify", "record"]
GIVEAWAY = 1.2
"""A right choice this many times longer than every wrong one can be guessed."""


@dataclass(frozen=True)
class Checker:
    course: Course
    render_widget: Callable[[LessonWidget], object]
    """Renders a widget, or raises what is wrong with it."""
    visit: Callable[[str], object]
    """Raises if no page has this address."""
    take_excerpts: Callable[[], str | None]
    """The file of excerpts for the widgets and pages seen since the last call."""
    mode: Mode = "read"

    def errors(self) -> Iterator[LessonFileError]:
        numbers: dict[int, str] = {}
        for folder in self.course.folders:
            try:
                outline = self.course.read(folder)
                yield from _caught(outline.lesson_file.place("number"), outline.take_numbers, numbers)
                yield from {(f.place, f.cause): f for f in self._lesson(outline)}.values()
            except LessonFileError as error:
                yield error
        if self.course.folder not in self.course.folders:
            try:
                plans = sorted(PLANS.glob("*/")) if self.course.ours else []
                for folder in (self.course.folder, *plans):
                    yield from outdated(folder, self.course.ours)
            except LessonFileError as error:
                yield error

    def _lesson(self, outline: Outline) -> Iterator[LessonFileError]:
        records = RecordedResults(outline.lesson_file.path.parent, live=self.mode != "read")
        yield from _translations(outline)
        yield from outdated(outline.lesson_file.path.parent, self.course.ours)
        if slug := outline.lesson_file.entries.builds_on:
            yield from _caught(
                outline.lesson_file.place("builds_on"),
                lambda link: self._follow(link, ()),
                Link("lesson", slug),
            )
        failed = False
        for language in outline.scripts:
            with use_language(language):
                evaluator = Evaluator(self.course.models, language, outline.lesson_file, records)
                found = list(self._entries(outline, evaluator))
                try:
                    lesson = self.course.build(outline, evaluator)
                    yield from self._words(outline, lesson)
                    if lesson.track and outline.exercise_file:
                        whole = language == next(iter(outline.scripts))
                        yield from exercise_errors(
                            lesson.track, outline.exercise_file, self.course.models, whole
                        )
                except LessonFileError as error:
                    found.append(error)
            failed |= bool(found)
            yield from found
        excerpts = self.take_excerpts()
        if not failed:
            yield from self._records(outline, records)
            yield from self._excerpts(outline.lesson_file.path.with_name(EXCERPTS), excerpts)

    def _entries(self, outline: Outline, evaluator: Evaluator) -> Iterator[LessonFileError]:
        """Every model, figure, claim, try and widget, used or not."""
        lesson_file, entries = outline.lesson_file, outline.lesson_file.entries
        checks: list[tuple[tuple[object, ...], Callable[[Any], object], Any]] = [
            *(
                (("models", n), lambda n: evaluator.models[str(evaluator.named(n))], n)
                for n in entries.models
            ),
            *((("figures", n), evaluator.named, n) for n in entries.figures),
            *(
                (("claims", i), lambda c: _hold(str(c), evaluator), c)
                for i, c in enumerate(evaluator.entries["claims"])
            ),
        ]
        shown = [("lab",), *(("tries", n) for n in entries.tries), *(("widgets", n) for n in entries.widgets)]
        checks += (
            (keys, lambda n: self.render_widget(lesson_widget(n, lesson_file, evaluator)), keys[-1])
            for keys in shown
        )
        for keys, check, subject in checks:
            yield from _caught(lesson_file.place(*keys), check, subject)

    def _words(self, outline: Outline, lesson: Lesson) -> Iterator[LessonFileError]:
        blocks = outline.scripts[lesson.language]
        for name in outline.lesson_file.entries.questions.keys() - lesson.questions.keys():
            yield LessonFileError(
                outline.lesson_file.place("questions", name), f"{lesson.language}.md never asks “{name}”."
            )
        shown = outline.lesson_file.entries.tries.keys() | outline.lesson_file.entries.widgets.keys()
        for block in blocks:
            if block.kind == "slide" and block.name in shown & lesson.questions.keys():
                yield LessonFileError(
                    block.place, f"“{block.name}” is a question, and a try or widget too. Rename one."
                )
            if block.kind in ("question", "predict"):
                question = lesson.questions[block.name]
                yield from (
                    LessonFileError(block.place, cause) for cause in _weaknesses(question, self.course.ours)
                )
                for lab in filter(None, (question.lab, *question.labs.values())):
                    yield from _caught(
                        block.place, self.render_widget, LessonWidget(block.name, "lab", lab, block.place)
                    )
        known = terms(self.course, lesson.language, self._blocks).keys()
        for link in _links(
            (lesson, [q.feedback[k](q.task.solution) for q in lesson.questions.values() for k in q.feedback])
        ):
            yield from _caught(_place_of(link, blocks), lambda link: self._follow(link, known), link)
        if self.course.ours:
            yield from (LessonFileError(blocks[0].place, cause) for cause in _gaps(outline, lesson))

    @cached_property
    def _neighbours(self) -> list[Path]:
        """The course's lessons, even when only one of them is being checked."""
        folder = self.course.folder
        return [
            path.parent
            for path in (folder.parent if folder in self.course.folders else folder).glob("*/lesson.yaml")
        ]

    @cached_property
    def _blocks(self) -> list[Block]:
        blocks: list[Block] = []
        for path in (folder / f"{language}.md" for folder in self._neighbours for language in LANGUAGES):
            # A file that cannot be read is reported in its own turn.
            with suppress(LessonFileError):
                blocks += read_script(path)
        return blocks

    def _follow(self, link: Link, known_terms: Iterable[str]) -> None:
        if link.kind == "page":
            self.visit(link.target)
        elif link.kind == "term" and link.target not in known_terms:
            raise LessonError(f"The glossary has no term “{link.target}”.")
        elif link.kind == "lesson" and link.target not in (path.name for path in self._neighbours):
            raise LessonError(f"The course has no lesson “{link.target}”.")

    def _excerpts(self, path: Path, fresh: str | None) -> Iterator[LessonFileError]:
        """A teacher's lesson may have none: its widgets then offer the download."""
        if self.mode == "record":
            save(path, fresh.encode()) if fresh else path.unlink(missing_ok=True)
        elif self.mode == "read":
            yield from _caught(Location(path), read_excerpts, [path])
        elif fresh != (read_text(path) if path.exists() else None) and (path.exists() or self.course.ours):
            yield LessonFileError(
                Location(path), "The widgets are not recorded as they are now. Run mergelab check --record."
            )

    def _records(self, outline: Outline, records: RecordedResults) -> Iterator[LessonFileError]:
        path = outline.lesson_file.path.with_name("recorded.json")
        if self.mode == "record":
            save(path, records.dump().encode()) if records.fresh else path.unlink(missing_ok=True)
            return
        stored = records.read()
        keys = records.fresh.keys() | (stored.keys() if records.live else set())
        for key in sorted(keys):
            if (
                key not in stored
                or key not in records.fresh
                or to_json(stored[key]) != to_json(records.fresh[key])
            ):
                yield LessonFileError(
                    Location(path), f"{key} is not recorded as it is now. Run mergelab check --record."
                )


def _caught(place: Location, check: Callable[[Any], object], subject: object) -> Iterator[LessonFileError]:
    try:
        with errors_at(place):
            check(subject)
    except LessonFileError as error:
        yield error


def _hold(claim: str, evaluator: Evaluator) -> None:
    if evaluator.figure(claim)[0] is not True:
        raise LessonError(f"The claim “{claim}” is false in {evaluator.language}.")


def _translations(outline: Outline) -> Iterator[LessonFileError]:
    """Translations hold the same blocks in the same order, with the same labels; only prose is free."""
    first, *others = ([b for b in blocks if b.kind != "prose"] for blocks in outline.scripts.values())
    for other in others:
        for ours, theirs in zip(first, other, strict=False):
            if _shape(ours) != _shape(theirs):
                where = f"{ours.place.path.name}:{ours.place.line}"
                yield LessonFileError(
                    theirs.place, f"This is “{_shape(theirs)}”, but {where} is “{_shape(ours)}”."
                )
                return
        for extra in (*first[len(other) :], *other[len(first) :]):
            yield LessonFileError(extra.place, f"The translation lacks this “{_shape(extra)}”.")


def _shape(block: Block) -> str:
    labels = (f"@{part.label} {part.key}".strip() for part in block.labelled)
    return " ".join(filter(None, (block.kind, block.name, *labels)))


def _weaknesses(question: Question, strict: bool) -> Iterator[str]:
    task = question.task
    if not question.prompt:
        yield "This question asks nothing."
    if question.trial is not None and not (question.trial and question.explanation):
        yield "A prediction needs a @try and an @explain."
    if not strict or question.trial is not None:
        return
    if not (question.hints and question.explanation):
        yield "A question needs a @hint and an @explain."
    if isinstance(task, Choice) and type(task) in (Choice, Choices):
        for key in sorted((task.wrong_keys() & set(task.keys)) - set(question.feedback)):
            yield f"Add “@wrong {key}:”, to say why someone would get this choice wrong."
        lengths = [(str(i) in task.solution, _width(option.plain)) for i, option in enumerate(task.options)]
        longest_wrong = max((length for right, length in lengths if not right), default=0)
        if min(length for right, length in lengths if right) > GIVEAWAY * longest_wrong + 3:
            yield "The right choice is so much longer than the others that it can be guessed."


def _width(text: str) -> int:
    """A Chinese character takes the room of two letters."""
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


def _gaps(outline: Outline, lesson: Lesson) -> Iterator[str]:
    """What every lesson of our own course has."""
    kinds = Counter(block.kind for block in outline.scripts[lesson.language])
    least = {**dict.fromkeys(FRAME, 1), "predict": 2, "question": 3, "slide": kinds["heading"]}
    if lesson.track:  # Writing code takes the place of predictions, quiz and slides.
        least = dict.fromkeys(FRAME, 1)
    yield from (f"This lesson needs {n} “::: {kind}”." for kind, n in least.items() if kinds[kind] < n)


def _links(value: Any) -> Iterator[Link]:
    """The links anywhere in a lesson."""
    if isinstance(value, Prose):
        yield from (part for part in value.parts if isinstance(part, Link))
    elif is_dataclass(value):
        yield from _links([getattr(value, field.name) for field in fields(value)])
    elif isinstance(value, tuple | list | Mapping):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _links(item)


def _place_of(link: Link, blocks: Iterable[Block]) -> Location:
    written = f"({link.target})" if link.kind == "page" else f"({link.kind}:{link.target})"
    passages = [p for block in blocks for p in (block.body, *(part.passage for part in block.labelled))]
    passage = next((p for p in passages if written in p.text), passages[0])
    return passage.place.down(passage.text.partition(written)[0].count("\n"))
