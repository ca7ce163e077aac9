"""Results to take away: a class's CSV files, and the results read from a table of progress codes."""

# Imports inside functions keep SQLAlchemy, which is slow to load, out of start-up.

from collections.abc import Iterable, Sequence

from fastapi import APIRouter, Request, Response

from app.classroom.code_table import decode_upload, read_table
from app.classroom.spreadsheet import write_csv
from app.course.progress import Progress
from app.views.classroom.dashboard import class_table, list_table, vote_rows
from app.web.classroom.identity import TeacherRoom, class_registry_of
from app.web.inputs import OneFileForm
from app.web.replies import attachment, private, render, status_of
from mergelab.corpus.encodings import ENCODINGS
from mergelab.errors import Problem

router = APIRouter()


@router.api_route("/teach/codes", methods=["GET", "POST"])
def code_table(request: Request, form: OneFileForm) -> Response:
    given, files = form
    course, typed = request.app.state.course, str(given.get("list", ""))
    chosen = str(given.get("encoding", ""))
    read = table = problem = encoding = None
    try:
        if files:
            typed, encoding = decode_upload(files[0][1], chosen)
        if request.method == "POST" and not typed.strip():
            raise Problem("Paste a table or choose a file first: a row for each student, with their code.")
        read = read_table(typed, course.tag, "headings" in given)
        table = list_table(read, course)
    except Problem as raised:
        problem = raised
    if table and "csv" in given:
        return _download("progress.csv", table.rows())
    numbers = [outline.number for outline in course.outlines]
    examples = [course.write_code(Progress(frozenset(numbers[:count]))) for count in (3, 1)]
    context = {"typed": typed, "read": read, "problem": problem, "examples": examples}
    upload = {"encoding": encoding, "chosen": chosen, "encodings": ENCODINGS, "headings": "headings" in given}
    return private(render(request, "classroom/codes.html", table, status_of(problem), **context, **upload))


@router.get("/teach/{code}/progress.csv")
def progress(request: Request, room: TeacherRoom) -> Response:
    from app.classroom.reading import read_attempts

    attempts = class_registry_of(request).read(read_attempts, room.code)
    table = class_table(room, attempts, request.app.state.course, named=True)
    return _download(f"{room.code}-progress.csv", table.rows())


@router.get("/teach/{code}/votes.csv")
def votes(request: Request, room: TeacherRoom) -> Response:
    from app.classroom.reading import read_polls

    polls = class_registry_of(request).read(read_polls, room.code)
    return _download(f"{room.code}-votes.csv", vote_rows(room, polls, request.app.state.course))


def _download(name: str, rows: Iterable[Sequence[str | int]]) -> Response:
    return private(attachment(name, write_csv(rows), "text/csv"))
