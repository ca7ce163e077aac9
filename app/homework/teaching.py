"""What a teacher may do to a homework.

Each function is a change: it runs in a transaction that it may share with others, under the homework's lock,
and raises its `Problem` before it writes anything.
"""

import json
import time
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any, Literal

from sqlalchemy import Connection, delete, func, insert, select, update

from app.classroom.codes import new_code
from app.homework.closing import already_past
from app.homework.codes import LINK_LENGTH, PERSONAL_LENGTH
from app.homework.identities import identity_of
from app.homework.joining import ANSWERED, UNREVIEWED, add_entry
from app.homework.limits import BURST_HOMEWORKS, DAY, LIFETIME_DAYS, MAX_HOMEWORKS
from app.homework.reading import find_work, read_homework
from app.homework.records import PREVIEW, Entry, Terms
from app.store.bursts import busiest_minute, middle
from app.store.homework_tables import class_lists, entries, homeworks
from app.store.secret import hashed, unguessable
from mergelab.errors import NotFound, Problem, Unavailable

LOCK = "homeworks"
"""Held to add or erase whole homeworks."""

EntryFilter = Literal["idle", "unlisted", "latest"]


def create(connection: Connection, secret: str, terms: Terms) -> str:
    """Make a homework, and return its code."""
    now = time.time()
    if terms.closes <= now:
        raise already_past()
    sweep(connection)
    if connection.execute(select(func.count()).select_from(homeworks)).scalar_one() >= MAX_HOMEWORKS:
        _displace_unused(connection)
    code = new_code(LINK_LENGTH)
    identity = {"code": code, "secret_hash": hashed(secret), "seed": unguessable(), "created": now}
    state = {"locked": False, "opened": False, "arrivals": 0, **_dates(terms.closes)}
    connection.execute(insert(homeworks).values(**identity, **_columns(terms), **state))
    return code


def sweep(connection: Connection) -> None:
    connection.execute(delete(homeworks).where(homeworks.c.expires <= time.time()))


def erase(connection: Connection, code: str) -> None:
    connection.execute(delete(homeworks).filter_by(code=code))


def update_settings(connection: Connection, code: str, **columns: Any) -> None:
    connection.execute(update(homeworks).filter_by(code=code).values(**columns))


def revise(connection: Connection, code: str, terms: Terms) -> None:
    """Change the terms. The questions, and whether an id is asked, are fixed once there is an entry."""
    before = read_homework(connection, code)
    if terms.closes // 60 == before.closes // 60:
        terms = replace(terms, closes=before.closes)
    elif terms.closes <= time.time():
        raise already_past()
    if (terms.skills, terms.asks_id) != (before.skills, before.asks_id):
        if before.arrivals:
            raise Problem(
                "A student has started, so the questions can no longer change. Set another homework."
            )
        connection.execute(delete(entries).filter_by(code=code))
    if not terms.asks_id:
        connection.execute(delete(class_lists).filter_by(code=code))
    update_settings(connection, code, **_columns(terms))
    _update_dates(connection, code)


def close_now(connection: Connection, code: str) -> None:
    """Extensions stand."""
    update_settings(connection, code, closes=min(time.time(), read_homework(connection, code).closes))
    _update_dates(connection, code)


def set_class_list(connection: Connection, code: str, ids: Mapping[str, str]) -> None:
    if not read_homework(connection, code).asks_id:
        raise Problem("This homework asks for no student id, so it cannot have a class list.")
    connection.execute(delete(class_lists).filter_by(code=code))
    if rows := [{"code": code, "identity": identity, "student_id": typed} for identity, typed in ids.items()]:
        connection.execute(insert(class_lists), rows)


def preview(connection: Connection, code: str, name: str) -> str:
    """Begin the teacher's own entry afresh, with other numbers. Returns its personal code."""
    read_homework(connection, code)
    connection.execute(delete(entries).filter_by(code=code, number=PREVIEW))
    personal, blanks = new_code(PERSONAL_LENGTH), ("student_id", "identity", "browser", "standing")
    entry = {"code": code, "number": PREVIEW, "personal_code": personal, "name": name, "created": time.time()}
    connection.execute(insert(entries).values(**entry, **dict.fromkeys(blanks, "")))
    return personal


def admit(connection: Connection, code: str, name: str, student_id: str) -> int:
    """Make an entry for a student who cannot start by themselves, and return its number."""
    homework, identity = read_homework(connection, code), identity_of(name, student_id)
    admitted = select(entries.c.number).filter_by(code=code, identity=identity, name=name, browser="")
    number: int | None = connection.scalar(admitted.limit(1))
    return number or add_entry(connection, homework, new_code(PERSONAL_LENGTH), name, student_id)


def extend(connection: Connection, code: str, number: int, until: float | None) -> None:
    if until is not None and until <= time.time():
        raise already_past()
    if until is not None and until <= read_homework(connection, code).closes:
        raise Problem("An extension must end after the closing time of the whole class.")
    _change(connection, code, number, extension=until)
    _update_dates(connection, code)


def choose(connection: Connection, code: str, number: int) -> None:
    """Count this entry, and set its doubles aside."""
    doubles = update(entries).filter_by(code=code, identity=_entry(connection, code, number).identity)
    connection.execute(doubles.where(entries.c.number != PREVIEW).values(standing="aside"))
    _change(connection, code, number, standing="counted")


def count_namesakes(connection: Connection, code: str, number: int) -> None:
    """Count everyone of this name who has not been set aside: they are different people."""
    namesakes = update(entries).filter_by(code=code, identity=_entry(connection, code, number).identity)
    connection.execute(namesakes.filter_by(standing="").values(standing="counted"))


def set_aside(connection: Connection, code: str, number: int, aside: bool) -> None:
    _change(connection, code, number, standing="aside" if aside else "")


def rename(connection: Connection, code: str, number: int, name: str, student_id: str) -> None:
    entry, identity = _entry(connection, code, number), identity_of(name, student_id)
    # A choice among doubles was about the old identity.
    standing = "" if entry.standing == "counted" and identity != entry.identity else entry.standing
    _change(connection, code, number, name=name, student_id=student_id, identity=identity, standing=standing)


def replace_personal_code(connection: Connection, code: str, number: int) -> None:
    """This signs the entry out of every browser."""
    _change(connection, code, number, personal_code=new_code(PERSONAL_LENGTH))


def remove(connection: Connection, code: str, number: int) -> None:
    connection.execute(delete(entries).filter_by(code=code, number=number))
    _update_dates(connection, code)


def remove_entries(connection: Connection, code: str, crowd: EntryFilter, after: int) -> int:
    """Erase the entries with no answer, those off the class list, or those numbered past `after`."""
    listed = select(class_lists.c.identity).filter_by(code=code)
    if crowd == "unlisted" and not connection.scalar(listed.limit(1)):
        raise Problem("Paste a class list first.")
    which = {
        "idle": ~ANSWERED,
        "unlisted": entries.c.identity.not_in(listed),
        "latest": entries.c.number > after,
    }[crowd]
    return connection.execute(delete(entries).where(entries.c.code == code, UNREVIEWED, which)).rowcount


def no_such_student() -> NotFound:
    return NotFound("This entry has been removed.")


def _displace_unused(connection: Connection) -> None:
    """Erase a homework that was set in a burst and that nobody has started, or refuse the new one."""
    unused = select(homeworks.c.code).where(homeworks.c.arrivals == 0)
    for candidates in (unused.where(~homeworks.c.opened), unused):
        while burst := busiest_minute(
            connection, candidates, homeworks.c.created, func.count(), BURST_HOMEWORKS
        ):
            # On PostgreSQL a student may be starting it now. This waits for them, and then finds it in use.
            if connection.execute(delete(homeworks).filter_by(code=middle(burst).code, arrivals=0)).rowcount:
                return
    raise Unavailable("This server already holds {limit} homeworks. Delete one first.", limit=MAX_HOMEWORKS)


def _columns(terms: Terms) -> dict[str, Any]:
    return asdict(terms) | {"skills": json.dumps(terms.skills)}


def _dates(last_closes: float) -> dict[str, float]:
    return {"last_closes": last_closes, "expires": last_closes + LIFETIME_DAYS * DAY}


def _update_dates(connection: Connection, code: str) -> None:
    extension = connection.scalar(select(func.max(entries.c.extension)).where(entries.c.code == code))
    update_settings(connection, code, **_dates(max(read_homework(connection, code).closes, extension or 0)))


def _entry(connection: Connection, code: str, number: int) -> Entry:
    if work := find_work(connection, read_homework(connection, code), number=number):
        return work.entry
    raise no_such_student()


def _change(connection: Connection, code: str, number: int, **columns: Any) -> None:
    if not connection.execute(update(entries).filter_by(code=code, number=number).values(**columns)).rowcount:
        raise no_such_student()
