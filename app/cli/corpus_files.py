"""The corpus that a command line names, and what is said about reading it."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from app.cli.terminal import standard_input
from mergelab.corpus.mix import File, Source, WeightedSource, built_in
from mergelab.corpus.notes import Note
from mergelab.corpus.paths import find_files
from mergelab.corpus.records import FieldNeeded
from mergelab.errors import Problem

_MAX_NAMED = 3


def corpus_parts(
    names: Sequence[str], weights: Sequence[int] | None, encoding: str | None, raw: bool, field: str | None
) -> list[WeightedSource]:
    """What each of `FILE...` stands for. All the files of a folder or a wildcard take its weight."""

    def sources(name: str) -> Sequence[Source]:
        if name == "-":
            return [File("standard input", standard_input(), encoding, raw, field)]
        if not Path(name).exists() and (source := built_in(name)):
            return [source]
        return find_files(name, encoding, raw, field)

    if weights and len(weights) != len(names):
        raise Problem("Give --weight once for each file: {count} times.", count=len(names))
    weighted = zip(names, weights or [1] * len(names), strict=True)
    return [WeightedSource(source, weight) for name, weight in weighted for source in sources(name)]


def is_read(path: Path, parts: Iterable[WeightedSource]) -> bool:
    """Whether writing `path` would replace a part of the corpus."""
    contents = (part.source.content for part in parts if isinstance(part.source, File))
    return path.is_file() and any(isinstance(each, Path) and path.samefile(each) for each in contents)


@contextmanager
def naming_field_option() -> Iterator[None]:
    try:
        yield
    except FieldNeeded as problem:
        raise Problem("{reason} (See --field.)", reason=problem) from None


def print_notes(notes: Iterable[tuple[str, Note]]) -> None:
    """A note that many files share is printed once, unless it asks for them to be checked."""
    names: dict[tuple[str, bool], list[str]] = {}
    for name, note in notes:
        hint = " (See --encoding.)" * (note.warning and "encoding" in note.values)
        names.setdefault((f"{note}{hint}", note.warning), []).append(name)
    for (text, warning), files in names.items():
        for name in files if warning or len(files) <= _MAX_NAMED else [f"{len(files):,} files"]:
            print(f"{name}: {text}" if name else text, file=sys.stderr)
