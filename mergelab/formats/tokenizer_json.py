"""Hugging Face's tokenizer.json. The library normalises, splits and decodes; the model stage is ours."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import tokenizers

from mergelab.errors import Problem
from mergelab.formats.json_models import Json, NotReplayable, algorithm, model_type
from mergelab.formats.json_stages import added_token, is_gpt2_split, stage_steps, works_by_chunks
from mergelab.formats.library_cutter import LibraryCutter
from mergelab.formats.library_tokenizer import PROBES, library_errors, run_by_library
from mergelab.formats.patterns import word_starts
from mergelab.formats.variants import UnigramWithoutUnknown
from mergelab.printable import from_printable
from mergelab.splits import Cutter, Split
from mergelab.tokenizer import Tokenizer
from mergelab.tokens import Slot, TokenId
from mergelab.unigram.encoder import METASPACE, with_spaces

_CUTTING_STARTS = {"Strip", "BertNormalizer", "StripAccents", "Precompiled", "Nmt"}
"""Normalisers that can drop a first character, after which the library no longer sees a text's start."""


def read_tokenizer_json(data: bytes) -> Tokenizer:
    """Anyone's file. Unless we agree with the library on some test sentences, the library runs it."""
    try:
        document = _parse(data)
    except (ValueError, RecursionError, OverflowError):
        raise Problem("This is not a tokenizer.json: it is not complete, valid JSON.") from None
    if not isinstance(document, dict) or not isinstance(document.get("model"), dict):
        raise Problem("This is JSON, but not a Hugging Face tokenizer.json: it has no “model”.")
    with library_errors("tokenizer.json"):
        library = tokenizers.Tokenizer.from_str(data.decode(json.detect_encoding(data)))
        library.no_padding()
        library.no_truncation()
        try:
            ours = _from_document(document)
            _check_agreement(ours, library)
        except NotReplayable as feature:
            reason = Problem(
                "The slider and the replay are off: this tokenizer uses “{feature}”, which MergeLab cannot"
                " replay exactly. Its tokens come from the tokenizers library.",
                feature=str(feature)[:60],
            )
        except (KeyError, ValueError):
            reason = Problem(
                "The slider and the replay are off: MergeLab’s encoders do not reproduce this tokenizer"
                " exactly. Its tokens come from the tokenizers library."
            )
        else:
            return ours
        return run_by_library(library, reason, _layout(document, "A"), _layout(document, "A", "B"))


def read_trusted(data: bytes) -> Tokenizer:
    """A file that is known to agree with the library."""
    return _from_document(_parse(data))


def _parse(data: bytes) -> Any:
    # Calling back into Python for each number also lets other threads run during a long parse.
    return json.loads(data, parse_float=_as_the_library_reads, parse_int=lambda digits: int(digits))


def _check_agreement(ours: Tokenizer, library: tokenizers.Tokenizer) -> None:
    if any(library.token_to_id(special.text) != special.id for special in ours.specials):
        raise ValueError("The library gives an added token another id.")
    if isinstance(ours.algorithm, UnigramWithoutUnknown):
        known = ours.algorithm.characters
        probes = ["".join(c for c in text if set(ours.cutter.normalise(c)) <= known) for text in PROBES]
    else:
        probes = [*PROBES, *(f"a {special.text} b{special.text}" for special in ours.specials[-3:])]
    for text in probes:
        with suppress(Problem):  # What a model with no unknown token refuses, its library refuses too.
            if ours.ids(text, allow_special=True, add_special=True) != library.encode(text).ids:
                raise ValueError("The library gives a text other ids.")


def _from_document(document: Json) -> Tokenizer:
    model = document["model"]
    normalising = stage_steps(document.get("normalizer"), "normalizers")
    splitting = stage_steps(document.get("pre_tokenizer"), "pretokenizers")
    _check_stages(normalising, splitting)
    byte_level = any(step["type"] == "ByteLevel" for step in splitting)
    metaspace = any(METASPACE in (s.get("replacement"), s.get("content")) for s in normalising + splitting)
    parts = _library_parts(document, "normalizer", "pre_tokenizer", "decoder")
    normaliser = parts.normalizer if normalising else None
    specials = tuple(added_token(token, normaliser) for token in document.get("added_tokens") or ())
    encoder = algorithm(model, specials, byte_level, metaspace)
    spaced = metaspace and not byte_level and model_type(model) == "BPE"
    suffixed = bool(model.get("end_of_word_suffix"))
    cutter: Cutter = Split("gpt2")
    if normalising or suffixed or not is_gpt2_split(splitting):
        cutter = LibraryCutter(
            normaliser,
            parts.pre_tokenizer,
            _from_bytes if byte_level else with_spaces if spaced else str,
            works_by_chunks(normalising, splitting),
            tuple(step["type"] for step in splitting),
            byte_level,
            _later_splitter(splitting),
            word_starts(encoder) if spaced else None,
        )
    decoding = [step["type"] for step in stage_steps(document.get("decoder"), "decoders")]
    decoder = None if byte_level and not suffixed and decoding in ([], ["ByteLevel"]) else _decoder(parts)
    source = {**document, "model": {key: model[key] for key in model if key not in ("vocab", "merges")}}
    one, two = _layout(document, "A"), _layout(document, "A", "B")
    return Tokenizer(cutter, encoder, specials, decoder, one, two, source=source)


def _as_the_library_reads(number: str) -> float:
    """Its reader rounds twice, and a score's last bit decides ties such as the cuts of `-----`."""
    digits, _, exponent = number.lower().partition("e")
    whole, _, fraction = digits.partition(".")
    power = int(exponent or 0) - len(fraction)
    value = float(int(whole + fraction))
    return value * 10.0**power if power >= 0 else value / 10.0**-power


def _check_stages(normalising: Sequence[Json], splitting: Sequence[Json]) -> None:
    if any(step["type"] == "ByteLevel" for step in (*normalising, *splitting[:-1])):
        raise NotReplayable("ByteLevel + " + splitting[-1]["type"] if splitting else "normalizer: ByteLevel")
    for step in splitting:
        if step.get("replacement", METASPACE) != METASPACE:
            raise NotReplayable(f"replacement: {step['replacement']}")
        if step.get("prepend_scheme") == "first" and any(s["type"] in _CUTTING_STARTS for s in normalising):
            raise NotReplayable("prepend_scheme: first + normalizer")
        if step["type"] == "Metaspace" and splitting[-1]["type"] == "ByteLevel":
            raise NotReplayable("Metaspace + ByteLevel")


def _later_splitter(splitting: Sequence[Json]) -> Any:
    """The same steps, less the `▁` that `prepend_scheme: first` puts at the start of a text."""
    if not any(step.get("prepend_scheme") == "first" for step in splitting):
        return None
    steps = [{**s, "prepend_scheme": "never"} if s.get("prepend_scheme") == "first" else s for s in splitting]
    stage = {"type": "Sequence", "pretokenizers": steps}
    return _library_parts({"pre_tokenizer": stage}, "pre_tokenizer").pre_tokenizer


def _library_parts(document: Json, *parts: str) -> Any:
    """The library's tokenizer with only these parts, and two words where the model would be."""
    model = {"type": "WordLevel", "vocab": {"A": 0, "B": 1}, "unk_token": "A"}
    return tokenizers.Tokenizer.from_str(json.dumps({"model": model} | {p: document.get(p) for p in parts}))


def _layout(document: Json, *texts: str) -> tuple[Slot, ...]:
    """Where the post-processor puts its special tokens, seen by running it on texts of one token each."""
    laid = _library_parts(document, "post_processor").encode(*texts)
    return tuple(
        Slot(special=id, type=type) if added else Slot(text=id, type=type)
        for id, type, added in zip(laid.ids, laid.type_ids, laid.special_tokens_mask, strict=True)
    )


def _decoder(parts: Any) -> Callable[[Tokenizer, Sequence[TokenId]], bytes]:
    join = parts.decoder.decode if parts.decoder else " ".join
    return lambda tokenizer, ids: join([tokenizer.spelling(id) for id in ids]).encode()


def _from_bytes(word: str) -> str:
    return from_printable(word).decode()
