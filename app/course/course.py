"""A folder of lessons, in order. Each is read once, and computed the first time that someone opens it."""

import re
from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from threading import RLock

from app.course.course_file import CourseFile, CoursePart, read_course_file
from app.course.errors import LessonFileError, Location
from app.course.evaluator import Evaluator
from app.course.exercises.exercise_file import ExerciseFile, read_exercise_file
from app.course.lesson import Lesson, build_lesson
from app.course.lesson_file import LessonFile, read_lesson_file
from app.course.own_models import OwnModel, OwnModels
from app.course.progress import OUR_COURSE, Progress, course_tag, read_code, write_code
from app.course.prose import render
from app.course.records import RecordedResults
from app.course.script import Block, Passage, read_script
from app.language import LANGUAGES, Language, current, use_language
from app.models.excerpts.facts import FILE as EXCERPTS
from app.paths import LESSONS
from mergelab.errors import NotFound, Problem
from mergelab.registry import ModelRegistry

LESSON_FILE = "lesson.yaml"


@dataclass(frozen=True, eq=False)
class Outline:
    """What can be said of a lesson without computing anything."""

    slug: str
    lesson_file: LessonFile
    scripts: Mapping[Language, tuple[Block, ...]]
    titles: Mapping[Language, str]
    leads: Mapping[Language, str]
    part: CoursePart | None = None
    exercise_file: ExerciseFile | None = None

    @property
    def side_path(self) -> str | None:
        """The name of its part, if that is off the main path."""
        return self.lesson_file.entries.part if self.part and self.part.side else None

    @property
    def number(self) -> int:
        return self.lesson_file.entries.number

    @property
    def language(self) -> Language:
        """The reader's language, if the lesson is written in it."""
        return current.get() if current.get() in self.scripts else next(iter(self.scripts))

    @property
    def title(self) -> str:
        return self.titles[self.language]

    @property
    def lead(self) -> str:
        return self.leads[self.language]

    @property
    def quiz(self) -> tuple[str, ...]:
        """The names of the questions to pass."""
        return self._quizzes[self.language]

    @cached_property
    def _quizzes(self) -> dict[Language, tuple[str, ...]]:
        scripts = self.scripts.items()
        return {tag: tuple(b.name for b in blocks if b.kind == "question") for tag, blocks in scripts}

    @property
    def exercises(self) -> dict[str, int]:
        """The number by which a progress code knows each exercise."""
        entries = self.exercise_file.exercises if self.exercise_file else {}
        return {name: entry.number for name, entry in entries.items()}

    def is_done(self, answered: Set[str], passed: Set[int]) -> bool:
        """Whether these right answers and passed exercises are all that the lesson requires."""
        entries = self.exercise_file.exercises.values() if self.exercise_file else ()
        required = {entry.number for entry in entries if not entry.optional}
        return bool(self.quiz or required) and set(self.quiz) <= answered and required <= passed

    def take_numbers(self, taken: dict[int, str]) -> None:
        """Lessons and exercises share the numbers of a progress code."""
        wanted = [(self.number, self.slug, self.lesson_file.place("number"))]
        if file := self.exercise_file:
            wanted += (
                (number, f"The exercise {name} of {self.slug}", file.place("exercises", name, "number"))
                for name, number in self.exercises.items()
            )
        for number, name, place in wanted:
            if (other := taken.setdefault(number, name)) != name:
                raise LessonFileError(place, f"{other} already has this number.")


class Course:
    """Our course, or a teacher's. Making one adds its lessons' models and excerpts to the registry."""

    def __init__(self, models: ModelRegistry, folder: Path | None = None) -> None:
        self.models, self.folder = models, (folder or LESSONS).resolve()
        if not self.folder.is_dir():
            raise Problem("There is no folder of lessons at {path}.", path=str(folder))
        self.ours = LESSONS.resolve() in (self.folder, self.folder.parent)
        self._lessons: dict[tuple[str, Language], Lesson] = {}
        self._building = RLock()
        self._read_lesson_file = cache(read_lesson_file)
        models.sources += (OwnModels(self._own_model),)
        models.excerpt_files += (self.folder / EXCERPTS, *sorted(self.folder.glob(f"*/{EXCERPTS}")))

    @cached_property
    def entries(self) -> CourseFile:
        return read_course_file(self.folder)

    @cached_property
    def title(self) -> str | None:
        """The name of a teacher's course: the `name` in its course.yaml, or else its folder's."""
        return None if self.ours else self.entries.name or self.folder.name

    @cached_property
    def tag(self) -> str:
        return OUR_COURSE if self.title is None else course_tag(self.title)

    @cached_property
    def folders(self) -> list[Path]:
        inside = (f for f in self.folder.iterdir() if f.is_dir() and not f.name.startswith((".", "_")))
        return [self.folder] if _holds_lesson(self.folder) else sorted(filter(_holds_lesson, inside))

    @cached_property
    def outlines(self) -> tuple[Outline, ...]:
        """The lessons, in the order in which they are taken."""
        found = [self.read(folder) for folder in self.folders]
        taken: dict[int, str] = {}
        for outline in found:
            outline.take_numbers(taken)
        if not found:
            raise Problem("No folder in {path} holds a lesson.yaml.", path=str(self.folder))
        parts: dict[str | None, int] = {name: place for place, name in enumerate(self.entries.parts)}

        def order(outline: Outline) -> tuple[int, float, int]:
            entries = outline.lesson_file.entries
            position = entries.number if entries.position is None else entries.position
            return parts.get(entries.part, 0), position, entries.number

        return tuple(sorted(found, key=order))

    def path(self, side_path: str | None = None) -> tuple[Outline, ...]:
        """The lessons of the main path, or of a side path."""
        return tuple(outline for outline in self.outlines if outline.side_path == side_path)

    def builds_on(self, outline: Outline) -> Outline | None:
        """The lesson that it names, or else the one before it on its path."""
        path = self.path(outline.side_path)
        before = path[: path.index(outline)]
        named = (other for other in self.outlines if other.slug == outline.lesson_file.entries.builds_on)
        return next(named, before[-1] if before else None)

    def outline(self, slug: str) -> Outline:
        for outline in self.outlines:
            if outline.slug == slug:
                return outline
        raise NotFound("This course has no lesson named “{name}”.", name=slug[:80])

    def lesson(self, slug: str) -> Lesson:
        """The lesson in the reader's language, or in the one that it has."""
        outline = self.outline(slug)
        key = slug, outline.language
        if key not in self._lessons:
            with self._building:
                if key not in self._lessons:
                    evaluator = Evaluator(
                        self.models,
                        key[1],
                        outline.lesson_file,
                        RecordedResults(outline.lesson_file.path.parent),
                    )
                    self._lessons[key] = self.build(outline, evaluator)
        return self._lessons[key]

    def build(self, outline: Outline, evaluator: Evaluator) -> Lesson:
        language = evaluator.language
        with use_language(language):
            return build_lesson(
                outline.scripts,
                outline.titles[language],
                outline.lesson_file,
                evaluator,
                outline.exercise_file,
            )

    def read(self, folder: Path) -> Outline:
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", folder.name):
            raise LessonFileError(
                Location(folder / LESSON_FILE),
                f"Rename the folder “{folder.name}” with a-z, digits and dashes only.",
            )
        for meant, path in _files_meant(folder).items():
            if not (folder / meant).exists():
                raise LessonFileError(
                    Location(path), f"Rename {path.name} to {meant}. In Notepad, save as “All files”."
                )
        if not (folder / LESSON_FILE).exists():
            raise LessonFileError(
                Location(folder / LESSON_FILE), "A lesson needs this file, with a line such as “number: 1”."
            )
        lesson_file = self._read_lesson_file(folder / LESSON_FILE)
        scripts = {n: read_script(folder / f"{n}.md") for n in LANGUAGES if (folder / f"{n}.md").exists()}
        if not scripts:
            files = " or ".join(f"{language}.md" for language in LANGUAGES)
            raise LessonFileError(lesson_file.place(), f"A lesson needs its words, in {files}.")
        titles, leads = {}, {}
        for language, blocks in scripts.items():
            if not blocks or blocks[0].kind != "title":
                raise LessonFileError(
                    Location(folder / f"{language}.md"), "Start with the title, as in “# My lesson”."
                )
            lead = [block for block in blocks[1:2] if block.kind == "prose" and "{{" not in block.body.text]
            with use_language(language):
                evaluator = Evaluator(self.models, language, lesson_file)
                titles[language] = render(blocks[0].body, evaluator, inline=True).plain
                first = (Passage(b.body.text.strip().partition("\n\n")[0], b.place) for b in lead)
                leads[language] = "".join(render(passage, evaluator).plain for passage in first)
        parts, part = self.entries.parts, lesson_file.entries.part or ""
        if parts and part not in parts:
            raise LessonFileError(
                lesson_file.place("part"), f"Give the lesson a “part:” from course.yaml: {', '.join(parts)}."
            )
        return Outline(
            folder.name, lesson_file, scripts, titles, leads, parts.get(part), read_exercise_file(folder)
        )

    def is_open(self, outline: Outline, progress: Progress) -> bool:
        """Whether the map leads to a lesson: it was begun, or what it builds on is passed."""
        if outline.number in progress.passed | progress.skipped:
            return True
        before = self.builds_on(outline)
        return before is None or before.number in progress.passed

    def is_finished(self, progress: Progress) -> bool:
        required = frozenset(outline.number for outline in self.path() or self.outlines)
        return any(numbers <= progress.passed for numbers in (required, *self.entries.also_finished_by))

    def write_code(self, progress: Progress) -> str:
        return write_code(progress, self.tag)

    def read_code(self, code: str) -> Progress:
        return read_code(code, self.tag)

    def _own_model(self, slug: str, language: Language, name: str) -> OwnModel | None:
        for folder in self.folders:
            if folder.name == slug:
                return Evaluator(
                    self.models,
                    language,
                    self._read_lesson_file(folder / LESSON_FILE),
                    RecordedResults(folder),
                ).own_model(name)
        return None


def _holds_lesson(folder: Path) -> bool:
    return bool(_files_meant(folder))


def _files_meant(folder: Path) -> dict[str, Path]:
    """A lesson's files, by the names that they should have. Notepad adds `.txt`, and Windows hides it."""
    names = (LESSON_FILE, *(f"{language}.md" for language in LANGUAGES))
    try:
        paths = list(folder.iterdir())
    except OSError:
        return {}
    meant = {path.name.lower().removesuffix(".txt").replace(".yml", ".yaml"): path for path in paths}
    return {name: meant[name.lower()] for name in names if name.lower() in meant}
