"""A lesson's page, from parts that are rendered once for everyone and parts that are one reader's."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fastapi import Request, Response
from markupsafe import Markup

from app.course.lesson import Lesson, LessonWidget, page_path
from app.views.course.attempt import Attempt
from app.views.registry import place
from app.web.course.cookies import Learner, cookies_refused
from app.web.course.renderer import CourseRenderer
from app.web.replies import chosen_display, render, status_of


@dataclass(frozen=True)
class LessonPage:
    request: Request
    lesson: Lesson
    learner: Learner
    given: Mapping[str, Any]
    """The fields of the one widget that a link or a plain form has changed."""
    attempt: Attempt | None = None

    @property
    def on_paper(self) -> bool:
        """Whether predictions come with their explanations, since paper has no button to ask for them."""
        return "paper" in self.given

    @property
    def not_stored(self) -> bool:
        """Whether the reader has just done something that their browser will not remember."""
        return (self.attempt is not None or "saved" in self.given) and cookies_refused(self.request)

    def whole(self) -> Response:
        chosen = chosen_display(self.request)
        layout = {name: chosen[name] for name in ("layout", "panes") if name in chosen}
        return self._reply("course/lesson.html", layout=layout, lab_open=self._changed == "lab")

    def verdict(self) -> Response:
        """What htmx swaps after an answer."""
        return self._reply("course/answered.html")

    def lab(self) -> Markup:
        if self._changed == "lab":
            return self._widget("lab", "lab", self.given)
        key = self.lesson, "lab"
        return self._renderer.shared(key, lambda: self._widget("lab", "lab", self.lesson.lab), self._models)

    def lesson_widget(self, lesson_widget: LessonWidget) -> Markup:
        uid = f"w-{lesson_widget.name}"
        return self._widget(
            lesson_widget.widget, uid, self.given if self._changed == uid else lesson_widget.params
        )

    def part(self, name: str, answered: frozenset[str] = frozenset()) -> Markup:
        """One of the templates that hold the lesson's words."""

        def render_part() -> Markup:
            context = {"lesson": self.lesson, "attempt": self.attempt, "answered": answered}
            return self._renderer.templates.render(f"course/{name}.html", page=self, **context)

        if self.attempt or self._changed not in ("", "lab"):
            return render_part()
        models = self._models if name == "reading" else ()
        return self._renderer.shared((self.lesson, name, answered, self.on_paper), render_part, models)

    def _reply(self, template: str, **context: Any) -> Response:
        course = self.learner.course
        view = self.learner.course_map
        before, here, after = view.around(self.lesson.slug)
        context |= {"before": before, "here": here, "after": after, "attempt": self.attempt}
        context |= {"lesson": self.lesson, "answered": self.learner.answered(course.outline(here.slug))}
        status = status_of(self.attempt.problem if self.attempt else None)
        return render(self.request, template, view, status, page=self, **context)

    def _widget(self, name: str, uid: str, parameters: Mapping[str, Any]) -> Markup:
        action = page_path(self.lesson.slug)
        return self._renderer.templates.widget(
            place(name, parameters, self.learner.course.models, uid=uid, action=action)
        )

    @cached_property
    def _models(self) -> tuple[str, ...]:
        return self._renderer.models_at_hand()

    @property
    def _changed(self) -> str:
        return str(self.given.get("widget", ""))

    @property
    def _renderer(self) -> CourseRenderer:
        renderer: CourseRenderer = self.request.app.state.renderer
        return renderer
