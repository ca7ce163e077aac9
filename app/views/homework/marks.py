"""A homework's marks for its teacher: by student, and by question."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import Any, NamedTuple
from urllib.parse import urlencode

from app.course.variants.registry import skill_named
from app.homework.identities import folded, identity_of
from app.homework.marks import Marked, Marks
from app.homework.records import is_right
from app.views.classroom.heat import percent
from app.views.paging import Pager
from mergelab.messages import N_

PAGE_SIZE = 100
_MISTAKES_SHOWN = 3

STATUSES = {
    "counted": N_("Counted"),
    "double": N_("Double: choose one"),
    "unlisted": N_("Not on the class list"),
    "aside": N_("Set aside"),
}
FILTERS: dict[str, tuple[str, Callable[[Marked], bool]]] = {
    "": (N_("Everyone"), lambda row: True),
    "double": (N_("Doubles"), lambda row: row.status == "double"),
    "browser": (N_("Several names in one browser"), lambda row: row.shares_browser and row.status != "aside"),
    "unlisted": (STATUSES["unlisted"], lambda row: row.status == "unlisted"),
    "aside": (STATUSES["aside"], lambda row: row.status == "aside"),
    "extended": (N_("With an extension"), lambda row: row.entry.extension is not None),
    "idle": (N_("No answer yet"), lambda row: not row.answers),
}
ORDERS: dict[str, tuple[str, Callable[[Marked], Any]]] = {
    "": (N_("By name"), lambda row: folded(row.entry.name)),
    "id": (N_("By id"), lambda row: row.entry.identity),
    "mark": (N_("Lowest mark first"), lambda row: row.mark),
    "latest": (N_("Latest to start first"), lambda row: -row.entry.number),
}


class MarksRow(NamedTuple):
    marked: Marked
    status: str
    outcomes: list[str]


@dataclass(frozen=True)
class StudentTable:
    marks: Marks
    rows: list[MarksRow]
    pager: Pager
    search: str
    only: str
    order: str
    counts: dict[str, int]
    """How many entries each filter keeps."""
    counted: int
    mean: float | None
    median: float | None
    filters = FILTERS
    orders = ORDERS

    @property
    def query(self) -> str:
        return urlencode({"search": self.search, "only": self.only, "order": self.order})


def student_table(marks: Marks, search: str, only: str, order: str, page: int) -> StudentTable:
    only, order = only if only in FILTERS else "", order if order in ORDERS else ""
    kept = {name: list(filter(keeps, marks.rows)) for name, (_label, keeps) in FILTERS.items()}
    words = identity_of(search, "").split()
    found = [row for row in kept[only] if not words or _has(row, words)]
    found.sort(key=ORDERS["id" if only == "double" and not order else order][1])
    pager = Pager.of(len(found), PAGE_SIZE, page)
    positions = range(len(marks.homework.skills))
    rows = [
        MarksRow(row, STATUSES[row.status], [outcome(row, position) for position in positions])
        for row in found[pager.start : pager.stop]
    ]
    counted = marks.having("counted")
    scores = [row.mark for row in counted if row.answers]
    averages = (fmean(scores), float(median(scores))) if scores else (None, None)
    counts = {name: len(rows) for name, rows in kept.items()}
    return StudentTable(marks, rows, pager, search, only, order, counts, len(counted), *averages)


def outcome(row: Marked, position: int) -> str:
    tries = row.answers.get(position, [])
    return "right" if is_right(tries) else "wrong" if tries else "open"


def _has(row: Marked, words: Sequence[str]) -> bool:
    text = identity_of(f"{row.entry.name} {row.entry.student_id}", "")
    return all(word in text for word in words)


@dataclass(frozen=True)
class Related:
    """An entry, and the first few others that may be the same person."""

    own: Marked
    doubles: list[Marked]
    same_browser: list[Marked]
    statuses = STATUSES


def related_to(marks: Marks, number: int) -> Related | None:
    """None for the teacher's preview."""
    rows = {row.entry.number: row for row in marks.rows}
    if not (own := rows.get(number)):
        return None
    doubles = [rows[entry.number] for entry in own.doubles[:PAGE_SIZE]] if len(own.doubles) > 1 else []
    others = [rows[entry.number] for entry in own.same_browser if entry.identity != own.entry.identity]
    return Related(own, doubles, others[:PAGE_SIZE])


class MistakeCount(NamedTuple):
    label: str
    students: int
    example: Marked


@dataclass(frozen=True)
class QuestionRow:
    number: int
    title: str
    answered: int
    right: int
    right_at_once: int
    mistakes: list[MistakeCount]
    """The commonest, each counted once for each student who made it at any try."""

    @property
    def percent(self) -> int:
        return percent(self.right, self.answered)


def question_rows(marks: Marks) -> list[QuestionRow]:
    """Over the entries that count."""
    counted, rows = marks.having("counted"), []
    for position, name in enumerate(marks.homework.skills):
        skill = skill_named(name)
        answered = [(row, tries) for row in counted if (tries := row.answers.get(position))]
        made = [(m, row) for row, tries in answered for m in sorted({a.mistake for a in tries} - {""})]
        examples, commonest = dict(made[::-1]), Counter(m for m, _row in made).most_common(_MISTAKES_SHOWN)
        rows.append(
            QuestionRow(
                position + 1,
                skill.title,
                len(answered),
                sum(is_right(tries) for _row, tries in answered),
                sum(tries[0].correct for _row, tries in answered),
                [MistakeCount(skill.mistake_label(m), students, examples[m]) for m, students in commonest],
            )
        )
    return rows
