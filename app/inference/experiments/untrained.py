"""Hunting glitch tokens: rank rows by likeness to unused ones, then ask the model to repeat the suspects."""

import re
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from app.inference.calls import OUTPUT_LIMIT, Candidate, ModelToken, checked_prompt, tokens_of
from app.inference.experiments.vectors import cosines
from mergelab.errors import TooMuch
from mergelab.tokens import TokenId

if TYPE_CHECKING:
    from mergelab.language_model.layers import State
    from mergelab.language_model.model import LanguageModel

TESTED, LISTED, BINS = 16, 64, 50


class Ranked(NamedTuple):
    token: ModelToken
    rank: int
    likeness: float


@dataclass(frozen=True)
class RepeatTrial:
    tokens: tuple[ModelToken, ...]
    ranked: Ranked | None
    """Its place among the suspects, if it is one readable token."""
    probability: float
    """Of writing these same tokens again."""
    choices: tuple[Candidate, ...]
    """For the first token of the answer."""
    repeated: bool
    """Whether each of its tokens was the model's first choice."""

    @property
    def text(self) -> str:
        return b"".join(token.data for token in self.tokens).decode(errors="replace")


@dataclass(frozen=True)
class GlitchSearch:
    unused: tuple[ModelToken, ...]
    suspects: tuple[Ranked, ...]
    histogram: tuple[int, ...]
    """How many readable tokens have each likeness, from 0 (or less) to 1."""
    suspect_trials: tuple[RepeatTrial, ...]
    control_trials: tuple[RepeatTrial, ...]
    """Of words taken at even steps down the ranking."""


def repeat_prompt(word: str) -> tuple[str, str]:
    """What comes before and after the word. The examples have a space before them only if it has one.

    >>> repeat_prompt(" yoga")[0].splitlines()[0], repeat_prompt("yoga")[0].splitlines()[0]
    ('Repeat: cat -> cat', 'Repeat:cat ->cat')
    """
    space = " " if word.startswith(" ") else ""
    lines = (f"Repeat:{space}{shown} ->{space}{shown}\n" for shown in ("cat", "Tokyo", "xylophone"))
    return "".join(lines) + "Repeat:", " ->"


def hunt(model: "LanguageModel") -> GlitchSearch:
    import numpy as np

    ranking = _ranking(model)
    words = [entry for entry in ranking.values() if re.fullmatch(rb" ?[A-Za-z]{4,}", entry.token.data)]
    controls = [words[len(words) * (2 * step + 1) // (2 * TESTED)] for step in range(TESTED)]
    suspects = list(ranking.values())[:LISTED]
    counts, _ = np.histogram(np.clip([entry.likeness for entry in ranking.values()], 0, 1), BINS, (0, 1))
    tester = _Tester(model, ranking)
    return GlitchSearch(
        tokens_of(model, model.card.unused_ids),
        tuple(suspects),
        tuple(counts.tolist()),
        tuple(tester.trial([entry.token.id]) for entry in suspects[:TESTED]),
        tuple(tester.trial([entry.token.id]) for entry in controls),
    )


def repeat(model: "LanguageModel", word: str) -> RepeatTrial:
    ids = checked_prompt(model.tokenizer.ids(word))
    if len(ids) > OUTPUT_LIMIT:
        raise TooMuch(
            "This text has {size} tokens, and the limit here is {limit}. Try a shorter one.",
            size=len(ids),
            limit=OUTPUT_LIMIT,
        )
    return _Tester(model, _ranking(model)).trial(ids)


def _ranking(model: "LanguageModel") -> dict[TokenId, Ranked]:
    """The readable tokens, those most like the mean direction of the unused rows first."""
    import numpy as np

    unused = model.embeddings[list(model.card.unused_ids)].astype(float)
    direction = (unused / np.linalg.norm(unused, axis=1, keepdims=True)).mean(0)
    # The first suspects differ only past float32's last digit, where machines would disagree.
    parts = np.array_split(model.embeddings, 32)
    likeness = np.concatenate([cosines(part.astype(float), direction) for part in parts]).tolist()
    vocabulary, special = model.tokenizer.vocabulary, model.tokenizer.special_ids
    ids = [id for id, data in vocabulary.items() if id not in special and _readable(data)]
    ids.sort(key=lambda id: (-likeness[id], id))
    return {id: Ranked(ModelToken(id, vocabulary[id]), rank, likeness[id]) for rank, id in enumerate(ids, 1)}


def _readable(data: bytes) -> bool:
    text = data.decode(errors="replace")
    return text.isprintable() and not text.isspace() and "\ufffd" not in text


class _Tester:
    """Asks for words to be repeated, reading the prompt's examples only once."""

    def __init__(self, model: "LanguageModel", ranking: dict[TokenId, Ranked]) -> None:
        self.model, self.ranking = model, ranking
        self._after_examples = cache(self._read)

    def trial(self, ids: list[TokenId]) -> RepeatTrial:
        from mergelab.language_model.layers import State
        from mergelab.language_model.model import likeliest

        model = self.model
        before, after = repeat_prompt(model.tokenizer.decode(ids).decode(errors="replace"))
        examples = self._after_examples(before)
        state = State(examples.length, dict(examples.cache))
        steps = [model.probabilities([*ids, *model.tokenizer.ids(after)], state)]
        steps += [model.probabilities([id], state) for id in ids[:-1]]
        first, probability = likeliest(steps[0], 3), 1.0
        for id, step in zip(ids, steps, strict=True):
            probability *= float(step[id])
        return RepeatTrial(
            tokens_of(model, ids),
            self.ranking.get(ids[0]) if len(ids) == 1 else None,
            probability,
            tuple(map(Candidate, tokens_of(model, first), steps[0][first].tolist())),
            [int(step.argmax()) for step in steps] == ids,
        )

    def _read(self, text: str) -> "State":
        from mergelab.language_model.layers import State

        state = State()
        self.model.read(self.model.tokenizer.ids(text), state)
        return state
