"""Attention: how much each token of a sentence takes from each token up to itself."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from app.inference.calls import ModelToken, checked_prompt, tokens_of
from mergelab.errors import Problem, TooMuch
from mergelab.language_model.catalogue import LANGUAGE_MODELS

if TYPE_CHECKING:
    from mergelab.language_model.model import LanguageModel

DRAWN_LIMIT = 96
"""Tokens."""
SENTENCES = (
    ("The cat sleeps because it is tired.", "Η γάτα κοιμάται επειδή είναι κουρασμένη."),
    ("My sister plays football every day.", "Η αδελφή μου παίζει ποδόσφαιρο κάθε μέρα."),
    ("We are going to the sea tomorrow.", "Αύριο θα πάμε στη θάλασσα."),
    ("I would like a glass of water.", "Θα ήθελα ένα ποτήρι νερό."),
    ("The train leaves at eight in the morning.", "Το τρένο φεύγει στις οκτώ το πρωί."),
    ("This book is very good.", "Αυτό το βιβλίο είναι πολύ καλό."),
)
"""In English and in Greek."""


@dataclass(frozen=True)
class AttentionMap:
    tokens: tuple[ModelToken, ...]
    rows: tuple[tuple[float, ...], ...]
    """For each token, its shares for the tokens up to itself."""

    @property
    def cells(self) -> int:
        return cell_count(len(self.tokens))

    @property
    def to_first(self) -> float:
        """The mean share that later tokens give to the first."""
        return sum(row[0] for row in self.rows[1:]) / max(len(self.rows) - 1, 1)


class AttentionCase(NamedTuple):
    to_first: float
    growth: float
    """How many times as many cells the Greek sentence fills."""


def cell_count(tokens: int) -> int:
    """Each token looks at itself and at those before it.

    >>> cell_count(4)
    10
    """
    return tokens * (tokens + 1) // 2


def attention_map(model: "LanguageModel", text: str, layer: int = 0, head: int = 0) -> AttentionMap:
    """Layers and heads count from 1, and 0 is the mean of all."""
    ids = checked_prompt(model.tokenizer.ids(text))
    if len(ids) > DRAWN_LIMIT:
        raise TooMuch(
            "This text has {size} tokens, and the limit here is {limit}. Try a shorter one.",
            size=len(ids),
            limit=DRAWN_LIMIT,
        )
    check_head(model.card.name, layer, head)
    maps = model.attention(ids)
    maps = maps[layer - 1 : layer] if layer else maps
    shares = (maps[:, head - 1 : head] if head else maps).mean((0, 1)).tolist()
    return AttentionMap(tokens_of(model, ids), tuple(tuple(row[: n + 1]) for n, row in enumerate(shares)))


def check_head(model: str, layer: int, head: int) -> None:
    layers, heads = LANGUAGE_MODELS[model].layers, LANGUAGE_MODELS[model].heads
    if not (0 <= layer <= layers and 0 <= head <= heads):
        raise Problem(
            "This model has {layers} layers of {heads} heads. Choose among those.", layers=layers, heads=heads
        )


def attention_cases(model: "LanguageModel") -> tuple[AttentionCase, ...]:
    maps = ((attention_map(model, english), greek) for english, greek in SENTENCES)
    return tuple(
        AttentionCase(found.to_first, cell_count(len(model.tokenizer.ids(greek))) / found.cells)
        for found, greek in maps
    )
