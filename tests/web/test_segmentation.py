"""The widgets of the lesson on text without spaces."""

from collections import Counter

import pytest
import yaml
from opencc import OpenCC

from app.models import chinese
from app.paths import LESSONS
from mergelab.corpus.xiyouji import join_lines
from mergelab.recipe import Recipe
from mergelab.splits import count_words
from mergelab.training import train
from tests.outside import outside_file
from tests.pages import parse
from tests.record_chinese import chinese_record


def result(client, widget, **fields):
    return parse(client.get(f"/widgets/{widget}/result", params=fields))


def labels(element):
    return [chip["aria-label"] for chip in element.all(css="token")]


def states(page):
    return [
        (span["class"], *labels(span)) for span in page.all(css="matching")[0].all("span") if labels(span)
    ]


def test_a_step_shows_the_words_taken_the_attempt_and_what_waits(client):
    page = result(client, "longest_match", step=3)
    assert states(page) == [("word", "研究生"), ("missing", "命起"), ("waiting", "源")]
    page = result(client, "longest_match", step=3, direction="backward")
    assert states(page) == [("waiting", "研"), ("missing", "究生命"), ("word", "起源")]


@pytest.mark.parametrize("dictionary", ["研究 生命 起源", "研究，生命、起源", "研究,\r\n生命\u3000起源\n"])
def test_a_dictionary_may_be_typed_in_the_usual_ways(client, dictionary):
    page = result(client, "longest_match", step=99, dictionary=dictionary)
    assert states(page) == [("word", "研究"), ("word", "生命"), ("word", "起源")]
    assert "the cut is the same" in page.words


def test_with_no_dictionary_each_character_stands_alone(client):
    page = result(client, "longest_match", step=99, text="长江", dictionary="")
    assert states(page) == [("alone", "长"), ("alone", "江")]


def test_segmenting_changes_the_words_and_the_subwords_of_a_reader_s_own_text(client):
    given = {"corpus": "我们喜欢熊猫。我们喜欢熊猫。", "text": "熊猫喜欢我们，我们喜欢熊猫"}
    _, words, _, subwords, _ = result(client, "segmentation", **given).all(css="unit-row")
    assert "2 unknown" in words.words and labels(subwords)[-1] == "我们喜欢熊猫"
    given["text"] = "熊猫喜欢我们"
    _, words, _, subwords, _ = result(client, "segmentation", **given, segment=1).all(css="unit-row")
    assert labels(words) == labels(subwords) == ["熊猫", "喜欢", "我们"]


def test_each_novel_s_tokenizer_favours_its_own_script(client):
    page = result(
        client, "scripts", simplified="说", traditional="說", models="xiyouji-hans-bytes,xiyouji-hant-bytes"
    )
    hans, hant = ([int(cell.words) for cell in row.all(data_count=True)] for row in page.all(data_model=True))
    assert hans[0] == hant[1] == 1 and hans[1] > 1 and hant[0] > 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("南京市|长江|大桥", "chang2"),
        ("南京市　长江 大桥", "chang2"),
        ("南京市｜长江大桥", "chang2"),
        ("南京|市长|江大桥", "zhang3"),
        ("南京市长江大桥", "zhang3"),
    ],
)
def test_the_cut_decides_the_reading(client, text, said):
    characters, syllables, *_ = result(client, "speech", text=text).all(css="unit-row")
    assert "".join(labels(characters)) == "南京市长江大桥" and labels(syllables)[3] == said


@pytest.mark.parametrize("text", ["", " ", "|", "a\0b", '<b>"x"</b> 👩🏽‍🔬 שלום\n𠮷é', "长" * 201])
@pytest.mark.parametrize(
    ("widget", "field"),
    [
        ("longest_match", "text"),
        ("longest_match", "dictionary"),
        ("segmentation", "text"),
        ("segmentation", "corpus"),
        ("scripts", "simplified"),
        ("speech", "text"),
    ],
)
def test_any_text_gives_a_result_or_a_reason(client, widget, field, text):
    reply = client.get(f"/widgets/{widget}/result", params={field: text, "segment": 1, "step": 9, "cuts": 1})
    assert reply.status_code < 500 and parse(reply).words and '<b>"x"' not in reply.text


def test_the_record_is_what_the_libraries_give(client):
    is_current = chinese_record(client.app.state) == chinese.FILE.read_text(encoding="utf-8")
    assert is_current, "Run python -m tests.record_chinese"


def test_the_lesson_s_figures_on_the_novel_are_what_training_gives():
    figures = yaml.safe_load((LESSONS / "text-without-spaces/lesson.yaml").read_bytes())["figures"]
    book = join_lines(outside_file("novels/pg23962.txt").read_text(encoding="utf-8"))
    start = figures["novel_learned"]
    text = OpenCC("t2s").convert(book[: start + figures["novel_tested"]])
    learned, held_out = {text[:start]: 1}, text[start:]
    found = {}
    for way, split in (("plain", "gpt2"), ("segmented", "jieba")):
        recipe = Recipe(merges=figures["novel_merges"], split=split)
        known, met = count_words(learned, recipe.cutter), Counter(recipe.cutter.words(held_out))
        found[f"{way}_words"] = len(known)
        found[f"{way}_lost"] = sum(len(word) * times for word, times in met.items() if word not in known)
        found[f"{way}_tokens"] = len(train(learned, recipe).tokenizer.ids(held_out))
    assert found == {name: figures.get(name) for name in found}
