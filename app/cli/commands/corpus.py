"""`mergelab corpus`: list the built-in texts, fetch a book, and turn a book into a table and models."""

import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.groups import group
from app.cli.progress import download_bar
from mergelab.errors import Problem
from mergelab.formats.saving import check_writable, file_at, make_folder, names_folder, save
from mergelab.paths import CORPORA

if TYPE_CHECKING:
    from mergelab.corpus.books import Manifest

commands = typer.Typer()
corpus = group("List the built-in texts, fetch a book, or build models from one.")
commands.add_typer(corpus, name="corpus")

Encoding = Annotated[str | None, typer.Option(help="The file's encoding; detected by default.")]


@corpus.command("list")
def list_texts(
    declaration: Annotated[
        bool, typer.Option("--declaration", help="List its translations instead.")
    ] = False,
) -> None:
    """List the built-in texts, whose names `mergelab train` takes in place of files."""
    from mergelab.corpus.books import NOVELS, novel_manifest
    from mergelab.corpus.declaration import translations
    from mergelab.corpus.samples import SAMPLES

    if declaration:
        rows = {f"udhr:{code}": translation.name for code, translation in translations().items()}
    else:
        rows = {name: f"{novel_manifest(language).title} (word counts)" for language, name in NOVELS.items()}
        rows |= {f"sample:{name}": title for name, title in SAMPLES.items()}
        rows["udhr:CODE"] = "The Universal Declaration of Human Rights; --declaration lists the codes"
    width = max(map(len, rows))
    for name, title in rows.items():
        print(f"{name:{width}}  {title}")


@corpus.command()
def fetch(
    number: Annotated[int, typer.Argument(min=1, max=9_999_999, help="As in gutenberg.org/ebooks/800.")],
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="PATH", help="A file, or a folder for pgNUMBER.txt.")
    ] = ".",
    mirror: Annotated[
        str, typer.Option(envvar="MERGELAB_GUTENBERG_URL", help="The site to ask.")
    ] = "https://www.gutenberg.org",
) -> None:
    """Download a book from Project Gutenberg, as plain text."""
    from app.settings import Settings
    from mergelab.corpus.fetch import fetch_book

    path = file_at(output, f"pg{number}.txt")
    if names_folder(output) and path.exists():
        raise Problem("{path} is already here. To replace it, add -o {path}.", path=str(path))
    if not re.fullmatch(r"https?://[\w-]+(\.[\w-]+)*(:\d{1,5})?(/[\w./~%-]*)?", mirror):
        raise Problem("A mirror is an address such as https://www.gutenberg.org.")
    if names_folder(output):
        make_folder(path.parent)
    check_writable(path)
    with download_bar("Downloading") as report:
        data, title = fetch_book(number, mirror, Settings(), report)
    save(path, data)
    print(f"Saved “{title}” as {path}.", file=sys.stderr)


@corpus.command()
def build(
    book: Annotated[Path, typer.Argument(help="A text file, such as one from Project Gutenberg.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder; it gives the models their name.")],
    encoding: Encoding = None,
) -> None:
    """Turn a book into a manifest, a frequency table and two trained models."""
    _write(output, output.resolve().name, *_read(book, encoding))


@corpus.command()
def rebuild(
    books: Annotated[
        list[Path] | None,
        typer.Argument(help="Gutenberg's books 800, 103 and 23962; without them, Verne's tables."),
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="Where to write.", show_default=False)
    ] = CORPORA,
) -> None:
    """Build the built-in models again."""
    from mergelab.corpus.books import NOVELS, novel_counts, novel_manifest

    if not books:
        for language, name in NOVELS.items():
            _write(output / name, name, novel_manifest(language), novel_counts(language))
        return
    for name, manifest, counts in [version for book in books for version in _built_in(book)]:
        _write(output / name, name, manifest, counts)


def _built_in(book: Path) -> list[tuple[str, "Manifest", Mapping[str, int]]]:
    """The built-in corpora that come from a book, each with its folder's name."""
    from mergelab.corpus import xiyouji
    from mergelab.corpus.books import NOVELS, novel_manifest
    from mergelab.corpus.reader import Reader

    if xiyouji.is_the_book(text := Reader.of(book.read_bytes(), book.name, None).text()):
        return list(xiyouji.versions(text))
    names = {novel_manifest(language).gutenberg: name for language, name in NOVELS.items()}
    manifest, counts = _read(book, None)
    if manifest.gutenberg not in names:
        raise Problem("{book} is not Gutenberg's book 800, 103 or 23962: use `corpus build`.", book=str(book))
    return [(names[manifest.gutenberg], manifest, counts)]


def _read(book: Path, encoding: str | None) -> tuple["Manifest", Mapping[str, int]]:
    from mergelab.corpus.books import describe
    from mergelab.corpus.reader import Reader

    reader = Reader.of(book.read_bytes(), book.name, encoding)
    described = describe(reader)
    print(f"{book}:", *reader.notes, file=sys.stderr)
    return described


def _write(folder: Path, name: str, manifest: "Manifest", counts: Mapping[str, int]) -> None:
    from mergelab.corpus.books import book_files

    files = book_files(name, manifest, counts)
    make_folder(folder)
    for file, text in files.items():
        save(folder / file, text.encode())
        print(folder / file)
