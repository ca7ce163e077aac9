"""Unigram's replay: Viterbi crosses the lattice a character at a time, then the best cuts and random ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from app.language import number
from app.views.chips import Chip
from app.views.lattice import WIDEST, LatticeView, chance_text, edge_chip, lattice_view, score_text
from app.views.paging import Player
from app.views.replays.selected_token import SelectedToken
from mergelab.unigram.encoder import Unigram
from mergelab.unigram.lattice import Edge, Lattice, Path, best_path, viterbi

_BEST = 5
_SAMPLES = 5
_ALPHA = 0.2


@dataclass(frozen=True)
class Arrival:
    """One way to end at a character: the best cut of what comes before, and a last token."""

    before: tuple[Chip, ...]
    last: Chip
    before_score: str
    last_score: str
    total: str


@dataclass(frozen=True)
class ScoredCut:
    chips: tuple[Chip, ...]
    score: str
    share: str


@dataclass(frozen=True)
class UnigramReplay:
    lattice: LatticeView | None
    player: Player
    """Step 0 is the bare lattice, then comes a step for each character, and last the result."""
    arrivals: tuple[Arrival, ...]
    """The ways to end at this step's character, the winner first."""
    cut_count: int
    best: tuple[ScoredCut, ...]
    tied: bool
    samples: tuple[ScoredCut, ...]
    alpha: str
    next_draw: int
    """Each step past the last is the last again, with other samples."""
    excerpt: bool
    unknown: bool
    fallback: bool


def unigram_replay(unigram: Unigram, subject: SelectedToken) -> UnigramReplay:
    word, path, clicked = _around_the_token(unigram, subject)
    lattice, player = unigram.lattice(word), Player.of(len(word) + 1, subject.step)
    finished = player.step == player.last

    def chips(edges: Sequence[Edge]) -> tuple[Chip, ...]:
        return tuple(edge_chip(unigram, lattice, edge, subject.spelled) for edge in edges)

    def cut(path: Path) -> ScoredCut:
        return ScoredCut(chips(path.edges), score_text(path.score, 2), chance_text(lattice.share(path)))

    def arrival(before: Path, edge: Edge) -> Arrival:
        scores = (score_text(score, 2) for score in (before.score, edge.score, before.score + edge.score))
        return Arrival(chips(before.edges), chips([edge])[0], *scores)

    best = [path, *(other for other in lattice.n_best(_BEST) if other.edges != path.edges)][:_BEST]
    draw = max(subject.step or 0, player.last)
    random = Random(f"{draw} {word}")
    return UnigramReplay(
        lattice=lattice_view(unigram, word, path, None, subject.spelled, clicked)
        if finished
        else lattice_view(unigram, word, None, player.step, subject.spelled),
        player=player,
        arrivals=() if finished else tuple(arrival(*way) for way in _ways_to(lattice, player.step)),
        cut_count=lattice.path_count,
        best=tuple(map(cut, best)),
        tied=len(best) > 1 and abs(best[0].score - best[1].score) < 1e-9,
        samples=tuple(cut(lattice.sample(random, _ALPHA)) for _draw in range(_SAMPLES)),
        alpha=number(_ALPHA, 1),
        next_draw=draw + 1,
        excerpt=word != subject.word,
        unknown=any(edge.id == unigram.unknown for edge in path.edges),
        fallback=bool(unigram.fallback),
    )


def _ways_to(lattice: Lattice, node: int) -> list[tuple[Path, Edge]]:
    ways = [
        (best_path((earlier for earlier in lattice.edges if earlier.end <= edge.start), edge.start), edge)
        for edge in lattice.arriving[node]
    ]
    return sorted(ways, key=lambda way: -(way[0].score + way[1].score))


def _around_the_token(unigram: Unigram, subject: SelectedToken) -> tuple[str, Path, Edge | None]:
    """The word, its best path and the token's edge; of a long word, only what lies near the token."""
    word = subject.word
    whole = best_path(unigram.edges(word), len(word))
    at = len(word.encode()[: subject.piece.start].decode(errors="ignore"))
    if len(word) <= WIDEST:
        return word, whole, _edge_at(whole.edges, at)
    reach = WIDEST // 4
    near = [e for e in whole.edges if e.start <= at < e.end or at - reach <= e.start < e.end <= at + reach]
    first = near[0].start
    edges = tuple(edge._replace(start=edge.start - first, end=edge.end - first) for edge in near)
    path = Path(edges, sum(edge.score for edge in edges))
    return word[first : near[-1].end], path, _edge_at(edges, at - first)


def _edge_at(edges: Sequence[Edge], at: int) -> Edge | None:
    return next((edge for edge in edges if edge.start <= at < edge.end), None)


def unigram_steps(unigram: Unigram, word: str) -> list[dict[str, object]]:
    """For the API: a step for each character, with the tokens that end there, and then the word's pieces."""
    lattice = unigram.lattice(word)
    scores, winners = viterbi(lattice.edges, len(word))
    steps: list[dict[str, object]] = [
        {
            "end": node,
            "edges": [{"start": e.start, "id": e.id, "score": e.score} for e in lattice.arriving[node]],
            "start": winner.start,
            "score": scores[node],
        }
        for node, winner in enumerate(winners)
        if winner
    ]
    return [*steps, {"pieces": [unigram.vocabulary[id].hex() for id in unigram.ids(word)]}]
