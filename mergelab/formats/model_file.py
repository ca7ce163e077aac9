"""Our own model file: versioned JSON with one learned token a line, checked in full when it is opened."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, StrictStr, ValidationError

from mergelab.bpe.fast_encoder import BYTES, Base
from mergelab.bpe.merges import Rule
from mergelab.bpe.trainer import Ties
from mergelab.errors import Problem, TooMuch
from mergelab.extension.model import Extension
from mergelab.formats.extension_file import dump_extension, parse_extension
from mergelab.model import Model, Stop
from mergelab.printable import printable
from mergelab.recipe import MAX_SIZE, AlgorithmName, Recipe, RecipeSplit
from mergelab.unigram.seeds import LONGEST_TOKEN
from mergelab.wordpiece.encoder import CONTINUATION

FORMAT = "mergelab-model"
VERSION = 4
MAX_FILE_BYTES = 64_000_000

_Count = Annotated[StrictInt, Field(ge=0, lt=1 << 63)]
_Score = _Count | Annotated[float, Field(strict=True, ge=-100, le=0)]
_Text = Annotated[StrictStr, Field(min_length=1)]
_Merge = tuple[_Text, _Text, _Count | None]
_Rows = Field(max_length=MAX_SIZE, fail_fast=True)
_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class _Recipe(BaseModel):
    model_config = ConfigDict(extra="forbid")

    algorithm: AlgorithmName
    merges: _Count | None = None
    vocab_size: _Count | None = None
    base: Base
    split: RecipeSplit
    ties: Ties
    specials: Annotated[tuple[_Text, ...], _Rows] = ()
    byte_fallback: StrictBool = False
    metaspace: StrictBool = False
    coverage: Annotated[float, Field(strict=True)] = 1.0
    split_digits: StrictBool = False
    end_of_word: StrictBool = False


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: str
    version: Annotated[StrictInt, Field(ge=1)]
    recipe: _Recipe
    stop: Stop | None = None
    alphabet: Annotated[tuple[_Text, ...], _Rows] = ()
    merges: Annotated[list[_Merge], _Rows] = []
    tokens: Annotated[tuple[tuple[_Text, _Score], ...], _Rows] = ()


def dump_model(model: Model) -> str:
    """The model's file. The same model always gives the same text; save it as UTF-8 with LF line ends."""
    if isinstance(model, Extension):
        return dump_extension(model, dump_model)
    recipe = _Recipe(**asdict(model.recipe)).model_dump(exclude_defaults=True)
    spell = printable if model.recipe.base == "bytes" else bytes.decode
    parts = {
        "format": _json(FORMAT),
        "version": _json(_version(model.recipe)),
        "recipe": _json(recipe),
        "stop": model.stop and _json(model.stop),
        "alphabet": model.alphabet and _json(model.alphabet),
        "merges": model.merges and _lines((spell(left), spell(right), n) for left, right, n in model.merges),
        "tokens": model.tokens and _lines(model.tokens),
    }
    return "{\n" + ",\n".join(f'"{name}":{part}' for name, part in parts.items() if part) + "\n}\n"


def _version(recipe: Recipe) -> int:
    """The lowest version that can hold the model, so that as many installations as possible open it."""
    if recipe.split == "jieba":
        return 4
    return 2 if recipe.split == "bert" or recipe.end_of_word else 1


def read_model(path: Path | str) -> Model:
    return parse_model(Path(path).read_bytes())


def parse_model(data: bytes) -> Model:
    """The model that these bytes hold, in UTF-8 or UTF-16, with or without a byte-order mark."""
    document = _document(data)
    try:
        if "base" in document:
            return parse_extension(document, parse_model)
        file = _File.model_validate(document)
    except ValidationError as error:
        raise _damaged(".".join(map(str, error.errors()[0]["loc"]))) from None
    recipe = Recipe(**file.recipe.model_dump())
    if recipe.algorithm in ("unigram", "words"):
        _check_tokens(file, recipe)
        return Model(recipe, tokens=file.tokens, stop=file.stop)
    if file.tokens or (file.merges and recipe.algorithm == "characters"):
        raise _damaged("recipe.algorithm")
    return Model(recipe, file.alphabet, _rules(file.merges, file.alphabet, recipe), stop=file.stop)


def _document(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_FILE_BYTES:
        raise TooMuch("A model file may hold at most {limit} bytes.", limit=MAX_FILE_BYTES)
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        raise Problem("This is not a MergeLab model file: it is not complete, valid JSON.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Problem("This is JSON, but not a MergeLab model file. Choose one that MergeLab saved.")
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise Problem(
            "This model file has version {found}, and this MergeLab reads up to {known}. Update MergeLab.",
            found=str(version)[:20],
            known=VERSION,
        )
    return document


def _starting_tokens(alphabet: Sequence[str], recipe: Recipe) -> dict[str, bytes]:
    """Each by its spelling in the file."""
    if recipe.base == "bytes" and not alphabet:
        return {printable(byte): byte for byte in BYTES}
    prefix = CONTINUATION if recipe.algorithm == "wordpiece" else ""
    tokens = {text: text.encode() for text in alphabet if len(text.removeprefix(prefix)) == 1}
    if recipe.base == "bytes" or not tokens or len(tokens) != len(alphabet):
        raise _damaged("alphabet")
    return tokens


def _rules(rows: Iterable[_Merge], alphabet: Sequence[str], recipe: Recipe) -> tuple[Rule, ...]:
    """Each merge spells out both its halves, so no file can make tokens much larger than itself."""
    tokens = _starting_tokens(alphabet, recipe)
    prefix = CONTINUATION if recipe.algorithm == "wordpiece" else ""
    rules = []
    for number, (left, right, count) in enumerate(rows, 1):
        made = left + right[len(prefix) :]
        known = left in tokens and right in tokens and right.startswith(prefix)
        if not known or made in tokens or (prefix and made in (prefix, recipe.unknown_text)):
            raise Problem(
                "This model file is damaged: merge {number} does not make a new token from two earlier ones.",
                number=number,
            )
        rules.append(Rule(tokens[left], tokens[right], count))
        tokens[made] = tokens[left] + tokens[right][len(prefix) :]
    return tuple(rules)


def _check_tokens(file: _File, recipe: Recipe) -> None:
    if file.alphabet or file.merges:
        raise _damaged("recipe.algorithm")
    if len(dict(file.tokens)) < len(file.tokens):
        raise _damaged("tokens")
    # A lattice has an edge for each length at each character, so long tokens would make encoding slow.
    usable = (len(token) <= LONGEST_TOKEN and score <= 0 for token, score in file.tokens)
    if recipe.algorithm == "unigram" and not (file.tokens and all(usable)):
        raise _damaged("tokens")


def _lines(rows: Iterable[object]) -> str:
    return "[\n" + ",\n".join(map(_json, rows)) + "\n]"


def _damaged(place: str) -> Problem:
    place = place[:60].encode(errors="replace").decode()
    return Problem("This model file is damaged: “{place}” is missing or not valid.", place=place)
