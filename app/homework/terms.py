"""A teacher's form, read into the terms of a homework."""

from collections.abc import Mapping
from typing import Any, get_args

from app.classroom.names import tidy
from app.course.variants.registry import skill_named
from app.homework.closing import read_time
from app.homework.limits import LONGEST_TITLE, MAX_OF_A_SKILL, MAX_QUESTIONS, MAX_TRIES
from app.homework.records import Homework, Keys, Terms
from mergelab.errors import Problem, TooMuch


def read_terms(given: Mapping[str, Any], fixed: Homework | None = None) -> Terms:
    """A homework that students have started is `fixed`: it keeps its questions and what it asks of them."""
    title, zone = tidy(str(given.get("title", ""))[: 20 * LONGEST_TITLE]), str(given.get("zone", ""))
    if not title:
        raise Problem("Give the homework a title.")
    if len(title) > LONGEST_TITLE:
        raise TooMuch("A title can have at most {limit} characters.", limit=LONGEST_TITLE)
    skills = fixed.skills if fixed else _skills(given)
    if not 1 <= (tries := whole_number(given.get("tries"))) <= MAX_TRIES:
        raise Problem("Allow 1 to {limit} tries.", limit=MAX_TRIES)
    if (keys := given.get("keys", "all")) not in get_args(Keys):
        raise Problem("Choose when students see the answers.")
    closes = read_time(str(given.get("closes", "")), zone)
    asks_id = fixed.asks_id if fixed else bool(given.get("asks_id"))
    return Terms(title, skills, tries, closes, zone, asks_id, bool(given.get("verdicts")), keys)


def whole_number(typed: object) -> int:
    """The number in a field, or -1."""
    digits = str(typed).strip()
    return int(digits) if digits.isdecimal() and len(digits) < 10 else -1


def values_of(given: Mapping[str, Any], name: str) -> list[str]:
    """The values of a field that may be repeated."""
    found = given.get(name, [])
    return [found] if isinstance(found, str) else found


def _skills(given: Mapping[str, Any]) -> tuple[str, ...]:
    skills: list[str] = []
    for name in dict.fromkeys(values_of(given, "skill")):
        skill, times = skill_named(name), whole_number(given.get(f"times-{name}", 1))
        if not 1 <= times <= MAX_OF_A_SKILL:
            raise Problem("Ask each kind of question 1 to {limit} times.", limit=MAX_OF_A_SKILL)
        skills += [skill.name] * times
    if not skills:
        raise Problem("Tick at least one question.")
    if len(skills) > MAX_QUESTIONS:
        raise TooMuch(
            "A homework can have at most {limit} questions, and this has {count}.",
            limit=MAX_QUESTIONS,
            count=len(skills),
        )
    return tuple(skills)
