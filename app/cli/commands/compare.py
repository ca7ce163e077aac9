"""`mergelab compare`: count files' tokens under several tokenizers."""

from functools import partial
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from app.cli.progress import progress_bar
from mergelab.errors import Problem

commands = typer.Typer()


@commands.command()
def compare(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...", help="Text, JSON Lines, CSV or TSV; also .gz, folders, and - for input."
        ),
    ],
    models: Annotated[list[str], typer.Option("--model", help="A model's name or file. Repeat it for each.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON: a row a model and file.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the same rows as CSV.")] = False,
    field: Annotated[str | None, typer.Option(help="The text field of JSON Lines, CSV or TSV.")] = None,
    encoding: Annotated[str | None, typer.Option(help="The files' encoding; detected by default.")] = None,
    allow_special: Annotated[
        bool, typer.Option("--allow-special", help="Let a special token's spelling become that token.")
    ] = False,
) -> None:
    """Compare tokenizers on your files: tokens, losses, and the words that each cuts worst."""

    from app.cli import comparison
    from app.cli.corpus_files import naming_field_option, print_notes
    from app.models.sources import find_model
    from app.settings import Settings
    from mergelab.comparison import run
    from mergelab.workers import cores

    if as_json and as_csv:
        raise Problem("Choose --json or --csv, not both.")
    with TemporaryDirectory() as folder, naming_field_option(), progress_bar("Comparing") as on_progress:
        results, notes = run.compare(
            comparison.named_files(files, encoding, field, folder),
            list(dict.fromkeys(models)),
            partial(find_model, settings=Settings()),
            allow_special=allow_special,
            workers=cores(),
            on_progress=on_progress,
        )
    print_notes(notes)
    (comparison.print_json if as_json else comparison.print_csv if as_csv else comparison.print_tables)(
        results
    )
