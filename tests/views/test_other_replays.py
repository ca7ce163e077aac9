"""WordPiece's and Unigram's replays, on models small enough to follow by hand."""

from math import log

import pytest

from app.views.lattice import lattice_view
from app.views.replays.dispatch import replay_of, steps_of
from app.views.replays.selected_token import SelectedToken
from mergelab.errors import TooMuch
from mergelab.splits import Split
from mergelab.tokenizer import Tokenizer
from mergelab.unigram.encoder import Unigram
from mergelab.wordpiece.encoder import WordPiece

WORDPIECE = WordPiece({"b": 0, "##u": 1, "##gs": 2, "o": 3, "##o": 4, "[UNK]": 5}, unknown=5)
UNIGRAM = Unigram(["h", "u", "g", "hu", "ug", "<unk>"], [*map(log, [0.1, 0.2, 0.1, 0.2, 0.4]), 0], unknown=5)


def replay(algorithm, word, step=None, token=0):
    piece = algorithm.encode(word)[token]
    return replay_of(SelectedToken(Tokenizer(Split("none"), algorithm), word, piece, 0, step, False, False))


def shown(chips):
    return "|".join(chip.spelling or chip.data.decode() for chip in chips)


def test_wordpiece_has_a_row_for_each_place_and_a_step_for_each_lookup():
    view = replay(WORDPIECE, "bugs")
    rows = [shown(lookup.chip for lookup in row.lookups) for row in view.rows]
    assert rows == ["bugs|bug|bu|b", "##ugs|##ug|##u", "##gs"]
    assert (view.player.last, shown(view.result), view.stuck_on) == (8, "b|##u|##gs", None)


def test_wordpiece_shows_where_an_unknown_word_failed():
    view = replay(WORDPIECE, "bum")
    assert (shown([view.stuck_on]), shown(view.result)) == ("##m", "[UNK]")


def test_a_long_run_of_misses_is_counted_rather_than_listed():
    lookups = replay(WORDPIECE, "o" * 100).rows[0].lookups
    assert (len(lookups), sum(lookup.skipped for lookup in lookups)) == (6, 94)


def test_the_lattice_lays_each_token_across_its_characters():
    rows = lattice_view(UNIGRAM, "hug").rows
    laid = [[(b.span, b.chip and b.chip.data, b.state == "chosen") for b in row] for row in rows]
    assert laid == [
        [(1, b"h", True), (1, b"u", False), (1, b"g", False)],
        [(2, b"hu", False), (1, None, False)],
        [(1, None, False), (2, b"ug", True)],
    ]


def test_a_viterbi_step_sets_the_ways_to_a_character_side_by_side():
    view = replay(UNIGRAM, "hug", step=2)
    assert [(shown((*way.before, way.last)), way.total) for way in view.arrivals] == [
        ("hu", "−1.61"),
        ("h|u", "−3.91"),
    ]
    assert view.lattice.totals == ("−2.3", "−1.6", "")


def test_the_last_step_ranks_the_cuts_by_their_share():
    # 0.04, 0.02 and 0.002, out of 0.062.
    best = [(shown(cut.chips), cut.share) for cut in replay(UNIGRAM, "hug").best]
    assert best == [("h|ug", "64.5%"), ("hu|g", "32.3%"), ("h|u|g", "3.2%")]


def test_a_link_keeps_its_samples_until_they_are_drawn_again():
    view = replay(UNIGRAM, "hughughug")
    assert replay(UNIGRAM, "hughughug").samples == view.samples
    again = replay(UNIGRAM, "hughughug", step=view.next_draw)
    assert (again.best, again.samples != view.samples) == (view.best, True)


def test_a_long_word_is_replayed_around_the_token():
    view = replay(UNIGRAM, "hug" * 500 + "é" + "hug" * 500, token=1000)
    assert (view.excerpt, view.unknown) == (True, True)
    assert shown(view.best[0].chips) == "h|ug|" * 3 + "é" + "|h|ug" * 3


def test_the_apis_steps_end_with_the_words_pieces():
    *lookups, last = steps_of(WORDPIECE, "bm", None, 1000)
    assert lookups[1:] == [
        {"start": 0, "end": 1, "spelling": "b", "id": 0},
        {"start": 1, "end": 2, "spelling": "##m", "id": None},
    ]
    assert last == {"pieces": [b"[UNK]".hex()], "failed_at": 1}
    assert steps_of(WORDPIECE, "o" * 101, None, 10**6) == [{"pieces": [b"[UNK]".hex()], "limit": 100}]
    *nodes, last = steps_of(UNIGRAM, "hug", None, 1000)
    assert [(node["start"], node["end"], len(node["edges"])) for node in nodes] == [
        (0, 1, 1),
        (0, 2, 2),
        (1, 3, 2),
    ]
    assert (nodes[-1]["score"], last) == (pytest.approx(log(0.04)), {"pieces": ["68", "7567"]})
    with pytest.raises(TooMuch):
        steps_of(UNIGRAM, "hug" * 100, None, 1000)


def test_the_finished_lattice_marks_the_clicked_token_and_not_its_twin():
    rows = replay(UNIGRAM, "ughug", token=2).lattice.rows
    assert [(cell.span, cell.clicked) for cell in rows[1]] == [(2, False), (2, False), (1, False)]
    assert [(cell.span, cell.clicked) for cell in rows[2]] == [(3, False), (2, True)]
