"""A reader's progress through the course: the map, and the end of a lesson."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Literal

from app.course.course import Course, Outline
from app.course.progress import Progress
from app.language import Language, current

State = Literal["passed", "open", "ahead"]


@dataclass(frozen=True)
class MapLesson:
    """One lesson on the map."""

    place: int
    slug: str
    title: str
    lead: str
    language: str
    minutes: int
    state: State
    side_path: str | None
    builds_on: str | None
    """A lesson's slug."""


@dataclass(frozen=True)
class MapPart:
    title: str
    """Empty in a course that has no parts."""
    side: bool
    lessons: tuple[MapLesson, ...]


@dataclass(frozen=True)
class CourseMap:
    title: str | None
    """The name of a teacher's course."""
    lessons: tuple[MapLesson, ...]
    parts: tuple[MapPart, ...]
    passed: int
    finished: bool
    next: MapLesson | None
    code: str | None
    """There is none until there is progress."""

    def find(self, slug: str | None) -> MapLesson | None:
        return next((lesson for lesson in self.lessons if lesson.slug == slug), None)

    def around(self, slug: str) -> tuple[MapLesson | None, MapLesson, MapLesson | None]:
        """A lesson, between the one before and the one after on its path."""
        here = next(lesson for lesson in self.lessons if lesson.slug == slug)
        padded = (None, *(lesson for lesson in self.lessons if lesson.side_path == here.side_path), None)
        index = padded.index(here)
        return padded[index - 1], here, padded[index + 1]


def course_map(course: Course, progress: Progress, last: int | None = None) -> CourseMap:
    """`last` is the number of the lesson that the reader last worked in, if that is known."""
    return _course_map(course, progress, last, current.get())


@lru_cache(maxsize=256)
def _course_map(course: Course, progress: Progress, last: int | None, language: Language) -> CourseMap:
    lessons = tuple(_map_lesson(place, o, course, progress) for place, o in enumerate(course.outlines, 1))
    waiting = _continue_at(course, progress, last)
    by_part = groupby(lessons, lambda lesson: course.outlines[lesson.place - 1].part)
    return CourseMap(
        title=course.title,
        lessons=lessons,
        parts=tuple(MapPart(p.heading if p else "", bool(p and p.side), tuple(of)) for p, of in by_part),
        finished=course.is_finished(progress),
        passed=sum(lesson.state == "passed" for lesson in lessons),
        next=next((lesson for lesson in lessons if waiting and lesson.slug == waiting.slug), None),
        code=course.write_code(progress) if progress else None,
    )


def _continue_at(course: Course, progress: Progress, last: int | None) -> Outline | None:
    """The first lesson left to pass, from where the reader last worked. A look ahead is not work.

    It is on a side path only if the reader last worked on that path.
    """
    main = course.path() or course.outlines
    places = {outline.number: place for place, outline in enumerate(main)}
    passed, skipped = ([places[n] for n in ns if n in places] for ns in (progress.passed, progress.skipped))
    start = places[last] if last in places else max(passed, default=min(skipped, default=0))
    onward = (*main[start:], *main[:start])
    if aside := next((o for o in course.outlines if o.number == last and o.side_path), None):
        path = course.path(aside.side_path)
        onward = (*path[path.index(aside) :], *onward)
    return next((o for o in onward if o.number not in progress.passed and course.is_open(o, progress)), None)


def _map_lesson(place: int, outline: Outline, course: Course, progress: Progress) -> MapLesson:
    state: State = "open" if course.is_open(outline, progress) else "ahead"
    before = course.builds_on(outline)
    return MapLesson(
        place,
        outline.slug,
        outline.title,
        outline.lead,
        outline.language,
        outline.lesson_file.entries.minutes,
        "passed" if outline.number in progress.passed else state,
        outline.side_path,
        before.slug if before else None,
    )
