"""Quicker ways than the `tokenizers` library's to the words of texts, where they give the same tokens."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain
from typing import Any

import regex

from mergelab.comparison.batch_bpe import BatchBpe
from mergelab.formats.json_stages import stage_steps
from mergelab.splits import Split
from mergelab.tokenizer import Tokenizer

WordCutter = Callable[[list[str]], Iterable[str]]

_MARKING_SPACES = {"type": "Replace", "pattern": {"String": " "}, "content": "▁"}
_DIGITS = {"type": "Digits", "individual_digits": True}
_DIGIT = regex.compile(r"(\p{N})")


def quick_words(tokenizer: Tokenizer, alphabet: Iterable[str], batch: BatchBpe | None) -> WordCutter:
    cutter: Any = tokenizer.cutter
    source = tokenizer.source or {}
    normalising = stage_steps(source.get("normalizer"), "normalizers")
    splitting = stage_steps(source.get("pre_tokenizer"), "pretokenizers")
    if batch and batch.can_split and getattr(cutter, "word_starts", None):
        split, unsplit = batch.split, _each(replace(cutter, word_starts=None).words)
        # Gemma marks its spaces and then splits at spaces, of which none is left.
        if normalising == [_MARKING_SPACES] and all(s.get("pattern") == {"String": " "} for s in splitting):
            unsplit = _each(lambda t: [t.replace("▁", " ")] if type(t) is str else cutter.words(t))
        return lambda texts: split(list(unsplit(texts)))
    if getattr(cutter, "by_chunks", False) and splitting:
        if splitting[0]["type"] == "Split":
            pattern = regex.compile(splitting[0]["pattern"]["Regex"])
            return _each(_after_nfc(pattern.findall, cutter, alphabet))
        if splitting[0] == _DIGITS:
            gpt2 = _each(Split("gpt2").pattern.findall)
            return _each(_after_nfc(lambda text: gpt2(_DIGIT.split(text)), cutter, alphabet))
    return _each(cutter.words)


def _each(words: Callable[[str], Iterable[str]]) -> WordCutter:
    return lambda texts: chain.from_iterable(map(words, texts))


def _after_nfc(
    split: Callable[[str], Iterable[str]], cutter: Any, alphabet: Iterable[str]
) -> Callable[[str], Iterable[str]]:
    """For a cutter that normalises by NFC at most. Pattern engines differ on the newest characters."""
    newest = "".join(c for c in alphabet if unicodedata.category(c) == "Cn")
    doubtful = re.compile(f"[\x1c-\x1f{newest}]")

    def words(text: str) -> Iterable[str]:
        if type(text) is not str or doubtful.search(text):  # An excerpt carries its own normalising.
            return list(cutter.words(text))
        return split(text if unicodedata.is_normalized("NFC", text) else cutter.normalise(text))

    return words
