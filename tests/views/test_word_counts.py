from contextlib import suppress
from random import Random

import pytest

from app.training.word_counts import MAX_COUNT, typed_words
from mergelab.errors import Problem
from tests.fuzzing import TIMES
from tests.quick import examples


@pytest.mark.parametrize(
    "typed",
    [
        "low,5\nlower,2",
        "low, 5\nlower, 2",
        "low,5,lower,2",
        "\ufefflow;5\r\nlower;2\r\n;\r\n",
        "low\t5\n\nlower\t2\t\n",
        '"low","5"\n"lower","2"',
        "low=5 lower = 2",
        "low : 5 ; lower:2",
        "low ×4, lower|2, 'low' 1",
        '{"low":5,"lower":2}',
        '{\n  "low": 5,\n  "\\u006cower": 2\n}',
        "{'low': 5, 'lower': 2,}",
        "Counter({'low': 5, 'lower': 2})",
    ],
)
def test_every_layout_gives_the_same_counts(typed):
    assert typed_words(typed) == {"low": 5, "lower": 2}


@pytest.mark.parametrize(
    ("typed", "counts"),
    [
        ("l'eau 1 f(x) 2 3d 3 a:b 4", {"l'eau": 1, "f(x)": 2, "3d": 3, "a:b": 4}),
        ('low 5\n2024 3, "7" 1', {"low": 5, "2024": 3, "7": 1}),
        ('",",7\n"""",2\n{ 1', {",": 7, '"': 2, "{": 1}),
        ('{"1": 200, "a,b": 3, "\\ud83d\\ude00": 4}', {"1": 200, "a,b": 3, "😀": 4}),
        ("low 5\ntotal 2", {"low": 5, "total": 2}),
        ("sum 5\nsun 3", {"sum": 5, "sun": 3}),
        ("low 5\nlower 2\nnew 7", {"low": 5, "lower": 2, "new": 7}),
        ('{"total": 7, "low": 5}', {"total": 7, "low": 5}),
    ],
)
def test_numbers_signs_and_total_can_be_words(typed, counts):
    assert typed_words(typed) == counts


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Term,Total\nlow,5", "Line 1, “Term,Total”, is not a word and its count. .*“low 5”"),
        ("low,5\nlower,2\nTotal,7", "“Total” looks like the total"),
        ("TOTAL\t90\nlow\t5\nlower\t2", "“TOTAL” looks like the total"),
        ("low,5\nTotal,5", "“Total” looks like the total"),
        ("low,5\n\nGrand Total,5", "Line 3"),
        ("low 5\nlower", "Line 2, “lower”"),
        ("5 low", "Line 1"),
        ("low,5,checked", "Line 1, “checked”"),
        ("low;2,5", "Line 1"),
        ("low 1,234,567", "Line 1"),
        ("low 1\u202f000", "Line 1"),
        ('("hug", 10), ("pug", 5)', "Line 1"),
        ("low 1.000", "“low” a whole count"),
        ("low -3", "“low” a whole count"),
        ("{'low': True}", "“low” a whole count"),
        ("{'low': 5", "dictionary cannot be read"),
        ("{'low', 'lower'}", "dictionary cannot be read"),
        ("{'l o w </w>': 5}", "“l o w </w>” is one word"),
    ],
)
def test_anything_else_is_refused_with_its_place(typed, said):
    with pytest.raises(Problem, match=said):
        typed_words(typed)


def test_fuzzed_lists_give_counts_or_a_problem():
    random = Random(8)
    pieces = ["low", "5", "000", "x", "\\ud800", "\\n", "²", "٣", *" \t\n,;:=×-.|\"'“”()[]{}\\\0"]
    for _ in range(examples(3_000 * TIMES)):
        with suppress(Problem):
            counts = typed_words("".join(random.choices(pieces, k=random.randrange(12))))
            assert all(word.encode() and 1 <= count <= MAX_COUNT for word, count in counts.items())
