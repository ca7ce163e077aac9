"""The lab's result: the chips, the merge just added, and the replay of the token that was clicked."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.language import explain
from app.models.excerpts.facts import NotRecorded
from app.models.excerpts.tokenizer import RecordedAlgorithm
from app.views.chips import Chip, Cluster, chip_for
from app.views.choices import start_of, title_of
from app.views.encoded_text import SHORT_TEXT, TokensAtMerges, read
from app.views.lab.panels import panel_of
from app.views.lab.query import LabQuery
from app.views.lab.row import ChipRow
from app.views.paging import Pager
from app.views.query import LINK_LIMIT
from app.views.replays.dispatch import replay_of
from app.views.replays.selected_token import SelectedToken
from app.views.tree import piece_chip
from mergelab.bpe.fast_encoder import Bpe
from mergelab.registry import ModelRegistry

PAGE_SIZE = 500


@dataclass(frozen=True)
class LatestMerge:
    left: Chip
    right: Chip
    made: Chip


@dataclass(frozen=True)
class Selection:
    chip: Chip
    algorithm: str
    replay: object


@dataclass(frozen=True)
class LabView:
    model: str
    merges: int
    has_merges: bool
    no_replay: str | None
    latest: LatestMerge | None
    next_change: int | None
    clusters: Sequence[Cluster]
    count: int
    lossless: bool
    fits_link: bool
    pager: Pager
    selection: Selection | None
    panel: object


def lab_view(query: LabQuery, models: ModelRegistry) -> LabView:
    tokenizer, entry = models[query.model], models.entry(query.model)
    merges = min(start_of(entry) if query.merges is None else query.merges, tokenizer.merge_count)
    encoded = read(tokenizer, query.text, query.allow_special)
    position = encoded.at(merges)
    chosen = _chosen(query, position)
    pager = Pager.of(position.count, PAGE_SIZE, query.page or (chosen or 0) // PAGE_SIZE + 1)
    latest = _latest(tokenizer.algorithm, merges, query.spelled)
    fresh = [latest.made.id] if latest and latest.made.id is not None else []
    row = ChipRow(position, query.spelled, "replay" in query.show, chosen, fresh)
    return LabView(
        model=title_of(entry),
        merges=merges,
        has_merges=tokenizer.merge_count > 0,
        no_replay=explain(tokenizer.no_replay) if tokenizer.no_replay else None,
        latest=latest,
        next_change=encoded.next_change(merges),
        clusters=row.between(pager.start, pager.stop),
        count=position.count,
        lossless=encoded.decoded == encoded.source,
        fits_link=len(query.text) <= LINK_LIMIT,
        pager=pager,
        selection=None if chosen is None else _selection(query, position, chosen, entry.group == "novel"),
        panel=panel_of(query, position, chosen),
    )


def is_quick(query: LabQuery, models: ModelRegistry) -> bool:
    if len(query.text) > SHORT_TEXT or query.panel not in (None, "counts", "ids", "link"):
        return False
    tokenizer = models.loaded(query.model)
    return tokenizer is not None and isinstance(tokenizer.algorithm, Bpe)


def _chosen(query: LabQuery, position: TokensAtMerges) -> int | None:
    if query.at is None:
        return None
    number = position.token_at(query.at) + query.nth
    return number if number < position.count else None


def _latest(algorithm: object, merges: int, spelled: bool) -> LatestMerge | None:
    if not merges or not isinstance(algorithm, Bpe):
        return None
    try:
        left, right, _ = algorithm.merges[merges - 1]
    except NotRecorded:  # An excerpt has only the merges that its words meet.
        return None
    return LatestMerge(*(piece_chip(algorithm, data, spelled) for data in (left, right, left + right)))


def _selection(query: LabQuery, position: TokensAtMerges, number: int, novel: bool) -> Selection:
    tokenizer = position.encoded.tokenizer
    if isinstance(tokenizer.algorithm, RecordedAlgorithm):
        raise NotRecorded(tokenizer.algorithm.facts.name)
    word, piece = position.word_of(number)
    subject = SelectedToken(tokenizer, word.text, piece, position.merges, query.step, query.spelled, novel)
    replay = replay_of(subject) if word.special is None else None
    return Selection(chip_for(tokenizer, piece.id, query.spelled), tokenizer.algorithm.name, replay)
