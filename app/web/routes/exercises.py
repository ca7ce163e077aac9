"""What a lesson's exercises need from the server. Students' code runs in their browser, never here."""

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, PlainTextResponse, Response

from app.course.exercises.sources import checker_files, needed_file
from app.course.exercises.track import Track
from app.course.progress import Progress
from app.views.course.exercise_results import CheckResult, RewardResult
from app.web.assets import asset_reply, assets, fingerprint
from app.web.course.cookies import Learner, cookies_refused
from app.web.course.events import FailedCheck, announce
from app.web.inputs import Models
from app.web.replies import render
from app.web.vendored import folder_of, vendored_file
from mergelab.errors import NotFound

SANDBOX_POLICY = "default-src 'none'; script-src data: blob: 'wasm-unsafe-eval'; worker-src data:"
"""A worker obeys the policy of its own script's reply. This one names no server, not even ours."""

router = APIRouter()


@router.get("/vendor/{package}/{version}/{name:path}")
async def vendored(request: Request, package: str, version: str, name: str) -> Response:
    asset = await vendored_file(package, name)
    return asset_reply(request, asset, lasting=folder_of(package).endswith(f"/{version}/"))


@router.get("/sandbox/{mark}.js")
async def sandbox(request: Request, mark: str) -> Response:
    reply = asset_reply(request, assets()["js/exercises/sandbox.js"], lasting=mark == fingerprint())
    reply.headers["Content-Security-Policy"] = SANDBOX_POLICY
    return reply


@router.get("/lessons/{slug}/exercises/checker")
def checker(request: Request, slug: str) -> Response:
    return JSONResponse({"files": checker_files(), "spec": _track(request, slug).spec()})


@router.get("/lessons/{slug}/exercises/files/{name}")
def file(request: Request, slug: str, name: str, models: Models) -> Response:
    if not any(name in exercise.needs for exercise in _track(request, slug).exercises):
        raise NotFound("There is nothing at this address.")
    return PlainTextResponse(needed_file(models, name))


@router.post("/lessons/{slug}/exercises/steps/{name}")
def checked(request: Request, slug: str, name: str, result: CheckResult) -> Response:
    """Renders a check's result, and counts it. Like a progress code, it is taken on trust."""
    track, learner = _track(request, slug), Learner.of(request)
    exercise = track[name]
    outline = learner.course.outline(slug)
    learner = learner.working_in(outline)
    if result.passed:
        learner = learner.gaining(Progress(passed=frozenset({exercise.number})))
        announce(request, learner.progress)
    elif result.diagnosis in track.diagnoses(name) and not result.repeated:
        announce(request, learner.progress, FailedCheck(slug, name, result.diagnosis))
    view = learner.course_map
    _before, here, after = view.around(slug)
    context = {"lesson": learner.course.lesson(slug), "here": here, "after": after, "exercise": exercise}
    context |= {
        "result": result,
        "answered": learner.answered(outline),
        "not_stored": cookies_refused(request),
    }
    return learner.keep(request, render(request, "exercises/checked.html", view, 200, **context))


@router.post("/lessons/{slug}/exercises/reward")
def reward(request: Request, slug: str, result: RewardResult) -> Response:
    return render(request, "exercises/rewarded.html", result, track=_track(request, slug))


def _track(request: Request, slug: str) -> Track:
    track: Track | None = request.app.state.course.lesson(slug).track
    if track is None:
        raise NotFound("There is nothing at this address.")
    return track
