"""Starting, following and cancelling a training, and a trained tokenizer's page."""

from dataclasses import replace
from pathlib import PurePath
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from app.models.job_status import JobStatus
from app.models.ownership import owner_secrets
from app.models.stored_model import OwnerKey, TrainingDetails
from app.models.trained import OwnedItem, trained_source
from app.training.job_queue import JobQueue
from app.training.tasks import MAX_UPLOAD_BYTES, Training, Upload
from app.training.word_counts import typed_words
from app.views.query import LINK_LIMIT
from app.views.registry import place
from app.views.training import recipes
from app.views.training.own_work import job_view, own_work
from app.views.training.query import TrainingQuery
from app.views.training.replay import walk_of
from app.views.training.stored import download, stored_view
from app.web.inputs import BODY_LIMIT, FilesForm, Models, Parameters
from app.web.owner_cookies import keep_ticket, offer_model, secret_of, submit
from app.web.replies import attachment, is_htmx, private, redirect, render, status_of
from mergelab.corpus.mix import File
from mergelab.errors import Problem
from mergelab.model import ModelTokenizer
from mergelab.registry import ModelRegistry

router = APIRouter()
_LARGEST_FORM = MAX_UPLOAD_BYTES + BODY_LIMIT


@router.post("/train/start", max_body_size=_LARGEST_FORM)
def start(request: Request, form: FilesForm, models: Models, then: str = "") -> Response:
    fields = form.fields | {"trained": ""}
    query, problem = TrainingQuery.read(fields)
    try:
        if problem:
            raise problem
        ticket, sample = _begin(request, query, [File(*file) for file in form.files], models)
    except Problem as refusal:
        if is_htmx(request):
            raise
        placed = replace(place("training", fields, models), problem=refusal)
        return render(request, "pages/training.html", placed, status_of(refusal))
    if is_htmx(request):
        owner_secrets.set({**owner_secrets.get(), ticket.name: ticket.secret})
        reply = _progress(request, ticket.name, _pool(request).status(ticket.name))
    elif sample is not None:
        lab = f"/lab?{urlencode({'model': ticket.name, 'text': sample})}"
        reply = redirect(request, lab if then == "lab" else f"/train/{ticket.name}")
    else:
        reply = redirect(request, f"/train/{ticket.name}")
    return keep_ticket(request, reply, ticket)


def _begin(
    request: Request, query: TrainingQuery, files: list[File], models: ModelRegistry
) -> tuple[OwnerKey, str | None]:
    """Queue the training; or keep a tiny one at once, with a text to try it on."""
    title = trained_source(models).distinct_title(recipes.title(query, files))
    if walk := walk_of(query, models):
        background = TrainingDetails(journal=walk.journal.model_dump_json())
        sample = " ".join(typed_words(query.words)) if query.corpus == "words" else query.text
        return trained_source(models).keep(walk.model, title, background), sample[:LINK_LIMIT]
    if "files" in recipes.weights(query) and not files:
        raise Problem("Choose a file to learn from.")
    files = [
        replace(file, encoding=query.encoding or None, raw=query.raw, field=query.field) for file in files
    ]
    spec = Training(title, recipes.parts(query, files), recipes.recipe(query), hold_out=query.hold_out)
    return submit(request, spec), None


@router.post("/train/upload", max_body_size=_LARGEST_FORM)
def upload(request: Request, form: FilesForm, models: Models) -> Response:
    if not form.files:
        raise Problem("Choose a model file to upload.")
    name, content = form.files[0]
    title = trained_source(models).distinct_title(PurePath(name).stem)
    ticket = submit(request, Upload(title, content))
    return keep_ticket(request, redirect(request, f"/train/{ticket.name}"), ticket)


@router.get("/train/own")
def own(request: Request, models: Models, without: str = "") -> Response:
    """This browser's list, less the job that the form is showing."""
    return private(render(request, "training/own_work.html", own_work(models, without)))


@router.get("/train/{name}")
def page(request: Request, name: str, given: Parameters, models: Models) -> Response:
    """A job's progress, and then its tokenizer."""
    status = _pool(request).status(name)  # Read once: the job may end at any moment.
    if is_htmx(request) or status.state != "done":
        return _progress(request, name, status, visited=True)
    if not isinstance(
        trained_source(models).trained(name).tokenizer, ModelTokenizer
    ):  # Imported: it has no training.
        return redirect(request, f"/lab?model={name}")
    view = stored_view(name, given, models)
    reply = render(request, "training/stored.html", view)
    reply.headers["Cache-Control"] = "private"
    if view.is_owner:
        offer_model(request, reply, name)
    return reply


@router.post("/train/{name}/rename")
def rename(request: Request, name: str, given: Parameters, models: Models) -> Response:
    trained_source(models).rename(name, str(given.get("title", "")))
    return redirect(request, f"/train/{name}")


@router.post("/train/{name}/cancel")
def cancel(request: Request, name: str) -> Response:
    _pool(request).cancel(name, secret_of(name))
    if is_htmx(request):
        return _progress(request, name, _pool(request).status(name))
    return redirect(request, f"/train/{name}")


@router.post("/train/{name}/delete")
def delete(request: Request, name: str, models: Models) -> Response:
    trained_source(models).delete(name, secret_of(name))
    reply = render(request, "training/deleted.html")
    offer_model(request, reply, name, without={name})
    return reply


@router.get("/train/{name}/download/{format}")
def download_file(name: str, format: str, models: Models) -> Response:
    return attachment(*download(models, name, format), "application/octet-stream")


def _progress(request: Request, name: str, status: JobStatus, visited: bool = False) -> Response:
    trained = trained_source(request.app.state.models)
    own = trained.own_work(name) if status.own_title is None else [OwnedItem(name, status.own_title, status)]
    if own and visited:
        trained.note_visit(name)
    view = job_view(name, status, own[0] if own else None)
    return private(
        render(request, "training/job.html" if is_htmx(request) else "training/waiting.html", view)
    )


def _pool(request: Request) -> JobQueue:
    pool: JobQueue = request.app.state.jobs
    return pool
