"""A book as MergeLab keeps it: a folder with a manifest, a frequency table and two trained models."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType

from pydantic import BaseModel, ValidationError

from mergelab.corpus.counting import count_chunks
from mergelab.corpus.reader import Reader
from mergelab.corpus.table import dump_table, parse_table
from mergelab.errors import Problem
from mergelab.formats.model_file import dump_model
from mergelab.paths import CORPORA
from mergelab.recipe import Recipe
from mergelab.training import train

VERSION = 1
MANIFEST = "manifest.json"
TABLE = "frequencies.tsv"
RECIPES = {
    "bytes": Recipe(merges=5000, base="bytes", split="gpt2"),
    "chars": Recipe(merges=5000, base="chars", split="words"),
}
NOVELS: Mapping[str, str] = {"fr": "verne-fr", "en": "verne-en"}
"""The novels that come with their counts, and with both models."""
CHINESE_NOVELS: Mapping[str, str] = {"zh-Hans": "xiyouji-hans", "zh-Hant": "xiyouji-hant"}
"""These have only a byte model. Chinese clauses hardly repeat, so their table would be the book itself."""
ALL_NOVELS: Mapping[str, str] = {**NOVELS, **CHINESE_NOVELS}


class ModelSize(BaseModel, frozen=True):
    vocab_size: int
    merges: int


class Manifest(BaseModel, frozen=True):
    version: int = VERSION
    title: str
    author: str | None
    language: str | None
    gutenberg: int | None
    source: str | None
    sha256: str
    """Of the text as it was counted, in UTF-8: the same however the file was saved."""
    characters: int
    distinct_characters: int
    bytes: int
    models: dict[str, ModelSize] = {}


def describe(reader: Reader) -> tuple[Manifest, Counter[str]]:
    """What a book is, and how often each of its chunks occurs."""
    text = reader.text()
    return describe_text(text, {"title": reader.name, **reader.gutenberg.fields})


def describe_text(text: str, header: Mapping[str, str]) -> tuple[Manifest, Counter[str]]:
    number = int(header["number"]) if "number" in header else None
    manifest = Manifest(
        title=header["title"],
        author=header.get("author"),
        language=header.get("language"),
        gutenberg=number,
        source=f"https://www.gutenberg.org/ebooks/{number}" if number else None,
        sha256=hashlib.sha256(text.encode()).hexdigest(),
        characters=len(text),
        distinct_characters=len(set(text)),
        bytes=len(text.encode()),
    )
    return manifest, count_chunks([text])


def book_files(name: str, manifest: Manifest, counts: Mapping[str, int]) -> dict[str, str]:
    """The contents of a book's folder, by file name."""
    whole = name not in CHINESE_NOVELS.values()
    files, sizes = {TABLE: dump_table(counts)} if whole else {}, {}
    for base in RECIPES if whole else ["bytes"]:
        model = train(counts, RECIPES[base])
        files[f"{name}-{base}.json"] = dump_model(model)
        sizes[f"{name}-{base}"] = ModelSize(vocab_size=model.tokenizer.vocab_size(), merges=len(model.merges))
    files[MANIFEST] = manifest.model_copy(update={"models": sizes}).model_dump_json(indent=2) + "\n"
    return files


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        data = path.read_bytes()
        if _Versioned.model_validate_json(data).version > VERSION:
            raise Problem("{path} comes from a newer MergeLab. Upgrade to read it.", path=str(path))
        return Manifest.model_validate_json(data)
    except ValidationError:
        raise Problem("{path} is damaged. Build it again from the book.", path=str(path)) from None


def read_counts(folder: Path) -> dict[str, int]:
    return parse_table((folder / TABLE).read_text(encoding="utf-8", errors="replace"))


@cache
def novel_manifest(language: str) -> Manifest:
    return read_manifest(CORPORA / ALL_NOVELS[language])


@cache
def novel_counts(language: str) -> Mapping[str, int]:
    """How often each chunk occurs in the novel, in order of first appearance."""
    return MappingProxyType(read_counts(CORPORA / NOVELS[language]))


class _Versioned(BaseModel):
    version: int
