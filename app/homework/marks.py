"""Everyone's marks, and which entries a teacher must look at before trusting them."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from app.homework.limits import MAX_ENTRIES
from app.homework.records import Answer, Entry, Homework, is_right

Status = Literal["counted", "double", "unlisted", "aside"]


@dataclass(frozen=True)
class Marked:
    entry: Entry
    answers: Mapping[int, list[Answer]]
    status: Status
    """Only `counted` entries reach a gradebook. A `double` waits for the teacher's choice."""
    doubles: Sequence[Entry]
    """Every entry with this identity, this one included."""
    same_browser: Sequence[Entry]
    """Every entry started in its browser, this one included."""

    @property
    def mark(self) -> int:
        return sum(map(is_right, self.answers.values()))

    @property
    def shares_browser(self) -> bool:
        return any(other.identity != self.entry.identity for other in self.same_browser[:50])


@dataclass(frozen=True)
class Marks:
    homework: Homework
    rows: list[Marked]
    """In the order in which they started."""
    class_list: Mapping[str, str]

    @classmethod
    def of(
        cls,
        homework: Homework,
        entries: Sequence[Entry],
        answers: Mapping[int, Mapping[int, list[Answer]]],
        class_list: Mapping[str, str],
    ) -> "Marks":
        people, browsers = _grouped(entries, lambda e: e.identity), _grouped(entries, lambda e: e.browser)
        undecided = {identity for identity, group in people.items() if _is_undecided(group, homework.asks_id)}

        def status(entry: Entry) -> Status:
            if entry.standing == "aside":
                return "aside"
            if class_list and entry.identity not in class_list:
                return "unlisted"
            return "double" if entry.identity in undecided else "counted"

        rows = [
            Marked(
                e,
                answers.get(e.id, {}),
                status(e),
                people[e.identity],
                browsers[e.browser] if e.browser else [e],
            )
            for e in entries
        ]
        return cls(homework, rows, class_list)

    def having(self, status: Status) -> list[Marked]:
        return [row for row in self.rows if row.status == status]

    @property
    def undecided(self) -> int:
        """How many ids, or names, wait for a choice."""
        return len({row.entry.identity for row in self.having("double")})

    @property
    def is_full(self) -> bool:
        return len(self.rows) >= MAX_ENTRIES

    @property
    def absent(self) -> list[str]:
        """The ids of the class list under which nobody has started."""
        started = {row.entry.identity for row in self.rows if row.status != "aside"}
        return [student_id for identity, student_id in self.class_list.items() if identity not in started]


def _grouped(entries: Sequence[Entry], key: Callable[[Entry], str]) -> dict[str, list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return groups


def _is_undecided(group: Sequence[Entry], by_id: bool) -> bool:
    """Two people can have one name, and the teacher may count both. They cannot have one id."""
    standings = [entry.standing for entry in group if entry.standing != "aside"]
    return len(standings) > 1 and (by_id or "" in standings)
