"""A widget's page, and the fragment that htmx swaps into it."""

from functools import partial
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, Response
from starlette.concurrency import run_in_threadpool
from starlette.routing import Route

from app.cpu_time import current_cpu_time
from app.paths import TEMPLATES
from app.views.registry import PlacedWidget, Widget, answer, place
from app.web.course.renderer import shared_page
from app.web.inputs import BODY_LIMIT, Models, Parameters, parameters
from app.web.replies import is_own_path, redirect, render, status_of


def add_widget(router: APIRouter, widget: Widget[Any]) -> None:
    router.routes.append(fragment_route(widget))
    add_page(router, widget)


def fragment_route(widget: Widget[Any]) -> Route:
    async def fragment(request: Request) -> Response:
        given, state = await parameters(request), request.app.state
        query, problem = widget.query.read(given)

        def respond() -> Response:
            placed = answer(widget, query, problem, state.models, str(given.get("widget", "")))
            return HTMLResponse(state.templates.fragment(placed), status_of(placed.problem))

        if not (widget.quick and widget.quick(query, state.models)):
            return await run_in_threadpool(respond)
        # Reading the processor's clock is a system call, at which a busy machine runs something else.
        current_cpu_time.set(None)
        return respond()

    # A plain route, because FastAPI's would parse the query a second time on every slider move.
    return Route(widget.fragment_path, fragment, methods=["GET", "POST"], max_body_size=BODY_LIMIT)


def add_page(router: APIRouter, widget: Widget[Any]) -> None:
    own = f"pages/{widget.name}.html"
    template = own if (TEMPLATES / own).is_file() else "pages/tool.html"

    @router.api_route(widget.page_path, methods=["GET", "POST"])
    async def page(request: Request, given: Parameters, models: Models) -> Response:
        reply = partial(respond, request, given, models)
        return await (shared_page(request, reply) if widget.cached else run_in_threadpool(reply))

    def respond(request: Request, given: Parameters, models: Models) -> Response:
        if request.method == "POST" and (link := _link(widget, given)):
            return redirect(request, link)
        if widget.cached and given.keys() <= {"lang"}:
            return render(request, template, _opening_state(request, widget), companions=())
        asked = given.get("widget") if given.get("widget") in widget.companions else widget.name
        main, *companions = (
            place(
                name,
                given if name == asked else {},
                models,
                action=None if name == widget.name else widget.page,
            )
            for name in (widget.name, *widget.companions)
        )
        return render(request, template, main, status_of(main.problem), companions=companions)


def _opening_state(request: Request, widget: Widget[Any]) -> PlacedWidget:
    state = request.app.state
    html = state.renderer.shared(
        widget.page_path,
        lambda: state.templates.widget(place(widget.name, {}, state.models)),
        state.renderer.models_at_hand(),
    )
    return PlacedWidget(widget, widget.name, widget.query(), None, None, html=html)


def _link(widget: Widget[Any], given: dict[str, Any]) -> str | None:
    """Where a plain form leads, so that its state is in the address. Long or faulty input stays put."""
    query, problem = widget.query.read(given)
    back, uid = str(given.get("back", "")), str(given.get("widget", ""))
    if problem:
        return None
    if not is_own_path(back):
        return query.link(widget.page_path)  # type: ignore[no-any-return]
    link = query.link(back, widget=uid)
    return link and f"{link}#{uid}"
