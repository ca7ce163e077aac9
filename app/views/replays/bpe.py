"""BPE's replay: one row for each merge, with the pairs that it beat."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from app.views.chips import Chip
from app.views.paging import Player
from app.views.replays.selected_token import SelectedToken
from app.views.tree import Node, merge_tree, piece_chip
from mergelab.bpe.fast_encoder import Bpe, History
from mergelab.errors import TooMuch
from mergelab.formats.variants import BpeVariant
from mergelab.tokens import Piece

_WHOLE_WORD = 48
_LONGEST_TOKEN = 256
_RIVALS = 4


@dataclass(frozen=True)
class JoinablePair:
    """Two neighbours that a merge can join."""

    left: Chip
    right: Chip
    merge: int


@dataclass(frozen=True)
class BpeRow:
    number: int
    chips: tuple[Chip, ...]
    winner: JoinablePair
    count: int | None
    rivals: tuple[JoinablePair, ...]
    more_rivals: int


@dataclass(frozen=True)
class BpeReplay:
    start: tuple[Chip, ...]
    from_bytes: bool
    end_of_word: bool
    fallback: bool
    """Whether a character here is outside the vocabulary, and becomes its bytes."""
    rows: tuple[BpeRow, ...]
    lookup: Chip | None
    """The whole word, where it is looked up as one token although the merges leave it in pieces."""
    lookup_from: int | None
    """The slider position from which that happens, if it is further on."""
    shortcut: bool
    """Whether the model looks the word up whole, and the merges only show another way to that token."""
    suffix: str
    one_token: bool
    upcoming: JoinablePair | None
    """The merge that would apply next if the slider allowed it."""
    merges: int
    excerpt: bool
    novel: bool
    player: Player
    tree: Node


def bpe_replay(bpe: Bpe, subject: SelectedToken) -> BpeReplay | None:
    """The replay, or None for a token too long to lay out."""
    whole = bpe.history(subject.word)
    history = _excerpt(bpe, whole, subject) if len(whole.units) > _WHOLE_WORD else whole
    if len(history.units) > _LONGEST_TOKEN:
        return None

    def chip(data: bytes) -> Chip:
        return piece_chip(bpe, data, subject.spelled)

    def candidates(pieces: Sequence[bytes]) -> list[JoinablePair]:
        ranks = {pair: rank for pair in pairwise(pieces) if (rank := bpe.merges.rank(*pair)) is not None}
        return [
            JoinablePair(chip(pair[0]), chip(pair[1]), ranks[pair] + 1)
            for pair in sorted(ranks, key=ranks.__getitem__)
        ]

    rows: list[BpeRow] = []
    pieces = history.units
    for step in history.steps(subject.merges):
        winner, *rivals = candidates(pieces)
        made = winner.left.data + winner.right.data
        chips = tuple(chip(piece)._replace(fresh=piece == made) for piece in step.pieces)
        count = bpe.merges[step.rank].count
        rows.append(
            BpeRow(len(rows) + 1, chips, winner, count, tuple(rivals[:_RIVALS]), len(rivals[_RIVALS:]))
        )
        pieces = step.pieces
    looked_up = whole.looked_up(subject.merges)
    lookup = chip(b"".join(pieces))._replace(fresh=True) if looked_up else None
    return BpeReplay(
        start=tuple(map(chip, history.units)),
        from_bytes=bpe.base == "bytes",
        end_of_word=bpe.end_of_word and history.units[-1] == b" ",
        fallback=bool(bpe.fallback) and any(piece not in bpe.tokens for piece in pieces),
        rows=tuple(rows),
        lookup=lookup,
        lookup_from=None if looked_up else whole.lookup,
        shortcut=bpe.ignore_merges and bool(rows) and len(pieces) == 1 and history is whole,
        suffix=bpe.suffix if isinstance(bpe, BpeVariant) else "",
        one_token=len(pieces) == 1,
        upcoming=None if looked_up else next(iter(candidates(pieces)), None),
        merges=subject.merges,
        excerpt=history is not whole,
        novel=subject.novel,
        player=Player.of(len(rows) + looked_up, subject.step),
        tree=merge_tree(bpe, _own_bytes(bpe, subject.word, subject.piece), subject.spelled),
    )


def _own_bytes(bpe: Bpe, word: str, piece: Piece) -> bytes:
    return word.encode()[piece.start : piece.end] if piece.id == bpe.unknown else bpe.vocabulary[piece.id]


def _excerpt(bpe: Bpe, history: History, subject: SelectedToken) -> History:
    """The clicked token and its neighbours. No merge crossed their outer edges, so they replay alone."""
    groups = list(history.groups(subject.merges))
    index = sum(history.starts[first] <= subject.piece.start for first, _ in groups) - 1
    first, last = groups[index]
    for start, end in (*groups[index + 1 : index + 4], *reversed(groups[max(index - 3, 0) : index])):
        if (start == last or end == first) and max(last, end) - min(first, start) <= _WHOLE_WORD:
            first, last = min(first, start), max(last, end)
    return History.of(history.units[first:last], history.starts[first:last], bpe.merges)


def bpe_steps(bpe: Bpe, word: str, merges: int | None, budget: int) -> list[dict[str, object]]:
    """The word's steps as the API gives them, unless they would hold more than `budget` pieces."""
    steps: list[dict[str, object]] = []
    for step in bpe.history(word).steps(merges):
        budget -= len(step.pieces)
        if budget < 0:
            raise TooMuch(
                "The replay of this text is too large to send. Try a shorter text, or shorter words."
            )
        steps.append({"rank": step.rank, "pieces": [piece.hex() for piece in step.pieces]})
    if bpe.history(word).looked_up(merges):
        steps.append({"rank": None, "lookup": True, "pieces": [word.encode().hex()]})
    return steps
