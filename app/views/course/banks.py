"""The page on which a teacher picks questions for a bank, and the sheets that print one."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from app.course.banks.bank import MAX_VARIANTS, Bank, BankSelection, draw_bank, of_lessons
from app.course.banks.challenges import is_marked_by_hand
from app.course.course import Course
from app.course.prose import Prose
from app.course.variants.registry import by_lesson
from app.course.variants.skill import Skill
from app.views.present.answers import Answered, answered
from app.views.query import Query
from mergelab.errors import TooMuch
from mergelab.messages import N_

MAX_QUESTIONS = 3_000


class BankQuery(Query):
    skill: tuple[str, ...] = ()
    question: tuple[str, ...] = ()
    lesson: tuple[str, ...] = ()
    """Stands for all of a lesson's skills and questions."""
    variants: Annotated[int, Field(ge=1, le=MAX_VARIANTS, title=N_("Variants"))] = 30
    seed: Annotated[str, Field(max_length=200, title=N_("Secret seed"))] = ""
    format: Literal["moodle", "qti", "sheets"] = "moodle"

    def selection(self, course: Course) -> BankSelection:
        whole = of_lessons(course, self.lesson)
        return BankSelection({*self.skill, *whole.skills}, {*self.question, *whole.questions})


@dataclass(frozen=True)
class QuizChoice:
    path: str
    prompt: Prose
    by_hand: bool


@dataclass(frozen=True)
class LessonChoices:
    title: str
    skills: tuple[Skill, ...]
    quiz: tuple[QuizChoice, ...]
    quiz_is_open: bool


@dataclass(frozen=True)
class Sheets:
    bank: Bank
    sheets: tuple[tuple[Answered, ...], ...]

    @property
    def code(self) -> str:
        """Printed on each sheet and on the key, so that they can be matched."""
        return self.bank.code[:4].upper()


def lesson_choices(course: Course, chosen: Collection[str]) -> list[LessonChoices]:
    lessons = []
    for group in by_lesson(course):
        questions = course.lesson(group.slug).quiz if group.slug else ()
        quiz = tuple(QuizChoice(f"{group.slug}/{q.name}", q.prompt, is_marked_by_hand(q)) for q in questions)
        if group.skills or quiz:
            lessons.append(
                LessonChoices(group.title, group.skills, quiz, any(q.path in chosen for q in quiz))
            )
    return lessons


def bank_of(course: Course, query: BankQuery) -> Bank:
    selection = query.selection(course)
    copies = query.variants if query.format == "sheets" else 1
    if (size := len(selection.skills) * query.variants + len(selection.questions) * copies) > MAX_QUESTIONS:
        raise TooMuch(
            "That makes {size} questions in all, and the limit here is {limit}. "
            "Choose fewer questions or variants.",
            size=size,
            limit=MAX_QUESTIONS,
        )
    return draw_bank(course, selection, query.variants, query.seed.strip())


def sheets_of(bank: Bank) -> Sheets:
    columns = [tuple(map(answered, entry.variants)) for entry in bank.entries]
    return Sheets(bank, tuple(tuple(one[at % len(one)] for one in columns) for at in range(bank.variants)))
