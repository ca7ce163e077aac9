"""A teacher's side of homework."""

# Imports inside functions keep SQLAlchemy and XlsxWriter, which are slow to load, out of start-up.

import time
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path, Request, Response

from app.classroom.address import is_local
from app.errors import Forbidden
from app.homework.gradebooks import canvas_csv, moodle_csv
from app.homework.marks import Marks
from app.homework.records import Homework
from app.homework.terms import read_terms, whole_number
from app.language import _
from app.views.homework.form import fields_of, terms_form, usual_fields
from app.views.homework.marks import question_rows, related_to, student_table
from app.views.homework.questions import teacher_view
from app.views.qr import qr_image
from app.web.classroom.identity import site_address
from app.web.homework import identity
from app.web.homework.identity import TeacherHomework, keep_teacher, store_of
from app.web.homework.pages import page
from app.web.inputs import Parameters, read_key
from app.web.replies import attachment, private, redirect
from mergelab.errors import Problem

router = APIRouter(prefix="/teach/homework")

EntryNumber = Annotated[int, Path(ge=0, lt=2**31)]
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@router.api_route("/new", methods=["GET", "POST"])
async def create(request: Request, given: Parameters) -> Response:
    store, problem = store_of(request), None
    if request.method == "GET":
        given = usual_fields() | given
    else:
        try:
            code, secret = await store.create(read_terms(given))
            return keep_teacher(request, redirect(request, f"/teach/homework/{code}/links"), code, secret)
        except Problem as refusal:
            problem = refusal
    form = await store.compute(terms_form, given, request.app.state.course)
    return await page(request, "new", form, problem, taught=await identity.all_taught(request))


@router.api_route("/open", methods=["GET", "POST"])
async def use_key(request: Request, given: Parameters) -> Response:
    """Where a teacher link leads. Its secret is after the `#`, which no server or proxy is sent."""
    if request.method == "GET":
        return await page(request, "open")
    code, secret = read_key(given)
    if await identity.opened_by(request, {code: secret}):
        return keep_teacher(request, redirect(request, f"/teach/homework/{code}/marks"), code, secret)
    problem = Forbidden(
        "No homework has this link. Copy it whole; or the homework has been deleted or has expired."
    )
    return await page(request, "open", None, problem)


@router.get("/{code}/links")
async def links(request: Request, homework: TeacherHomework) -> Response:
    from app.homework.teaching import update_settings

    code, site = homework.code, site_address(request)
    if not homework.opened:
        await store_of(request).write(code, update_settings, opened=True)
    link, secret = f"{site}/homework/{code}", identity.teacher_secret(request, code)
    context = {"link": link, "teacher_link": f"{site}/teach/homework/open#{code}.{secret}"}
    qr = await store_of(request).compute(qr_image, link)
    return await page(request, "links", None, None, homework=homework, qr=qr, local=is_local(site), **context)


@router.get("/{code}/marks")
async def by_student(request: Request, homework: TeacherHomework, given: Parameters) -> Response:
    return await _marks_page(request, await _marks(request, homework), given)


@router.get("/{code}/questions")
async def by_question(request: Request, homework: TeacherHomework) -> Response:
    rows = await store_of(request).compute(question_rows, await _marks(request, homework))
    return await page(request, "by_question", rows, homework=homework)


@router.get("/{code}/marks.xlsx")
async def workbook(request: Request, homework: TeacherHomework) -> Response:
    from app.views.homework.workbook import marks_workbook

    data = await store_of(request).compute(marks_workbook, await _marks(request, homework))
    return private(attachment(f"{homework.code}-marks.xlsx", data, _XLSX))


@router.get("/{code}/{gradebook}.csv")
async def gradebook_file(
    request: Request, homework: TeacherHomework, gradebook: Literal["moodle", "canvas"]
) -> Response:
    marks = await _marks(request, homework)
    try:
        data = await store_of(request).compute(moodle_csv if gradebook == "moodle" else canvas_csv, marks)
    except Problem as problem:
        return await _marks_page(request, marks, {"only": "double" if marks.undecided else ""}, problem)
    return private(attachment(f"{homework.code}-{gradebook}.csv", data, "text/csv"))


@router.api_route("/{code}/settings", methods=["GET", "POST"])
async def settings(request: Request, homework: TeacherHomework, given: Parameters) -> Response:
    from app.homework.reading import class_list_of
    from app.web.homework.teacher_forms import change_homework

    store, action, problem = store_of(request), str(given.get("action", "")), None
    if request.method == "POST":
        try:
            return _go(request, homework, await change_homework(store, homework, action, given))
        except Problem as refusal:
            problem = refusal
    fields = given if problem and action == "terms" else fields_of(homework)
    form = await store.compute(terms_form, fields, request.app.state.course)
    listed = "\n".join((await store.read(class_list_of, homework.code)).values())
    context = {
        "given": given,
        "action": action,
        "listed": listed,
        "removed": whole_number(given.get("removed")),
    }
    return await page(request, "settings", form, problem, homework=homework, now=time.time(), **context)


@router.api_route("/{code}/students/{number}", methods=["GET", "POST"])
async def student(
    request: Request, homework: TeacherHomework, number: EntryNumber, given: Parameters
) -> Response:
    from app.homework.reading import find_work
    from app.homework.teaching import no_such_student
    from app.web.homework.teacher_forms import change_entry

    store, action, problem = store_of(request), str(given.get("action", "")), None
    if request.method == "POST":
        try:
            return _go(request, homework, await change_entry(store, homework, number, action, given))
        except Problem as refusal:
            problem = refusal
    if not (work := await store.read(find_work, homework, number=number)):
        raise no_such_student()
    view = await store.compute(teacher_view, work, time.time())
    related = related_to(await _marks(request, homework), number)
    return await page(
        request, "student", view, problem, homework=homework, related=related, given=given, action=action
    )


@router.post("/{code}/preview")
async def preview(request: Request, homework: TeacherHomework) -> Response:
    """Sign the teacher in to an entry of their own, which no table or file includes."""
    from app.homework import teaching

    personal = await store_of(request).write(homework.code, teaching.preview, _("Preview"))
    return identity.keep_student(
        request, redirect(request, f"/homework/{homework.code}"), homework.code, personal
    )


@router.post("/{code}/forget")
async def forget(request: Request, homework: TeacherHomework) -> Response:
    reply = keep_teacher(request, redirect(request, "/teach/homework/new"), homework.code, "")
    return identity.forget_student(request, reply)


@router.post("/{code}/delete")
async def delete(request: Request, homework: TeacherHomework) -> Response:
    from app.homework.teaching import erase

    await store_of(request).write(homework.code, erase)
    return await forget(request, homework)


async def _marks(request: Request, homework: Homework) -> Marks:
    from app.homework.reading import read_marks

    return await store_of(request).read(read_marks, homework)


async def _marks_page(
    request: Request, marks: Marks, given: Mapping[str, Any], problem: Problem | None = None
) -> Response:
    search, only, order = (str(given.get(name, ""))[:100] for name in ("search", "only", "order"))
    table = await store_of(request).compute(
        student_table, marks, search, only, order, whole_number(given.get("page"))
    )
    return await page(request, "by_student", table, problem, homework=marks.homework)


def _go(request: Request, homework: Homework, path: str) -> Response:
    return redirect(request, f"/teach/homework/{homework.code}/{path}")
