"""A student's side of homework, and the life of `app.state.homework_store`."""

# Imports inside functions keep SQLAlchemy, which is slow to load, out of start-up.

import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import HTMLResponse

from app.classroom.codes import read_code
from app.course.quiz.question import Reply
from app.homework import closing, limits
from app.homework.cases import draw_cases
from app.homework.codes import (
    LINK_LENGTH,
    PERSONAL_LENGTH,
    grouped,
    no_such_entry,
    no_such_homework,
    signed_out,
)
from app.homework.identities import read_person
from app.homework.records import Homework, Submission, Work
from app.homework.store import HomeworkStore
from app.homework.terms import values_of, whole_number
from app.language import current
from app.store.database import database
from app.store.secret import unguessable
from app.views.homework.questions import receipt_view, student_view
from app.web.classroom.identity import visitor_address
from app.web.homework import identity
from app.web.homework.identity import keep_student, personal_code_in, store_of
from app.web.homework.pages import page
from app.web.homework.receipts import receipt_html
from app.web.inputs import Parameters, parameters
from app.web.replies import is_htmx, redirect, set_cookie, status_of
from mergelab.errors import NotFound, Problem


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.homework_store = HomeworkStore(database(app.state.settings))
    environment = app.state.templates.environment
    environment.globals.update(closing=closing, homework_limits=limits)
    environment.filters.update(grouped=grouped)
    yield


router = APIRouter(lifespan=lifespan)


@router.post("/homework/{code}/answer")
async def answer(request: Request) -> Response:
    """Thousands arrive at once, so this takes no dependency and renders only what the answer changes."""
    code, given = request.path_params["code"], await parameters(request)
    if not (personal := personal_code_in(request, code)) or not identity.is_link_code(code):
        raise signed_out()
    student, number, draw, used = (
        whole_number(given.get(name)) for name in ("student", "question", "draw", "used")
    )
    if min(student, number - 1, draw, used) < 0:
        raise Problem("This form is incomplete, so your answer was not saved. Reload the page.")
    typed, now = tuple(values_of(given, "answer")), time.time()
    sent = Submission(personal, student, number - 1, draw, used, typed, current.get(), now)
    receipt = await store_of(request).answer(code, sent)
    if is_htmx(request):
        html = receipt_html(request.app.state.templates, receipt_view(receipt, sent.position, now))
        return HTMLResponse(html, status_of(receipt.problem))
    if receipt.problem:
        return await _show(request, code, (sent.position, typed, receipt.problem))
    return redirect(request, f"/homework/{code}#q{number}")


@router.api_route("/homework", methods=["GET", "POST"])
async def enter_code(request: Request, given: Parameters) -> Response:
    """For a student without the link: a personal code is enough."""
    typed, problem = str(given.get("personal_code", ""))[:40], None
    if request.method == "POST":
        if link := read_code(typed, LINK_LENGTH):
            return redirect(request, f"/homework/{link}")
        try:
            code, personal = await _look_up(request, typed)
            return keep_student(request, redirect(request, f"/homework/{code}"), code, personal)
        except Problem as refusal:
            problem = refusal
    return await page(request, "enter", None, problem, typed=typed)


@router.get("/homework/{code}")
async def show(request: Request, code: str) -> Response:
    if (found := read_code(code, LINK_LENGTH)) and found != code:
        return redirect(request, f"/homework/{found}")
    return await _show(request, code)


@router.post("/homework/{code}/start")
async def start(request: Request, code: str, given: Parameters) -> Response:
    from app.homework import joining

    homework, work = await _read(request, code)
    if work:
        return redirect(request, f"/homework/{code}")
    ticket, browser = identity.student_cookie(request, code), request.cookies.get(identity.BROWSER_COOKIE)
    try:
        if not (ticket and browser):
            raise Problem("Press the button again. If this message comes back, allow this site’s cookies.")
        person = read_person(given, homework.asks_id)
        store = store_of(request)
        spares = store.spare_entries(code, visitor_address(request))
        personal = await store.write(code, joining.start, ticket, browser, *person, "again" in given, spares)
    except Problem as problem:
        return await _start_page(
            request, homework, given, problem, isinstance(problem, joining.AlreadyStarted)
        )
    return keep_student(request, redirect(request, f"/homework/{code}"), code, personal)


@router.post("/homework/{code}/resume")
async def resume(request: Request, code: str, given: Parameters) -> Response:
    personal = read_code(str(given.get("personal_code", "")), PERSONAL_LENGTH) or ""
    homework, work = await _read(request, code, personal)
    if work is None:
        return await _start_page(request, homework, given, no_such_entry())
    return keep_student(request, redirect(request, f"/homework/{code}"), code, personal)


@router.post("/homework/{code}/leave")
async def leave(request: Request, code: str) -> Response:
    back = f"/homework/{code}?left=1" if identity.is_link_code(code) else "/homework"
    return identity.forget_student(request, redirect(request, back))


async def _read(request: Request, code: str, personal: str | None = None) -> tuple[Homework, Work | None]:
    from app.homework.reading import read_for_student

    if not identity.is_link_code(code):
        raise no_such_homework()
    personal = personal_code_in(request, code) if personal is None else personal
    return await store_of(request).read(read_for_student, code, personal)


async def _show(request: Request, code: str, refused: tuple[int, Reply, Problem] | None = None) -> Response:
    async with store_of(request).page_turns:
        return await _own_page(request, code, refused)


async def _own_page(request: Request, code: str, refused: tuple[int, Reply, Problem] | None) -> Response:
    from app.homework import joining

    store, now = store_of(request), time.time()
    homework, work = await _read(request, code)
    if work and (positions := work.to_draw(now)):
        cases = await store.compute(draw_cases, work, positions)
        if await store.write(code, joining.keep_cases, work, cases):
            work = replace(work, cases=cases)
        else:
            homework, work = await _read(request, code)
    if work is None:
        return await _start_page(request, homework, {})
    # This is on disk before any key is sent, so that an extension cannot reopen a question that was seen.
    if work.shows_keys(now) and work.keys_seen != work.draws:
        await store.write(code, joining.note_keys_seen, work)
    view = await store.compute(student_view, work, now, refused)
    return await page(request, "work", view, refused[2] if refused else None, homework=homework)


async def _start_page(
    request: Request,
    homework: Homework,
    given: Mapping[str, Any],
    problem: Problem | None = None,
    taken: bool = False,
) -> Response:
    from app.homework.joining import refusal_of_newcomers

    typed = {name: str(given.get(name, ""))[:200] for name in ("name", "student_id", "personal_code")}
    context = {"typed": typed, "taken": taken, "resuming": "personal_code" in given}
    context |= {"refusal": refusal_of_newcomers(homework), "left": "left" in request.query_params}
    reply = await page(request, "start", None, problem, homework=homework, **context)
    if not request.cookies.get(identity.BROWSER_COOKIE):
        set_cookie(request, reply, identity.BROWSER_COOKIE, unguessable(), identity.COOKIE_SECONDS)
    # The ticket comes with the form, so that sending it twice cannot make two entries.
    if identity.student_cookie(request, homework.code) and not personal_code_in(request, homework.code):
        return reply
    return keep_student(request, reply, homework.code, unguessable())


async def _look_up(request: Request, typed: str) -> tuple[str, str]:
    """A guess here is tried against every homework on the server, so wrong ones are slowed."""
    from app.homework.reading import code_holding

    store = store_of(request)
    if not (personal := read_code(typed, PERSONAL_LENGTH)):
        raise no_such_entry()
    try:
        found = store.rate_limit.look_up(
            visitor_address(request), personal, lambda: store.read(code_holding, personal)
        )
        return await found, personal
    except NotFound:
        raise no_such_entry() from None
