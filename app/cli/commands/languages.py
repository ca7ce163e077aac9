"""`mergelab languages`: count the Declaration's tokens again, for the ranking of languages."""

import sys
from typing import Annotated

import typer

from mergelab.errors import Problem
from mergelab.formats.saving import file_at, make_folder, save

commands = typer.Typer()


@commands.command()
def languages(
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="PATH", help="Where to write; the built-in file by default."),
    ] = None,
    model: Annotated[
        list[str] | None, typer.Option(help="A model to count; by default, those with recorded counts.")
    ] = None,
) -> None:
    """Count the tokens of every translation of the Declaration."""
    from app.models.declaration_counts import RECORD, count_translations, dump_record
    from app.models.sources import find_model
    from app.settings import Settings
    from mergelab.builtin import TITLES
    from mergelab.corpus.declaration import translations
    from mergelab.published.catalogue import PINNED

    if model and not output:
        raise Problem("With --model, give --output too: the built-in file must hold every model.")
    path = file_at(output, RECORD.name) if output else RECORD
    counts = {}
    for name in model or [*TITLES, *PINNED]:
        counts[name] = dict(count_translations(find_model(name, Settings()), list(translations())))
        print(f"Counted {name}", file=sys.stderr)
    make_folder(path.parent)
    save(path, dump_record(counts).encode())
    print(path)
