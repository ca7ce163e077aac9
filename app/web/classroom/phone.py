"""A student's screen. Each part is rendered once for all the students who would see the same."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup
from starlette.datastructures import State

from app.classroom.live import LiveClass
from app.classroom.room import Poll, Room, Student, Vote
from app.classroom.topics import question_of
from app.course.quiz.question import Question
from app.language import current
from app.views.choices import own_models
from app.views.classroom.polls import poll_view, receipt
from app.views.classroom.position import ClassPosition, class_position, unaskable
from app.views.registry import place
from app.web.classroom.slide_round import slide_round
from app.web.classroom.streams import Region, Screen, screen


@dataclass(frozen=True)
class Phone:
    state: State
    live: LiveClass
    room: Room
    given: Mapping[str, Any] = field(default_factory=dict)
    """Without JavaScript, the fields that a widget's form sent back."""

    async def of(self, student: Student) -> Screen:
        room, rendered = self.room, self.live.rendered
        key = current.get(), repr(self.given) if self.given else None
        shared, polling = await rendered(room, key, self._shared)
        if not (polling and (poll := room.poll)):
            return shared
        return {**shared, **await self.answering(poll, poll.votes.get(student.id))}

    async def answering(self, poll: Poll, vote: Vote | None) -> Screen:
        """The ballot and the receipt, which depend only on what a student has answered."""
        key = current.get(), poll.id, vote and vote.reply
        return await self.live.rendered(self.room, key, lambda: self._personal(poll, vote))

    def _shared(self) -> tuple[Screen, bool]:
        """What all students see, and whether it is a poll."""
        # This runs for the first student to ask, whose own tokenizers are not for the others' menus.
        own_models.set(())
        room, course = self.room, self.state.course
        regions = dict.fromkeys(("scene", "ballot", "receipt", "result", "lab", "case", "course"))
        poll = None if room.ended or room.pace == "pause" or unaskable(room.poll, course) else room.poll
        if poll:
            view = poll_view(room, poll, course, "student")
            regions |= {part: self._render(f"poll_{part}", view) for part in ("scene", "result")}
            regions["case"] = self._case(view.question, poll.answer)
        elif room.ended or room.pace == "pause":
            regions["scene"] = self._render("interval", room)
        elif room.pace == "roam":
            regions["course"] = self._render("roaming", room)
        else:
            regions |= self._slide(class_position(room, self.state.plans))
        return screen(*(Region.of(name, html) for name, html in regions.items())), poll is not None

    def _slide(self, stage: ClassPosition) -> dict[str, Markup | None]:
        scene = self._render("slide", stage)
        if stage.slide and stage.slide.question:
            before = slide_round(self.state.class_registry, self.room.code, stage)
            return {"scene": scene, "case": self._case(stage.slide.question, bool(before and before.answer))}
        return {"scene": scene, "lab": self._widget(*stage.lesson_widget, "lab")}

    def _case(self, question: Question, answered: bool) -> Markup | None:
        """A question's lab. It would give the answer away, unless trying things out is the task."""
        if "model" not in question.lab or not (answered or question.kind in ("costliest", "challenge")):
            return None
        return self._render(
            "case", self._widget("lab", {**question.lab, "show": "text,slider,replay"}, "case")
        )

    def _personal(self, poll: Poll, vote: Vote | None) -> Screen:
        course = self.state.course
        question, typed = question_of(poll.topic, course), vote.reply if vote else ()
        ballot = self._render("ballot", self.room, poll, question, typed) if poll.open else None
        rendered = self._render("receipt", receipt(poll, vote, course))
        return screen(
            Region.of("ballot", ballot, poll.id), Region.of("receipt", rendered, (poll.id, rendered))
        )

    def _widget(self, name: str, settings: Mapping[str, Any], uid: str) -> Markup:
        settings = {**settings, **self.given} if self.given.get("widget") == uid else settings
        placed = place(name, settings, self.state.models, uid=uid, action=f"/join/{self.room.code}")
        return Markup(self.state.templates.widget(placed))

    def _render(self, part: str, *given: object) -> Markup:
        macros = self.state.templates.environment.get_template("classroom/phone_parts.html").module
        return Markup(getattr(macros, part)(*given))
