"""`mergelab encode`, `decode` and `merges`."""

import codecs
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import Annotated, BinaryIO

import typer

from app.cli.streaming import InputBlock, StreamEncoder
from app.cli.terminal import open_input, standard_input
from mergelab.errors import Problem
from mergelab.ids import parse_ids
from mergelab.tokenizer import Tokenizer

commands = typer.Typer()

BLOCK_BYTES = 1 << 16

Model = Annotated[str, typer.Option(help="A model's name, or a model file.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, as the API does.")]


@commands.command()
def encode(
    model: Model,
    file: Annotated[Path | None, typer.Argument(help="UTF-8 text; standard input by default.")] = None,
    merges: Annotated[int | None, typer.Option(min=0, help="Use only so many merges.")] = None,
    allow_special: Annotated[
        bool, typer.Option("--allow-special", help="Let a special token's spelling become that token.")
    ] = False,
    add_special: Annotated[
        bool, typer.Option("--add-special", help="Add the tokens that the model expects around a text.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Print the ids of a text, taken exactly as it is."""
    tokenizer = _find(model)
    with open_input(file) as source:
        if source.seekable():  # Bad input is then refused before anything is printed.
            start = source.tell()
            deque(_texts(source), maxlen=0)
            source.seek(start)
        encoder = StreamEncoder(tokenizer, merges, allow_special)
        blocks = (encoder.blocks_with_layout if add_special else encoder.blocks)(_texts(source))
        (_print_json if as_json else _print_ids)(encoder, blocks)


def _print_ids(encoder: StreamEncoder, blocks: Iterable[InputBlock]) -> None:
    separator = ""
    for block in blocks:
        if ids := encoder.ids(block):
            sys.stdout.write(separator + " ".join(map(str, ids)))
            separator = " "
    print()


def _print_json(encoder: StreamEncoder, blocks: Iterable[InputBlock]) -> None:
    """The API's reply. All the ids come first in it, so the tokens wait in a temporary file."""
    from app.views.api import token_rows

    opening, separator = '{"ids":[', ""
    with SpooledTemporaryFile(1 << 20, "w+", encoding="ascii") as rows:
        for block in blocks:
            if tokens := encoder.tokens(block):
                sys.stdout.write((separator or opening) + ",".join([str(token.id) for token in tokens]))
                rows.write(separator + token_rows(tokens, block.offset))
                separator = ","
        sys.stdout.write(("" if separator else opening) + '],"tokens":[')
        rows.seek(0)
        copyfileobj(rows, sys.stdout)
    print("]}")


# A negative number is a wrong id, not an unknown option.
@commands.command(context_settings={"ignore_unknown_options": True})
def decode(
    model: Model,
    ids: Annotated[list[str] | None, typer.Argument(help="The ids; standard input by default.")] = None,
) -> None:
    """Print the bytes that ids stand for, exactly, with no line end added."""
    tokenizer = _find(model)
    sys.stdout.buffer.write(
        tokenizer.decode(parse_ids(" ".join(ids) if ids else "".join(_texts(standard_input()))))
    )
    sys.stdout.buffer.flush()


@commands.command()
def merges(model: Model, as_json: AsJson = False) -> None:
    """Print a model's merges in order: number, left token, right token and count."""
    from app.views.api import merges_json, rules_of

    tokenizer = _find(model)
    if as_json:
        print(merges_json(tokenizer))
        return
    rules = list(rules_of(tokenizer.algorithm))
    if not rules:
        raise Problem("This {algorithm} model lists no merges.", algorithm=tokenizer.algorithm.name)
    for rank, (left, right, count) in enumerate(rules):
        line = f"{rank + 1}\t{_quoted(left)}\t{_quoted(right)}\t{'' if count is None else count}\n"
        sys.stdout.buffer.write(line.encode())
    sys.stdout.buffer.flush()


def _find(model: str) -> Tokenizer:
    from app.models.sources import find_model
    from app.settings import Settings

    return find_model(model, Settings())


def _texts(source: BinaryIO) -> Iterator[str]:
    """The input as text, a block at a time."""
    decoder, read = codecs.getincrementaldecoder("utf-8")(), 0
    try:
        while data := source.read(BLOCK_BYTES):
            read += len(data)
            yield decoder.decode(data)
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        raise Problem(
            "The input is not UTF-8 (byte {position} is {byte}), so save it as UTF-8 first.",
            position=read - len(error.object) + error.start + 1,
            byte=f"0x{error.object[error.start]:02x}",
        ) from None


def _quoted(token: bytes) -> str:
    r"""The token between quotes, with `\n` for a line feed and `\xc3` for part of a character."""
    return repr(token.decode(errors="surrogateescape")).replace("\\udc", "\\x")
