"""Starting a homework, and being shown its questions. These are changes, like those in `teaching.py`."""

import json
import time
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from app.errors import Forbidden
from app.homework.codes import derived, personal_code
from app.homework.identities import identity_of
from app.homework.limits import BURST_ENTRIES, MAX_ENTRIES
from app.homework.reading import read_homework
from app.homework.records import PREVIEW, Homework, Work
from app.store.bursts import busiest_minute, middle
from app.store.homework_tables import answers, class_lists, entries, homeworks
from mergelab.errors import Problem

ANSWERED = select(answers.c.entry).where(answers.c.entry == entries.c.id).exists()
UNREVIEWED = entries.c.extension.is_(None) & (entries.c.standing != "counted") & (entries.c.browser != "")
"""Entries that the teacher has not made, chosen or extended. Only these are erased in bulk."""

# Each student's start runs these, and building a statement costs more than running it.
_OURS, _LIST = entries.c.code == bindparam("homework"), class_lists.c.code == bindparam("homework")
_THEIRS = entries.c.personal_code == bindparam("personal")
_BEFORE_STARTING = select(
    select(entries.c.id).where(_THEIRS).exists(),
    select(entries.c.id).where(_OURS, entries.c.identity == bindparam("who")).exists(),
    select(class_lists.c.identity).where(_LIST).exists(),
    select(class_lists.c.student_id)
    .where(_LIST, class_lists.c.identity == bindparam("who"))
    .scalar_subquery(),
)
_ADD_ENTRY = insert(entries)
_COUNT_ARRIVAL = update(homeworks).where(homeworks.c.code == bindparam("homework"))
_KEEP_CASES = update(entries).where(
    _OURS, _THEIRS, func.coalesce(entries.c.cases, "[]") == bindparam("before")
)


class AlreadyStarted(Problem):
    """Someone has started under this id or name. Asking `again` makes a double."""


def start(
    connection: Connection,
    code: str,
    ticket: str,
    browser: str,
    name: str,
    student_id: str,
    again: bool,
    spares: Iterator[int],
) -> str:
    """Add an entry, and return its personal code. An entry that exists is never touched.

    `spares` yields once for each entry that the student's network may still add to a full homework.
    """
    homework = read_homework(connection, code)
    identity = identity_of(name, student_id)
    personal = personal_code(homework.seed, ticket, identity)
    asked = {"homework": code, "personal": personal, "who": identity}
    sent_twice, taken, has_list, listed = connection.execute(_BEFORE_STARTING, asked).one()
    if sent_twice:
        return personal
    if refusal := refusal_of_newcomers(homework):
        raise refusal
    if has_list and not listed:
        raise Problem(
            "The id {id} is not on your teacher’s list. Check it, with any zeros at its start.", id=student_id
        )
    if taken and not again:
        if student_id:
            raise AlreadyStarted("Someone has already started with the id {id}.", id=student_id)
        raise AlreadyStarted("Someone has already started under the name {name}.", name=name)
    # A student on the class list always gets a first entry, however full the homework is.
    if taken or not listed:
        _make_room(connection, homework, spares)
    mark = f"{derived(homework.seed, 'browser', browser):064x}"[:16]
    add_entry(connection, homework, personal, name, listed or student_id, browser=mark)
    return personal


def refusal_of_newcomers(homework: Homework) -> Problem | None:
    if time.time() >= homework.closes:
        return Forbidden(
            "This homework has closed. If you need more time, ask your teacher for a personal code."
        )
    if homework.locked:
        return Forbidden("This homework is closed to newcomers. Ask your teacher for a personal code.")
    return None


def add_entry(
    connection: Connection, homework: Homework, personal: str, name: str, student_id: str, **more: Any
) -> int:
    """Returns the entry's number."""
    entry = {"code": homework.code, "number": homework.arrivals + 1, "personal_code": personal}
    entry |= {"name": name, "student_id": student_id, "identity": identity_of(name, student_id)}
    connection.execute(_ADD_ENTRY, {**entry, "created": time.time(), "standing": "", "browser": "", **more})
    connection.execute(_COUNT_ARRIVAL, {"homework": homework.code, "arrivals": entry["number"]})
    return homework.arrivals + 1


def _make_room(connection: Connection, homework: Homework, spares: Iterator[int]) -> None:
    """If it is full, use a spare entry, or erase one that was made in a burst and holds nothing, or refuse.

    False entries that answer look like real ones, so none is erased. But their network runs out of spares.
    """
    students = (entries.c.code == homework.code) & (entries.c.number != PREVIEW)
    if homework.arrivals < MAX_ENTRIES:
        return
    size = connection.execute(select(func.count()).where(students)).scalar_one()
    if size < MAX_ENTRIES or (size < 2 * MAX_ENTRIES and next(spares, None) is not None):
        return
    idle = select(entries.c.id).where(students, UNREVIEWED, ~ANSWERED)
    # A browser opens its questions at once, so those that never did go first.
    for candidates in (idle.where(entries.c.cases.is_(None)), idle):
        if burst := busiest_minute(connection, candidates, entries.c.created, func.count(), BURST_ENTRIES):
            connection.execute(delete(entries).filter_by(id=middle(burst).id))
            return
    raise Forbidden(
        "This homework is full. Try from another network, such as your phone’s, or tell your teacher."
    )


def keep_cases(connection: Connection, code: str, work: Work, cases: list[list[Any]]) -> bool:
    """Store new cases, unless another request has changed the entry's since `work` was read."""
    before, after = (json.dumps(some, separators=(",", ":")) for some in (work.cases, cases))
    change = {"homework": code, "personal": work.entry.personal_code, "before": before, "cases": after}
    return bool(connection.execute(_KEEP_CASES, change).rowcount)


def note_keys_seen(connection: Connection, code: str, work: Work) -> None:
    entry = update(entries).filter_by(code=code, personal_code=work.entry.personal_code)
    connection.execute(entry.values(keys_seen=json.dumps(work.draws)))
