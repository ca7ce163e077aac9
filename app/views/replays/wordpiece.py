"""WordPiece's replay: a row for each place in the word, with the look-ups made there, longest first."""

from dataclasses import dataclass
from itertools import count, groupby

from app.views.chips import Chip, chip_for
from app.views.paging import Player
from app.views.replays.selected_token import SelectedToken
from mergelab.wordpiece.encoder import BERT_LIMIT, Lookup, WordPiece

_FIRST_SHOWN = 2
_LAST_SHOWN = 4
_ALL_SHOWN = 9


@dataclass(frozen=True)
class LookupView:
    step: int
    chip: Chip
    found: bool
    skipped: int
    """How many longer misses are left out just before this one."""


@dataclass(frozen=True)
class WordPieceRow:
    number: int
    done: tuple[Chip, ...]
    """The tokens found before this row."""
    rest: Chip
    lookups: tuple[LookupView, ...]


@dataclass(frozen=True)
class WordPieceReplay:
    rows: tuple[WordPieceRow, ...]
    result: tuple[Chip, ...]
    player: Player
    prefix: str
    stuck_on: Chip | None
    """The character that no token begins with."""
    too_long: bool
    length: int
    limit: int
    berts_limit: bool


def wordpiece_replay(wordpiece: WordPiece, subject: SelectedToken) -> WordPieceReplay:
    word, trace = subject.word, wordpiece.trace(subject.word)

    def chip(attempt: Lookup) -> Chip:
        return Chip(attempt.id, word[attempt.start : attempt.end].encode(), spelling=attempt.spelling)

    rows: list[WordPieceRow] = []
    done: list[Chip] = []
    steps = count(1)
    for start, group in groupby(trace.attempts, key=lambda attempt: attempt.start):
        attempts = list(group)
        skipped = len(attempts) - _FIRST_SHOWN - _LAST_SHOWN if len(attempts) > _ALL_SHOWN else 0
        del attempts[_FIRST_SHOWN : _FIRST_SHOWN + skipped]
        lookups = tuple(
            LookupView(
                next(steps), chip(attempt), attempt.id is not None, skipped if i == _FIRST_SHOWN else 0
            )
            for i, attempt in enumerate(attempts)
        )
        rows.append(WordPieceRow(len(rows) + 1, tuple(done), Chip(None, word[start:].encode()), lookups))
        done.append(lookups[-1].chip)
    return WordPieceReplay(
        rows=tuple(rows),
        result=tuple(chip_for(subject.tokenizer, id, spelled=True) for id in wordpiece.ids(word)),
        player=Player.of(next(steps) - 1, subject.step),
        prefix=wordpiece.prefix,
        stuck_on=None if trace.failed_at is None else done[-1]._replace(kind="unknown"),
        too_long=trace.too_long,
        length=len(word),
        limit=wordpiece.limit,
        berts_limit=wordpiece.limit == BERT_LIMIT,
    )


def wordpiece_steps(wordpiece: WordPiece, word: str) -> list[dict[str, object]]:
    """For the API: a step for each look-up, and then the word's pieces, with the cause if it is unknown."""
    trace = wordpiece.trace(word)
    last: dict[str, object] = {"pieces": [wordpiece.vocabulary[id].hex() for id in wordpiece.ids(word)]}
    if trace.too_long:
        last["limit"] = wordpiece.limit
    if trace.failed_at is not None:
        last["failed_at"] = trace.failed_at
    return [*(attempt._asdict() for attempt in trace.attempts), last]
