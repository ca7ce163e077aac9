import tracemalloc
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mergelab.corpus import counting, encodings, mix
from mergelab.corpus.counting import Counting, add_counts
from mergelab.corpus.mix import Counts, File, Novel, Text, WeightedSource, built_in, count_mix
from mergelab.corpus.samples import SAMPLES, sample_text
from mergelab.errors import NotFound, Problem
from mergelab.recipe import Recipe
from mergelab.splits import SPLIT_NAMES
from mergelab.training_input import TrainingInput
from tests.quick import examples

BITS = [
    "a",
    "B",
    "s",
    "'",
    "1",
    " ",
    "  ",
    "\n",
    "\r",
    "\t",
    ".",
    "/",
    "字",
    "，",
    "\u0301",
    "\xa0",
    "_",
    "\x1c",
]
RECIPES = [
    *(Recipe(split=split) for split in SPLIT_NAMES),
    Recipe("unigram"),
    Recipe("unigram", split="whitespace", metaspace=True),
    Recipe(split_digits=True, byte_fallback=True),
    Recipe(specials=("<e n d>", "<e")),
]


def words(counts, recipe):
    return list(TrainingInput.of(counts, recipe).counts.items())


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda r: f"{r.algorithm}-{r.split}")
@settings(max_examples=examples(25))
@given(st.lists(st.sampled_from([*BITS, "<e n d>", "<unk>", "<0x0A>", "▁"]), max_size=40), st.integers(1, 20))
def test_counting_a_stream_finds_the_whole_texts_words_in_order(recipe, bits, size):
    text = "x" + "".join(bits)
    streamed, method = {}, Counting(recipe)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "MAX_SPECIAL_LENGTH", 7)
        for stretch in method.stretches(text[at : at + size] for at in range(0, len(text), size)):
            add_counts(streamed, method.count(stretch).items())
    assert words(streamed, recipe) == words({text: 1}, recipe)


def test_a_weight_is_how_many_times_a_part_counts():
    parts = [
        WeightedSource(Text("b a"), 3),
        WeightedSource(Counts({"a": 2, "c": 1}), 10),
        WeightedSource(File("f", b"c\r\n")),
    ]
    recipe = Recipe(split="whitespace")
    found = count_mix(parts, recipe)
    assert words(found.counts, recipe) == [("b", 3), ("a", 23), ("c", 11)]
    assert [name for name, _ in found.notes] == ["f", "f"]


def test_several_processes_count_what_one_does(monkeypatch):
    monkeypatch.setattr(mix, "STRETCH_CHARACTERS", 500)
    monkeypatch.setattr(encodings, "BLOCK", 500)
    text, recipe, progress = "".join(map(sample_text, SAMPLES)), Recipe(), []
    found = count_mix(
        [WeightedSource(File("f", text.encode(), raw=True))], recipe, lambda *p: progress.append(p), 2
    )
    assert words(found.counts, recipe) == list(Counter(recipe.cutter.words(text)).items())
    assert len(progress) > 5 and progress == sorted(progress) and progress[-1] == (len(text.encode()),) * 2


@pytest.mark.parametrize("line", ["mot{} après mot ", "第{}个句子，没有空格。"])
def test_memory_follows_the_distinct_words_not_the_file(line, tmp_path, monkeypatch):
    monkeypatch.setattr(mix, "STRETCH_CHARACTERS", 10_000)
    monkeypatch.setattr(encodings, "BLOCK", 10_000)
    monkeypatch.setattr(encodings, "SAMPLE", 10_000)
    path, peaks = tmp_path / "large.txt", []
    for lines in (5_000, 20_000):
        path.write_text("".join(line.format(n * n % 997) for n in range(lines)), encoding="utf-8")
        tracemalloc.start()
        count_mix([WeightedSource(File("large", path))], Recipe())
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]


def test_held_out_text_is_the_end_and_is_not_counted():
    text = " ".join(f"w{n:04}" for n in range(1000))
    found = count_mix([WeightedSource(Text(text))], Recipe(split="whitespace"), hold_out=True)
    assert found.held_out.split() == [f"w{n:04}" for n in range(901, 1000)]
    assert " ".join(found.counts) + found.held_out == text


def test_a_short_text_is_counted_whole():
    found = count_mix([WeightedSource(Text("aaabdaaabac"))], Recipe(split="none"), hold_out=True)
    assert (found.counts, found.held_out) == ({"aaabdaaabac": 1}, "")


def test_built_in_texts_have_names():
    assert built_in("verne-fr") == Novel("fr")
    assert built_in("udhr:eng").text.startswith("Universal Declaration of Human Rights\n")
    assert built_in("book.txt") is None
    with pytest.raises(NotFound):
        built_in("sample:../verne-fr/manifest")


def test_what_cannot_be_counted_is_refused():
    with pytest.raises(Problem, match="word counts"):
        count_mix([WeightedSource(Novel("fr"))], Recipe(split="none"))
    with pytest.raises(Problem, match="surrogate"):
        count_mix([WeightedSource(Text("\ud800"))], Recipe())
    with pytest.raises(Problem, match="1 to 1,000"):
        WeightedSource(Text("a"), 0)
