"""Who may edit a stored plan. A browser has one secret for all the plans that it makes, from which each
plan's own is derived, and a cookie for each plan that it has opened by its edit link.
"""

from collections.abc import Sequence

from fastapi import Request, Response

from app.course.lesson import PLAN_PREFIX
from app.course.plans.library import STORED_NAME, no_such_plan
from app.errors import Forbidden
from app.store import plan_rows, quota
from app.store.database import Database, database
from app.store.plan_rows import PlanRow
from app.store.secret import hashed, matches
from app.web.classroom.identity import codes_taught, teacher_secret
from app.web.replies import set_cookie

PLANNER_COOKIE = "planner"
_PLAN_COOKIE = "plan-"
MAX_OPENED = 40
_SECONDS = quota.PLAN_LIFETIME_DAYS * 24 * 3600


def database_of(request: Request) -> Database:
    return database(request.app.state.settings)


def planner_of(request: Request) -> str:
    return request.cookies.get(PLANNER_COOKIE, "")


def derived_secret(planner: str, name: str) -> str:
    return hashed(f"secret {planner} {name}")[:32]


def secret_of(request: Request, name: str, secret_hash: str) -> str | None:
    held = (derived_secret(planner_of(request), name), request.cookies.get(_PLAN_COOKIE + name, ""))
    return next((secret for secret in held if matches(secret, secret_hash)), None)


def keep_planner(request: Request, response: Response, planner: str) -> Response:
    set_cookie(request, response, PLANNER_COOKIE, planner, _SECONDS)
    return response


def keep_key(request: Request, response: Response, name: str, secret: str) -> Response:
    """The response, with a plan's secret for the browser to keep; an empty one is forgotten."""
    if secret == derived_secret(planner_of(request), name):
        return keep_planner(request, response, planner_of(request))
    set_cookie(request, response, _PLAN_COOKIE + name, secret, _SECONDS if secret else 0)
    # Cookies go with every request, whose size is limited. A forgotten plan still opens by its link.
    for oldest in [other for other in _opened(request) if other != name][: -MAX_OPENED + 1]:
        set_cookie(request, response, _PLAN_COOKIE + oldest, "", 0)
    return response


def own_plans(request: Request) -> list[PlanRow]:
    """Those that this browser may edit, newest first."""
    if not (planner_of(request) or _opened(request)):
        return []
    rows = plan_rows.find_all(database_of(request), hashed(planner_of(request)), _opened(request))
    return [row for row in rows if secret_of(request, row.name, row.secret_hash)]


def own_classes(request: Request) -> Sequence[PlanRow]:
    """The code, the lesson and the state of each class that this browser teaches."""
    secrets = {code: teacher_secret(request, code) for code in codes_taught(request)}
    return plan_rows.classes_opened_by(database_of(request), secrets) if secrets else ()


def stored_row(request: Request, name: str) -> PlanRow:
    if STORED_NAME.fullmatch(name) and (row := plan_rows.find(database_of(request), name)):
        return row
    raise no_such_plan()


def edited(request: Request, name: str) -> PlanRow:
    """The plan's row, if this browser may edit it."""
    if not secret_of(request, name, (row := stored_row(request, name)).secret_hash):
        raise _refusal()
    return row


def check_presenter(request: Request, name: str) -> None:
    """Whoever teaches a class that is on a plan may present it too, as on the computer of a lecture hall."""
    row = stored_row(request, name)
    if not secret_of(request, name, row.secret_hash) and all(
        taught.lesson != PLAN_PREFIX + name for taught in own_classes(request)
    ):
        raise _refusal()
    plan_rows.note_visit(database_of(request), row)


def _opened(request: Request) -> list[str]:
    names = (name.removeprefix(_PLAN_COOKIE) for name in request.cookies if name.startswith(_PLAN_COOKIE))
    return [name for name in names if STORED_NAME.fullmatch(name)]


def _refusal() -> Forbidden:
    return Forbidden(
        "This page is for the plan’s teacher. If that is you, open your edit link in this browser."
    )
