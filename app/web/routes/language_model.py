"""The download of a language model's weights, which any visitor may start."""

from urllib.parse import urlencode

from fastapi import APIRouter, Request
from fastapi.responses import Response

from app.views.models import Download
from app.web.inputs import AppSettings
from app.web.replies import is_htmx, is_own_path, redirect, referring_page, render
from mergelab.language_model import files
from mergelab.language_model.catalogue import model_card
from mergelab.published import downloads
from mergelab.published.folder import Folder

router = APIRouter(include_in_schema=False)


@router.get("/model/{name}/download")
def weights_progress(
    request: Request, name: str, settings: AppSettings, if_running: bool = False, back: str = ""
) -> Response:
    card = model_card(name)
    view = Download(name, card.download.size, files.status(Folder(settings), card))
    if if_running and view.status.state != "running":
        return Response(status_code=204)
    if is_htmx(request):
        return render(request, "language_model/progress.html", view)
    back = back if is_own_path(back) else "/model"
    return render(
        request, "language_model/download.html", view, card=card, back=back, offline=settings.offline
    )


@router.post("/model/{name}/download")
def download_weights(request: Request, name: str, settings: AppSettings, back: str = "") -> Response:
    downloads.start(Folder(settings), model_card(name).download)
    if is_htmx(request):
        return weights_progress(request, name, settings)
    back = back or referring_page(request)
    return redirect(request, f"/model/{name}/download?{urlencode({'back': back})}")
