"""A selection of skills and of lessons' own questions, each with its variants."""

import json
import secrets
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import count

from app.course.banks.challenges import with_fixed_key
from app.course.course import Course
from app.course.quiz.question import Question
from app.course.variants.registry import by_lesson, skill_named
from app.course.variants.skill import Skill
from app.language import _
from mergelab.errors import NotFound, Problem, TooMuch

MAX_VARIANTS = 500


@dataclass(frozen=True)
class BankQuestion:
    """One question of a test. A lesson's own question has a single variant."""

    lesson: str
    """The lesson's title."""
    title: str
    variants: tuple[Question, ...]
    varies: bool = False


@dataclass(frozen=True)
class Bank:
    entries: tuple[BankQuestion, ...]
    variants: int
    seed: str
    """Whoever has it can make the same bank, and so its key."""

    @property
    def code(self) -> str:
        """Tells this bank from another, and is safe to show to students."""
        content = [self.seed, self.variants, *(f"{entry.lesson}/{entry.title}" for entry in self.entries)]
        return sha256(json.dumps(content).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class BankSelection:
    skills: Collection[str] = ()
    questions: Collection[str] = ()
    """Each is a lesson's slug and the name of one of its quiz's questions, as in `unigram/best_cut`."""


def of_lessons(course: Course, slugs: Collection[str]) -> BankSelection:
    """The skills and the quizzes of these lessons."""
    outlines = [course.outline(slug) for slug in slugs]
    return BankSelection(
        [skill.name for group in by_lesson(course) if group.slug in slugs for skill in group.skills],
        [f"{outline.slug}/{name}" for outline in outlines for name in outline.quiz],
    )


def draw_bank(course: Course, selection: BankSelection, variants: int, seed: str | None = None) -> Bank:
    """The selection in the order of the course. Without a seed, nobody can foresee its variants."""
    if variants < 1:
        raise Problem("Ask for one variant or more.")
    if variants > MAX_VARIANTS:
        raise TooMuch("A bank can have at most {limit} variants of a question.", limit=MAX_VARIANTS)
    _check(course, selection)
    seed = seed or secrets.token_hex(16)
    entries: list[BankQuestion] = []
    for group in by_lesson(course):
        for skill in (skill for skill in group.skills if skill.name in selection.skills):
            entries.append(
                BankQuestion(group.title, skill.title, tuple(_variants(skill, seed, variants)), True)
            )
        names = course.outline(group.slug).quiz if group.slug else ()
        for number, name in enumerate(names, 1):
            if f"{group.slug}/{name}" in selection.questions:
                question = with_fixed_key(course.lesson(group.slug).questions[name])
                entries.append(BankQuestion(group.title, f"{group.title} · {number}", (question,)))
    if not entries:
        raise Problem("Choose at least one question.")
    return Bank(tuple(entries), variants, seed)


def variant_title(entry: BankQuestion, number: int) -> str:
    return _("{title}, variant {number}", title=entry.title, number=number) if entry.varies else entry.title


def _check(course: Course, selection: BankSelection) -> None:
    for name in selection.skills:
        skill_named(name)
    for path in selection.questions:
        slug, _slash, name = path.partition("/")
        if name not in (quiz := course.outline(slug).quiz):
            raise NotFound(
                "The quiz of {lesson} has no question named “{name}”. Its questions: {names}.",
                lesson=slug,
                name=name[:60],
                names=", ".join(quiz),
            )


def _variants(skill: Skill, seed: str, wanted: int) -> Iterator[Question]:
    """No two are the same. More variants, or more skills, leave the earlier ones as they were."""
    seen: set[str] = set()
    for attempt in count():
        if len(seen) == wanted:
            return
        case = skill.draw(sha256(json.dumps([seed, attempt]).encode()).hexdigest())
        if (written := json.dumps(case)) not in seen:
            seen.add(written)
            yield skill.question(case)
