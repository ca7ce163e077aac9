"""A student's side of a live class."""

# Imports inside functions keep SQLAlchemy, which is slow to load, out of start-up.

import asyncio
from functools import partial
from typing import TYPE_CHECKING, Any

from anyio import from_thread
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.classroom.codes import no_such_class, not_in_class, read_code
from app.classroom.limits import LIFETIME_DAYS, LONGEST_NAME
from app.classroom.live import LiveClass
from app.classroom.names import read_name, tidy
from app.classroom.room import Room, Student, Vote
from app.classroom.topics import WRITTEN, question_of
from app.course.lesson import page_path
from app.course.progress import Progress
from app.language import SOURCE_LANGUAGE, Language
from app.store.secret import hashed, unguessable
from app.views.classroom.position import class_position
from app.web.classroom.identity import (
    class_registry_of,
    keep_student,
    student_secret,
    visitor_address,
)
from app.web.classroom.phone import Phone
from app.web.classroom.streams import Screen, stream
from app.web.course.cookies import Learner
from app.web.course.events import FailedCheck, Graded, on_work
from app.web.inputs import Parameters, parameters
from app.web.replies import is_htmx, private, redirect, render, status_of
from mergelab.errors import Problem

if TYPE_CHECKING:
    from app.classroom.attending import StudentWork

router = APIRouter()


@router.get("/join")
def ask_for_code(request: Request, code: str = "") -> Response:
    if code.strip():
        return redirect(request, f"/join/{found}") if (found := read_code(code)) else _refusal(request, code)
    return render(request, "classroom/code.html", typed="", problem=None, joined=_joined(request))


@router.api_route("/join/{code}", methods=["GET", "POST"])
async def enter(request: Request, code: str, given: Parameters) -> Response:
    if (found := read_code(code)) != code:
        return redirect(request, f"/join/{found}") if found else _refusal(request, code)
    class_registry, secret = class_registry_of(request), student_secret(request)
    if member := await _member(request, code):
        class_registry.rate_limit.vouch(visitor_address(request), code)
        return await _screen(request, *member, given) if request.method == "GET" else _back(request, code)
    try:
        room = await class_registry.rate_limit.look_up(
            visitor_address(request), code, lambda: class_registry[code].fresh()
        )
    except Problem as problem:
        return _refusal(request, code, problem)
    # The secret comes with the form, so that sending it twice cannot make two students.
    secret = secret or unguessable()
    if request.method == "GET":
        return keep_student(request, _name_form(request, room), secret)
    name, absent = str(given.get("name", "")), room.student_who_left(secret)
    if absent and ("back" in given or tidy(name).casefold() == absent.name.casefold()):
        return keep_student(request, await _come_back(request, room, absent), secret)
    return keep_student(request, await _join(request, room, secret, name), secret)


@router.get("/join/{code}/events")
async def events(request: Request, code: str, language: Language = SOURCE_LANGUAGE) -> Response:
    secret, state = student_secret(request), request.app.state

    async def render_screen(live: LiveClass, room: Room) -> Screen | None:
        student = room.student(secret)
        return await Phone(state, live, room).of(student) if student else None

    return stream(class_registry_of(request), read_code(code) if secret else None, render_screen, language)


@router.post("/join/{code}/vote")
async def vote(request: Request, code: str) -> Response:
    given = await parameters(request)
    room, student = await _voter(request, code, given.get("poll"))
    try:
        receipt = await _vote(request, room, given)
    except Problem as problem:
        if is_htmx(request):
            raise
        return await _screen(request, room, student, {}, problem)
    return HTMLResponse(receipt) if is_htmx(request) else _back(request, code)


@router.get("/join/{code}/course")
async def roam(request: Request, code: str) -> Response:
    """The class's lesson, opened for a student who has not reached it yet."""
    room, _student = await _voter(request, code, None)
    stage = await asyncio.to_thread(class_position, room, request.app.state.plans)
    lesson = stage.lesson
    if stage.plan:
        return redirect(request, page_path(lesson.slug))
    learner = Learner.of(request).gaining(Progress(skipped=frozenset({lesson.number})))
    return learner.keep(request, redirect(request, f"/lessons/{lesson.slug}"))


@router.api_route("/join/{code}/leave", methods=["GET", "POST"])
async def leave(request: Request, code: str, given: Parameters) -> Response:
    """Hand a shared computer to the next student, once confirmed. Lessons passed leave it as a code."""
    from app.classroom import attending

    learner, page = Learner.of(request), f"/join/{read_code(code) or ''}".rstrip("/")
    progress_code = learner.course.write_code(learner.progress) if learner.progress else None
    if request.method == "GET" or given.get("sure") != "yes":
        member = await _member(request, code)
        context = {"student": member and member[1], "code": code, "back": page, "kept": progress_code}
        return private(render(request, "classroom/leave.html", None, 200, **context))
    # The browser keeps its secret, which is what holds it to one seat.
    for joined in await asyncio.to_thread(_joined, request, ended_too=True):
        await class_registry_of(request)[joined].write(attending.leave, student_secret(request))
    reply = redirect(request, f"{page}?left={progress_code}" if progress_code else page)
    return Learner(learner.course, frozenset()).keep(request, reply)


@on_work
def tell_teachers(request: Request, progress: Progress, graded: Graded | FailedCheck | None) -> None:
    """Note a student's work in the course for each class that they are in."""
    for code in _joined(request):
        from_thread.run(_note, request, code, _work(Learner.of(request).gaining(progress)), graded)


async def _note(
    request: Request, code: str, work: "StudentWork", graded: Graded | FailedCheck | None
) -> None:
    from app.classroom import attending

    live, secret = class_registry_of(request)[code], student_secret(request)
    writes = [live.write(attending.note_work, secret, work)]
    if isinstance(graded, FailedCheck):
        failure = graded.lesson, graded.exercise, graded.diagnosis
        writes.append(live.write(attending.note_failed_check, secret, *failure))
    elif graded:
        asked = graded.lesson.slug, graded.question.name, graded.lesson.language
        writes.append(live.write(attending.note_answer, secret, asked, graded.verdict))
    await asyncio.gather(*writes)


async def _join(request: Request, room: Room, secret: str, name: str) -> Response:
    from app.classroom import attending

    work = _work(Learner.of(request))
    try:
        await class_registry_of(request)[room.code].write(
            attending.join, secret, read_name(name), work, cookieless=not student_secret(request)
        )
    except Problem as problem:
        return _name_form(request, room, name, problem)
    return _back(request, room.code)


async def _come_back(request: Request, room: Room, student: Student) -> Response:
    """Give a student their seat again, and give the browser the work that the class has kept for them."""
    from app.classroom import attending

    solved = await class_registry_of(request)[room.code].write(attending.come_back, student_secret(request))
    learner = Learner.of(request).gaining(Progress(student.passed))
    for outline in learner.course.outlines:
        for question in outline.quiz:
            if (outline.slug, question) in solved:
                learner = learner.answering(outline, question)
    return learner.keep(request, _back(request, room.code))


def _work(learner: Learner) -> "StudentWork":
    from app.classroom.attending import StudentWork

    passed = learner.progress.passed
    started = {number for number, _fact in learner.facts} - passed
    outlines = [o for o in learner.course.outlines if o.number in started] if started else []
    return StudentWork(
        passed, frozenset((o.slug, question) for o in outlines for question in learner.answered(o))
    )


async def _vote(request: Request, room: Room, given: dict[str, Any]) -> str:
    """Store a vote, and only then render its receipt."""
    from app.classroom import attending

    state, live, poll = request.app.state, class_registry_of(request)[room.code], room.poll
    if poll is None or str(poll.id) != given.get("poll"):
        raise attending.vote_closed()
    question = await live.rendered(room, poll.id, lambda: question_of(poll.topic, state.course))
    reply = given.get("answer", ())
    reply = [reply] if isinstance(reply, str) else reply
    verdict = (
        await asyncio.to_thread(question.grade, reply) if question.kind in WRITTEN else question.grade(reply)
    )
    await live.write(attending.vote, student_secret(request), poll.id, verdict)
    rendered = await Phone(state, live, room).answering(poll, Vote(verdict.reply, verdict.right, False))
    return rendered["receipt"].html or ""


async def _member(request: Request, code: str) -> tuple[Room, Student] | None:
    secret = student_secret(request)
    room = await class_registry_of(request)[code].fresh() if secret and read_code(code) == code else None
    student = room.student(secret) if room else None
    return (room, student) if room and student else None


async def _voter(request: Request, code: str, poll: object) -> tuple[Room, Student]:
    """The class as last read will do if it has this student and this open poll: the write checks again."""
    room = class_registry_of(request)[code].room if read_code(code) == code else None
    current = room and room.poll and room.poll.open and str(room.poll.id) == poll
    if room and current and (student := room.student(student_secret(request))):
        return room, student
    if member := await _member(request, code):
        return member
    raise not_in_class()


async def _screen(
    request: Request, room: Room, student: Student, given: dict[str, Any], problem: Problem | None = None
) -> Response:
    phone = Phone(
        request.app.state, class_registry_of(request)[room.code], room, given if "widget" in given else {}
    )
    context = {"room": room, "student": student, "problem": problem}
    return private(
        render(request, "classroom/phone.html", await phone.of(student), status_of(problem), **context)
    )


def _name_form(request: Request, room: Room, typed: str = "", problem: Problem | None = None) -> Response:
    context = {"typed": typed[: 5 * LONGEST_NAME], "longest": LONGEST_NAME, "days": LIFETIME_DAYS}
    work = _work(Learner.of(request))
    context |= {"passed": len(work.passed), "solved": len(work.solved), "left": _code_left(request)}
    context |= {"absent": room.student_who_left(student_secret(request))}
    return private(
        render(request, "classroom/name.html", room, status_of(problem), problem=problem, **context)
    )


def _code_left(request: Request) -> str | None:
    """The progress code of the student who has just handed this browser over."""
    course = request.app.state.course
    try:
        return str(course.write_code(course.read_code(request.query_params.get("left", ""))))
    except Problem:
        return None


def _refusal(request: Request, typed: str, problem: Problem | None = None) -> Response:
    problem = problem or no_such_class()
    context = {"typed": typed[:40], "problem": problem, "joined": ()}
    return render(request, "classroom/code.html", None, status_of(problem), **context)


def _joined(request: Request, ended_too: bool = False) -> list[str]:
    if not (secret := student_secret(request)):
        return []
    from app.classroom.reading import classes_of

    return class_registry_of(request).read(partial(classes_of, ended_too=ended_too), hashed(secret))


def _back(request: Request, code: str) -> Response:
    return redirect(request, f"/join/{code}".rstrip("/"))
