"""What a training decided at each step, written down as it ran, so that walking it needs no training."""

from collections.abc import Mapping
from math import exp

from pydantic import BaseModel, Field, ValidationError

from app.models.imported import unreadable
from mergelab.bpe.trainer import Merge
from mergelab.model import Model
from mergelab.training import Progress, learn
from mergelab.training_input import TrainingInput
from mergelab.unigram.estimation import corpus_loss, graphs_of
from mergelab.unigram.seeds import stretches
from mergelab.unigram.trainer import Round
from mergelab.wordpiece.trainer import ScoredMerge, ScoredPair

VERSION = 2
LONGEST_WORD = 300
"""Of a longer word, only the beginning is kept."""
MAX_WORDS = 30_000
MAX_CHARACTERS = 400_000
EXAMPLES = 8
EXAMPLE_LENGTH = 16
_FEW_TOKENS = 2_000
_FEW_CHARACTERS = 20_000
_EACH_SIDE = 6
_MAX_LOST = 40


class TokenCost(BaseModel, frozen=True):
    """A token in one round of Unigram."""

    token: str
    cost: float
    uses: float
    instead: tuple[str, ...]


class Pruning(BaseModel, frozen=True):
    size: int
    losses: tuple[float, ...]
    """Before each step of EM."""
    final_loss: float | None = None
    """After the last step, and so under `scores`. Version 1 did not keep it."""
    pruned: int
    dropped: tuple[TokenCost, ...]
    """The last to be pruned, cheapest first."""
    kept: tuple[TokenCost, ...]
    """The cheapest that stay, then the dearest."""
    scores: dict[str, float]
    """Of every token, or for a large vocabulary those in the example words."""


class Journal(BaseModel, frozen=True):
    version: int = Field(VERSION, le=VERSION)
    words: dict[str, int]
    distinct: int
    merges: list[str]
    """A line a merge: five numbers for each leading pair, and for WordPiece, last, for BPE's choice."""
    rounds: list[Pruning]
    examples: list[str]
    lost: list[str]
    """Characters of the corpus that coverage left out of the vocabulary."""

    def leaders(self, step: int) -> list[ScoredPair]:
        rows = (map(int, row.split()) for row in self.merges[step].split(","))
        return [ScoredPair((left, right), count, a, b) for left, right, count, a, b in rows]

    def final_loss(self, step: int) -> float | None:
        """A round's loss under its scores. Where it was not kept, a small, whole corpus gives it again."""
        round, lengths = self.rounds[step], [*map(len, self.words)]
        if round.final_loss is not None:
            return round.final_loss
        whole = len(lengths) == self.distinct and max(lengths, default=LONGEST_WORD) < LONGEST_WORD
        if not whole or len(round.scores) < round.size or sum(lengths) > _FEW_CHARACTERS:
            return None
        graphs = graphs_of(stretches(self.words), list(round.scores))
        return corpus_loss(graphs, [*map(exp, round.scores.values())])

    @classmethod
    def parse(cls, text: str) -> "Journal":
        try:
            return cls.model_validate_json(text)
        except ValidationError:
            raise unreadable() from None


def record(start: TrainingInput, on_progress: Progress | None = None) -> tuple[Model, Journal]:
    """Train, and note each step."""
    words = _commonest(start.covered)
    longer_first = sorted(words, key=lambda word: (len(word) < 3, -words[word] * min(len(word), 8) ** 2))
    examples = [word[:EXAMPLE_LENGTH] for word in longer_first[:EXAMPLES]]
    merges: list[str] = []
    rounds: list[Pruning] = []

    def note(step: Merge | ScoredMerge | Round) -> None:
        if isinstance(step, Round):
            rounds.append(_pruning(step, examples))
        else:
            merges.append(_line(step))

    model = learn(start, on_progress, note)
    lost = list(start.left_out)[:_MAX_LOST]
    return model, Journal(
        words=words, distinct=len(start.covered), merges=merges, rounds=rounds, examples=examples, lost=lost
    )


def _commonest(counts: Mapping[str, int]) -> dict[str, int]:
    """As many of the commonest words as there is room for, in the order first met."""
    kept, room = set(), MAX_CHARACTERS
    for word in sorted(counts, key=counts.__getitem__, reverse=True)[:MAX_WORDS]:
        if (room := room - min(len(word), LONGEST_WORD)) >= 0:
            kept.add(word)
    return {word[:LONGEST_WORD]: times for word, times in counts.items() if word in kept}


def _line(step: Merge | ScoredMerge) -> str:
    if isinstance(step, Merge):
        rows = [ScoredPair(pair, count, 1, 1) for pair, count in ((step.pair, step.count), *step.runners_up)]
    else:
        rows = [step.winner, *step.runners_up, step.commonest]
    return ",".join(f"{r.pair[0]} {r.pair[1]} {r.count} {r.left_count} {r.right_count}" for r in rows)


def _pruning(step: Round, examples: list[str]) -> Pruning:
    def cost_of(token: str) -> TokenCost:
        return TokenCost(
            token=token, cost=step.costs[token], uses=step.uses[token], instead=step.instead(token)
        )

    staying, half = list(step.costs)[len(step.pruned) :], _EACH_SIDE // 2
    scores, shown = step.scores, "\0".join(examples)
    return Pruning(
        size=len(scores),
        losses=step.losses,
        final_loss=step.final_loss(),
        pruned=len(step.pruned),
        dropped=tuple(map(cost_of, step.pruned[-_EACH_SIDE:])),
        kept=tuple(map(cost_of, dict.fromkeys(staying[:half] + staying[-half:]))),
        scores={t: score for t, score in scores.items() if len(scores) <= _FEW_TOKENS or t in shown},
    )
