"""From id to vector: rows of the embedding table, their nearest rows, and a flat map of them."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from app.inference.calls import ModelToken, checked_prompt, tokens_of
from mergelab.errors import TooMuch

if TYPE_CHECKING:
    from mergelab.language_model.layers import Array
    from mergelab.language_model.model import LanguageModel

MAP_LIMIT = 16
NEIGHBOURS = 8
SHADES = 4
"""How many shades a row's picture has on each side of zero."""
_SAMPLE = 200


class Neighbour(NamedTuple):
    token: ModelToken
    cosine: float


@dataclass(frozen=True)
class TokenVector:
    token: ModelToken
    start: tuple[float, ...]
    """The row's first numbers."""
    shades: bytes
    """The whole row, coarsely: from 0 for the most negative numbers to `2 * SHADES` for the most positive."""
    neighbours: tuple[Neighbour, ...]
    cosines: tuple[float, ...]
    """With each token of the map."""
    place: tuple[float, float]


@dataclass(frozen=True)
class TokenMap:
    vectors: tuple[TokenVector, ...]
    kept: float
    """The share of the rows' variance that the two directions of the map hold."""
    table_rows: int


class WordVariantCounts(NamedTuple):
    words: int
    near: int


def cosines(table: "Array", directions: "Array") -> "Array":
    """The cosine of each direction with each row: 1 if they point the same way, 0 if at right angles."""
    import numpy as np

    lengths = np.sqrt(np.einsum("ij,ij->i", table, table))  # `norm` would copy the table.
    result: Array = directions @ table.T / lengths / np.linalg.norm(directions, axis=-1, keepdims=True)
    return result


def flatten(rows: "Array") -> tuple[list[list[float]], float]:
    """The rows' directions on their first two principal components, and the share of variance kept."""
    import numpy as np

    units = rows.astype(float) / np.linalg.norm(rows, axis=1, keepdims=True)
    axes, sizes, _ = np.linalg.svd(units - units.mean(0), full_matrices=False)
    places = np.zeros((len(rows), 2))
    places[:, : len(sizes)] = (axes * sizes)[:, :2]
    # An axis may come out either way round, so the first token is put at the top left.
    places *= np.where(places[0] > 0, -1, 1)
    return places.round(6).tolist(), float((places**2).sum() / (sizes**2).sum()) if len(rows) > 3 else 1.0


def token_map(model: "LanguageModel", text: str) -> TokenMap:
    """Each different token of the text."""
    from mergelab.language_model.model import likeliest

    ids = list(dict.fromkeys(checked_prompt(model.tokenizer.ids(text))))
    if len(ids) > MAP_LIMIT:
        raise TooMuch(
            "This text has {size} different tokens, and the map holds {limit}. Try fewer words.",
            size=len(ids),
            limit=MAP_LIMIT,
        )
    rows = model.embeddings[ids]
    places, kept = flatten(rows)
    vectors = []
    for id, row, likeness, (x, y) in zip(ids, rows, cosines(model.embeddings, rows), places, strict=True):
        near = [other for other in likeliest(likeness, NEIGHBOURS + 1) if other != id][:NEIGHBOURS]
        # One scale for all rows, so that two pictures can be compared.
        shades = (row * 16).round().clip(-SHADES, SHADES) + SHADES
        vectors.append(
            TokenVector(
                tokens_of(model, [id])[0],
                tuple(row[:4].tolist()),
                shades.astype("uint8").tobytes(),
                tuple(map(Neighbour, tokens_of(model, near), likeness[near].tolist())),
                tuple(likeness[ids].tolist()),
                (x, y),
            )
        )
    return TokenMap(tuple(vectors), kept, len(model.embeddings))


def capital_twins(model: "LanguageModel") -> WordVariantCounts:
    """Of words from all over the vocabulary, how many have their capitalised token as a neighbour."""
    ids = {data: id for id, data in sorted(model.tokenizer.vocabulary.items())}
    words = [data for data in ids if re.fullmatch(rb" [a-z]{3,}", data) and data.title() in ids]
    sample = [words[len(words) * step // _SAMPLE] for step in range(_SAMPLE)]
    likeness = cosines(model.embeddings, model.embeddings[[ids[word] for word in sample]])
    # The word itself is one of the rows that are nearer than its twin.
    ranks = ((row > row[ids[word.title()]]).sum() for word, row in zip(sample, likeness, strict=True))
    return WordVariantCounts(len(sample), sum(int(rank <= NEIGHBOURS) for rank in ranks))
