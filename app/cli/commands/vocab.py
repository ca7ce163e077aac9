"""`mergelab vocab`: list, download and add published vocabularies."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.groups import group
from app.cli.progress import download_bar
from mergelab.errors import Problem

if TYPE_CHECKING:
    from mergelab.published.folder import Folder

commands = typer.Typer()
vocab = group("List, download and add published vocabularies.")
commands.add_typer(vocab, name="vocab")

Offline = Annotated[bool, typer.Option("--offline", help="Use only the caches on this machine.")]


@vocab.command("list")
def list_all() -> None:
    """Show each vocabulary, its size, and whether it is on this machine."""
    from mergelab.published.source import PublishedSource

    folder = _folder()
    print(f"{'NAME':30} {'ALGORITHM':10} {'TOKENS':>8} {'SIZE':>7}  STATE")
    for entry in PublishedSource(folder.settings).entries():
        size, state = "", "added"
        if known := folder.published(entry.name):
            size = _megabytes(known.size)
            state = "ready" if folder.complete(known) else "usable" if entry.available else "not downloaded"
        print(f"{entry.name:30} {entry.algorithm:10} {entry.vocab_size:8,} {size:>7}  {state}")
    print(f"\nKept in {folder.root}")


@vocab.command()
def fetch(
    names: Annotated[list[str] | None, typer.Argument(help="Names from `vocab list`.")] = None,
    every: Annotated[
        bool, typer.Option("--all", help="All that you may have, for a room with no internet.")
    ] = False,
    offline: Offline = False,
) -> None:
    """Download vocabularies from their publishers, and check them."""
    from mergelab.published import downloads
    from mergelab.published.catalogue import PUBLISHED, Gated, publication

    if bool(names) == every:
        raise Problem("Give either --all or some of these names: {names}.", names=", ".join(PUBLISHED))
    folder = _folder(offline)
    failures: dict[str, Problem] = {}
    for wanted in [publication(name) for name in names or filter(folder.published, PUBLISHED)]:
        try:
            with download_bar(wanted.name, wanted.size) as report:
                downloads.fetch(folder, wanted, report)
            print(f"{wanted.name} is ready ({_megabytes(wanted.size)}).", flush=True)
        except Problem as problem:
            if every and isinstance(problem, Gated):
                print(problem, flush=True)
            else:
                failures[wanted.name] = problem
    if failures:
        first, *others = failures
        also = f" Also not downloaded: {', '.join(others)}." if others else ""
        raise Problem("{first}{also}", first=failures[first], also=also)


@vocab.command()
def add(
    name: Annotated[str, typer.Argument(help="A published name, or one of your own.")],
    file: Annotated[
        str | None, typer.Argument(help="A file, a folder, or a Hugging Face name; by default, NAME itself.")
    ] = None,
    offline: Offline = False,
    pattern: Annotated[
        str | None,
        typer.Option(help="A rank file's split: a name, or a regular expression."),
    ] = None,
) -> None:
    """Add a published vocabulary from a file, or any other tokenizer."""
    from mergelab.builtin import TITLES
    from mergelab.published import added
    from mergelab.published.catalogue import PUBLISHED

    folder = _folder(offline)
    if file is None:
        name, file = Path(name.partition("@")[0]).name, name
        if file in PUBLISHED:
            fetch([name], offline=offline)
            return
    if name in PUBLISHED:
        lacking = added.add_published(folder, PUBLISHED[name], Path(file))
        print(f"Added to {name}, which still lacks {lacking[0].name}." if lacking else f"{name} is ready.")
    elif name.lower() in (*TITLES, *PUBLISHED):
        raise Problem("There is already a model named “{name}”. Choose another name.", name=name.lower())
    else:
        with download_bar(name) as report:
            tokenizer = added.add_other(folder, name, file, report, pattern)
        print(f"{name} is ready.", *filter(None, [tokenizer.no_replay]))


@vocab.command()
def remove(name: Annotated[str, typer.Argument(help="A name from `vocab list`.")]) -> None:
    """Delete a vocabulary from the data folder."""
    from mergelab.published import added

    added.remove(_folder(), name)
    print(f"{name} is removed. A running server keeps it until it is restarted.")


def _folder(offline: bool = False) -> "Folder":
    from app.settings import Settings
    from mergelab.published.folder import Folder

    return Folder(Settings(offline=True) if offline else Settings())


def _megabytes(size: int) -> str:
    return f"{size / 1e6:.1f} MB"
