"""What a student may do in a class. These are changes, like those in `teaching.py`."""

import json
from collections.abc import Iterable, Set
from dataclasses import dataclass
from itertools import count

from sqlalchemy import Connection, delete, func, insert, select, text, update

from app.classroom.codes import no_such_class, not_in_class
from app.classroom.limits import MAX_STUDENTS
from app.classroom.room import EXERCISE_PREFIX, vacated
from app.course.quiz.question import Verdict
from app.errors import Forbidden
from app.language import Language
from app.store.class_tables import attempts, classes, polls, students, votes
from app.store.secret import hashed
from mergelab.errors import Problem

# One statement checks and stores a vote, because hundreds arrive together. Both databases read it alike.
_VOTE = text("""
    INSERT INTO votes (poll, student, reply, correct, approved)
    SELECT polls.id, students.id, :reply, :correct, FALSE
    FROM polls JOIN students ON students.code = polls.code
    WHERE polls.id = :poll AND polls.open AND polls.code = :code AND students.secret_hash = :secret_hash
    ON CONFLICT (poll, student) DO UPDATE
    SET reply = excluded.reply, correct = excluded.correct,
        approved = votes.approved AND votes.reply = excluded.reply
""")


@dataclass(frozen=True)
class StudentWork:
    """What a student has done in the course."""

    passed: frozenset[int] = frozenset()
    solved: frozenset[tuple[str, str]] = frozenset()
    """Quiz questions, each as its lesson's slug and its name."""


def join(
    connection: Connection,
    code: str,
    secret: str,
    name: str,
    work: StudentWork | None = None,
    cookieless: bool = False,
) -> None:
    """Add a student, in place of any who left this browser: a browser has one seat in a class.

    One whose first try got through unanswered is not added twice.
    """
    if _student(connection, code, secret) is not None:
        return
    room = connection.execute(select(classes).where(classes.c.code == code)).first()
    if room is None:
        raise no_such_class()
    if room.ended:
        raise Forbidden("This class has ended.")
    if room.locked:
        raise Forbidden("This class is closed to newcomers. Ask your teacher to let you in.")
    replaced = students.c.secret_hash == hashed(vacated(secret))
    # As one value, because a row for each name would make a crowd's arrival take seconds.
    listed = select(func.aggregate_strings(students.c.name, "\n")).where(students.c.code == code, ~replaced)
    names = (connection.scalar(listed) or "").casefold().splitlines()
    if len(names) >= MAX_STUDENTS and (cookieless or not _free_seat(connection, code)):
        raise Forbidden(
            "This class is full: it has {limit} students. Your teacher can free seats in its settings.",
            limit=MAX_STUDENTS,
        )
    connection.execute(delete(students).where(students.c.code == code, replaced))
    student = {
        "name": _unique(name, set(names)),
        "number": room.arrivals + 1,
        "passed": 0,
        "cookieless": cookieless,
    }
    connection.execute(insert(students).values(code=code, secret_hash=hashed(secret), **student))
    connection.execute(update(classes).where(classes.c.code == code).values(arrivals=room.arrivals + 1))
    if work:
        note_work(connection, code, secret, work)


def leave(connection: Connection, code: str, secret: str) -> None:
    """Withdraw a student's vote from the open poll, and stop counting this browser's work as theirs."""
    if (student := _student(connection, code, secret)) is None:
        return
    still_open = select(polls.c.id).where(polls.c.code == code, polls.c.open)
    connection.execute(delete(votes).where(votes.c.student == student, votes.c.poll.in_(still_open)))
    connection.execute(update(students).filter_by(id=student).values(secret_hash=hashed(vacated(secret))))


def come_back(connection: Connection, code: str, secret: str) -> frozenset[tuple[str, str]]:
    """Give their seat back to the student who left this browser. Returns the questions that they solved."""
    seat = update(students).filter_by(code=code, secret_hash=hashed(vacated(secret)))
    connection.execute(seat.values(secret_hash=hashed(secret)))
    solved = select(attempts).filter_by(student=_student(connection, code, secret), solved=True)
    return frozenset((row.lesson, row.question) for row in connection.execute(solved))


def vote(connection: Connection, code: str, secret: str, poll: int, verdict: Verdict) -> None:
    """Store a student's one vote, in place of any before it, while the poll is open."""
    ballot = {"poll": poll, "reply": json.dumps(verdict.reply), "correct": verdict.right}
    if not connection.execute(_VOTE, {"code": code, "secret_hash": hashed(secret), **ballot}).rowcount:
        raise vote_closed() if _student(connection, code, secret) else not_in_class()


def vote_closed() -> Problem:
    return Problem("The vote has closed, so this answer was not counted.")


def note_work(connection: Connection, code: str, secret: str, work: StudentWork) -> None:
    """Add to a student's record what their browser knows, which may have been done before they joined."""
    if not (work.passed or work.solved) or (student := _student(connection, code, secret)) is None:
        return
    bits = students.c.passed.bitwise_or(_bits(work.passed))
    connection.execute(update(students).filter_by(id=student).values(passed=bits))
    rows = connection.execute(select(attempts).filter_by(student=student))
    known = {(row.lesson, row.question): row.solved for row in rows}
    for lesson, question in work.solved:
        key = {"student": student, "lesson": lesson, "question": question}
        if (lesson, question) not in known:
            unseen = {"language": "", "reply": json.dumps(None), "misses": 0}
            connection.execute(insert(attempts).values(**key, **unseen, solved=True))
        elif not known[lesson, question]:
            connection.execute(update(attempts).filter_by(**key).values(solved=True))


def note_answer(
    connection: Connection, code: str, secret: str, asked: tuple[str, str, Language], verdict: Verdict
) -> None:
    """Count an answer to a quiz question. One that repeats the last, or follows a right one, says nothing."""
    if (student := _student(connection, code, secret)) is None:
        return
    lesson, question, language = asked
    key = {"student": student, "lesson": lesson, "question": question}
    before = connection.execute(select(attempts).filter_by(**key)).first()
    reply, misses = json.dumps(verdict.reply), (before.misses if before else 0) + (not verdict.right)
    outcome = {"solved": verdict.right, "misses": misses, "last_reply": reply}
    if before is None:
        connection.execute(insert(attempts).values(**key, language=language, reply=reply, **outcome))
    elif not before.solved and (verdict.right or reply != before.last_reply):
        connection.execute(update(attempts).filter_by(**key).values(**outcome))


def note_failed_check(
    connection: Connection, code: str, secret: str, lesson: str, exercise: str, diagnosis: str
) -> None:
    """Count a failed check of an exercise, and keep its diagnosis. The code is never stored."""
    if (student := _student(connection, code, secret)) is None:
        return
    key = {"student": student, "lesson": lesson, "question": EXERCISE_PREFIX + exercise}
    again = update(attempts).filter_by(**key).values(misses=attempts.c.misses + 1, last_reply=diagnosis)
    if not connection.execute(again).rowcount:
        first = {"language": "", "reply": json.dumps(None), "misses": 1, "solved": False}
        connection.execute(insert(attempts).values(**key, **first, last_reply=diagnosis))


def _free_seat(connection: Connection, code: str) -> bool:
    """Remove the latest student who came without a cookie and has done nothing since, if there is one."""
    idle = (~select(t.c.student).where(t.c.student == students.c.id).exists() for t in (votes, attempts))
    seats = select(students.c.id).filter_by(code=code, cookieless=True, passed=0).where(*idle)
    seat = connection.scalar(seats.order_by(students.c.number.desc()).limit(1))
    return bool(connection.execute(delete(students).filter_by(id=seat)).rowcount)


def _bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)


def _student(connection: Connection, code: str, secret: str) -> int | None:
    found: int | None = connection.scalar(
        select(students.c.id).filter_by(code=code, secret_hash=hashed(secret))
    )
    return found


def _unique(name: str, taken: Set[str]) -> str:
    """The name, numbered if `taken` has its case-folded form."""
    spellings = (name if n == 1 else f"{name} ({n})" for n in count(1))
    return next(spelling for spelling in spellings if spelling.casefold() not in taken)
