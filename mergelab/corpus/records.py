"""The texts in JSON Lines, CSV and TSV: one field of each record, without the punctuation around it."""

import csv
import io
import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, Literal

from mergelab.errors import Problem

Layout = Literal["JSON Lines", "CSV", "TSV"]
LAYOUTS: dict[str, Layout] = {".jsonl": "JSON Lines", ".ndjson": "JSON Lines", ".csv": "CSV", ".tsv": "TSV"}
USUAL_FIELD = "text"
_MAX_LISTED = 20


class FieldNeeded(Problem):
    """The text field is not obvious, or is not there. The sentence lists the choices."""


class Records:
    """Each record's text, which may be empty. Once they have been read, `field` is the field that was used.

    >>> list(Records(lambda: ['label,text\\n1,"Yes, twice"\\n'], "a.csv", "CSV"))
    ['Yes, twice']
    """

    def __init__(
        self, blocks: Callable[[], Iterable[str]], name: str, layout: Layout, field: str | None = None
    ) -> None:
        self._blocks, self.name, self.layout, self.field = blocks, name, layout, field or ""

    def __iter__(self) -> Iterator[str]:
        return self._json_lines() if self.layout == "JSON Lines" else self._table()

    def _json_lines(self) -> Iterator[str]:
        chosen = False
        for number, line in enumerate(lines(self._blocks()), 1):
            if line.isspace():
                continue
            if (record := json_record(line)) is None:
                raise Problem(
                    "Line {line} of {name} is not a JSON object. Put one on each line, as in {example}.",
                    line=number,
                    name=self.name,
                    example='{"text": "Hello"}',
                )
            if not chosen:
                values = list(_values(record))
                names = [path for path, value in values if isinstance(value, str | None)]
                self._choose(list(dict.fromkeys(names)), alone=len(set(names)) == 1)
                chosen = True
            if isinstance(text := record.get(self.field), str):
                yield text
                continue
            found = [value for path, value in _values(record) if path == self.field]
            if not found or not all(isinstance(value, str | None) for value in found):
                raise Problem(
                    "Line {line} of {name} has no text in the field “{field}”. Correct or remove that line.",
                    line=number,
                    name=self.name,
                    field=self.field,
                )
            yield from (value or "" for value in found)

    def _table(self) -> Iterator[str]:
        csv.field_size_limit(2**31 - 1)  # A cell may hold a whole book.
        rows = self._rows(self._quoting())
        for _, header in rows:
            # A spreadsheet's title fills only the first cell of its row.
            is_title = len(header) > 1 and not "".join(header[1:]).strip()
            if not is_title or header[0].strip().casefold() == (self.field or USUAL_FIELD).casefold():
                break
        else:
            return
        names = [name.strip() for name in header]
        self._choose(list(filter(None, names)), alone=len(names) == 1)
        column = names.index(self.field)
        for number, row in rows:
            if len(row) <= column or "".join(row[len(names) :]).strip():
                raise Problem(
                    "Line {line} of {name} has {found} cells, and the header has {wanted}. The first line"
                    " must name the columns, and a cell that holds the separator needs double quotes.",
                    line=number,
                    name=self.name,
                    found=len(row),
                    wanted=len(names),
                )
            yield row[column]

    def _quoting(self) -> bool:
        """Spreadsheets quote the cells of TSV. In most data sets its quotes are text, and need not pair."""
        if self.layout == "TSV":
            try:
                deque(self._rows(quoting=True), maxlen=0)
            except _BadQuotes:
                return False
        return True

    def _rows(self, quoting: bool) -> Iterator[tuple[int, list[str]]]:
        """The rows that hold something, each with the number of its first line."""
        rest, start = lines(self._blocks()), []
        for line in rest:
            start.append(line)
            if not line.isspace():
                break
        # Where the comma is the decimal sign, spreadsheets save CSV with semicolons.
        separator = "\t" if self.layout == "TSV" else max(",;\t|", key="".join(start).count)
        style: Literal[0, 3] = csv.QUOTE_MINIMAL if quoting else csv.QUOTE_NONE
        reader = csv.reader(chain(start, rest), delimiter=separator, quoting=style, strict=True)
        number = 1
        try:
            for row in reader:
                if any(map(str.strip, row)):
                    yield number, row
                number = reader.line_num + 1
        except csv.Error:
            raise _BadQuotes(
                "The quotes on line {line} of {name} do not pair up. Inside a quoted cell, write each twice.",
                line=number,
                name=self.name,
            ) from None

    def _choose(self, names: list[str], alone: bool) -> None:
        wanted = self.field or (names[0] if alone else USUAL_FIELD)
        matching = [name for name in names if name == wanted] or [
            name for name in names if name.casefold() == wanted.casefold()
        ]
        if len(matching) == 1:
            self.field = matching[0]
            return
        if not names:
            raise Problem("The first record of {name} has no field that holds text.", name=self.name)
        if matching:
            raise Problem("{name} has two columns named “{field}”. Rename one.", name=self.name, field=wanted)
        listed = ", ".join(name[:40] for name in names[:_MAX_LISTED]) + "…" * (len(names) > _MAX_LISTED)
        if self.field:
            raise FieldNeeded(
                "{name} has no text field “{field}”. Choose one of: {fields}.",
                name=self.name,
                field=wanted[:40],
                fields=listed,
            )
        raise FieldNeeded(
            "Which field of {name} holds the text? Choose one of: {fields}.", name=self.name, fields=listed
        )


class _BadQuotes(Problem):
    pass


def json_record(line: str) -> dict[str, Any] | None:
    """The object on a line, if it holds exactly one."""
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def lines(blocks: Iterable[str]) -> Iterator[str]:
    """Lines with their ends. Only CR and LF end one: a record's text may hold U+2028 or a form feed."""
    held: list[str] = []
    for block in blocks:
        if not (end := block.rfind("\n") + 1):
            held.append(block)
            continue
        yield from io.StringIO("".join([*held, block[:end]]), newline="")
        held = [block[end:]]
    yield from io.StringIO("".join(held), newline="")


def _values(record: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each plain value with its path, such as `messages.content`. A list's items share its path."""
    waiting = list(reversed(record.items()))
    while waiting:
        path, value = waiting.pop()
        if isinstance(value, dict):
            waiting += ((f"{path}.{key}", inner) for key, inner in reversed(value.items()))
        elif isinstance(value, list):
            waiting += ((path, inner) for inner in reversed(value))
        else:
            yield path.encode(errors="replace").decode(), value
