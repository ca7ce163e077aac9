import inspect
import re
from pathlib import Path

import pytest

from app.course.computations import computations
from app.course.errors import LessonError
from app.course.formula import evaluate
from app.course.values import Code, Pair, Part, as_text, from_json, to_json
from mergelab.bpe.trainer import train

TITLE = "Le tour du monde en quatre-vingts jours"
HUG = {"model": "$hug"}


@pytest.mark.parametrize(
    ("computation", "settings", "expected"),
    [
        ("count", {"text": TITLE, "merges": 300}, "17"),
        (
            "tokens",
            {"text": "anticonstitutionnellement", "merges": 300},
            "ant|ic|ons|t|it|u|ti|on|ne|l|lement",
        ),
        ("bytes_per_token", {"text": TITLE, "merges": 300}, "2.29"),
        ("characters_per_token", {"model": "verne-fr-bytes", "text": "é", "merges": 0}, "0.50"),
        ("unknowns", {"text": "un 🦜"}, "1"),
        ("broken_tokens", {"model": "verne-fr-bytes", "text": "a🦜"}, "4"),
        ("cuts", {"text": " jours", "merges": 300}, "2"),
        ("round_trip", {"text": "a🦜"}, "a<unk>"),
        ("decode", {"model": "verne-fr-bytes", "ids": [195, 169]}, "é"),
        ("token", {"model": "verne-fr-bytes", "id": 32, "spelled": True}, "Ġ"),
        ("vocab_size", {"merges": 300}, "404"),
        ("merge_count", HUG, "7"),
        ("vocabulary", {**HUG, "size": 1, "longest": True, "start": 1}, "hugs"),
        ("longest_match", {**HUG, "text": "hugun", "merges": 3}, "hug|un"),
        ("first_merges", {"first": 3}, "␣ + d, ␣ + l, e + n"),
        ("merges_of", {"text": " jours", "merges": 300}, "o + u, ou + r, ␣ + j, our + s"),
        ("merges_within", {**HUG, "text": "hugun", "merges": 3}, "u + g, u + n, h + ug"),
        ("merges_needed", {**HUG, "text": "hug"}, "3"),
        ("pieces", {"text": " jours", "after": 2}, "␣|j|our|s"),
        ("neighbours", {**HUG, "text": "hugs", "after": 1}, "h + ug, ug + s"),
        ("pair_counts", {**HUG, "first": 3}, "u + g, p + u, u + n"),
        ("corpus_words", {**HUG, "after": 1, "first": 2}, "h|ug, 10, p|ug, 5"),
        ("corpus_tokens", {**HUG, "merges": 0}, "113"),
        ("occurrences", {**HUG, "text": "pun"}, "12"),
        ("distinct_words", {**HUG, "at_most": 5}, "3"),
        ("wordpiece_scores", {"model": "$hug_wordpiece", "first": 1}, "##g + ##s, 20, 5, 0.05"),
        ("graphemes", {"text": "a👩🏽‍🔬"}, "a|👩🏽‍🔬"),
        ("code_points", {"text": "é好"}, "U+00E9 U+597D"),
        ("unicode_form", {"text": "é", "form": "NFD"}, "e\u0301"),
        ("byte_count", {"text": "👩🏽‍🔬"}, "15"),
        ("byte_digits", {"text": "é", "base": "bits"}, "11000011 10101001"),
        ("from_hex", {"hex": "c3 a9", "encoding": "latin-1"}, "Ã©"),
        ("gpt2_spelling", {"text": " é"}, "ĠÃ©"),
        ("words", {"text": "It's 1872!", "split": "cl100k"}, "It|'s|␣|187|2|!"),
        ("novel", {"fact": "characters"}, "421,336"),
        ("translation_count", {}, "532"),
        ("premium", {"translation": "eng"}, "1.00"),
    ],
)
def test_a_computation_gives_the_value_worked_out_elsewhere(evaluator, computation, settings, expected):
    assert as_text(evaluator.resolve({"compute": computation, **settings})) == expected


def test_merges_come_with_their_numbers_and_counts(evaluator):
    assert [m.number for m in evaluator.run("merges_of", text=" jours", merges=300)] == [9, 48, 68, 227]
    assert evaluator.run("merge", number=1).count == 7324
    assert [p.count for p in evaluator.run("pair_counts", model=evaluator.named("hug"), first=3)] == [
        20,
        17,
        16,
    ]


def test_valid_utf8_tells_a_typed_replacement_character_from_a_broken_one(evaluator):
    verdicts = [evaluator.run("valid_utf8", hex=digits) for digits in ("c3a9", "efbfbd", "c3", "c0 80")]
    assert verdicts == [True, True, False, False]


def test_quoted_source_is_the_trainer_itself_without_its_examples(evaluator):
    quoted = evaluator.named("trainer").text
    running = inspect.getsource(train)
    assert ">>>" not in quoted
    assert quoted.startswith("def train(") and quoted.split('"""')[2] in running


def test_every_computation_says_what_it_gives_and_the_docs_name_only_real_ones():
    assert all(function.__doc__ for function in computations().values())
    docs = (Path(__file__).parents[2] / "docs/lessons.md").read_text(encoding="utf-8")
    table = docs.split("| Subject | Computations |")[1].split("\n\n")[0]
    assert set(re.findall(r"`(\w+)`", table)) <= set(computations())


def test_a_recorded_value_comes_back_as_it_was():
    half = Part(b"\xf0\x9f", 4103, "special", "ðŁ")
    value = (half, Pair(half, Part(b" "), 3, None), Code("x", "python"), (1, 0.5, "é", True))
    assert from_json(to_json(value)) == value


def test_formulas_do_arithmetic_on_figures():
    figures = {"a": 6, "pieces": (Part(b"x", 1), Part(b"y", 2))}
    assert evaluate("a ** 2 / len(pieces) - sum(pieces.id)", figures.get) == 15
    assert evaluate("1 < a <= 6 and 'y' in pieces.text and not a % 2", figures.get) is True
    assert [evaluate(f"round(a * 25, {places})", figures.get) for places in ("-2", "-10 ** 9")] == [200, 0]


@pytest.mark.parametrize(
    "formula",
    [
        "open('x')",
        "a.__class__",
        "[x for x in a]",
        "9 ** 9 ** 9",
        "a * 10 ** 9",
        "1 / 0",
        "a +",
        "a.count",
        "-" * 9999,
    ],
)
def test_a_formula_that_is_more_than_arithmetic_is_refused(formula):
    with pytest.raises(LessonError):
        evaluate(formula, lambda name: "text")
