"""Comparing tokenizers on uploaded files. A comparison quotes them, so only its uploader sees it."""

import json
from typing import Literal

from fastapi import APIRouter, Request, Response

from app.classroom.spreadsheet import write_csv
from app.models.job_status import JobStatus, job_status
from app.store.database import database
from app.store.quota import JOB_LIFETIME_SECONDS
from app.store.secret import matches
from app.training.comparison import ComparisonJob, StoredComparison
from app.training.tasks import MAX_UPLOAD_BYTES
from app.views.tools.file_comparison import FileComparisonQuery, comparison_form, comparison_view
from app.web.inputs import BODY_LIMIT, FilesForm, Models, Parameters
from app.web.owner_cookies import read_secrets, write_secrets
from app.web.replies import attachment, is_htmx, private, redirect, render, set_cookie, status_of
from mergelab.comparison.results import json_rows, table_rows
from mergelab.corpus.documents import File
from mergelab.errors import NotDownloaded, NotFound, Problem

router = APIRouter()
COOKIE = "comparisons"
_REMEMBERED = 20


@router.get("/compare/files")
def form_page(request: Request, given: Parameters, models: Models) -> Response:
    query, problem = FileComparisonQuery.read(given)
    return _page(
        request, "form", comparison_form(query, models, problem), latest=next(iter(_own(request)), "")
    )


@router.post("/compare/files", max_body_size=MAX_UPLOAD_BYTES + BODY_LIMIT)
def start(request: Request, form: FilesForm, models: Models) -> Response:
    query, problem = FileComparisonQuery.read(form.fields)
    files = tuple(File(*file, query.encoding or None, raw=True, field=query.field) for file in form.files)
    own = _own(request)
    try:
        if problem:
            raise problem
        for name in query.models:
            if not models.entry(name).available:
                raise NotDownloaded("Download “{name}” on the Models page first.", name=name)
        ticket = request.app.state.jobs.submit(
            ComparisonJob(files, query.models, request.app.state.settings), own
        )
    except Problem as refusal:
        return _page(request, "form", comparison_form(query, models, refusal), status_of(refusal), latest="")
    reply = redirect(request, f"/compare/files/{ticket.name}")
    newest = write_secrets([(ticket.name, ticket.secret), *own.items()], _REMEMBERED)
    set_cookie(request, reply, COOKIE, newest, JOB_LIFETIME_SECONDS)
    return reply


@router.get("/compare/files/{name}")
def page(request: Request, name: str, models: Models) -> Response:
    status, stored = _find(request, name)
    if is_htmx(request):
        # No content leaves the page as it is; a reload shows how the job ended.
        if status.finished:
            return private(Response(status_code=204, headers={"HX-Refresh": "true"}))
        return _page(request, "progress", status, name=name)
    if stored:
        return _page(request, "result", comparison_view(stored, models), name=name)
    return _page(request, "waiting", status, name=name)


@router.post("/compare/files/{name}/cancel")
def cancel(request: Request, name: str) -> Response:
    _find(request, name)
    request.app.state.jobs.cancel(name, _own(request)[name])
    return redirect(request, f"/compare/files/{name}")


@router.get("/compare/files/{name}/download/{format}")
def download(request: Request, name: str, format: Literal["csv", "json"]) -> Response:
    if not (stored := _find(request, name)[1]):
        raise _unknown()
    if format == "json":
        content = json.dumps(json_rows(stored.models), ensure_ascii=False).encode()
        return private(attachment("comparison.json", content, "application/json"))
    return private(attachment("comparison.csv", write_csv(table_rows(stored.models)), "text/csv"))


def _own(request: Request) -> dict[str, str]:
    return read_secrets(request, COOKIE, _REMEMBERED)


def _find(request: Request, name: str) -> tuple[JobStatus, StoredComparison | None]:
    from app.store import job_rows  # SQLAlchemy is slow to import.

    store, secret = database(request.app.state.settings), _own(request).get(name)
    # The status is read first: a job that is done by then has its result.
    status = job_status(store, name) if secret else None
    if not (secret and status and (found := job_rows.find(store, name))):
        raise _unknown()
    if not matches(secret, found[0].secret_hash) or (status.state == "done" and not found[0].result):
        raise _unknown()
    return status, StoredComparison.unpack(found[0].result) if status.state == "done" else None


def _page(request: Request, template: str, view: object, status: int = 200, **context: str) -> Response:
    reply = render(request, f"comparison/{template}.html", view, status, **context)
    if template != "form":
        return private(reply)
    reply.headers["Cache-Control"] = "private"  # Back must return to a form with its files still chosen.
    return reply


def _unknown() -> NotFound:
    return NotFound(
        "No comparison is kept here. Each shows for a day, in the browser that uploaded its files."
    )
