"""The editor's pages. Rendering is blocking."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from fastapi import Request, Response

from app.classroom.address import is_local
from app.course.plans import limits
from app.course.plans.building import BuiltItem, BuiltPlan
from app.course.plans.lesson_parts import key_of, title_of
from app.course.plans.plan import Item, LessonItem, Plan
from app.course.plans.plan_file import read_plan
from app.language import long_date
from app.store.plan_rows import PlanRow
from app.store.secret import unguessable
from app.views.choices import model_choices
from app.views.plans import forms
from app.views.plans.schedule import kind_of, offers, schedule_of
from app.views.present.answers import answered
from app.views.registry import place
from app.web.classroom.identity import site_address
from app.web.plans import keys
from app.web.plans.opening import plans_of
from app.web.replies import private, render, status_of
from mergelab.errors import Problem


@dataclass(frozen=True)
class EditorPages:
    request: Request
    row: PlanRow

    @cached_property
    def plan(self) -> Plan:
        return read_plan(self.row.content)

    @property
    def path(self) -> str:
        return f"/teach/plans/{self.row.name}"

    def editor(self, given: Mapping[str, Any], problem: Problem | None = None) -> Response:
        request, plan, name = self.request, self.plan, self.row.name
        course, site = plans_of(request).course, site_address(request)
        slugs = [outline.slug for outline in course.outlines]
        used = (item.lesson for item in reversed(plan.items) if isinstance(item, LessonItem))
        lesson = course.lesson(next(slug for slug in (given.get("lesson"), *used, *slugs) if slug in slugs))
        secret = keys.secret_of(request, name, self.row.secret_hash) or ""
        removed = plans_of(request).build(name, plan.model_copy(update={"items": plan.removed})).items
        reply = self._render(
            "editor",
            schedule_of(plans_of(request).build(name, plan), course.models),
            problem,
            typed=given if problem else {},
            outlines=course.outlines,
            lesson=lesson,
            offers=offers(lesson, plan),
            removed=removed,
            undone=next((built for built in removed if built.item.id == given.get("removed")), None),
            undone_before=str(given.get("before", "")),
            new_id=unguessable()[:12],
            classes=[taught.code for taught in keys.own_classes(request) if not taught.ended][:3],
            student_link=f"{site}/plans/{name}?{urlencode({'lang': plan.language})}",
            local=is_local(site),
            edit_link=f"{site}/teach/plans/open#{name}.{secret}",
            expiry=long_date(self.row.expires),
        )
        return keys.keep_key(request, reply, name, secret)

    def details(self, typed: Mapping[str, Any] | None = None, problem: Problem | None = None) -> Response:
        now = forms.details_of(self.plan)
        return self._render("details", None, problem, **_form(now, typed, problem))

    def item(
        self, item: Item, typed: Mapping[str, Any] | None = None, problem: Problem | None = None
    ) -> Response:
        """The form of an item as it is stored, or of a new one, with what was `typed` in it."""
        form = _form(forms.fields_of(item), typed, problem)
        built = self.alone(item).items[0]
        slides = built.part.section.slides if built.part and built.part.kind == "section" else ()
        others = plans_of(self.request).build(self.row.name, self.plan).items
        return self._render(
            "item",
            built,
            problem,
            **form,
            **self.preview(item, typed),
            kind=kind_of(item, built.part),
            is_new=self.plan.find(item.id) is None,
            slides=[(key_of(slide), title_of(slide)) for slide in slides],
            others=[other for other in others if other.item.id != item.id],
            models=model_choices(self.request.app.state.models, str(form["fields"].get("model", ""))),
        )

    def tool(self, id: str, given: Mapping[str, Any], problem: Problem | None = None) -> Response:
        """A slide's tool with all its controls, as it is stored or as its form has sent it."""
        item = forms.tool_in(self.plan, id)
        settings = {name: value for name, value in item.settings.items() if name != "show"}
        state, address = given if "widget" in given else settings, f"{self.path}/items/{id}"
        placed = place(item.widget, state, self.request.app.state.models, action=f"{address}/tool")
        return self._render("settings", placed, problem, address=address)

    def preview(self, item: Item, typed: Mapping[str, Any] | None) -> dict[str, Any]:
        """What the preview of a form shows: a question, the addresses of pictures of slides, or a problem."""
        try:
            draft = item if typed is None else forms.item_from(item, typed, self.request.app.state.models)
        except Problem as problem:
            return {"asked": None, "pictures": [], "obstacle": problem}
        built = self.alone(draft).items[0]
        question = built.slides[0].question if built.slides and draft.kind == "question" else None
        pictures = [] if question else self._pictures(built)
        return {"asked": question and answered(question), "pictures": pictures, "obstacle": built.problem}

    def alone(self, item: Item) -> BuiltPlan:
        return plans_of(self.request).build(self.row.name, self.plan.model_copy(update={"items": (item,)}))

    def _pictures(self, built: BuiltItem) -> list[str]:
        fields = forms.fields_of(built.item)
        shown = {
            name: value for name, value in fields.items() if name.startswith(("heading", "words", "without-"))
        }
        address = f"{self.path}/items/{built.item.id}/picture?{urlencode(shown | {'preview': 1})}"
        return [f"{address}&slide={number}" for number in range(2, len(built.slides) + 2)]

    def _render(self, page: str, view: object, problem: Problem | None, **context: Any) -> Response:
        context |= {"plan": self.plan, "name": self.row.name, "path": self.path, "problem": problem}
        template = f"plans/{page}.html"
        return private(render(self.request, template, view, status_of(problem), limits=limits, **context))


def _form(now: dict[str, Any], typed: Mapping[str, Any] | None, problem: Problem | None) -> dict[str, Any]:
    """After a conflict, the form has seen the other version, and may replace it."""
    if isinstance(problem, forms.Conflict):
        return {"fields": {**(typed or {}), "seen": now["seen"]}, "theirs": now}
    return {"fields": now if typed is None else typed, "theirs": None}
