"""A tokenizer that a visitor brought as someone else's file. It is stored as it came, after a header."""

from dataclasses import dataclass
from functools import cached_property

from pydantic import BaseModel, Field, ValidationError

from mergelab.errors import Unavailable
from mergelab.formats.reading import is_tokenizer_json, read_upload
from mergelab.tokenizer import Tokenizer

SIGNATURE = b"mergelab-import "
VERSION = 1


class _Header(BaseModel):
    version: int = Field(VERSION, le=VERSION)
    pattern: str | None
    checked: bool
    """Whether it is a tokenizer.json that agreed with its library, and so need not be compared again."""


@dataclass(frozen=True)
class ImportedFile:
    data: bytes
    pattern: str | None = None

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return read_upload(self.data, self.pattern)

    def dump(self) -> bytes:
        checked = not self.tokenizer.no_replay and is_tokenizer_json(self.data)
        header = _Header(pattern=self.pattern, checked=checked)
        return b"".join((SIGNATURE, header.model_dump_json().encode(), b"\n", self.data))


def parse_imported(stored: bytes) -> Tokenizer:
    line, _, data = stored.partition(b"\n")
    try:
        header = _Header.model_validate_json(line.removeprefix(SIGNATURE))
    except ValidationError:
        raise unreadable() from None
    if header.checked:
        from mergelab.formats.tokenizer_json import read_trusted  # It needs a native library.

        return read_trusted(data)
    return read_upload(data, header.pattern)


def unreadable() -> Unavailable:
    return Unavailable("This tokenizer’s record is damaged, or was saved by a newer MergeLab.")
