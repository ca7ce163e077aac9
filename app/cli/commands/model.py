"""`mergelab model`: list, download and add language models, and ask one for the next token."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.groups import group
from app.cli.progress import download_bar
from app.cli.terminal import open_input
from mergelab.errors import Problem, TooMuch

if TYPE_CHECKING:
    from mergelab.published.folder import Folder

commands = typer.Typer()
model = group("List, download, add and run language models.")
commands.add_typer(model, name="model")

_PROMPT_BYTES = 1 << 18
"""More than the longest tokens could spell in a whole context."""

Name = Annotated[str, typer.Argument(help="smollm2 or gpt2.")]


@model.command("list")
def list_all() -> None:
    """Show each language model, its size, and whether it is on this machine."""
    from mergelab.language_model import files
    from mergelab.language_model.catalogue import LANGUAGE_MODELS

    folder = _folder()
    print(f"{'NAME':10} {'PARAMETERS':>12} {'SIZE':>7}  {'LICENCE':11} STATE")
    for card in LANGUAGE_MODELS.values():
        state = "ready" if files.is_here(folder, card) else "not downloaded"
        size, licence = card.download.size / 1e6, card.download.licence
        print(f"{card.name:10} {card.parameters:12,} {size:4.0f} MB  {licence:11} {state}")
    print(f"\nKept in {folder.root}")


@model.command()
def fetch(name: Name) -> None:
    """Download a model's weights and vocabulary from its publisher, and check them."""
    from mergelab.language_model import files
    from mergelab.language_model.catalogue import model_card

    card = model_card(name)
    size = card.download.size
    with download_bar(name, size) as report:
        files.fetch(_folder(), card, report)
    print(f"{name} is ready ({size / 1e6:.0f} MB).")


@model.command()
def add(
    name: Name,
    folder: Annotated[Path, typer.Argument(help="It holds model.safetensors and the tokenizer's files.")],
) -> None:
    """Add a model from a folder of its publisher's files."""
    from mergelab.language_model import files
    from mergelab.language_model.catalogue import model_card

    files.add(_folder(), model_card(name), folder)
    print(f"{name} is ready.")


@model.command("next")
def next_token(
    name: Annotated[str, typer.Option("--model", help="smollm2 or gpt2.")],
    file: Annotated[Path | None, typer.Argument(help="The prompt; standard input by default.")] = None,
    top: Annotated[int, typer.Option(min=1, help="How many tokens to show.")] = 10,
    as_json: Annotated[bool, typer.Option("--json", help="Print id, hex and probability.")] = False,
) -> None:
    """Print the likeliest tokens after a prompt, which is taken exactly as it is."""
    from mergelab.language_model.model import likeliest, load

    text = _prompt(file)
    loaded = load(name, _folder().settings)
    probabilities = loaded.probabilities(loaded.tokenizer.ids(text))
    rows = [
        (id, loaded.tokenizer.vocabulary[id], float(probabilities[id]))
        for id in likeliest(probabilities, top)
    ]
    if as_json:
        print(json.dumps([{"id": id, "hex": data.hex(), "probability": p} for id, data, p in rows]))
        return
    for id, data, probability in rows:
        print(f"{probability:7.2%} {id:6} {data.decode(errors='backslashreplace')!r}")
    if text.endswith("\n"):
        print("The prompt ends with a line feed, which the model read too.", file=sys.stderr)


def _prompt(file: Path | None) -> str:
    from mergelab.language_model.catalogue import CONTEXT

    with open_input(file) as source:
        data = source.read(_PROMPT_BYTES + 1)
    if len(data) > _PROMPT_BYTES:
        raise TooMuch("This prompt has more than {limit} tokens. Try a shorter one.", limit=CONTEXT)
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        raise Problem("Byte {at} of the prompt is not UTF-8. Save it as UTF-8.", at=error.start + 1) from None


def _folder() -> "Folder":
    from app.settings import Settings
    from mergelab.published.folder import Folder

    return Folder(Settings())
