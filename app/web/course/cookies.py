"""Progress in the browser. Each fact is a cookie of its own, so that two tabs cannot overwrite each other."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from fastapi import Request, Response

from app.course.course import Course, Outline
from app.course.progress import HIGHEST_NUMBER, Progress
from app.views.course.course_map import CourseMap, course_map
from app.web.replies import set_cookie

LIFETIME = 400 * 24 * 3600
"""The longest that browsers allow. It starts again whenever progress is made or looked at."""

_PROBE = "cookies"
_FACT = re.compile(r"ml-(\w{3})-([1-9][0-9]?)-(passed|skipped|q-[a-z0-9_-]+)", re.ASCII)


@dataclass(frozen=True)
class Learner:
    """What one browser knows: its progress, and the right answers given in quizzes not yet finished."""

    course: Course
    facts: frozenset[tuple[int, str]]
    last: int | None = None
    """The number of the lesson in which a question was last answered, before that lesson was passed."""

    @classmethod
    def of(cls, request: Request) -> "Learner":
        course: Course = request.app.state.course
        last = request.cookies.get(f"last-{course.tag}", "")
        number = int(last) if re.fullmatch("[0-9]{1,2}", last) else None
        return cls(course, _facts(request.cookies, course.tag), number)

    @property
    def course_map(self) -> CourseMap:
        return course_map(self.course, self.progress, self.last)

    @cached_property
    def progress(self) -> Progress:
        passed, skipped = ({n for n, fact in self.facts if fact == kind} for kind in ("passed", "skipped"))
        # Two tabs may each have given one of a quiz's last two answers, and neither seen the other's.
        begun = {number for number, fact in self.facts if fact.startswith("q-")}
        outlines = (
            (o for o in self.course.outlines if o.number in begun or o.exercise_file) if self.facts else ()
        )
        passed |= {
            o.number for o in outlines if o.number not in passed and o.is_done(self.answered(o), passed)
        }
        return Progress(frozenset(passed), frozenset(skipped))

    def answered(self, outline: Outline) -> frozenset[str]:
        passed = (outline.number, "passed") in self.facts
        return frozenset(
            name for name in outline.quiz if passed or (outline.number, f"q-{name}") in self.facts
        )

    def answering(self, outline: Outline, question: str) -> "Learner":
        return replace(self, facts=self.facts | {(outline.number, f"q-{question}")}).gaining(Progress())

    def working_in(self, outline: Outline) -> "Learner":
        """Answering in a lesson that the map had not reached skips ahead to it."""
        if outline.number in self.progress.passed:
            return self
        learner = replace(self, last=outline.number)
        if self.course.is_open(outline, self.progress):
            return learner
        return learner.gaining(Progress(skipped=frozenset({outline.number})))

    def gaining(self, progress: Progress) -> "Learner":
        """The learner with more progress. Passing a lesson replaces all else that was known of it."""
        progress |= self.progress
        facts = {*self.facts, *((number, "skipped") for number in progress.skipped)}
        kept = {fact for fact in facts if fact[0] not in progress.passed}
        learner = replace(self, facts=frozenset(kept | {(number, "passed") for number in progress.passed}))
        # The last exercise of a lesson passes that lesson too.
        return learner if learner.progress == progress else learner.gaining(Progress())

    def keep(self, request: Request, response: Response) -> Response:
        """The response, with the cookies that make the browser know what this learner does."""
        for fact in self.facts | _facts(request.cookies, self.course.tag):
            name = f"ml-{self.course.tag}-{fact[0]}-{fact[1]}"
            if fact not in self.facts:
                set_cookie(request, response, name, "", 0)
            elif name not in request.cookies or fact[1] == "passed":
                set_cookie(request, response, name, "1", LIFETIME)
        name, last = f"last-{self.course.tag}", str(self.last or "")
        if last != request.cookies.get(name, ""):
            set_cookie(request, response, name, last, LIFETIME if last else 0)
        return response


def probe(request: Request, response: Response) -> Response:
    """The response, with a cookie whose return will show that this browser keeps them."""
    if _PROBE not in request.cookies:
        set_cookie(request, response, _PROBE, "1", LIFETIME)
    return response


def cookies_refused(request: Request) -> bool:
    """Whether a request that follows a `probe`, or some progress, has come without it."""
    return not any(name == _PROBE or _FACT.fullmatch(name) for name in request.cookies)


def _facts(cookies: Mapping[str, str], tag: str) -> frozenset[tuple[int, str]]:
    found = (match for match in map(_FACT.fullmatch, cookies) if match and match[1] == tag)
    return frozenset((int(match[2]), match[3]) for match in found if int(match[2]) <= HIGHEST_NUMBER)
