"""The list of models, the downloads that any visitor may start, and the tokenizers that a visitor adds."""

from pathlib import PurePath
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from fastapi.responses import Response

from app.models.trained import trained_source
from app.settings import Settings
from app.training.importing import Import
from app.views.models import download_view, models_view, own_view
from app.web.inputs import BODY_LIMIT, AppSettings, FilesForm, Models, SubmittedForm
from app.web.owner_cookies import keep_ticket, offer_model, secret_of, submit
from app.web.replies import is_htmx, is_own_path, private, redirect, referring_page, render, status_of
from mergelab.errors import Problem, Unavailable
from mergelab.formats.patterns import PATTERN_NAMES
from mergelab.formats.reading import MAX_TOKENIZER_BYTES
from mergelab.published import downloads
from mergelab.published.added import hub_named
from mergelab.published.catalogue import PUBLISHED, publication
from mergelab.published.folder import Folder
from mergelab.registry import ModelRegistry

router = APIRouter(include_in_schema=False)


@router.get("/models")
def models(request: Request, settings: AppSettings, models: Models, back: str = "") -> Response:
    view, link = models_view(settings, models), is_own_path(back) and back
    return private(render(request, "pages/models.html", view, back=link, problem=None, repository=""))


@router.post("/models/add", max_body_size=MAX_TOKENIZER_BYTES + BODY_LIMIT)
def add(request: Request, form: FilesForm, settings: AppSettings, models: Models) -> Response:
    repository = str(form.fields.get("repository", ""))[:200]
    try:
        ticket = submit(request, _import_job(repository, form, settings, models))
    except Problem as problem:
        view, status = models_view(settings, models), status_of(problem)
        return render(
            request, "pages/models.html", view, status, back="", problem=problem, repository=repository
        )
    return keep_ticket(request, redirect(request, "/models#own"), ticket)


def _import_job(repository: str, form: SubmittedForm, settings: Settings, models: ModelRegistry) -> Import:
    pattern = str(form.fields.get("pattern", ""))
    if pattern and pattern not in PATTERN_NAMES:  # A visitor's own expression could take for ever to match.
        raise Problem("Choose a split pattern from the list.")
    if form.files:
        title = trained_source(models).distinct_title(PurePath(form.files[0][0]).stem)
        return Import(title, dict(form.files), pattern or None)
    if not (hub := hub_named(repository)):
        raise Problem("Type a model’s name, such as FacebookAI/roberta-base, or choose a file.")
    if settings.offline:
        raise Unavailable("MergeLab is in offline mode.")
    return Import(trained_source(models).distinct_title(hub.repository), hub)


@router.get("/models/own")
def own(request: Request, models: Models) -> Response:
    return private(render(request, "models/own.html", own_view(models)))


@router.post("/models/own/{name}/cancel")
def cancel(request: Request, name: str) -> Response:
    request.app.state.jobs.cancel(name, secret_of(name))
    return redirect(request, "/models#own")


@router.post("/models/own/{name}/delete")
def delete(request: Request, name: str, models: Models) -> Response:
    trained_source(models).delete(name, secret_of(name))
    reply = redirect(request, "/models#own")
    offer_model(request, reply, name, without={name})
    return reply


@router.get("/models/list")
def listing(request: Request, settings: AppSettings, models: Models) -> Response:
    return render(request, "models/list.html", models_view(settings, models))


@router.post("/models/list")
def download_from_the_list(
    request: Request, settings: AppSettings, models: Models, name: str = ""
) -> Response:
    """Without a name, this is “Prepare for offline”."""
    folder = Folder(settings)
    ungated = [known for known in map(folder.published, PUBLISHED) if known and not known.gated]
    for wanted in [publication(name)] if name else ungated:
        downloads.start(folder, wanted)
    return listing(request, settings, models) if is_htmx(request) else redirect(request, "/models")


@router.get("/models/{name}/download")
def progress(request: Request, name: str, settings: AppSettings, if_running: bool = False) -> Response:
    view = download_view(settings, publication(name))
    if if_running and view.status.state != "running":
        return Response(status_code=204)
    return render(request, "models/progress.html", view)


@router.post("/models/{name}/download")
def download_in_place(request: Request, name: str, settings: AppSettings) -> Response:
    downloads.start(Folder(settings), publication(name))
    if is_htmx(request):
        return progress(request, name, settings)
    return redirect(request, "/models?" + urlencode({"back": referring_page(request)}))
