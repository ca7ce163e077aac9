"""Who is asking. There are no accounts: a teacher and a student are each a secret in a cookie."""

from typing import Annotated

from fastapi import Depends, Request, Response

from app.classroom.address import class_address
from app.classroom.codes import read_code
from app.classroom.limits import LIFETIME_SECONDS
from app.classroom.registry import ClassRegistry
from app.classroom.room import Room
from app.errors import Forbidden
from app.store.secret import unguessable
from app.web.replies import set_cookie

STUDENT_COOKIE = "student"
_TEACHER_COOKIE = "teacher-"
_MAX_TAUGHT = 40


def class_registry_of(request: Request) -> ClassRegistry:
    class_registry: ClassRegistry = request.app.state.class_registry
    return class_registry


def visitor_address(request: Request) -> str:
    return request.client.host if request.client else ""


def site_address(request: Request) -> str:
    """Where students find this server."""
    return class_address(request.app.state.settings, str(request.base_url))


def student_secret(request: Request) -> str:
    return request.cookies.get(STUDENT_COOKIE, "")


def keep_student(request: Request, response: Response, secret: str = "") -> Response:
    """The response, with this secret for the browser to keep, or a new one."""
    set_cookie(request, response, STUDENT_COOKIE, secret or unguessable(), LIFETIME_SECONDS)
    return response


def teacher_secret(request: Request, code: str) -> str:
    return request.cookies.get(_TEACHER_COOKIE + code, "")


def keep_teacher(request: Request, response: Response, code: str, secret: str) -> Response:
    """The response, with a class's secret for the browser to keep; an empty one is forgotten."""
    set_cookie(request, response, _TEACHER_COOKIE + code, secret, LIFETIME_SECONDS if secret else 0)
    return response


def codes_taught(request: Request) -> list[str]:
    codes = (
        name.removeprefix(_TEACHER_COOKIE) for name in request.cookies if name.startswith(_TEACHER_COOKIE)
    )
    return [code for code in codes if read_code(code) == code][-_MAX_TAUGHT:]


async def opened_by(request: Request, code: str, secret: str) -> Room | None:
    """The class, if this is its teacher's secret."""
    if not secret or read_code(code) != code:
        return None
    class_registry = class_registry_of(request)
    room = await class_registry[code].fresh()
    if room is None or not room.is_taught_by(secret):
        return None
    class_registry.rate_limit.vouch(visitor_address(request), code)
    return room


async def require_teacher(request: Request, code: str) -> Room:
    """The teacher's class. The refusal is the same whether or not it exists, so it helps nobody guess."""
    if room := await opened_by(request, code, teacher_secret(request, code)):
        return room
    raise Forbidden("Open this class with its teacher link. If you did, it has been deleted or has expired.")


TeacherRoom = Annotated[Room, Depends(require_teacher)]
