"""A teacher's side of a live class, and the life of `app.state.class_registry`."""

# Imports inside functions keep SQLAlchemy, which is slow to load, out of start-up.

import asyncio
import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from types import FrameType
from typing import Any, Literal

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import JSONResponse

from app.classroom import limits
from app.classroom.codes import read_code
from app.classroom.live import LiveClass
from app.classroom.registry import ClassRegistry
from app.classroom.room import Room
from app.course.lesson import PLAN_PREFIX
from app.errors import Forbidden
from app.language import SOURCE_LANGUAGE, Language, current, long_date, use_language
from app.store.secret import unguessable
from app.views.choices import model_choices
from app.views.classroom.links import without_links
from app.views.query import novel_model
from app.web.classroom import identity
from app.web.classroom.identity import (
    TeacherRoom,
    class_registry_of,
    keep_teacher,
    opened_by,
    site_address,
)
from app.web.classroom.streams import BlankScreen, Screen, stream
from app.web.classroom.teacher_screens import TeacherScreens
from app.web.inputs import Parameters, read_key
from app.web.plans.opening import check_teachable, plans_of
from app.web.replies import is_htmx, private, redirect, render, status_of
from mergelab.errors import Problem

Page = Literal["console", "dashboard", "settings", "wall", "deck"]
# The pause between a page's renderings while answers arrive. The teacher's actions never wait.
_PAUSES = {"console": 0.3, "dashboard": 2.0, "settings": 2.0, "wall": 0.3, "deck": 0.3}


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.class_registry = class_registry = ClassRegistry(app.state.settings)
    app.state.templates.environment.globals.update(read_join_code=read_code, blank_screen=BlankScreen())
    app.state.templates.environment.filters.update(without_links=without_links)
    _on_interruption(class_registry.close)
    try:
        yield
    finally:
        class_registry.close()


def _on_interruption(close: Callable[[], None]) -> None:
    """The server waits for open replies before it ends a lifespan, so streams must hear of Ctrl-C first."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def interrupt(number: int, frame: FrameType | None) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(close)
        if callable(handler := handlers[signal.Signals(number)]):
            handler(number, frame)

    for number in handlers:
        if callable(handlers[number]):
            signal.signal(number, interrupt)


router = APIRouter(lifespan=lifespan)


@router.get("/teach")
async def home(request: Request) -> Response:
    codes = identity.codes_taught(request)
    found = await asyncio.gather(*(opened_by(request, c, identity.teacher_secret(request, c)) for c in codes))
    rooms = sorted(filter(None, found), key=lambda room: -room.expires)
    return await asyncio.to_thread(_home_page, request, rooms)


def _home_page(request: Request, rooms: list[Room]) -> Response:
    from app.web.plans import keys

    own, served = keys.own_plans(request), plans_of(request).served
    named = [*((row.name, row.title) for row in own), *((name, plan.title) for name, plan in served.items())]
    titles = {outline.slug: outline.title for outline in request.app.state.course.outlines}
    plans = {
        "own": own,
        "served": served,
        "plan_titles": {PLAN_PREFIX + name: title for name, title in named},
    }
    reply = private(
        render(request, "classroom/teach.html", rooms, 200, titles=titles, limits=limits, **plans)
    )
    # The secret comes with the form, so that sending it twice cannot make two plans.
    return keys.keep_planner(request, reply, keys.planner_of(request) or unguessable())


@router.post("/teach")
async def start(request: Request, given: Parameters) -> Response:
    class_registry, course, address = (
        class_registry_of(request),
        request.app.state.course,
        identity.visitor_address(request),
    )
    slug = str(given.get("lesson") or await asyncio.to_thread(lambda: course.outlines[0].slug))
    await asyncio.to_thread(check_teachable, request, slug)
    code, secret = await class_registry.start(slug, current.get())
    class_registry.rate_limit.vouch(address, code)
    return keep_teacher(request, redirect(request, f"/teach/{code}"), code, secret)


@router.get("/teach/open")
def key_form(request: Request) -> Response:
    """Where a teacher link leads. Its secret is after the `#`, which no server or proxy is sent."""
    return render(request, "classroom/open.html", problem=None)


@router.post("/teach/open")
async def use_key(request: Request, given: Parameters) -> Response:
    code, secret = read_key(given)
    if await opened_by(request, code, secret):
        return keep_teacher(request, redirect(request, f"/teach/{code}"), code, secret)
    problem = Forbidden(
        "This link opens no class. Copy it whole; or its class has been deleted or has expired."
    )
    return render(request, "classroom/open.html", None, 403, problem=problem)


@router.get("/teach/{code}/events")
async def events(
    request: Request, code: str, page: Page, language: Language = SOURCE_LANGUAGE, rows: int = 1
) -> Response:
    secret, site = identity.teacher_secret(request, code), site_address(request)

    async def render_screen(live: LiveClass, room: Room) -> Screen:
        regions: Callable[[], Screen] = getattr(TeacherScreens(request.app.state, room, site, rows), page)
        return await asyncio.to_thread(regions)

    allowed = await opened_by(request, code, secret)
    return stream(
        class_registry_of(request), code if allowed else None, render_screen, language, _PAUSES[page]
    )


@router.get("/teach/{code}/settings")
def settings(request: Request, room: TeacherRoom) -> Response:
    link = f"{site_address(request)}/teach/open#{room.code}.{identity.teacher_secret(request, room.code)}"
    expiry = long_date(room.expires)
    context = {"room": room, "link": link, "expiry": expiry}
    return private(
        render(request, "classroom/settings.html", _screens(request, room).settings(), 200, **context)
    )


@router.get("/teach/{code}/dashboard")
def dashboard(request: Request, room: TeacherRoom, rows: int = 1) -> Response:
    screen = TeacherScreens(request.app.state, room, site_address(request), rows).dashboard()
    return private(render(request, "classroom/dashboard.html", screen, room=room, rows=rows))


@router.get("/teach/{code}/wall")
def wall(request: Request, room: TeacherRoom) -> Response:
    return private(render(request, "classroom/wall.html", _screens(request, room).wall(), room=room))


@router.post("/teach/{code}/delete")
async def delete(request: Request, room: TeacherRoom) -> Response:
    from app.classroom.teaching import erase

    await class_registry_of(request)[room.code].write(erase)
    return keep_teacher(request, redirect(request, "/teach"), room.code, "")


@router.post("/teach/{code}/{action}")
async def take_action(request: Request, action: str, room: TeacherRoom, given: Parameters) -> Response:
    from app.web.classroom.teacher_forms import run

    try:
        actions = await run(action, given, class_registry_of(request)[room.code], room, request)
    except Problem as problem:
        if is_htmx(request):
            raise
        return await asyncio.to_thread(_console, request, room, given, problem)
    if is_htmx(request):
        return JSONResponse({"actions": actions})
    page = given.get("page") if given.get("page") in ("dashboard", "wall", "settings") else ""
    return redirect(request, f"/teach/{room.code}/{page}".rstrip("/"))


@router.get("/teach/{code}")
def console(request: Request, room: TeacherRoom) -> Response:
    return _console(request, room, {}, None)


def _console(request: Request, room: Room, typed: dict[str, Any], problem: Problem | None) -> Response:
    with use_language(room.language):
        model = novel_model()
    choices = {"models": model_choices(request.app.state.models), "model": model, "limits": limits}
    context = {"room": room, "typed": typed, "problem": problem, **choices}
    screen = _screens(request, room).console()
    return private(render(request, "classroom/console.html", screen, status_of(problem), **context))


def _screens(request: Request, room: Room) -> TeacherScreens:
    return TeacherScreens(request.app.state, room, site_address(request))
