"""The files that `mergelab compare` reads, and the three ways in which it prints."""

import csv
import json
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from shutil import copyfileobj

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text as RichText

from app.classroom.spreadsheet import inert
from app.cli.corpus_files import corpus_parts
from app.cli.terminal import escape_controls
from mergelab.comparison.results import CostlyWord, FileCounts, ModelCounts, json_rows, table_rows
from mergelab.corpus.documents import File, open_documents
from mergelab.corpus.mix import Text
from mergelab.errors import Problem

_HEADINGS = ("Tokens", "Bytes a\ntoken", "Tokens\na word", "Unknown\nchars", "Lost\nchars", "Vocab.\nused")
_WORDS_SHOWN = 5


def named_files(names: Sequence[str], encoding: str | None, field: str | None, folder: str) -> list[File]:
    """Files that can be read many times, and are not cleaned. Pipes are copied into `folder`."""
    files = []
    for name in names:
        for part in corpus_parts([name], None, encoding, True, field):
            if isinstance(part.source, Text):
                files.append(File(name, part.source.text.encode(), raw=True))
            elif isinstance(part.source, File):
                files.append(_stored(part.source, Path(folder, str(len(files)))))
            else:
                raise Problem("{name} is kept as word counts, not as text. Name a file.", name=name)
    return files


def _stored(file: File, copy: Path) -> File:
    if isinstance(file.content, bytes) or (isinstance(file.content, Path) and file.content.is_file()):
        return file
    source = file.content.open("rb") if isinstance(file.content, Path) else nullcontext(file.content)
    with source as pipe, copy.open("wb") as output:
        copyfileobj(pipe, output)
    with copy.open("rb") as stream, open_documents(replace(file, content=stream)) as documents:
        return replace(file, content=copy, layout=documents.layout)


def print_json(results: Sequence[ModelCounts]) -> None:
    print(json.dumps(json_rows(results), ensure_ascii=False, indent=2))


def print_csv(results: Sequence[ModelCounts]) -> None:
    csv.writer(sys.stdout, lineterminator="\n").writerows(
        [inert(cell) if isinstance(cell, str) else cell for cell in row] for row in table_rows(results)
    )


def print_tables(results: Sequence[ModelCounts]) -> None:
    console = Console(highlight=False, width=None if sys.stdout.isatty() else 200)
    sections = [*zip(*(model.files for model in results), strict=True)]
    if len(sections) > 1:
        sections.append(tuple(model.total for model in results))
    for rows in sections:
        first = rows[0]
        size = f"  {first.bytes:,} bytes, {first.words:,} words"
        console.print(RichText.assemble((escape_controls(first.file or "All files"), "bold"), (size, "dim")))
        console.print(_counts_table(results, rows))
        console.print()
    for model in results:
        if model.worst_words:
            console.print(RichText(f"Frequent words that {escape_controls(model.model)} cuts worst", "bold"))
            words = Table.grid(padding=(0, 2))
            words.add_column(justify="right", style="dim")
            for word in model.worst_words[:_WORDS_SHOWN]:
                words.add_row(f"{word.count:,} ×", RichText(word.text.strip()), _pieces(word))
            console.print(words)
            console.print()


def _counts_table(results: Sequence[ModelCounts], rows: Sequence[FileCounts]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("Model", overflow="fold")
    for heading in _HEADINGS:
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column(no_wrap=True, overflow="crop")
    most = max(1, *(row.tokens for row in rows))
    fewest = min((row.tokens for row in rows if row.is_whole), default=None)
    for model, row in zip(results, rows, strict=True):
        table.add_row(
            RichText(escape_controls(model.model)),
            f"{row.tokens:,}",
            *(f"{ratio:.2f}" if ratio else "-" for ratio in (row.bytes_per_token, row.tokens_per_word)),
            *(
                RichText(f"{n:,}", "red" if n else "dim")
                for n in (row.unknown_characters, row.lost_characters)
            ),
            f"{row.vocabulary_used / model.vocab_size:.1%}",
            RichText("━" * round(10 * row.tokens / most), "cyan"),
            style="bold" if row.is_whole and row.tokens == fewest and len(rows) > 1 else None,
        )
    return table


def _pieces(word: CostlyWord) -> RichText:
    texts = (bytes.fromhex(token.hex).decode(errors="backslashreplace") for token in word.tokens)
    return RichText("│", "dim").join(
        RichText(escape_controls(text).replace(" ", "␣"), "not dim") for text in texts
    )
