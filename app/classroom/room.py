"""A class at one moment: all that its screens are rendered from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from app.classroom.topics import Topic
from app.course.quiz.question import Reply
from app.language import Language, _
from app.store.secret import hashed, matches

Pace = Literal["follow", "roam", "pause"]
PollAction = Literal["open", "close", "tally", "hide", "answer", "again", "away", "back"]
"""What a teacher can do with a poll."""
EXERCISE_PREFIX = "exercise:"
"""An exercise's failed checks are recorded as attempts at a question. No question's name has a colon."""

WELCOME = 0
"""The slide before the first, which shows how to join."""


def vacated(secret: str) -> str:
    """What a seat is stored under once its student has left the browser that has this secret."""
    return f"vacated {secret}"


@dataclass(frozen=True)
class Student:
    id: int
    number: int
    """Their place in the order of arrival, which stands for them when names are hidden."""
    name: str
    passed: frozenset[int]


@dataclass(frozen=True)
class Vote:
    reply: Reply
    correct: bool
    approved: bool


@dataclass(frozen=True)
class Poll:
    id: int
    topic: Topic
    round: int
    open: bool
    tally: bool
    """Whether the class may see how it voted."""
    answer: bool
    votes: Mapping[int, Vote]
    """By student."""


@dataclass(frozen=True)
class Room:
    code: str
    secret_hash: str
    expires: float
    language: Language
    lesson: str
    slide: int
    pace: Pace
    locked: bool
    anonymous: bool
    ended: bool
    actions: int
    changes: int
    students: Mapping[str, Student]
    """By the hash of their secret, in order of arrival."""
    poll: Poll | None
    earlier: Poll | None
    """The round before, when the class is voting again."""

    def is_taught_by(self, secret: str) -> bool:
        return matches(secret, self.secret_hash)

    def student(self, secret: str) -> Student | None:
        return self.students.get(hashed(secret))

    def student_who_left(self, secret: str) -> Student | None:
        return self.student(vacated(secret))

    def name_of(self, student: Student) -> str:
        """What a screen that may be projected calls a student."""
        return _("Student {number}", number=student.number) if self.anonymous else student.name


@dataclass(frozen=True)
class QuestionRecord:
    """How a student fared on one of a lesson's questions, working alone."""

    student: int
    lesson: str
    question: str
    language: Language
    reply: Reply | None
    """Their first; None if they solved it where the class could not see, as before joining."""
    misses: int
    solved: bool
    last_reply: str | None = None
    """For an exercise, the diagnosis of its last failed check."""
