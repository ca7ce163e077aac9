"""One step of BPE or WordPiece: the words as they stand, the pairs in the running, and the winner."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from app.language import number, translate
from app.training.journal import LONGEST_WORD
from app.views.chips import Chip, shared_characters
from app.views.signs import Sign, signs
from app.views.training.query import TrainingQuery
from app.views.training.replay import TrainingReplay
from mergelab.bpe.trainer import Pair, count_pairs, join, ranking
from mergelab.display.chips import is_continuation
from mergelab.messages import N_
from mergelab.wordpiece.trainer import ScoredPair, candidates, score_pairs

_BARS = 8
_OPTIONS = 12
_WORDS = 12
_LONG_WORD = 20
_LONG_WORDS_ROOM = 90
"""Both in bytes. A clause of Chinese is one word, and a dozen would push the pairs far down the page."""
_SEARCHED = 150
_LEARNED = 60
_FEW_WORDS = 400
TIE_REASONS = {
    "lowest": N_("The tie goes to the pair with the lowest ids."),
    "first": N_("The tie goes to the pair met first in the text."),
    "greatest": N_("The tie goes to the pair whose bytes sort last."),
}


Group = tuple[Chip, ...]


@dataclass(frozen=True)
class WordRow:
    times: int
    groups: tuple[Group, ...]
    """Single tokens, and the winning pair wherever it stands."""
    shortened: bool

    @property
    def runs(self) -> Iterator[tuple[list[Sign], list[Group]]]:
        """The groups that share characters, each run with the characters that its tokens cut through."""
        run: list[Group] = []
        for group in self.groups:
            if run and not is_continuation(group[0].data):
                yield _cut_through(run), run
                run = []
            run.append(group)
        yield _cut_through(run), run


@dataclass(frozen=True)
class PairBar:
    left: Chip
    right: Chip
    counts: ScoredPair
    score: str
    percent: float
    tied: bool
    action: str


@dataclass(frozen=True)
class Merging:
    scored: bool
    rows: tuple[WordRow, ...]
    more_words: int
    bars: tuple[PairBar, ...]
    more_pairs: int
    ties: tuple[PairBar, ...]
    tie_reason: str
    made: Chip | None
    by_count: PairBar | None
    """What BPE would have merged in WordPiece's place."""
    options: tuple[PairBar, ...]
    """The pairs to pick from, in an order that gives nothing away; empty once the answer shows."""
    picked: PairBar | None
    learned: tuple[Chip, ...]
    earlier: int
    starting: int
    alphabet: tuple[Chip, ...]
    size: int


def merging(walk: TrainingReplay, query: TrainingQuery, step: int) -> Merging:
    recipe, first = walk.model.recipe, walk.first_merged
    ranked, by_count = _ranked(walk, step) if step < walk.last else ([], None)

    def bar(candidate: ScoredPair) -> PairBar:
        (left, right), score, best = candidate.pair, candidate.score, ranked[0].score
        shown = f"{number(score.numerator)}/{number(score.denominator)}"
        percent, action = round(float(100 * score / best), 1), f"{step}-{left}-{right}"
        return PairBar(walk.chip(left), walk.chip(right), candidate, shown, percent, score == best, action)

    bars = [bar(candidate) for candidate in ranked[:_OPTIONS]]
    picked = next((bar for bar in bars if bar.action == query.guess and query.mode == "pick"), None)
    asking = query.mode == "pick" and not picked
    rows = tuple(_rows(walk, step, ranked[0].pair if ranked else None, marked=not asking))
    learned = range(max(first, first + step - _LEARNED), first + step)
    return Merging(
        scored=recipe.algorithm == "wordpiece",
        rows=rows,
        more_words=walk.journal.distinct - len(rows),
        bars=tuple(bars[:_BARS]),
        more_pairs=len(ranked[_BARS:]),
        ties=tuple(bar for bar in bars[1:4] if bar.tied),
        tie_reason=translate(TIE_REASONS[recipe.ties]),
        made=walk.chip(first + step) if ranked else None,
        by_count=bar(by_count) if by_count else None,
        options=tuple(sorted(bars, key=lambda bar: (bar.left.data, bar.right.data))) if asking else (),
        picked=picked,
        learned=tuple(
            walk.chip(id)._replace(action=f"step={id - first}", fresh=id == learned[-1]) for id in learned
        ),
        earlier=step - len(learned),
        starting=first,
        alphabet=tuple(map(walk.chip, range(first))) if first <= _LEARNED else (),
        size=first + step + recipe.reserved,
    )


def _is_whole(walk: TrainingReplay) -> bool:
    words = walk.journal.words
    few = walk.journal.distinct == len(words) <= _FEW_WORDS and sum(map(len, words)) <= 4 * _FEW_WORDS
    return few and all(len(word.encode()) < LONGEST_WORD for word in words)


def _ranked(walk: TrainingReplay, step: int) -> tuple[Sequence[ScoredPair], ScoredPair | None]:
    """The pairs from best to worst: all those of a small corpus, and the leaders of a large one."""
    ties, scored = walk.model.recipe.ties, walk.model.recipe.algorithm == "wordpiece"
    if not _is_whole(walk):
        leaders = walk.journal.leaders(step)
        return (leaders[:-1], leaders[-1]) if scored else (leaders, None)
    words = {walk.standing(word, step): times for word, times in walk.journal.words.items()}
    counts = count_pairs(words)
    by_count = ranking(counts, ties, walk.tokens)
    if scored:
        return candidates(words, walk.tokens, ties), score_pairs(words)[by_count[0]]
    return [ScoredPair(pair, counts[pair], 1, 1) for pair in by_count], None


def _rows(walk: TrainingReplay, step: int, winner: Pair | None, marked: bool) -> Iterator[WordRow]:
    latest = walk.first_merged + step - 1 if step else None
    for word in _shown_words(walk, step, winner if marked else None):
        ids = walk.standing(word, step)
        # The end of an excerpt may have merged with what was cut off.
        if shortened := len(word.encode()) >= LONGEST_WORD:
            ids = ids[: max(1, len(ids) * 2 // 3)]
        pair = winner if winner and marked else (-1, -1)
        groups = (pair if id == -1 else (id,) for id in join(ids, pair, -1))
        chips = (tuple(walk.chip(id)._replace(fresh=id == latest) for id in group) for group in groups)
        yield WordRow(walk.journal.words[word], tuple(chips), shortened)


def _cut_through(run: Sequence[Group]) -> list[Sign]:
    return signs(shared_characters([chip.data for group in run for chip in group]))


def _shown_words(walk: TrainingReplay, step: int, winner: Pair | None) -> Sequence[str]:
    """All the words if they are few; otherwise the commonest, first among those that hold the winner."""
    words = walk.journal.words
    if len(words) <= 2 * _WORDS and list(_fitting(words)) == list(words):
        return list(words)
    holding: list[str] = []
    if winner:
        text = walk.tokens[walk.first_merged + step].removeprefix(b"##").decode(errors="ignore")
        likely = islice((word for word in walk.commonest if text in word), _SEARCHED)
        holding += islice((w for w in likely if winner in pairwise(walk.standing(w, step))), _WORDS)
    return list(islice(_fitting(dict.fromkeys(holding + walk.commonest[:_WORDS])), _WORDS))


def _fitting(words: Iterable[str]) -> Iterator[str]:
    """Every short word, and long ones until their room is used up."""
    room = _LONG_WORDS_ROOM
    for word in words:
        if (size := len(word.encode())) <= _LONG_WORD:
            yield word
        elif room > 0:
            room -= size
            yield word
