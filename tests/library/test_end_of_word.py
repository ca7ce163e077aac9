"""`</w>` as one symbol, on the words of Sennrich, Haddow and Birch's paper."""

import json

import pytest

from app.training.word_counts import typed_words
from app.views.chips import chips_of
from mergelab.corpus.mix import Text, WeightedSource, count_mix
from mergelab.errors import Problem
from mergelab.formats.export import FORMATS
from mergelab.formats.model_file import dump_model, parse_model
from mergelab.recipe import Recipe
from mergelab.training import train
from tests.pages import parse

WORDS = {"low": 5, "lower": 2, "newest": 6, "widest": 3}
TYPED = "\n".join(f"{word}</w> {times}" for word, times in WORDS.items())
MODEL = train(WORDS, Recipe(merges=10, ties="first", end_of_word=True))


def spelled(tokenizer, ids):
    return " ".join(map(tokenizer.spelling, ids))


def test_the_merges_are_those_of_the_papers_program():
    tokenizer, first = MODEL.tokenizer, len(MODEL.alphabet)
    learned = "es est est</w> lo low ne new newest</w> low</w> wi"
    assert spelled(tokenizer, range(first, first + 10)) == learned
    assert MODEL.merges[0].count == 9


def test_each_word_of_a_text_ends_in_the_symbol_which_takes_no_room_and_decodes_to_a_space():
    tokenizer = MODEL.tokenizer
    tokens = tokenizer.encode("lowest\tlo")
    assert spelled(tokenizer, tokenizer.ids("lowest\tlo")) == "low est</w> lo </w>"
    assert [(token.start, token.end) for token in tokens] == [(0, 3), (3, 6), (7, 9), (9, 9)]
    assert tokenizer.decode([token.id for token in tokens]) == b"lowest lo"


def test_the_labs_chips_show_the_symbol():
    clusters = chips_of(MODEL.tokenizer, "lowest", merges=2)
    assert [cluster.chips[0].spelling for cluster in clusters] == ["l", "o", "w", "est", "</w>"]


def test_running_text_teaches_what_its_counts_do():
    text = "\n".join(" ".join([word] * times) for word, times in WORDS.items())
    assert train(count_mix([WeightedSource(Text(text))], MODEL.recipe).counts, MODEL.recipe) == MODEL


def test_the_model_is_saved_whole_and_no_export_claims_to_hold_it():
    assert parse_model(dump_model(MODEL).encode()) == MODEL
    assert json.loads(dump_model(MODEL))["version"] == 2
    assert all("“</w>”" in str(form.refusal(MODEL.tokenizer)) for form in FORMATS.values())


@pytest.mark.parametrize(
    "settings",
    [
        {"base": "bytes"},
        {"algorithm": "unigram"},
        {"split": "gpt2"},
        {"metaspace": True},
        {"split_digits": True},
    ],
)
def test_settings_that_cannot_have_the_symbol_are_refused(settings):
    with pytest.raises(Problem, match="“</w>”"):
        Recipe(end_of_word=True, **settings)


@pytest.mark.parametrize("typed", ["low</w> 5, lower 2", "</w> 5", "lo</w>w 5", "low</w></w> 5"])
def test_the_symbol_ends_every_counted_word_or_none(typed):
    with pytest.raises(Problem, match="end every word"):
        typed_words(typed)


def test_the_workshop_walks_the_papers_words(client):
    page = parse(client.get("/train", params={"words": TYPED}))
    assert page.one(css="training-message").words.startswith("e+s occurs 9 times")
    row = page.one("table", css="training-words").all("tr")[0]
    assert [chip.text for chip in row.all(css="token")] == ["l", "o", "w", "</w>"]


@pytest.mark.parametrize("word", ["lowest", "lowest</w>"])
def test_a_word_split_by_hand_ends_in_the_symbol(client, word):
    answer = {"mode": "split", "word": word, "cuts": "3", "answer": "cuts"}
    page = parse(client.get("/train", params={"words": TYPED, "ties": "first", "step": 5, **answer}))
    assert page.one(css="verdict").text == "Right."
    assert "The algorithm gives: lowest</w>" in page.words
