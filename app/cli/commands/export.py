"""`mergelab export`: write a model in another library's format, and print the lines that use it."""

from typing import Annotated, Literal

import typer

commands = typer.Typer()


@commands.command()
def export(
    model: Annotated[str, typer.Option("--model", help="A model's name, or a model file.")],
    format_name: Annotated[Literal["hf", "tiktoken", "gpt2"], typer.Option("--format", help="Whose format.")],
    output: Annotated[
        str,
        typer.Option(
            "--output", "-o", metavar="PATH", help="A file or a folder/; for gpt2, a folder or .zip."
        ),
    ],
) -> None:
    """Write a model for Hugging Face tokenizers, for tiktoken, or as GPT-2's two files."""
    from app.models.sources import open_models
    from app.settings import Settings
    from mergelab.formats.export import write_export
    from mergelab.loading import find_tokenizer, source_files

    models = open_models(Settings())
    tokenizer = find_tokenizer(model, models)
    files, usage = write_export(tokenizer, format_name, output, keep=source_files(model, models))
    typer.echo(f"Wrote {' and '.join(map(str, files))}. In Python:\n", err=True)
    typer.echo(usage, nl=False)
