"""One round of Unigram: a word's lattice, and the tokens on either side of the cut."""

from dataclasses import dataclass
from typing import cast
from urllib.parse import urlencode

from app.language import number
from app.training.journal import TokenCost
from app.views.chips import Chip
from app.views.lattice import LatticeView, chance_text, edge_chip, lattice_view
from app.views.training.replay import TrainingReplay
from app.views.training.tried_word import tried_word
from mergelab.errors import Problem
from mergelab.model import Model
from mergelab.unigram.encoder import Unigram

_READABLE = 6


@dataclass(frozen=True)
class PrunedRow:
    chip: Chip
    cost: str
    percent: float
    uses: str
    instead: tuple[Chip, ...]


@dataclass(frozen=True)
class PruningView:
    size: int
    pruned: int
    before: str
    after: str
    """The loss, on each side of the round's estimation."""
    halfway: bool
    """Whether the record holds only the loss after the first of the estimation's steps."""
    dropped: tuple[PrunedRow, ...]
    kept: tuple[PrunedRow, ...]
    examples: tuple[Chip, ...]
    lattice: LatticeView | None
    best: tuple[Chip, ...]
    ways: int
    share: str
    one_of_several: bool
    unknown: bool


def encoder_at(walk: TrainingReplay, step: int, word: str) -> Unigram:
    """The vocabulary of a round, as far as a word needs it."""
    if step == walk.last and isinstance(final := walk.model.tokenizer.algorithm, Unigram):
        return final
    round = walk.journal.rounds[step]
    if len(round.scores) < round.size and not any(word in example for example in walk.journal.examples):
        raise Problem("Early rounds were kept for a few words only. Clear the word, or go to the last round.")
    return cast(Unigram, Model(walk.model.recipe, tokens=tuple(round.scores.items())).tokenizer.algorithm)


def pruning(walk: TrainingReplay, step: int, typed: str) -> PruningView:
    round, after = walk.journal.rounds[step], walk.journal.final_loss(step)
    word, one_of_several = tried_word(walk, typed, _example(walk))
    encoder = encoder_at(walk, step, word)
    lattice, ids = encoder.lattice(word), {token: id for id, token in enumerate(encoder.tokens)}
    dearest = max((token_cost.cost for token_cost in round.dropped + round.kept), default=0) or 1

    def chip(token: str) -> Chip:
        return Chip(ids.get(token), token.encode())

    def row(token_cost: TokenCost) -> PrunedRow:
        cost = max(token_cost.cost, 0.0)
        percent = int(100 * cost / dearest)
        return PrunedRow(
            chip(token_cost.token),
            _amount(cost),
            percent,
            number(token_cost.uses, 1),
            (*map(chip, token_cost.instead),),
        )

    return PruningView(
        size=round.size + walk.model.recipe.reserved,
        pruned=round.pruned,
        before=_amount(round.losses[0]),
        after=_amount(round.losses[1] if after is None else after),
        halfway=after is None,
        dropped=tuple(map(row, round.dropped)),
        kept=tuple(map(row, round.kept)),
        examples=tuple(
            Chip(None, text.encode(), action=urlencode({"word": text}), selected=text == word)
            for text in walk.journal.examples
        ),
        lattice=lattice_view(encoder, word),
        best=tuple(edge_chip(encoder, lattice, edge) for edge in lattice.best().edges),
        ways=lattice.path_count,
        share=chance_text(lattice.share(lattice.best())),
        one_of_several=one_of_several,
        unknown=any(edge.id == encoder.unknown for edge in lattice.edges),
    )


def _example(walk: TrainingReplay) -> str:
    """In a real corpus, a word long enough for a lattice worth seeing, and short enough to take in."""
    examples = walk.journal.examples
    return examples[0] if walk.tiny else min(examples, key=lambda word: abs(len(word) - _READABLE))


def _amount(loss: float) -> str:
    return number(loss, 2 if loss < 1_000 else 0)
