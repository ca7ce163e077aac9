"""The progress code: showing it, restoring it, printing it and forgetting it."""

import time

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from app import language
from app.classroom.address import class_address
from app.views.qr import qr_image
from app.web.course.cookies import Learner, cookies_refused
from app.web.course.events import announce
from app.web.inputs import Parameters
from app.web.replies import cookie_stamp, private, redirect, render, status_of
from mergelab.errors import Problem

router = APIRouter()


@router.get("/progress")
def progress(request: Request, given: Parameters) -> Response:
    """A link's `code` only fills the field: following a link changes nothing."""
    learner = Learner.of(request)
    page = _page(request, learner, str(given.get("code", "")), restored="restored" in given)
    return learner.keep(request, page)


@router.post("/progress")
def restore(request: Request, given: Parameters) -> Response:
    learner, code = Learner.of(request), str(given.get("code", ""))
    try:
        learner = learner.gaining(learner.course.read_code(code))
    except Problem as problem:
        return _page(request, learner, code, problem)
    announce(request, learner.progress)
    return learner.keep(request, redirect(request, "/progress?restored"))


@router.post("/progress/reset")
def reset(request: Request, given: Parameters) -> Response:
    if given.get("sure") != "yes":
        raise Problem("Nothing was erased. Tick the box to confirm.")
    return Learner(Learner.of(request).course, frozenset()).keep(request, redirect(request, "/progress"))


@router.get("/progress/stamp")
async def stamp(request: Request) -> Response:
    """Asked by a page that Back has brought out of the browser's memory, to know whether it is stale."""
    return private(PlainTextResponse(cookie_stamp(request)))


@router.get("/progress/record")
def record(request: Request) -> Response:
    learner = Learner.of(request)
    return render(request, "course/record.html", learner.course_map, today=language.long_date(time.time()))


def _page(
    request: Request, learner: Learner, typed: str, problem: Problem | None = None, restored: bool = False
) -> Response:
    view = learner.course_map
    site = class_address(request.app.state.settings, str(request.base_url))
    link = view.code and f"{site}/progress?code={view.code}"
    context: dict[str, object] = {
        "typed": typed[:200],
        "problem": problem,
        "restored": restored,
        "link": link,
    }
    context["not_stored"] = restored and cookies_refused(request)
    return render(
        request, "course/progress.html", view, status_of(problem), qr=link and qr_image(link), **context
    )
