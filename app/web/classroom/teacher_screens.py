"""The teacher's screens: the console, the dashboard and the wall. Rendering is blocking."""

# Imports inside functions keep SQLAlchemy, which is slow to load, out of start-up.

from dataclasses import dataclass, replace
from functools import cached_property

from markupsafe import Markup
from starlette.datastructures import State

from app.classroom.room import WELCOME, Room
from app.views.classroom.dashboard import asked, class_table, missed_questions
from app.views.classroom.exercises import track_results
from app.views.classroom.polls import PollView, Reader, poll_view
from app.views.classroom.position import (
    ClassPosition,
    class_position,
    invitation,
    next_clicker_action,
    unaskable,
)
from app.views.registry import place
from app.web.classroom.slide_round import slide_round
from app.web.classroom.streams import Region, Screen, screen

_ARRIVALS_SHOWN = 24


@dataclass(frozen=True)
class TeacherScreens:
    state: State
    room: Room
    site: str
    rows: int = 1
    """Which page of its students the dashboard shows."""

    @cached_property
    def stage(self) -> ClassPosition:
        return class_position(self.room, self.state.plans)

    def console(self) -> Screen:
        room, stage, view = self.room, self.stage, self._poll("teacher")
        problem = unaskable(room.poll, self.state.course)
        before = None if view else slide_round(self.state.class_registry, room.code, stage)
        lacking = [] if stage.slide or view else stage.lacking(self.state.models)
        return screen(
            *self._head(),
            self._region("console", "slides", room, stage, self.state.course.outlines),
            self._region("console", "now", room, stage, view, problem, lacking),
            self._region("console", "steps", room, stage, view, before),
            self._region("console", "count", room, stage, view, self._arrivals()),
        )

    def dashboard(self) -> Screen:
        from app.classroom.reading import read_attempts, read_polls

        room, course = self.room, self.state.course
        attempts, polls = (
            self.state.class_registry.read(query, room.code) for query in (read_attempts, read_polls)
        )
        table = replace(class_table(room, attempts, course), page=self.rows)
        return screen(
            *self._head(),
            self._region("dashboard", "tools", room),
            self._region("dashboard", "students", room, table),
            self._region("dashboard", "exercises", track_results(room, attempts, course)),
            self._region("dashboard", "missed", missed_questions(attempts, polls, course)),
            self._region("dashboard", "history", room, asked(polls, course)),
        )

    def settings(self) -> Screen:
        return screen(*self._head(), self._region("dashboard", "switches", self.room))

    def wall(self) -> Screen:
        """A wall without slides, which shows how to join whenever there is no poll."""
        return self._wall(welcoming=True, stage=None)

    def deck(self) -> Screen:
        """What lies over a lesson's slides."""
        return self._wall(welcoming=self.stage.number == WELCOME, stage=self.stage)

    def _wall(self, welcoming: bool, stage: ClassPosition | None) -> Screen:
        room, view = self.room, self._poll("wall")
        before = slide_round(self.state.class_registry, room.code, stage) if stage and not view else None
        press = next_clicker_action(room, stage, view, answered=bool(before and before.answer))
        invited = invitation(room.code, self.site)
        welcome = self._region("wall", "welcome", room, invited, self.stage.lesson, self._arrivals())
        return screen(
            self._region("wall", "badge", room),
            self._region("wall", "invite", room, invited),
            self._region("wall", "clicker", room, stage, press),
            welcome if welcoming and not view else Region("welcome", None),
            *(self._region("wall", part, room, view) for part in ("question", "count", "turnout", "steps")),
            Region.of("replay", self._replay(view, step=0 if stage else None)),
        )

    def _replay(self, view: PollView | None, step: int | None) -> Markup | None:
        """How the tokenizer really cuts the word. Over a deck, the clicker plays it."""
        if not view or not view.poll.answer or view.question.kind != "cut":
            return None
        if not view.question.lab.get("merges"):
            # Only a replay of merges is small enough for the wall; phones have the others.
            return None
        settings = {**view.question.lab, "show": "replay", "at": 0, "step": step}
        # A panel that the lesson's lab opens with would take the poll's room.
        settings.pop("panel", None)
        placed = place(
            "lab", settings, self.state.models, uid="truth", action=f"/teach/{self.room.code}/wall"
        )
        return None if placed.problem else Markup(self.state.templates.widget(placed))

    def _head(self) -> list[Region]:
        invited = invitation(self.room.code, self.site)
        return [
            self._region("console", "head", self.room, invited, self.stage),
            self._region("console", "pace", self.room),
        ]

    def _poll(self, reader: Reader) -> PollView | None:
        room, course = self.room, self.state.course
        return (
            poll_view(room, room.poll, course, reader)
            if room.poll and not unaskable(room.poll, course)
            else None
        )

    def _arrivals(self) -> list[str]:
        """The latest to join, unless names are hidden."""
        latest = list(self.room.students.values())[-_ARRIVALS_SHOWN:]
        return [] if self.room.anonymous else [student.name for student in latest]

    def _region(self, page: str, name: str, *given: object) -> Region:
        macros = self.state.templates.environment.get_template(f"classroom/{page}_parts.html").module
        return Region.of(name, Markup(getattr(macros, name)(*given)))
