"""What a teacher may do to a class.

Each function is a change: it runs in a transaction that it may share with others, under the class's lock,
and raises its `Problem` before it writes anything.
"""

import json
import time
from typing import Any

from sqlalchemy import Connection, Row, delete, func, insert, select, update

from app.classroom.codes import new_code
from app.classroom.limits import BURST_CLASSES, LIFETIME_SECONDS, MAX_CLASSES, MAX_POLLS
from app.classroom.room import WELCOME, PollAction
from app.classroom.rounds import latest_round
from app.classroom.topics import LessonTopic, PlanTopic, Topic, mark_of
from app.language import Language
from app.store.bursts import busiest_minute, middle
from app.store.class_tables import classes, polls, students, votes
from app.store.secret import hashed
from mergelab.errors import NotFound, Problem, TooMuch, Unavailable

LOCK = "classes"


def start(connection: Connection, secret: str, lesson: str, language: Language) -> str:
    """Make a class, and return its code."""
    sweep(connection)
    if connection.execute(select(func.count()).select_from(classes)).scalar_one() >= MAX_CLASSES:
        _displace_unused(connection)
    code = new_code()
    while connection.scalar(select(classes.c.code).where(classes.c.code == code)):
        code = new_code()
    identity = {"code": code, "secret_hash": hashed(secret), "expires": time.time() + LIFETIME_SECONDS}
    place = {"language": language, "lesson": lesson, "slide": WELCOME, "pace": "follow"}
    switches = dict.fromkeys(("locked", "anonymous", "ended"), False)
    counters = dict.fromkeys(("arrivals", "acts", "changes"), 0)
    connection.execute(insert(classes).values(**identity, **place, **switches, **counters))
    return code


def _displace_unused(connection: Connection) -> None:
    """Erase a class that was started in a burst and that nobody has joined, or refuse the new one."""
    unused = select(classes.c.code, classes.c.acts).where(classes.c.arrivals == 0)
    while burst := busiest_minute(connection, unused, classes.c.expires, func.count(), BURST_CLASSES):
        fewest = min(row.acts for row in burst)
        code = middle([row for row in burst if row.acts == fewest]).code
        # On PostgreSQL a student may be joining it now. This waits for them, and then finds it in use.
        if connection.execute(delete(classes).filter_by(code=code, arrivals=0)).rowcount:
            return
    raise Unavailable("This server already holds {limit} classes. Delete one first.", limit=MAX_CLASSES)


def sweep(connection: Connection) -> None:
    connection.execute(delete(classes).where(classes.c.expires <= time.time()))


def erase(connection: Connection, code: str) -> None:
    connection.execute(delete(classes).where(classes.c.code == code))


def update_settings(connection: Connection, code: str, **settings: Any) -> int:
    """Set some of a class's columns. Like every action, it returns the class's new count of actions."""
    changed = update(classes).where(classes.c.code == code).values(**settings, acts=classes.c.acts + 1)
    actions: int | None = connection.scalar(changed.returning(classes.c.acts))
    if actions is None:
        raise _gone()
    return actions


def move(connection: Connection, code: str, lesson: str, slide: int, language: Language | None = None) -> int:
    """Go to a slide, which puts away any poll."""
    room = _running(connection, code)
    _close_polls(connection, code)
    return update_settings(
        connection, code, lesson=lesson, slide=slide, language=language or room.language, poll=None
    )


def end(connection: Connection, code: str) -> int:
    _close_polls(connection, code)
    return update_settings(connection, code, ended=True, poll=None)


def remove(connection: Connection, code: str, number: int) -> int:
    """Erase a student, with their votes and answers."""
    connection.execute(delete(students).where(students.c.code == code, students.c.number == number))
    return update_settings(connection, code)


def remove_latest(connection: Connection, code: str, keep: int) -> int:
    """Erase all but the first `keep` students to have joined, with their votes and answers."""
    latest = select(students.c.id).where(students.c.code == code).order_by(students.c.number).offset(keep)
    connection.execute(delete(students).where(students.c.id.in_(latest)))
    return update_settings(connection, code)


def ask(connection: Connection, code: str, topic: Topic) -> int:
    """Open a poll. Asking for the one that is open, as a double click does, changes nothing.

    A slide's question that was asked before comes back with its votes, and open if no result was shown.
    """
    shown = connection.execute(select(polls).where(polls.c.code == code, polls.c.open)).first()
    if shown and shown.topic == topic.model_dump_json():
        return update_settings(connection, code)
    if isinstance(topic, LessonTopic | PlanTopic) and (before := latest_round(connection, code, topic)):
        actions = advance_poll(connection, code, before.poll, "back")
        return actions if before.revealed else advance_poll(connection, code, before.poll, "open")
    return _open(connection, code, topic=topic.model_dump_json(), round=1)


def advance_poll(connection: Connection, code: str, poll: int, step: PollAction) -> int:
    """Take a poll one step on. It must be the one on show, unless the step brings it back."""
    room = _running(connection, code)
    row = connection.execute(select(polls).where(polls.c.id == poll, polls.c.code == code)).first()
    if row is None or (room.poll != poll and step != "back"):
        raise Problem("The class has moved on from this question.")
    if step == "answer" and row.open:
        raise Problem("Close the vote before you show the answer.")
    if step == "open" and row.answer:
        raise Problem("The class has seen the answer. Choose “Vote again” to start a new round.")
    match step:
        case "again":
            return _open(connection, code, topic=row.topic, round=row.round + 1, earlier=poll)
        case "away" | "back":
            _close_polls(connection, code)
            return update_settings(connection, code, poll=poll if step == "back" else None)
    flags = {"open": {"open": True}, "close": {"open": False}, "hide": {"tally": False}}
    connection.execute(update(polls).where(polls.c.id == poll).values(flags.get(step, {step: True})))
    return update_settings(connection, code, pace=_unpaused(room) if step == "open" else room.pace)


def approve(connection: Connection, code: str, poll: int, student: int, mark: str, approved: bool) -> int:
    """Let the class see a text, provided that it is still the one that the teacher read."""
    theirs = (votes.c.poll == poll) & (votes.c.student == student)
    reply = connection.scalar(select(votes.c.reply).join(polls).where(theirs, polls.c.code == code))
    if reply is None or mark_of(tuple(json.loads(reply))) != mark:
        raise Problem("The student has just changed this text. Read the new one first.")
    connection.execute(update(votes).where(theirs).values(approved=approved))
    return update_settings(connection, code)


def _open(connection: Connection, code: str, **poll: Any) -> int:
    room = _running(connection, code)
    if connection.execute(select(func.count()).where(polls.c.code == code)).scalar_one() >= MAX_POLLS:
        raise TooMuch("A class can hold {limit} polls. Start a new class to go on.", limit=MAX_POLLS)
    _close_polls(connection, code)
    made = insert(polls).values(code=code, open=True, tally=False, answer=False, **poll)
    return update_settings(
        connection, code, poll=connection.scalar(made.returning(polls.c.id)), pace=_unpaused(room)
    )


def _unpaused(room: Row[Any]) -> str:
    """Opening a vote ends a pause, or nobody could vote."""
    return "follow" if room.pace == "pause" else str(room.pace)


def _close_polls(connection: Connection, code: str) -> None:
    connection.execute(update(polls).where(polls.c.code == code, polls.c.open).values(open=False))


def _running(connection: Connection, code: str) -> Row[Any]:
    room = connection.execute(select(classes).where(classes.c.code == code)).first()
    if room is None:
        raise _gone()
    if room.ended:
        raise Problem("This class has ended.")
    return room


def _gone() -> NotFound:
    return NotFound("This class has been deleted.")
