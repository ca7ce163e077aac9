import json
from random import Random

import pytest
import tokenizers

import mergelab
from mergelab.comparison import tally
from mergelab.comparison.boundaries import safe_spaces
from mergelab.comparison.run import compare
from mergelab.corpus.documents import File
from mergelab.formats.reading import read_path
from mergelab.model import Model
from tests.copies import copy_of, library_of
from tests.vocabularies import published, reference

PARTS = [
    *[" "] * 9,
    "  ",
    "\n",
    "\r\n",
    "\t",
    "\xa0",
    "\u200b",
    "\x04",
    "▁",
    "the",
    "The",
    "a",
    "It's",
    "1872",
]
PARTS += [
    "été",
    "e\u0301",
    "ﬁn",
    "鹦鹉",
    "。",
    "🦜",
    "नमस्ते",
    ".",
    ">",
    "</",
    "> </",
    "<table>",
    "<think>",
    "<|0.00|>",
]


@pytest.fixture(autouse=True)
def batched(monkeypatch):
    """Small corpora take the way of large ones. The command's tests take the other."""
    monkeypatch.setattr(tally, "BATCH_FROM_BYTES", 0)


def documents(*more):
    random = Random(13)
    texts = ("".join(random.choices([*PARTS, *more], k=random.randint(1, 40))) for _ in range(150))
    return [text for text in texts if text.strip()]


def counted(tokenizer, texts, allow_special=False):
    file = File("a.jsonl", "".join(json.dumps({"text": text}) + "\n" for text in texts).encode(), raw=True)
    return compare([file], ["m"], lambda _: tokenizer, allow_special=allow_special)[0][0]


def assert_equal(tokenizer, encode, texts, allow_special=True):
    ids = [id for text in texts for id in encode(text)]
    total = counted(tokenizer, texts, allow_special).total
    assert (total.tokens, total.vocabulary_used) == (len(ids), len(set(ids)))
    assert total.unknown_tokens == ids.count(tokenizer.algorithm.unknown)
    assert total.bytes == len("".join(texts).encode())
    assert total.words == sum(len(text.split()) for text in texts)


@pytest.mark.parametrize(
    "name", ["cl100k_base", "smollm2", "whisper", "bert-base-uncased", "t5-small", "xlm-roberta-base"]
)
def test_counts_equal_the_library_of_a_published_vocabulary(name):
    tokenizer = published(name)
    assert safe_spaces(tokenizer, "a", False)
    assert_equal(tokenizer, reference(name), documents(*(s.text for s in tokenizer.specials[:2])))


@pytest.mark.parametrize("name", ["qwen3", "deepseek-v3", "gemma3", "pythia", "mistral-v1"])
def test_counts_equal_the_library_of_a_test_copy(name):
    tokenizer = read_path(copy_of(name))
    assert safe_spaces(tokenizer, "a>", False)
    assert_equal(tokenizer, library_of(name), documents(), allow_special=name != "mistral-v1")


@pytest.mark.parametrize(
    "options",
    [{"split": "none"}, {"split": "o200k"}, {"algorithm": "wordpiece"}, {"algorithm": "unigram"}],
    ids=str,
)
def test_counts_equal_the_library_on_our_own_exports(options, tmp_path, monkeypatch):
    monkeypatch.setattr(tally, "BUFFERED_CHARACTERS", 500)
    texts = documents("<s> x")
    model = mergelab.train(
        texts[:30], vocab_size=330 if "split" in options else 90, special="<s> x", **options
    )
    model.export(tmp_path / "t.json", format="hf")
    model.save(tmp_path / "m.json")
    library = tokenizers.Tokenizer.from_file(str(tmp_path / "t.json"))
    for file in ("t.json", "m.json"):
        tokenizer = read_path(tmp_path / file)
        assert_equal(tokenizer, lambda text: library.encode(text, add_special_tokens=False).ids, texts)


def test_a_plain_file_of_many_blocks_is_one_document():
    text = "".join(documents()).replace("\x04", "") * 120
    file = File("a.txt", text.encode(), raw=True)
    total = compare([file], ["cl100k_base"], published)[0][0].total
    assert total.bytes > 1 << 20
    assert (total.documents, total.words) == (1, len(text.split()))
    assert total.tokens == len(reference("cl100k_base")(text))


def test_unknown_and_lost_characters_are_told_apart():
    bert = counted(published("bert-base-uncased"), ["a 🦜🦜 b\u200b e\u0301 🦜🦜"]).total
    assert (bert.unknown_tokens, bert.unknown_characters, bert.lost_characters) == (2, 4, 2)
    assert counted(published("smollm2"), ["a\x04b \x04 é"]).total.lost_characters == 2


def test_the_worst_words_are_those_that_spend_most_extra_tokens():
    tokenizer = Model(mergelab.recipe.Recipe()).tokenizer  # Bytes, and no merges.
    worst = counted(tokenizer, ["ab ab ab, ab 鹦鹦鹉 xyz xyz unrepeatable"]).worst_words
    assert [(word.text, word.count, len(word.tokens)) for word in worst] == [
        (" ab", 4, 3),
        (" xyz", 2, 4),
        ("鹦", 2, 3),
    ]
