"""The learner splits a word with the vocabulary as it stands, and is told why the algorithm agrees or not."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import isclose
from typing import NamedTuple

from app.language import _, current_info, listed
from app.views.chips import Chip
from app.views.lattice import score_text
from app.views.signs import Sign, signs
from app.views.training.pruning import encoder_at
from app.views.training.query import FIVE_WORDS, TrainingQuery
from app.views.training.replay import TrainingReplay
from app.views.training.tried_word import tried_word
from mergelab.bpe.fast_encoder import END_OF_WORD, Bpe
from mergelab.tokenizer import Algorithm
from mergelab.tokens import Piece
from mergelab.wordpiece.encoder import WordPiece


@dataclass(frozen=True)
class Unit:
    signs: list[Sign]
    cut_after: bool
    action: str


@dataclass(frozen=True)
class HandVerdict:
    right: bool
    reason: str


@dataclass(frozen=True)
class ByHand:
    units: tuple[Unit, ...]
    one_of_several: bool
    usable: tuple[tuple[Chip, str], ...]
    """The tokens that fit somewhere in the word, each with its merge's number or its score."""
    verdict: HandVerdict | None
    solution: tuple[Chip, ...]
    """The encoder's own tokens."""
    unknown: str
    """What became of the characters that the vocabulary lacks, if there are any."""


class GradedSplit(NamedTuple):
    usable: list[tuple[Chip, str]]
    solution: list[Chip]
    verdict: HandVerdict
    unknown: str = ""


def by_hand(walk: TrainingReplay, query: TrainingQuery, step: int) -> ByHand:
    recipe = walk.model.recipe
    usual = "bugs" if walk.tiny and query.corpus == "words" and query.words == FIVE_WORDS else ""
    word, one_of_several = tried_word(
        walk, query.word if query.word.strip() else usual, walk.journal.examples[0]
    )
    units = [bytes([b]) for b in word.encode()] if recipe.base == "bytes" else [c.encode() for c in word]
    cuts = {cut for cut in query.cuts if 0 < cut < len(units)}
    pieces = [b"".join(units[start:end]) for start, end in pairwise([0, *sorted(cuts), len(units)])]
    if recipe.algorithm == "unigram":
        graded = _unigram(walk, step, word, pieces)
    elif isinstance(bpe := walk.model.tokenizer.algorithm, Bpe):
        graded = _bpe(walk, bpe, step, word, pieces)
    else:
        graded = _wordpiece(walk, step, word, None if query.answer == "unknown" else pieces)
    return ByHand(
        tuple(
            Unit(_signs(walk, unit), at in cuts, f"answer=&cuts={','.join(map(str, sorted(cuts ^ {at})))}")
            for at, unit in enumerate(units, 1)
        ),
        one_of_several,
        tuple(graded.usable),
        graded.verdict if query.answer else None,
        tuple(graded.solution),
        graded.unknown,
    )


def _signs(walk: TrainingReplay, piece: bytes) -> list[Sign]:
    return signs(piece.replace(b" ", END_OF_WORD.encode()) if walk.model.recipe.end_of_word else piece)


def _said(walk: TrainingReplay, piece: bytes) -> str:
    return "".join(sign.shown for sign in _signs(walk, piece))


def _missing(walk: TrainingReplay, piece: bytes) -> HandVerdict:
    return HandVerdict(False, _("“{piece}” is not in the vocabulary at this step.", piece=_said(walk, piece)))


def _chips(walk: TrainingReplay, encoder: Algorithm, pieces: Sequence[Piece]) -> list[Chip]:
    spelled = walk.model.recipe.end_of_word
    return [
        Chip(
            id,
            encoder.vocabulary[id],
            "unknown" if id == encoder.unknown else "plain",
            encoder.spelling(id) if spelled else None,
        )
        for id, _start, _end in pieces
    ]


def _unknown(walk: TrainingReplay, characters: Sequence[bytes], rule: str) -> str:
    """The characters outside the vocabulary, and the algorithm's rule for them unless they become bytes."""
    if not characters:
        return ""
    named = listed(_said(walk, character) for character in dict.fromkeys(characters))
    rule = _("Such a character becomes its bytes.") if walk.model.recipe.byte_fallback else rule
    return _("Not in the vocabulary: {characters}.", characters=named) + current_info().space + rule


def _bpe(walk: TrainingReplay, bpe: Bpe, step: int, word: str, pieces: list[bytes]) -> GradedSplit:
    data, first = word.encode(), walk.first_merged
    parts = {data[start:end] for end in range(len(data) + 1) for start in range(end)}
    known = sorted(id for part in parts if first <= (id := walk.ids.get(part, -1)) < first + step)
    lacking = [unit for unit in bpe.history(word).units if unit not in bpe.tokens]
    return GradedSplit(
        [(walk.chip(id), _("merge {number}", number=id - first + 1)) for id in known],
        _chips(walk, bpe, bpe.encode(word, step)),
        _bpe_verdict(walk, bpe, step, word, pieces),
        _unknown(walk, lacking, _("Each such character becomes the unknown token.")),
    )


def _bpe_verdict(walk: TrainingReplay, bpe: Bpe, step: int, word: str, pieces: list[bytes]) -> HandVerdict:
    history, end = bpe.history(word), walk.first_merged + step
    solution = list(history.pieces(step))
    if pieces == solution:
        return HandVerdict(
            True, _("The merges apply in the order they were learned, until none is left that fits.")
        )
    for piece in pieces:
        if piece not in history.units and walk.ids.get(piece, end) >= end:
            return _missing(walk, piece)
    for made in history.steps(step):
        if not set(accumulate(map(len, pieces))) <= set(accumulate(map(len, made.pieces))):
            left, right, _count = bpe.merges[made.rank]
            reason = _(
                "Merge {number} joins “{left}” and “{right}” across your cut. Earlier merges go first.",
                number=made.rank + 1,
                left=_said(walk, left),
                right=_said(walk, right),
            )
            return HandVerdict(False, reason)
    unbuilt = next(mine for mine, right in zip(pieces, solution, strict=False) if mine != right)
    reason = _(
        "“{piece}” is a token, but the merges, in order, do not build it here.", piece=_said(walk, unbuilt)
    )
    return HandVerdict(False, reason)


def _wordpiece(walk: TrainingReplay, step: int, word: str, pieces: list[bytes] | None) -> GradedSplit:
    parts = (
        "##" * bool(start) + word[start:end]
        for start in range(len(word))
        for end in range(start + 1, len(word) + 1)
    )
    end, unknown = walk.first_merged + step, Chip(len(walk.tokens), b"[UNK]", "unknown")
    chips = {part: walk.chip(id) for part in parts if (id := walk.ids.get(part.encode(), end)) < end}
    if word.startswith("[UNK]"):  # The encoder looks it up like any other token.
        chips["[UNK]"] = unknown
    usable, trace = (
        [(chip, "") for chip in chips.values()],
        WordPiece(dict.fromkeys(chips, 0), -1).trace(word),
    )
    if trace.failed_at is not None:
        rest = _said(walk, word[trace.failed_at :].encode())
        reason = _("No token fits at “{rest}”, so the whole word is unknown.", rest=rest)
        return GradedSplit(usable, [unknown], HandVerdict(pieces is None, reason))
    solution = [chips[attempt.spelling] for attempt in trace.attempts if attempt.id is not None]
    if pieces is None:
        reason = _("A token fits at every place, so the word is not unknown.")
        return GradedSplit(usable, solution, HandVerdict(False, reason))
    for mine, right in zip((b"##" * bool(at) + p for at, p in enumerate(pieces)), solution, strict=False):
        if mine.decode() not in chips:
            return GradedSplit(usable, solution, _missing(walk, mine))
        if mine != right.data:
            reason = _(
                "“{piece}” fits, but “{longer}” is longer, and WordPiece always takes the longest.",
                piece=_said(walk, mine),
                longer=_said(walk, right.data),
            )
            return GradedSplit(usable, solution, HandVerdict(False, reason))
    return GradedSplit(
        usable, solution, HandVerdict(True, _("At each place, that is the longest token that fits."))
    )


def _unigram(walk: TrainingReplay, step: int, word: str, pieces: list[bytes]) -> GradedSplit:
    encoder, data = encoder_at(walk, step, word), word.encode()
    lattice, encoded = encoder.lattice(word), encoder.encode(word)
    edges = {lattice.text(edge).encode(): edge for edge in lattice.edges if edge.id != encoder.unknown}
    lacking = [lattice.text(edge).encode() for edge in lattice.best().edges if edge.id == encoder.unknown]
    # The learner cuts between characters, so the bytes of one character count as one piece.
    between = set(accumulate(len(character.encode()) for character in word))
    solution = [
        data[start:end] for start, end in pairwise([0, *(p.end for p in encoded if p.end in between)])
    ]
    scores = {text: edge.score for text, edge in edges.items()}
    return GradedSplit(
        [(Chip(edge.id, text), score_text(edge.score, 2)) for text, edge in edges.items()],
        _chips(walk, encoder, encoded),
        _unigram_verdict(walk, scores, pieces, solution),
        _unknown(walk, lacking, _("A run of such characters becomes one unknown token.")),
    )


def _unigram_verdict(
    walk: TrainingReplay, scores: dict[bytes, float], pieces: list[bytes], solution: list[bytes]
) -> HandVerdict:
    """Every cut has the same unknown characters, so only the known tokens' scores are added."""
    mine, best = ([piece for piece in cut if piece in scores] for cut in (pieces, solution))
    score, top = (sum(map(scores.__getitem__, cut)) for cut in (mine, best))
    if pieces == solution:
        if not best:
            return HandVerdict(True, _("No token fits anywhere in this word."))
        return HandVerdict(
            True, _("The scores add up to {score}, and no cut does better.", score=score_text(top, 2))
        )
    for piece in pieces:
        if piece not in scores and any(character.encode() in scores for character in piece.decode()):
            return _missing(walk, piece)
    if mine == best or any(b"<unk>" in piece and piece not in scores for piece in solution):
        return HandVerdict(False, _("The characters that are not in the vocabulary are cut another way."))
    if isclose(score, top, rel_tol=0, abs_tol=1e-9):
        reason = _(
            "Your scores add up to {score}. So do another cut’s, which wins the tie.",
            score=score_text(top, 2),
        )
        return HandVerdict(False, reason)
    decimals = next(n for n in range(2, 11) if score_text(score, n) != score_text(top, n))
    reason = _(
        "Your scores add up to {score}, but another cut reaches {best}, so it is likelier.",
        score=score_text(score, decimals),
        best=score_text(top, decimals),
    )
    return HandVerdict(False, reason)
