"""Extending a vocabulary. The job and its result have the same pages as any other training."""

from fastapi import APIRouter, Request, Response

from app.models.trained import trained_source
from app.training.extension import ExtensionTraining
from app.training.tasks import MAX_UPLOAD_BYTES
from app.views.training import recipes
from app.views.training.extension import ExtensionQuery, extension_form, extension_title
from app.web.inputs import BODY_LIMIT, FilesForm, Models, Parameters
from app.web.owner_cookies import keep_ticket, submit
from app.web.replies import redirect, render, status_of
from mergelab.corpus.mix import File
from mergelab.errors import Problem
from mergelab.recipe import Recipe

router = APIRouter()


@router.get("/train/extend")
def page(request: Request, given: Parameters, models: Models) -> Response:
    query, problem = ExtensionQuery.read(given)
    reply = render(request, "training/extend.html", extension_form(query, models, problem))
    reply.headers["Cache-Control"] = "private"
    return reply


@router.post("/train/extend", max_body_size=MAX_UPLOAD_BYTES + BODY_LIMIT)
def start(request: Request, form: FilesForm, models: Models) -> Response:
    query, problem = ExtensionQuery.read(form.fields)
    files = [File(name, data, query.encoding or None, field=query.field) for name, data in form.files]
    try:
        if problem:
            raise problem
        spec = ExtensionTraining(
            trained_source(models).distinct_title(extension_title(query, models)),
            recipes.parts(query.training, files),
            Recipe(merges=query.merges),
            base=query.model,
            settings=request.app.state.settings,
        )
        ticket = submit(request, spec)
    except Problem as refusal:
        view = extension_form(query, models, refusal)
        return render(request, "training/extend.html", view, status_of(refusal))
    return keep_ticket(request, redirect(request, f"/train/{ticket.name}"), ticket)
