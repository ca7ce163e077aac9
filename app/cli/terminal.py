"""What a command reads from its terminal, and what is safe to print there."""

import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO

from mergelab.errors import Problem


def open_input(file: Path | None) -> AbstractContextManager[BinaryIO]:
    """A file; or standard input, for no file or for `-`."""
    return nullcontext(standard_input()) if file is None or str(file) == "-" else file.open("rb")


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise Problem("Standard input is closed, so there is nothing to read.")
    return sys.stdin.buffer


def escape_controls(text: str) -> str:
    """Other people's text must not send control characters to the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
