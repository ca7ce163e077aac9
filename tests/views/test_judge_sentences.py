"""What the workshop and the judge say of a tokenizer is checked against what it does to generated text."""

import random

import pytest

from app.views.registry import place
from app.views.training.query import TrainingQuery
from app.views.training.replay import walk_of
from mergelab.builtin import NovelSource
from mergelab.corpus.samples import SAMPLES, sample_text
from mergelab.registry import ModelInfo, ModelRegistry

WORDS = ["low", "lower", "the", "a", "aaa", "l’été", "hi,", "42", "鹦鹉", "🦜", "\n", "\t", " "]
ALGORITHMS = ["bpe", "wordpiece", "unigram", "characters", "words"]


class OneModel:
    def __init__(self, tokenizer):
        self.tokenizer = tokenizer

    def entries(self):
        return []

    def entry(self, name):
        return ModelInfo(name, name, "teacher", "", 0, 0) if name == "mine" else None

    def load(self, name):
        return self.tokenizer

    def loaded(self, name):
        return self.tokenizer if name == "mine" else None


def text(chance):
    return "low " + " ".join(chance.choices(WORDS, k=chance.randint(0, 25)))


def trained(seed):
    chance = random.Random(seed)
    fields = {
        "text": text(chance),
        "algorithm": ALGORITHMS[seed % 5],
        "base": chance.choice(["bytes", "chars"]),
        "split": chance.choice(["", "none", "whitespace", "bert", "words", "gpt2"]),
        "byte_fallback": chance.random() < 0.3,
        "specials": chance.choice(["", "<s>", "[UNK] <unk>"]),
    }
    placed = place("training", fields, ModelRegistry([]))
    assert placed.problem is None
    return chance, placed.view, walk_of(TrainingQuery.read(fields)[0], ModelRegistry([])).model.tokenizer


@pytest.mark.parametrize("seed", range(40))
def test_the_workshop_warns_of_a_loss_exactly_when_there_is_one(seed):
    _, view, tokenizer = trained(seed)
    said, unknown = " ".join(view.cautions), tokenizer.algorithm.unknown
    assert ("White space is dropped" in said) == (not tokenizer.ids("\t\n"))
    ids = list(tokenizer.ids("lowж"))
    assert ("lost whole" in said) == (ids == [unknown])
    assert ("A character that" in said) == (unknown in ids and len(ids) > 1)
    assert view.size == len(tokenizer.vocabulary)


@pytest.mark.parametrize("seed", range(15))
def test_the_judges_figures_are_those_of_encoding_each_text(seed):
    chance, _, tokenizer = trained(seed)
    own = " \n" if seed % 4 == 0 else text(chance) + "жж"
    placed = place(
        "judge",
        {"model": "mine", "against": "mine", "text": own},
        ModelRegistry([OneModel(tokenizer), NovelSource()]),
    )
    view, unknown = placed.view, tokenizer.algorithm.unknown
    texts = [own, *map(sample_text, SAMPLES)]
    encoded = [list(tokenizer.ids(each)) for each in texts]
    for kind, each, ids in zip(view.kinds, texts, encoded, strict=True):
        usage = kind.usages[0]
        assert (usage.bytes, usage.tokens, usage.unknown) == (
            len(each.encode()),
            len(ids),
            ids.count(unknown),
        )
    assert view.mostly_unknown == all(5 * ids.count(unknown) > len(ids) for ids in encoded if ids)
    assert (view.reference == "Your text") == bool(encoded[0])
    assert all(size.bytes_per_token > 0 and size.tokens <= len(tokenizer.vocabulary) for size in view.sizes)
    if view.curve:
        assert view.sizes[0].tokens < view.sizes[-1].tokens
    assert all(len(chip.data) > 1 for chip in view.longest) and bool(view.longest) == bool(view.learned_count)
    assert not {chip.id for chip in view.unused} & {id for ids in encoded[1:] for id in ids}
