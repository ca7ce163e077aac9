"""One moment of a deck. The address holds it all, so every move is a link."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from pydantic import Field

from app.course.course import Course, Outline
from app.course.deck import slides_of
from app.course.lesson import Lesson, Slide, deck_path
from app.views.present.answers import Answered, answered
from app.views.query import Query, form_value
from app.views.registry import PlacedWidget, find_widget, place
from mergelab.errors import NotFound
from mergelab.registry import ModelRegistry


class DeckPosition(Query):
    slide: int = Field(1, ge=1)
    reveal: int = Field(0, ge=0, le=2, description="1 shows a question’s answer, and 2 its explanation.")
    blank: bool = False
    overview: bool = False
    contrast: bool = False
    preview: bool = Field(False, description="A picture of the slide, for the speaker notes.")


@dataclass(frozen=True)
class Deck:
    lesson: Lesson
    slides: tuple[Slide, ...]
    at: DeckPosition
    class_code: str
    place: int | None
    """The lesson's in its course. A plan has none."""
    following: Outline | None
    path: str
    way_out: str = "/present"

    @property
    def slide(self) -> Slide:
        return self.slides[self.at.slide - 1]

    @property
    def kind(self) -> str:
        if self.at.slide == 1:
            return "title"
        if self.slide.exercise:
            return "exercise"
        return "question" if self.slide.question else "live" if self.slide.lesson_widget else "words"

    @property
    def asked(self) -> Answered | None:
        return answered(self.slide.question) if self.slide.question else None

    @property
    def reveals(self) -> int:
        return asked.reveals if (asked := self.asked) else 0

    @property
    def reveal(self) -> int:
        return min(self.at.reveal, self.reveals)

    @property
    def case(self) -> Mapping[str, Any]:
        """The large lab, set to a question's case, once that can give nothing away."""
        question = self.slide.question
        if question is None or not question.lab or not (self.reveal or question.kind == "challenge"):
            return {}
        return {**question.lab, "large": 1}

    @property
    def onward(self) -> str | None:
        if self.reveal < self.reveals:
            return self.link(reveal=self.reveal + 1)
        return self.link(slide=self.at.slide + 1, reveal=0) if self.at.slide < len(self.slides) else None

    @property
    def back(self) -> str | None:
        if self.reveal:
            return self.link(reveal=self.reveal - 1)
        return self.link(slide=self.at.slide - 1) if self.at.slide > 1 else None

    def link(self, path: str | None = None, **changes: int) -> str:
        """This position with some changes. A blank screen and the overview last only until the next link."""
        state = {"slide": self.at.slide, "reveal": self.reveal, "contrast": self.at.contrast, **changes}
        fields = {
            name: form_value(value) for name, value in {**state, "class": self.class_code}.items() if value
        }
        return f"{path or self.path}?{urlencode(fields)}"

    def from_notes(self) -> "Deck":
        """The same deck, with links that stay in the speaker notes."""
        return replace(self, path=f"{self.path}/notes")

    def lesson_widget(self, given: Mapping[str, Any], models: ModelRegistry) -> PlacedWidget | None:
        """The slide's widget. A plain form sends all of its fields; an address, only those that changed."""
        if not (lesson_widget := self.slide.lesson_widget):
            return None
        widget = find_widget(lesson_widget.widget)
        changed = {name: value for name, value in given.items() if name in widget.query.model_fields}
        parameters = changed if "widget" in given else {**widget.on_slides, **lesson_widget.params, **changed}
        return place(lesson_widget.widget, parameters, models, action=self.link())


def deck_at(course: Course, slug: str, given: Mapping[str, Any]) -> Deck:
    number = course.outlines.index(course.outline(slug)) + 1
    following = next(iter(course.outlines[number:]), None)
    return replace(deck_of(course.lesson(slug), given), place=number, following=following)


def deck_of(lesson: Lesson, given: Mapping[str, Any]) -> Deck:
    slides = slides_of(lesson)
    at, problem = DeckPosition.read(given)
    if problem:
        raise problem
    if at.slide > len(slides):
        raise NotFound("This deck ends at slide {last}.", last=len(slides))
    return Deck(lesson, slides, at, str(given.get("class", ""))[:40], None, None, deck_path(lesson.slug))
