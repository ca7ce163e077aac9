import json
from itertools import combinations, pairwise
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.course import progress as module
from app.course.progress import HIGHEST_NUMBER, OUR_COURSE, Progress, course_tag, read_code, write_code
from mergelab.errors import Problem
from tests.fuzzing import TIMES

SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
numbers = st.frozensets(st.integers(1, HIGHEST_NUMBER))
SOME = [
    Progress(),
    Progress(frozenset({1, 2, 3}), frozenset({7})),
    Progress(frozenset(range(1, 14))),
    Progress(frozenset({20})),
    Progress(frozenset(range(1, HIGHEST_NUMBER + 1))),
]


def symbols(progress):
    return write_code(progress).removeprefix("ML").replace("-", "")


@given(numbers, numbers)
def test_a_code_holds_all_progress_in_at_most_twenty_characters(passed, skipped):
    progress = Progress(passed, skipped)
    assert read_code(write_code(progress)) == progress
    assert len(symbols(progress)) <= 20


def test_the_state_is_written_in_base_three():
    # Lessons 1 and 4 passed and 2 skipped to: 2 + 3 + 2 × 27 = 59 = 27 + 1 × 32, and symbol 27 is V.
    assert write_code(Progress(frozenset({1, 4}), frozenset({2}))).startswith("ML-1VRN-V100-0")


@pytest.mark.parametrize("progress", SOME)
def test_every_single_wrong_character_is_caught(progress):
    code = "ML" + symbols(progress)
    for place, right in enumerate(code):
        for wrong in set(SYMBOLS + "U") - {right}:
            with pytest.raises(Problem):
                read_code(code[:place] + wrong + code[place + 1 :])


@pytest.mark.parametrize("progress", SOME)
def test_every_swap_is_caught_even_at_a_distance(progress):
    code = list("ML" + symbols(progress))
    for i, j in combinations(range(len(code)), 2):
        if code[i] != code[j]:
            swapped = code.copy()
            swapped[i], swapped[j] = code[j], code[i]
            with pytest.raises(Problem):
                read_code("".join(swapped))


def test_a_dropped_or_doubled_character_is_caught():
    code = "ML" + symbols(SOME[2])
    for before, after in pairwise(range(len(code) + 1)):
        for typed in (code[:before] + code[after:], code[:after] + code[before:]):
            with pytest.raises(Problem):
                read_code(typed)


@pytest.mark.parametrize(
    "retype",
    [
        str.lower,
        lambda code: code.replace("-", ""),
        lambda code: code.replace("-", " – "),
        lambda code: f"\ufeff «\xa0{code}\xa0»\r\n",
        lambda code: code.replace("0", "O").replace("1", "I"),
        lambda code: code.replace("0", "o").replace("1", "l"),
        lambda code: code.removeprefix("ML-"),
    ],
)
def test_a_code_forgives_how_it_was_typed(retype):
    assert read_code(retype(write_code(SOME[1]))) == SOME[1]


def test_another_course_cannot_be_mistaken_for_ours():
    assert all(course_tag(f"Class {n}") != OUR_COURSE for n in range(2000 * TIMES))
    theirs = write_code(SOME[1], course_tag("Year 9"))
    assert read_code(theirs, course_tag("Year 9")) == SOME[1]
    with pytest.raises(Problem, match="another course"):
        read_code(theirs)


def test_a_newer_code_is_refused_as_such(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(module, "VERSION", 2)
        newer = write_code(SOME[1])
    with pytest.raises(Problem, match="newer"):
        read_code(newer)


def test_adding_progress_never_takes_any_away():
    both = Progress(frozenset({1}), frozenset({5, 6})) | Progress(frozenset({5}), frozenset({1}))
    assert (both.passed, both.skipped) == ({1, 5}, {6})


def test_codes_that_were_handed_out_still_open():
    samples = json.loads((Path(__file__).parents[1] / "samples" / "progress-codes.json").read_text())
    for code, (passed, skipped) in samples.items():
        assert read_code(code) == Progress(frozenset(passed), frozenset(skipped))


def test_fuzzed_codes_are_refused_politely():
    random = Random(0)
    for _ in range(2000 * TIMES):
        noise = "".join(random.choices(SYMBOLS + "ML-ß٣\ud800 \0", k=random.choice([0, 3, 12, 14, 22, 500])))
        with pytest.raises(Problem):
            read_code("ML" + noise)


@pytest.mark.parametrize(
    "link",
    [
        "http://192.168.1.20:8000/progress?code={}",
        " <https://school.test/mergelab/progress?lang=fr&code={}#top> ",
        "school.test/progress?code={}&lang=fr",
        "我的进度 http://school.test/progress?code={}谢谢",
        "https://filter.test/?url=https%3A%2F%2Fschool.test%2Fprogress%3Fcode%3D{}&data=" + "x" * 300,
    ],
)
def test_the_link_that_restores_a_code_is_as_good_as_the_code(link):
    assert read_code(link.format("ML-1VRN-2000-0AMX")) == Progress(frozenset({1}))
