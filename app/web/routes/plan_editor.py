"""Making, editing and deleting stored plans."""

# Imports inside functions keep SQLAlchemy, which is slow to load, out of start-up.

from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, urlencode

from fastapi import APIRouter, Request, Response

from app.course.plans import editing, limits
from app.course.plans.plan import Item, Plan
from app.course.plans.plan_file import read_plan_file
from app.errors import Forbidden
from app.language import _
from app.store.secret import matches, unguessable
from app.views.forms import validated
from app.views.plans import forms
from app.views.present.deck import deck_of
from app.views.registry import find_widget
from app.web.inputs import Models, OneFileForm, Parameters, read_key
from app.web.plans.opening import plans_of, presented
from app.web.replies import private, redirect, render, status_of
from mergelab.errors import NotFound, Problem

if TYPE_CHECKING:
    from app.web.plans.editor_pages import EditorPages

router = APIRouter()


@router.post("/teach/plans")
def create(request: Request, form: OneFileForm) -> Response:
    """An empty plan, a copy of another, or the one in a file."""
    given, files = form
    try:
        if files:
            plan = read_plan_file(files[0][1])
        elif "upload" in given:
            raise Problem("Choose a plan’s file first.")
        elif source := given.get("copy"):
            plan = presented(request, str(source)).with_titles()
            title = _("{title} (copy)", title=plan.title)[: limits.LONGEST_TITLE]
            plan = plan.model_copy(update={"title": title, "removed": ()})
        else:
            title = str(given.get("title", "")).strip() or _("My plan")
            plan = validated(Plan, {"title": title, "length": given.get("length") or 0})
        return _created(request, plan, str(given.get("token", "")))
    except Problem as problem:
        title = str(given.get("title", ""))
        return render(request, "plans/new.html", None, status_of(problem), problem=problem, title=title)


@router.get("/teach/plans")
def listed(request: Request) -> Response:
    return redirect(request, "/teach#plans")


@router.get("/teach/plans/open")
def key_form(request: Request) -> Response:
    """Where an edit link leads. Its secret is after the `#`, which no server or proxy is sent."""
    return render(request, "plans/open.html", problem=None)


@router.post("/teach/plans/open")
def use_key(request: Request, given: Parameters) -> Response:
    from app.web.plans import keys

    name, secret = read_key(given)
    try:
        opened = matches(secret, keys.stored_row(request, name).secret_hash)
    except NotFound:
        opened = False
    if opened:
        return keys.keep_key(request, redirect(request, f"/teach/plans/{name}"), name, secret)
    problem = Forbidden(
        "This link opens no plan. Copy it whole; or its plan has been deleted or has expired."
    )
    return render(request, "plans/open.html", None, 403, problem=problem)


@router.post("/teach/plans/tool/{widget}")
def offer_tool(request: Request, widget: str, given: Parameters) -> Response:
    """“Add to my plan” sends a tool's own form here."""
    item = forms.widget_item(unguessable()[:12], widget, given)
    return _tool_form(request, widget, {"id": item.id, "state": urlencode(item.settings)})


@router.post("/teach/plans/tool/{widget}/add")
def add_tool(request: Request, widget: str, given: Parameters) -> Response:
    from app.web.plans.storing import change

    state = dict(parse_qsl(str(given.get("state", "")), keep_blank_values=True))
    try:
        item = forms.widget_item(str(given.get("id", "")), widget, state)
        item = validated(type(item), dict(item) | {"words": given.get("words", "")})
        if not (name := str(given.get("plan", ""))):
            return _created(request, Plan(title=_("My plan"), items=(item,)), item.id)
        change(request, name, lambda plan: editing.saved(plan, item))
    except Problem as problem:
        return _tool_form(request, widget, given, problem)
    return redirect(request, f"/teach/plans/{name}#item-{item.id}")


@router.get("/teach/plans/{name}")
def editor(request: Request, name: str, given: Parameters) -> Response:
    from app.store.plan_rows import note_visit
    from app.web.plans import keys

    note_visit(keys.database_of(request), keys.edited(request, name))
    return _pages(request, name).editor(given)


@router.post("/teach/plans/{name}")
def edit_items(request: Request, name: str, given: Parameters) -> Response:
    from app.web.plans.storing import change

    pages = _pages(request, name)
    try:
        change(request, name, forms.arranging(given, plans_of(request).course))
    except Problem as problem:
        return pages.editor(given, problem)
    action, subject, before = [*str(given.get("do", "")).split(), "", "", ""][:3]
    query = {"lesson": given.get("lesson", "")}
    query |= {"removed": subject, "before": before} if action == "remove" else {}
    moved = action in ("move", "restore") and pages.plan.find(subject)
    anchor = f"#item-{subject}" if moved else "#offers" if action == "add" else ""
    return redirect(request, f"{pages.path}?{urlencode(query)}{anchor}")


@router.api_route("/teach/plans/{name}/details", methods=["GET", "POST"])
def details(request: Request, name: str, given: Parameters) -> Response:
    from app.web.plans.storing import change

    if request.method == "GET":
        return _pages(request, name).details()
    try:
        change(request, name, forms.describing(given))
    except Problem as problem:
        return _pages(request, name).details(given, problem)
    return redirect(request, f"/teach/plans/{name}")


@router.api_route("/teach/plans/{name}/items/{id}", methods=["GET", "POST"])
def edit_item(request: Request, name: str, id: str, given: Parameters, models: Models) -> Response:
    from app.web.plans.storing import change

    pages = _pages(request, name)
    item = _item(pages, id, str(given.get("new")))
    if request.method == "GET" or "preview" in given:
        return pages.item(item, given if request.method == "POST" else None)
    try:
        draft = forms.item_from(item, given, models)
        # This form cannot mend a part that its lesson has lost, or a tool whose tokenizer is gone.
        mendable = draft.kind == "question" or (draft.kind == "slide" and not draft.widget)
        if mendable and (obstacle := pages.alone(draft).items[0].problem):
            raise obstacle
        change(request, name, forms.saving(draft, given))
    except Problem as problem:
        pages = _pages(request, name)
        return pages.item(pages.plan.find(id) or item, given, problem)
    return redirect(
        request, f"{pages.path}/items/{id}/tool" if "tool" in given else f"{pages.path}#item-{id}"
    )


@router.api_route("/teach/plans/{name}/items/{id}/tool", methods=["GET", "POST"])
def edit_tool(request: Request, name: str, id: str, given: Parameters) -> Response:
    from app.web.plans.storing import change

    pages = _pages(request, name)
    if request.method == "GET":
        return pages.tool(id, given)
    try:
        change(request, name, forms.resetting(id, given))
    except Problem as problem:
        return pages.tool(id, given, problem)
    return redirect(request, f"{pages.path}/items/{id}")


@router.post("/teach/plans/{name}/items/{id}/preview")
def preview(request: Request, name: str, id: str, given: Parameters) -> Response:
    pages = _pages(request, name)
    shown = pages.preview(_item(pages, id, str(given.get("new"))), given)
    return private(render(request, "plans/preview.html", **shown))


@router.get("/teach/plans/{name}/items/{id}/picture")
def picture(request: Request, name: str, id: str, given: Parameters, models: Models) -> Response:
    """One slide of an item that need not have been saved."""
    pages = _pages(request, name)
    draft = forms.item_from(_item(pages, id, "slide"), given, models)
    view = deck_of(pages.alone(draft).lesson, {"slide": given.get("slide", 2), "preview": True})
    return private(render(request, "present/deck.html", view, placed=view.lesson_widget({}, models)))


@router.post("/teach/plans/{name}/delete")
def delete(request: Request, name: str) -> Response:
    from app.store import plan_rows
    from app.web.plans import keys

    try:
        plan_rows.remove(keys.database_of(request), keys.edited(request, name).name)
    except NotFound:
        return redirect(request, "/teach#plans")
    return keys.keep_key(request, redirect(request, "/teach#plans"), name, "")


def _pages(request: Request, name: str) -> "EditorPages":
    from app.web.plans.editor_pages import EditorPages
    from app.web.plans.keys import edited

    return EditorPages(request, edited(request, name))


def _item(pages: "EditorPages", id: str, new: str) -> Item:
    return pages.plan.find(id) or forms.blank_item(id, new)


def _created(request: Request, plan: Plan, token: str) -> Response:
    from app.web.plans import keys, storing

    name, planner = storing.create(request, plan, token)
    return keys.keep_planner(request, redirect(request, f"/teach/plans/{name}"), planner)


def _tool_form(request: Request, widget: str, fields: Parameters, problem: Problem | None = None) -> Response:
    from app.web.plans import keys

    context = {"plans": keys.own_plans(request), "fields": fields, "problem": problem, "limits": limits}
    reply = render(request, "plans/tool.html", find_widget(widget), status_of(problem), **context)
    return keys.keep_planner(request, private(reply), keys.planner_of(request) or unguessable())
