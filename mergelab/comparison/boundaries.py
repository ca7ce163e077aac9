"""The spaces at which a text can be cut without changing any of a tokenizer's tokens."""

import re
from collections.abc import Iterable

from mergelab.formats.json_models import Json
from mergelab.formats.json_stages import stage_steps
from mergelab.formats.patterns import PUBLISHED_PATTERNS
from mergelab.splits import Split
from mergelab.tokenizer import Tokenizer

ANCHOR = "a"
"""A word that can stand for whatever came before a safe space."""

# White space, and what normalisers remove or turn into it.
_SPACE_LIKE = r"\s\x00-\x1f\x7f-\x9f\xad\u200b-\u200f\u2028-\u202f\u2060-\u206f▁\ufeff\ufffd"
_DEEPSEEK_PATTERNS = (
    r"\p{N}{1,3}",
    "[\u4e00-\u9fa5\u3040-\u309f\u30a0-\u30ff]+",
    "[!\"#$%&'()*+,\\-./:;<=>?@\\[\\\\\\]^_`{|}~][A-Za-z]+|[^\r\n\\p{L}\\p{P}\\p{S}]?[\\p{L}\\p{M}]+"
    "| ?[\\p{P}\\p{S}]+[\r\n]*|\\s*[\r\n]+|\\s+(?!\\S)|\\s+",
)
_LOCAL_NORMALISERS = {"Precompiled", "NFC", "NFD", "NFKC", "NFKD", "Lowercase", "Prepend", "Strip"}


def safe_spaces(tokenizer: Tokenizer, alphabet: Iterable[str], allow_special: bool) -> re.Pattern[str] | None:
    """Spaces of a text in this alphabet where what follows is cut the same, whatever came before.

    None if no such place is known, so that each document must be encoded whole.
    """
    if (joined := _joined_to_spaces(tokenizer, {ANCHOR, *alphabet})) is None:
        return None
    # Where chunks cannot be encoded alone, the text after a special token may get a prefix.
    restarts = len(tokenizer.cutter.chunks("a b")) == 1
    for special in tokenizer.specials:
        if allow_special or special.always:
            ends = special.takes_spaces_after or restarts
            found = re.findall(r"[^\s▁](?=[\s▁])", (special.normalised or special.text) + " " * ends)
            if found and special.normalised is not None and getattr(tokenizer.cutter, "normaliser", None):
                return None  # It can be typed in other ways.
            joined.update(found)
    if ANCHOR in joined or any(special.text == ANCHOR for special in tokenizer.specials):
        return None
    return re.compile(f" (?<=[^{_SPACE_LIKE}{re.escape(''.join(sorted(joined)))}] )")


def _joined_to_spaces(tokenizer: Tokenizer, alphabet: Iterable[str]) -> set[str] | None:
    """The characters that may share a token with a space after them; None if any may."""
    cutter = tokenizer.cutter
    if isinstance(cutter, Split):
        return None if cutter.name == "none" else set()
    if getattr(cutter, "by_chunks", False):
        return set()
    source = tokenizer.source or {}
    normalising = stage_steps(source.get("normalizer"), "normalizers")
    splitting = stage_steps(source.get("pre_tokenizer"), "pretokenizers")
    if splitting and all(map(_is_local, normalising)) and _splits_before_spaces(splitting):
        return set()
    word_starts = getattr(cutter, "word_starts", None)
    if word_starts and all(map(_only_marks_spaces, [*normalising, *splitting])):
        joined = {character for character in alphabet if not word_starts.search(character + " ")}
        # A SentencePiece model's own normaliser could turn other characters into these.
        return joined if source or not joined else None
    return None


def _is_local(step: Json) -> bool:
    squeezes_spaces = step.get("pattern") == {"Regex": " {2,}"} and step.get("content") == " "
    return squeezes_spaces or step["type"] in _LOCAL_NORMALISERS


def _only_marks_spaces(step: Json) -> bool:
    replaces = step.get("pattern") == {"String": " "} and step.get("content") == "▁"
    splits = step["type"] == "Split" and step["pattern"] == {"String": " "} and not step.get("invert")
    return replaces or splits or step["type"] in ("Prepend", "Metaspace")


def _splits_before_spaces(splitting: list[Json]) -> bool:
    """Later steps only cut the words further, so the first step that sees spaces decides."""
    isolating = (step for step in splitting if step["type"] == "Split" and step["behavior"] == "Isolated")
    patterns = tuple(step["pattern"].get("Regex") for step in isolating)
    first = splitting[0]
    if first["type"] == "Split":
        known = patterns == _DEEPSEEK_PATTERNS or first["pattern"].get("Regex") in PUBLISHED_PATTERNS.values()
        return known and first["behavior"] == "Isolated"
    if first["type"] == "Metaspace":
        return bool(first.get("split", True))
    return first["type"] == "ByteLevel" and bool(first.get("use_regex", True))
