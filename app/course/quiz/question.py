"""A question is a task, which knows the answer, and the words that a lesson puts around it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, ClassVar, TypeVar

from app.course.prose import Prose
from mergelab.errors import Problem

Reply = tuple[str, ...]
"""The values of a form's `answer` fields, in order."""
Item = TypeVar("Item")


@dataclass(frozen=True)
class Mistake:
    keys: tuple[str, ...]
    """The names under which a lesson may give its own feedback, the most exact first."""
    reason: Prose = field(default_factory=Prose)
    """What the task itself can say of it."""
    lab: Mapping[str, Any] = field(default_factory=dict)
    aside: Prose = field(default_factory=Prose)
    """What is said first, even when the lesson has its own feedback."""


class QuizTask(ABC):
    kind: ClassVar[str]
    options: tuple[Prose, ...] = ()
    """What there is to choose from or to order. A reply names one by its index."""
    given: Prose = Prose()
    """The word or the corpus that the reader works on."""
    lab: Mapping[str, Any] = {}
    """The lab's settings that show this case."""
    solution: Reply

    @abstractmethod
    def read(self, reply: Sequence[str]) -> Reply:
        """The reply in one standard form. One that cannot be read raises a `Problem`."""

    @abstractmethod
    def mistake(self, reply: Reply) -> Mistake | None:
        """What is wrong with a reply in standard form."""

    @abstractmethod
    def describe(self, reply: Reply) -> Prose:
        """A reply in standard form, for people."""

    def describe_stored(self, reply: Reply) -> Prose:
        """The same for one given earlier. The lesson may have lost its choice since; it is then shown raw."""
        try:
            self.read(reply)
        except Problem:
            return Prose.of(" ".join(reply))
        return self.describe(reply)

    def wrong_keys(self) -> set[str]:
        """Every name that a mistake can have."""
        return set()


@dataclass(frozen=True)
class Verdict:
    right: bool
    reply: Reply
    feedback: tuple[Prose, ...]
    lab: Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Question:
    name: str
    task: QuizTask
    prompt: Prose
    hints: tuple[Prose, ...] = ()
    explanation: Prose = field(default_factory=Prose)
    feedback: Mapping[str, Callable[[Reply], Prose]] = field(default_factory=dict)
    """By the name of a mistake; the empty name is for any other."""
    lab: Mapping[str, Any] = field(default_factory=dict)
    """Empty if the lab cannot show this question's case."""
    labs: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Other settings of the lab, by the name of a mistake."""
    trial: Prose | None = None
    """Only a prediction has this: what to try before reading the explanation."""
    notes: Prose = field(default_factory=Prose)

    @property
    def kind(self) -> str:
        return self.task.kind

    def grade(self, reply: Sequence[str]) -> Verdict:
        read = self.task.read(reply)
        if not (mistake := self.task.mistake(read)):
            return Verdict(True, read, (), self.lab)
        key = next((key for key in mistake.keys if key in self.feedback), "")
        written = self.feedback[key](read) if key in self.feedback else Prose()
        lab = next((self.labs[key] for key in mistake.keys if key in self.labs), self.lab)
        feedback = (mistake.aside, written) if key else (mistake.aside, mistake.reason, written)
        return Verdict(False, read, tuple(filter(None, feedback)), {**lab, **mistake.lab})


def shuffled(items: Sequence[Item], seed: str, name: Callable[[Item], object] = str) -> list[Item]:
    """The items in an order that says nothing of the answer, and is the same on every server."""
    return sorted(items, key=lambda item: sha256(f"{seed}/{name(item)}".encode()).digest())


def indexes(reply: Sequence[str], allowed: range) -> list[int]:
    """The numbers in a reply, each of which the form offered."""
    offered = {str(index): index for index in allowed}
    if not all(value in offered for value in reply):
        raise Problem("This answer is not one that the question offers. Choose again.")
    return [offered[value] for value in reply]
