"""The first difference between two results: as data that a page can render, and as a sentence."""

from collections.abc import Iterable, Mapping
from itertools import zip_longest
from typing import Any

from .program import Call, Json

Vocabulary = Mapping[int, bytes]
_BEFORE, _AFTER, _ROWS, _LONGEST = 6, 8, 6, 240
_SIGNS = {" ": "␣", "\n": "⏎", "\t": "⇥"}


def is_pair_table(value: Any) -> bool:
    """Whether this is a dictionary from pairs of ids to numbers, as counts and merges are."""
    return isinstance(value, dict) and all(
        type(pair) is tuple and len(pair) == 2 and type(pair[0]) is type(pair[1]) is type(number) is int
        for pair, number in value.items()
    )


def vocabulary(tables: Iterable[Any] = ()) -> dict[int, bytes]:
    """The bytes of each id: the 256 bytes, then whatever merges and special tokens are among `tables`."""
    tokens = {byte: bytes([byte]) for byte in range(256)}
    for table in tables:
        if is_pair_table(table):
            for (left, right), id in table.items():
                if left in tokens and right in tokens and len(tokens[left]) < 10_000:
                    tokens.setdefault(id, tokens[left] + tokens[right])
        elif isinstance(table, dict):
            tokens.update(
                {id: text.encode() for text, id in table.items() if type(id) is int and type(text) is str}
            )
    return tokens


def token(id: int, tokens: Vocabulary) -> Json:
    """An id with its bytes, and a printable spelling.

    >>> token(256, {256: b" \\xc3"})
    {'id': 256, 'hex': '20c3', 'text': '␣⟨c3⟩'}
    """
    if id not in tokens:
        return {"id": id, "hex": None, "text": str(id)}
    text = "".join(map(_sign, tokens[id].decode(errors="surrogateescape")))
    return {"id": id, "hex": tokens[id].hex(), "text": text}


def is_ids(value: Any) -> bool:
    return isinstance(value, list) and all(type(item) is int and abs(item) < 2**53 for item in value)


def of_tokens(yours: list[int], ours: list[int], tokens: Vocabulary) -> Json:
    index = _first_difference(yours, ours)
    start = max(0, index - _BEFORE)
    shown = ([token(id, tokens) for id in ids[start : index + _AFTER]] for ids in (yours, ours))
    return {
        "kind": "tokens",
        "index": index - start,
        "start": start,
        "yours": next(shown),
        "ours": next(shown),
    }


def of_counts(yours: Json, ours: Json, tokens: Vocabulary) -> Json:
    pairs = sorted({**ours, **yours}, key=lambda pair: yours.get(pair) == ours.get(pair))
    rows = [{"pair": _pair(p, tokens), "yours": yours.get(p), "ours": ours.get(p)} for p in pairs[:_ROWS]]
    return {"kind": "counts", "rows": rows}


def first_other_merge(yours: Json, ours: Json) -> tuple[int, Any, Any] | None:
    """The rank at which two tables of merges choose different pairs, and those pairs, if the ids agree."""
    by_id = [sorted(merges.items(), key=lambda merge: merge[1]) for merges in (yours, ours)]
    for rank, (your, our) in enumerate(zip_longest(*by_id)):
        if your != our:
            return None if your and our and your[1] != our[1] else (rank, your and your[0], our and our[0])
    return None


def of_merges(rank: int, your: Any, our: Any, counts: Json, tokens: Vocabulary) -> Json:
    """`counts` are those of the pairs just before this merge."""
    pairs = sorted(counts, key=lambda pair: (-counts[pair], pair))[: _ROWS - 1]
    pairs += [your] if counts and your and your not in pairs else []
    rows = [{"pair": _pair(pair, tokens), "count": counts.get(pair, 0)} for pair in pairs]
    both = {"yours": your and _pair(your, tokens), "ours": our and _pair(our, tokens)}
    return {"kind": "merges", "number": rank + 1, **both, "counts": rows}


def of_values(yours: Any, ours: Any) -> Json:
    return {"kind": "value", "yours": written(yours), "ours": written(ours)}


def sentence(difference: Json, messages: Json) -> str:
    kind = difference["kind"]
    if kind == "value":
        return str(messages["value"].format(**difference))
    if kind == "counts":
        row = difference["rows"][0]
        key = "count_absent" if row["yours"] is None else "count_extra" if row["ours"] is None else "count"
        return str(messages[key].format(**{**row, "pair": _spelled(row["pair"])}))
    if kind == "merges":
        key, number = "merge", difference["number"]
        yours, ours = (_spelled(difference[whose] or []) for whose in ("yours", "ours"))
    else:
        index = difference["index"]
        key, number = "token", difference["start"] + index + 1
        yours, ours = ("".join(map(_named, difference[w][index : index + 1])) for w in ("yours", "ours"))
    key += "_absent" if not yours else "_extra" if not ours else ""
    return str(messages[key].format(number=number, yours=yours, ours=ours))


def written(value: Any) -> str:
    """The start of a value, as Python writes it."""
    try:
        text = repr(value)
    except Exception:
        text = f"<{type(value).__name__}>"
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "…"


def written_call(call: Call) -> str:
    return f"{call.function}({', '.join(map(written, call.arguments))})"


def _first_difference(yours: list[int], ours: list[int]) -> int:
    return next(i for i, (your, our) in enumerate(zip_longest(yours, ours)) if your != our)


def _pair(pair: Any, tokens: Vocabulary) -> list[Json]:
    return [token(id, tokens) for id in pair]


def _spelled(pair: list[Json]) -> str:
    return "+".join(f"`{half['text']}`" for half in pair)


def _named(token: Json) -> str:
    return f"`{token['text']}`" + (f" ({token['id']})" if token["hex"] else "")


def _sign(character: str) -> str:
    if character in _SIGNS:
        return _SIGNS[character]
    # A backtick would end the code in a sentence.
    if character.isprintable() and character != "`":
        return character
    return "".join(f"⟨{byte:02x}⟩" for byte in character.encode(errors="surrogateescape"))
