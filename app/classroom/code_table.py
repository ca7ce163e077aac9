"""A table of students, one a row, with a progress code in any column."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.classroom.limits import LONGEST_LIST, MAX_COLUMNS, MAX_LINES
from app.course.progress import PREFIX, Progress, read_code, write_code
from mergelab.corpus.encodings import decode, label, named
from mergelab.errors import Problem, TooMuch

_SEPARATORS = "\t;,"
# What a whole cell looks like when it is a code, even a mistyped one, or a link that restores a code.
_CODE = re.compile(rf"(?:{PREFIX}[ -]*[0-9IL]|[1IL](?=\w{{3}}-))(?:[ -]*[0-9A-Z]){{7,22}}", re.IGNORECASE)
_LINK = re.compile(r"(?=\S*progress)(?=\S*code(?:=|%3D))[^\s,;]+")
_CODE_WITHIN = re.compile(rf"\b{PREFIX}-\w{{4}}-\w{{4}}-", re.IGNORECASE)


@dataclass(frozen=True)
class StudentRow:
    line: int
    cells: tuple[str, ...]
    """Every cell but the code's, as it was written; or the code, if there is nothing else."""
    progress: Progress


@dataclass(frozen=True)
class UnreadRow:
    line: int
    cells: tuple[str, ...]
    problem: Problem


@dataclass(frozen=True)
class CodeTable:
    headings: tuple[str, ...]
    students: tuple[StudentRow, ...]
    unread: tuple[UnreadRow, ...]


def decode_upload(data: bytes, encoding: str = "") -> tuple[str, str]:
    """A file's text, and the name of the encoding that it was read in."""
    if len(data) > 4 * LONGEST_LIST:
        raise _too_long()
    try:
        return decode(data, encoding)
    except UnicodeError:
        if encoding:
            raise Problem(
                "This file is not in {encoding}. Choose another encoding, and the file again.",
                encoding=label(named(encoding)),
            ) from None
        raise Problem(
            "This file is not text. Save the sheet as CSV, or copy its cells and paste them here."
        ) from None


def read_table(text: str, tag: str, has_headings: bool = False) -> CodeTable:
    """The rows that have a code of the course with this tag, and the others that are not blank."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if len(text) > LONGEST_LIST or text.removesuffix("\n").count("\n") >= MAX_LINES:
        raise _too_long()
    # The separator is the one that leaves the most codes alone in a cell.
    rows = max(
        (dict(_rows(text, separator)) for separator in _SEPARATORS),
        key=lambda rows: sum(bool(_code_columns(cells)) for cells in rows.values()),
    )
    heading_line, headings = _headings(rows) if has_headings else (0, ())
    read = [_read_row(line, cells, tag) for line, cells in rows.items() if line != heading_line]
    return CodeTable(
        headings,
        tuple(row for row in read if isinstance(row, StudentRow)),
        tuple(row for row in read if isinstance(row, UnreadRow)),
    )


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not blank, each with the line that it starts on and without its last empty cells."""
    reader, line = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise Problem("Line {number} cannot be read as a row of a table.", number=line) from None


def _headings(rows: dict[int, list[str]]) -> tuple[int, tuple[str, ...]]:
    """The line and the names of the first row that fills the code's column and another. A title does not."""
    for first_line, student in rows.items():
        if columns := _code_columns(student):
            for line, cells in rows.items():
                wide_enough = len(cells) > max(columns[0], min(1, len(student) - 1))
                if line < first_line and wide_enough and cells[columns[0]].strip():
                    return line, _without(cells, columns[0])
            break
    return 0, ()


def _read_row(line: int, cells: list[str], tag: str) -> StudentRow | UnreadRow:
    try:
        if len(cells) > MAX_COLUMNS:
            raise Problem("This row has more than {limit} columns.", limit=MAX_COLUMNS)
        if any("\n" in cell.strip() and _CODE_WITHIN.search(cell) for cell in cells):
            raise Problem("A quotation mark opens on this row and takes in the rows below. Remove it.")
        column, progress = _find_code(cells, tag)
    except Problem as problem:
        return UnreadRow(line, tuple(cells), problem)
    return StudentRow(line, _without(cells, column), progress)


def _find_code(cells: Sequence[str], tag: str) -> tuple[int, Progress]:
    """The column of a row's one code, and what the code holds."""
    found: dict[Progress, int] = {}
    problem = Problem("There is no progress code in this row.")
    if any(map(_CODE_WITHIN.search, cells)):
        problem = _not_alone()
    for column in _code_columns(cells):
        try:
            found.setdefault(_read_cell(_plain(cells[column]), tag), column)
        except Problem as raised:
            problem = raised
    if len(found) > 1:
        raise Problem("This row has several codes. Give each student a row, with one code.")
    if not found:
        raise problem
    progress, column = found.popitem()
    return column, progress


def _read_cell(cell: str, tag: str) -> Progress:
    progress = read_code(cell, tag)
    # A name after the code would otherwise be lost with it.
    if _CODE.fullmatch(cell) and sum(map(str.isalnum, cell)) > sum(map(str.isalnum, write_code(progress))):
        raise _not_alone()
    return progress


def _code_columns(cells: Sequence[str]) -> list[int]:
    plain = map(_plain, cells[: MAX_COLUMNS + 1])
    return [column for column, cell in enumerate(plain) if _CODE.fullmatch(cell) or _LINK.fullmatch(cell)]


def _plain(cell: str) -> str:
    """A cell without what word processors and Chinese keyboards do to spaces, dashes and letters."""
    return re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", cell)).strip(" .\t\n\u200b")


def _without(cells: Sequence[str], column: int) -> tuple[str, ...]:
    others = (*cells[:column], *cells[column + 1 :])
    return others if any(others) else (cells[column],)


def _not_alone() -> Problem:
    return Problem("Put the code in a column of its own, after a tab, a comma or a semicolon.")


def _too_long() -> Problem:
    return TooMuch(
        "A list can have {lines} lines and {size} characters. Paste it in parts.",
        lines=MAX_LINES,
        size=LONGEST_LIST,
    )
