"""Who is asking. A teacher is a secret in a cookie, and a student is a personal code in another."""

from typing import Annotated

from fastapi import Depends, Request, Response

from app.classroom.codes import read_code
from app.errors import Forbidden
from app.homework.codes import LINK_LENGTH, PERSONAL_LENGTH
from app.homework.limits import DAY
from app.homework.records import Homework
from app.homework.store import HomeworkStore
from app.store.secret import matches
from app.web.replies import set_cookie

BROWSER_COOKIE = "homework-browser"
"""It outlives signing out, so that a teacher can see several names started in one browser."""
_STUDENT_COOKIE = "homework-student-"
_TEACHER_COOKIE = "homework-teacher-"
COOKIE_SECONDS = 400 * DAY  # Browsers allow no more.


def store_of(request: Request) -> HomeworkStore:
    store: HomeworkStore = request.app.state.homework_store
    return store


def is_link_code(code: str) -> bool:
    return read_code(code, LINK_LENGTH) == code


def student_cookie(request: Request, code: str) -> str:
    """The personal code; or before the student starts, a ticket from which that will be derived."""
    return request.cookies.get(_STUDENT_COOKIE + code, "")[:64]


def personal_code_in(request: Request, code: str) -> str:
    cookie = student_cookie(request, code)
    return cookie if read_code(cookie, PERSONAL_LENGTH) == cookie else ""


def keep_student(request: Request, response: Response, code: str, value: str) -> Response:
    seconds = COOKIE_SECONDS if len(value) == PERSONAL_LENGTH else DAY
    set_cookie(request, response, _STUDENT_COOKIE + code, value, seconds)
    return response


def forget_student(request: Request, response: Response) -> Response:
    """Sign out of every homework, since the next person at this computer could open any of them."""
    for name in request.cookies:
        if name.startswith(_STUDENT_COOKIE) and is_link_code(name.removeprefix(_STUDENT_COOKIE)):
            set_cookie(request, response, name, "", 0)
    return response


def teacher_secret(request: Request, code: str) -> str:
    return request.cookies.get(_TEACHER_COOKIE + code, "")


def keep_teacher(request: Request, response: Response, code: str, secret: str) -> Response:
    """An empty secret is forgotten."""
    set_cookie(request, response, _TEACHER_COOKIE + code, secret, COOKIE_SECONDS if secret else 0)
    return response


async def opened_by(request: Request, secrets: dict[str, str]) -> list[Homework]:
    """The homeworks whose codes these are, and whose teacher's secrets."""
    if not (codes := [code for code, secret in secrets.items() if secret and is_link_code(code)]):
        return []
    from app.homework.reading import find_homeworks  # SQLAlchemy is slow to load.

    found = await store_of(request).read(find_homeworks, codes)
    return [homework for homework in found if matches(secrets[homework.code], homework.secret_hash)]


async def all_taught(request: Request) -> list[Homework]:
    names = (name for name in request.cookies if name.startswith(_TEACHER_COOKIE))
    return await opened_by(
        request, {name.removeprefix(_TEACHER_COOKIE): request.cookies[name] for name in names}
    )


async def require_teacher(request: Request, code: str) -> Homework:
    """The refusal is the same whether or not the homework exists."""
    if found := await opened_by(request, {code: teacher_secret(request, code)}):
        return found[0]
    raise Forbidden(
        "Open this homework with its teacher link. If you did, it has been deleted or has expired."
    )


TeacherHomework = Annotated[Homework, Depends(require_teacher)]
