"""A homework's code, students' personal codes, and the seeds of their questions.

Both codes are too long to guess at any speed that a server can answer. So a homework's own page needs no
limit by address, which one student could use to shut out a school.
"""

import hmac

from app.classroom.codes import SYMBOLS
from app.errors import Forbidden
from mergelab.errors import NotFound

LINK_LENGTH = 10
PERSONAL_LENGTH = 12


def derived(secret: str, *names: object) -> int:
    """A number of 256 bits that these names always give, and that nobody can foresee without the secret."""
    return int.from_bytes(hmac.digest(secret.encode(), repr(names).encode(errors="replace"), "sha256"))


def personal_code(secret: str, ticket: str, identity: str) -> str:
    """The code of whoever starts with this ticket. A form that is sent twice thus makes one entry."""
    number, base = derived(secret, "personal code", ticket, identity), len(SYMBOLS)
    return "".join(SYMBOLS[number // base**place % base] for place in range(PERSONAL_LENGTH))


def grouped(code: str) -> str:
    """
    >>> grouped("23456789CDFG")
    '2345-6789-CDFG'
    """
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


def no_such_homework() -> NotFound:
    return NotFound(
        "No homework has this link. Copy it whole; or the homework has been deleted or has expired."
    )


def no_such_entry() -> NotFound:
    return NotFound("No work has this personal code. Check it, or ask your teacher to look it up.")


def signed_out() -> Forbidden:
    return Forbidden("This answer was not saved, because you are signed out. Reload the page and sign in.")
