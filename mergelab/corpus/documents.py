"""A corpus file as its documents: one for plain text, one a record for JSON Lines, CSV and TSV."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path, PurePath
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import BinaryIO, cast

from mergelab.corpus.encodings import blocks
from mergelab.corpus.notes import Note
from mergelab.corpus.reader import NoText, Reader
from mergelab.corpus.records import LAYOUTS, USUAL_FIELD, Layout, Records, json_record, lines
from mergelab.errors import Problem
from mergelab.messages import N_

_GZIP = b"\x1f\x8b"


@dataclass(frozen=True)
class File:
    """An upload, a path or a stream, which goes through the reader."""

    name: str
    content: bytes | Path | BinaryIO
    encoding: str | None = None
    raw: bool = False
    field: str | None = None
    """The text field, if the file holds records."""
    in_folder: bool = False
    """Whether only its folder was named, so that it is passed over if it holds no text."""
    layout: Layout | None = None
    """How it holds its records, if its name does not say."""

    @property
    def size(self) -> int:
        """How many bytes it has as it is stored; 0 for a pipe."""
        if isinstance(self.content, Path):
            return self.content.stat().st_size
        return len(self.content) if isinstance(self.content, bytes) else 0

    @property
    def suffix(self) -> str:
        return PurePath(self.name.lower().removesuffix(".gz")).suffix


class Documents:
    """An open corpus file. Read `records()` if it has a `layout`, and the blocks of `reader` if not."""

    def __init__(self, file: File, stored: BinaryIO, unpacked: BinaryIO) -> None:
        if file.suffix == ".rtf":
            raise NoText(
                "{name} is an RTF document. Save it as plain text (.txt) and use that.", name=file.name
            )
        self.file = file
        self.position = stored.tell
        """How many of the file's stored bytes have been read."""
        self.reader = Reader(unpacked, file.name, file.encoding, file.raw)
        self.layout = file.layout or LAYOUTS.get(file.suffix) or self._unstated_layout()
        self._notes: list[Note] = []

    def records(self) -> Iterator[str]:
        """The text of each record that has some."""
        records = Records(self.reader.source, self.file.name, cast(Layout, self.layout), self.file.field)
        count = empty = 0
        for text in records:
            count, empty = count + bool(text), empty + (not text)
            if text:
                yield self.reader.clean(text)
        if not count:
            raise NoText("{name} is empty: it holds no text to learn from.", name=self.file.name)
        message = N_("Read as {layout}, by the field “{field}”. Records: {count}.")
        self._notes = [Note(message, {"layout": records.layout, "field": records.field[:80], "count": count})]
        if empty:
            self._notes.append(Note(N_("Records with no text, passed over: {count}."), {"count": empty}))

    @property
    def notes(self) -> list[Note]:
        """What was found and changed, once the file has been read."""
        return self.reader.notes + self._notes

    def _unstated_layout(self) -> Layout | None:
        """Data sets often call JSON Lines `.json`, and a pipe has no name."""
        piped = not isinstance(self.file.content, bytes | Path)
        if not piped and self.file.suffix != ".json":
            return None
        first = next(lines([next(self.reader.source(), "")]), "")
        if not self.file.field:
            return "JSON Lines" if isinstance((json_record(first) or {}).get(USUAL_FIELD), str) else None
        if not piped or first.lstrip().startswith(("{", "[")):
            return "JSON Lines"
        return "TSV" if "\t" in first else "CSV"


@contextmanager
def open_documents(file: File) -> Iterator[Documents]:
    with _seekable(file.content) as stored, _unpacked(stored, file.name) as unpacked:
        yield Documents(file, stored, unpacked)


def unpacked_size(file: File, limit: int) -> int:
    """How many bytes a file holds once it is unpacked. Unpacking stops as soon as they pass `limit`."""
    size = 0
    with _seekable(file.content) as stored, _unpacked(stored, file.name) as unpacked:
        for block in blocks(unpacked):
            if (size := size + len(block)) > limit:
                break
    return size


@contextmanager
def _unpacked(stored: BinaryIO, name: str) -> Iterator[BinaryIO]:
    compressed = next(blocks(stored, len(_GZIP)), b"") == _GZIP
    stored.seek(0)
    try:
        with gzip.GzipFile(fileobj=stored, mode="rb") if compressed else nullcontext(stored) as unpacked:
            yield cast(BinaryIO, unpacked)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise Problem("{name} is a damaged or incomplete gzip file. Get it again.", name=name) from None


@contextmanager
def _seekable(content: bytes | Path | BinaryIO) -> Iterator[BinaryIO]:
    """A file that can be read twice, as finding its encoding needs. A pipe is copied to disk first."""
    if isinstance(content, bytes):
        yield io.BytesIO(content)
    elif isinstance(content, Path):
        with content.open("rb") as file, nullcontext(file) if file.seekable() else _seekable(file) as again:
            yield again
    else:
        with TemporaryFile() as copy:
            copyfileobj(content, copy)
            yield copy
