"""Student ids as they are typed, and when two entries claim to be one person."""

import unicodedata
from collections.abc import Mapping

import regex

from app.classroom.names import read_name, tidy
from app.homework.limits import LONGEST_ID, MAX_ENTRIES
from mergelab.errors import Problem, TooMuch

# Gradebooks match an id exactly, so it cannot be escaped in their files. It must not start like a formula.
_ID = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}._@/+'-]*")


def read_person(given: Mapping[str, object], asks_id: bool) -> tuple[str, str]:
    """The name and the id in a form."""
    return read_name(str(given.get("name", ""))), read_id(str(given.get("student_id", ""))) if asks_id else ""


def read_id(typed: str) -> str:
    """The id without spaces, and with full-width signs made ordinary.

    >>> read_id(" ００１２ ３４ａ ")
    '001234a'
    """
    plain = regex.sub(r"[\s\p{Cf}]", "", tidy(unicodedata.normalize("NFKC", typed[: 20 * LONGEST_ID])))
    student_id = regex.sub(r"\p{Pd}", "-", plain).replace("’", "'")
    if not student_id:
        raise Problem("Type the student id.")
    if len(student_id) > LONGEST_ID:
        raise TooMuch("A student id can have at most {limit} characters.", limit=LONGEST_ID)
    if not _ID.fullmatch(student_id):
        raise Problem(
            "“{id}” is not a student id. Use letters and digits, as in 0012345 or jdoe@school.edu.",
            id=student_id,
        )
    return student_id


def read_class_list(typed: str) -> dict[str, str]:
    """The ids of a pasted column, by their identity."""
    lines = [line for line in typed.splitlines() if line.strip()]
    if len(lines) > MAX_ENTRIES:
        raise TooMuch("A class list can have at most {limit} ids.", limit=MAX_ENTRIES)
    if crowded := [line for line in lines if regex.search(r"[\s,;]", line.strip())]:
        raise Problem(
            "“{line}” has a space or several columns. Paste the ids alone, one a line, without spaces.",
            line=crowded[0][:80],
        )
    return {identity_of("", student_id): student_id for student_id in map(read_id, lines)}


def identity_of(name: str, student_id: str) -> str:
    """What two entries share if they are doubles: the id, or else the words of the name, in any order.

    >>> identity_of("Éa  DUPONT", "") == identity_of("Dupont, Ea", ""), identity_of("Éa", "S01")
    (True, 's01')
    """
    if student_id:
        return student_id.casefold()
    return " ".join(sorted(regex.findall(r"[^\s\p{P}]+", folded(name))))


def folded(name: str) -> str:
    """The name without case or accents."""
    return regex.sub(r"[\u0300-\u036f\p{Cf}]", "", unicodedata.normalize("NFKD", name)).casefold()
