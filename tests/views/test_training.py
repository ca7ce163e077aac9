from pathlib import Path

import pytest

from app.training.journal import Journal
from app.views.registry import place
from app.views.training.recipes import typed_words
from mergelab.builtin import NovelSource
from mergelab.errors import Unavailable
from mergelab.registry import ModelRegistry

MODELS = ModelRegistry([NovelSource()])


def view(widget="training", **parameters):
    placed = place(widget, parameters, MODELS)
    assert placed.problem is None
    return placed.view


@pytest.mark.parametrize(
    "typed", ["low 5\nlower 2", "low 5, lower 2", "low: 5; lower: 2", "low ×4 lower ×2 low ×1"]
)
def test_words_are_read_as_textbooks_write_them(typed):
    assert typed_words(typed) == {"low": 5, "lower": 2}


def test_bpe_walks_the_five_words():
    steps = [view(step=n).merging for n in range(3)]
    assert [(s.made.data, s.bars[0].counts.count) for s in steps] == [(b"ug", 20), (b"un", 16), (b"hug", 15)]
    assert [[chip.data for chip in group] for group in steps[2].rows[4].groups] == [[b"h", b"ug"], [b"s"]]
    assert view(step=99).player.step == 7


def test_wordpiece_shows_its_fractions_beside_the_choice_of_bpe():
    steps = [view(algorithm="wordpiece", ties="first", step=n).merging for n in range(4)]
    assert [(s.made.data, s.bars[0].score) for s in steps] == [
        (b"##gs", "1/20"),
        (b"hu", "1/36"),
        (b"hugs", "1/15"),
        (b"hug", "1/15"),
    ]
    assert steps[0].by_count.counts.count == 20
    assert steps[1].ties


def test_unigram_prunes_down_to_the_size_asked_for():
    first, last = (view(algorithm="unigram", size=10, step=n).pruning for n in (0, 99))
    assert first.dropped and first.ways == 4
    assert (last.size, last.pruned) == (10, 0)


def test_picking_hides_the_winner_until_a_choice_is_made():
    asked = view(mode="pick").merging
    assert all(len(group) == 1 for row in asked.rows for group in row.groups)
    wrong = next(bar for bar in asked.options if (bar.left.data, bar.right.data) == (b"p", b"u"))
    assert view(mode="pick", guess=wrong.action).merging.picked.counts.count == 17
    assert view(mode="pick", guess=wrong.action, step=1).merging.options


@pytest.mark.parametrize(
    ("settings", "right", "reason"),
    [
        ({"cuts": "1,3"}, True, "in the order"),
        ({"cuts": "1,2,3"}, False, "Merge 1 joins “u” and “g”"),
        ({"cuts": "1"}, False, "“ugs” is not in the vocabulary"),
        ({"algorithm": "wordpiece", "step": 1, "cuts": "1,2"}, True, "longest"),
        ({"algorithm": "wordpiece", "step": 1, "cuts": "1,2,3"}, False, "“##gs” is longer"),
        ({"algorithm": "wordpiece", "word": "bum", "answer": "unknown"}, True, "No token fits at “m”"),
        ({"algorithm": "unigram", "step": 0, "word": "hug", "cuts": "1,2"}, False, "another cut"),
    ],
)
def test_a_split_by_hand_gets_its_reason(settings, right, reason):
    verdict = view(**{"mode": "split", "step": 3, "answer": "cuts", **settings}).by_hand.verdict
    assert verdict.right is right and reason in verdict.reason


def test_what_cannot_work_is_neither_offered_nor_used():
    shown = view(corpus="verne-fr", algorithm="wordpiece", split="none", base="bytes", byte_fallback="1")
    assert {"split:none", "base:bytes", "byte_fallback"} <= set(shown.withheld.split())
    assert (shown.recipe.split, shown.recipe.base, shown.recipe.byte_fallback) == (
        "bert",
        "chars",
        False,
    )


def test_a_long_text_is_left_to_a_worker():
    assert view(text="word " * 400).player is None


def test_coverage_shows_what_it_leaves_out():
    assert [chip.data for chip in view(words="aaaa 50, z 1", coverage="99").lost] == [b"z"]


def test_a_journal_of_version_1_opens_and_a_newer_one_is_refused():
    text = (Path(__file__).parents[1] / "samples" / "journal-v1.json").read_text()
    assert Journal.parse(text).leaders(0)[0].count == 3
    with pytest.raises(Unavailable):
        Journal.parse(text.replace('"version":1', '"version":3'))


def test_a_journal_of_version_2_opens():
    journal = Journal.parse((Path(__file__).parents[1] / "samples" / "journal-v2.json").read_text())
    assert (journal.final_loss(0), journal.rounds[0].kept[0].uses) == (4.16, 3)


def test_the_judge_counts_bytes_tokens_and_parameters():
    text = "Le tour du monde en quatre-vingts jours"
    judged = view("judge", model="verne-fr-chars", text=text, width=10)
    usage = judged.kinds[0].usages[0]
    assert (usage.bytes, usage.tokens_at(0), usage.tokens_at(300)) == (39, 39, 17)
    assert (judged.sizes[0].tokens, judged.sizes[0].parameters) == (104, 1040)


def test_a_model_leaves_more_tokens_unused_in_the_other_novel():
    own, other = (view("judge", model="verne-fr-bytes", second=novel) for novel in ("verne-fr", "verne-en"))
    assert own.unused_count < own.learned_count / 4 < own.learned_count / 2 < other.unused_count


@pytest.mark.parametrize("algorithm", ["bpe", "wordpiece"])
@pytest.mark.parametrize("ties", ["lowest", "first", "greatest"])
def test_the_winner_on_screen_is_always_the_merge_that_training_made(algorithm, ties):
    settings = {
        "text": "zzzz l’été ##a les élèves étudient aaabdaaabac 🦜",
        "algorithm": algorithm,
        "ties": ties,
    }
    for step in range(view(**settings).player.last):
        shown = view(**settings, step=step).merging
        left, right = shown.bars[0].left.data, shown.bars[0].right.data
        assert shown.made.data == left + (right[2:] if algorithm == "wordpiece" else right)


def test_fragments_sit_under_their_character_until_a_merge_completes_it():
    def over(step):
        (row,) = view(text="éaé鹦", split="none", size=1, step=step).merging.rows
        return ["".join(sign.shown for sign in signs) for signs, _ in row.runs]

    assert over(0) == ["é", "", "é", "鹦"]
    assert over(1) == ["", "", "", "鹦"]
