"""The `model` part of a tokenizer.json, as one of our own three encoders."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from itertools import chain
from typing import Any

from mergelab.bpe.fast_encoder import BYTES, Bpe
from mergelab.bpe.merges import PairList
from mergelab.formats.variants import BpeVariant, UnigramWithoutUnknown
from mergelab.printable import BYTE_SPELLINGS, from_printable
from mergelab.tokenizer import Algorithm
from mergelab.tokens import Special, TokenId
from mergelab.unigram.encoder import METASPACE, Unigram
from mergelab.wordpiece.encoder import WordPiece

Json = Mapping[str, Any]


class NotReplayable(Exception):
    """The file has a feature, named as its library names it, that our encoders do not reproduce."""


def model_type(model: Json) -> str:
    """Older files do not state it."""
    if "type" in model:
        return str(model["type"])
    if "merges" in model:
        return "BPE"
    if isinstance(model["vocab"], list):
        return "Unigram"
    return "WordPiece" if "continuing_subword_prefix" in model else "WordLevel"


def algorithm(model: Json, added: Collection[Special], byte_level: bool, metaspace: bool) -> Algorithm:
    """The encoder for a model, beside which the `added` tokens are matched."""
    kind = model_type(model)
    if kind == "BPE":
        return _bpe(model, {token.text for token in added}, byte_level, metaspace)
    if kind not in ("WordPiece", "Unigram"):
        raise NotReplayable(kind)
    if byte_level:
        raise NotReplayable(f"{kind} + ByteLevel")
    if kind == "Unigram":
        return _unigram(model, {token.text for token in added if not token.always}, metaspace)
    if metaspace:
        raise NotReplayable("WordPiece + Metaspace")
    vocab = model["vocab"]
    return WordPiece(
        vocab,
        vocab[model["unk_token"]],
        model["continuing_subword_prefix"],
        model["max_input_chars_per_word"],
    )


def _bpe(model: Json, added: Collection[str], byte_level: bool, metaspace: bool) -> Bpe:
    for feature in ("dropout", "continuing_subword_prefix"):
        if model.get(feature):
            raise NotReplayable(feature)
    vocab, unknown_text, suffix = model["vocab"], model.get("unk_token"), model.get("end_of_word_suffix")
    read: Callable[[str], bytes] = _from_bytes if byte_level else _spaced if metaspace else str.encode
    if suffix:
        _check_suffix(model, added, read, metaspace)
        read = partial(_with_suffix, read, suffix)
    if metaspace and any(spelling not in added for spelling in vocab if " " in spelling):
        raise NotReplayable("Metaspace + ' '")
    data = dict(zip(vocab, map(read, vocab), strict=True))
    pairs = model["merges"]
    if pairs and isinstance(pairs[0], str):
        pairs = (pair.split(" ") for pair in pairs)
    halves = map(data.__getitem__, chain.from_iterable(pairs))
    # `list` would hold the interpreter's lock throughout.
    merges = PairList([pair for pair in zip(halves, halves, strict=True)])  # noqa: C416
    fallback = _fallback(vocab) if model.get("byte_fallback") and not byte_level else None
    # An added token that is also in the vocabulary is kept there only if BPE can arrive at it.
    apart = {
        text
        for text in (*added, unknown_text or "")
        if text in data and len(text) > 1 and not _is_made(data[text], merges)
    }
    apart.update(BYTE_SPELLINGS if fallback else ())
    rows = zip(data.items(), vocab.values(), strict=True)
    tokens = {token: id for (text, token), id in rows if (token or not text) and text not in apart}
    all_bytes = byte_level and all(map(tokens.__contains__, BYTES))
    if byte_level and model.get("byte_fallback") and not all_bytes:
        raise NotReplayable("byte_fallback + ByteLevel")
    if fallback:  # Gemma 1 has no `<0x09>`, and needs none, because the tab is a token.
        fallback = [tokens.get(BYTES[byte]) if id is None else id for byte, id in enumerate(fallback)]
    whole = [id for id in fallback or () if id is not None]
    lacks_nothing = (all_bytes and not suffix) or len(whole) == 256
    fuses = bool(model.get("fuse_unk") and unknown_text)
    common: dict[str, Any] = {
        "base": "bytes" if byte_level else "chars",
        "unknown": vocab.get(unknown_text) if lacks_nothing or not unknown_text else vocab[unknown_text],
        "unknown_text": unknown_text or "",
        "metaspace": metaspace,
        "ignore_merges": bool(model.get("ignore_merges")),
    }
    if lacks_nothing or not (suffix or fuses or whole):
        return Bpe(tokens, merges, fallback=whole or None, **common)
    if common["unknown"] is None and whole:
        raise NotReplayable("byte_fallback, unk_token: null")
    some_bytes = {byte: id for byte, id in enumerate(fallback or ()) if id is not None}
    return BpeVariant(tokens, merges, suffix=suffix or "", fuses=fuses, some_bytes=some_bytes, **common)


def _is_made(token: bytes, merges: PairList) -> bool:
    return any(merges.rank(token[:cut], token[cut:]) is not None for cut in range(1, len(token)))


def _check_suffix(model: Json, added: Collection[str], read: Callable[[str], bytes], metaspace: bool) -> None:
    """The suffix is held as a space, so no other token may end in one."""
    ends_in_space = (len(text) > 1 and read(text).endswith(b" ") for text in model["vocab"].keys() - added)
    if metaspace or model.get("byte_fallback") or model.get("ignore_merges") or any(ends_in_space):
        raise NotReplayable("end_of_word_suffix")


def _with_suffix(read: Callable[[str], bytes], suffix: str, spelling: str) -> bytes:
    return read(spelling.removesuffix(suffix)) + b" " * spelling.endswith(suffix)


def _unigram(model: Json, specials: Collection[str], metaspace: bool) -> Unigram:
    tokens = tuple(token for token, _ in model["vocab"])
    scores = tuple(score for _, score in model["vocab"])
    hidden = {id for id, token in enumerate(tokens) if token in specials}
    if model.get("unk_id") is None:
        return UnigramWithoutUnknown(tokens, scores, metaspace=metaspace, hidden=hidden)
    fallback = None
    if model.get("byte_fallback"):
        found = _fallback({token: id for id, token in enumerate(tokens)})
        if len(fallback := [id for id in found if id is not None]) < 256:
            raise NotReplayable(f"byte_fallback − {BYTE_SPELLINGS[found.index(None)]}")
    return Unigram(tokens, scores, model["unk_id"], fallback, metaspace, hidden)


def _fallback(ids: Mapping[str, TokenId]) -> list[TokenId | None]:
    return list(map(ids.get, BYTE_SPELLINGS))


def _from_bytes(spelling: str) -> bytes:
    """Nothing for an added token that is spelled outside the byte alphabet, and that no word can give."""
    try:
        return from_printable(spelling)
    except ValueError:
        return b""


def _spaced(spelling: str) -> bytes:
    return spelling.replace(METASPACE, " ").encode()
