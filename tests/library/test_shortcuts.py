"""Each quick way to encode is held equal to the plain one."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mergelab.specials import SpecialFinder
from mergelab.splits import SPLIT_NAMES, Split
from mergelab.tokens import Special
from tests.quick import sample


@pytest.mark.parametrize("name", SPLIT_NAMES)
@given(st.text(st.sampled_from(" \n\r\t\x1c'sLlvE/_12!éÉſ好٣\u0301\xa0𝐀") | st.characters(), max_size=30))
def test_the_quick_pattern_splits_as_the_plain_one(name, text):
    assert Split(name).words(text) == Split(name).pattern.findall(text)


@pytest.mark.parametrize("name", SPLIT_NAMES)
@pytest.mark.parametrize("end", [0x80, 0x10000])
def test_it_does_so_for_every_character_that_it_takes(name, end):
    codes = range(end) if end == 0x80 else sample(range(end))
    text = "".join(f"a'{c}e A{c}b1{c}!{c} {c}\n" for c in map(chr, codes))
    assert Split(name).words(text) == Split(name).pattern.findall(text)


@given(st.sets(st.text("a.", min_size=1, max_size=11), min_size=1), st.text("a.", min_size=1, max_size=14))
def test_the_longest_special_token_wins(spellings, text):
    finder = SpecialFinder([Special(spelling, len(spelling)) for spelling in spellings])
    stretches = list(finder.stretches(text, allow_special=True))
    assert stretches[0][1] == max((len(s) for s in spellings if text.startswith(s)), default=None)
    assert "".join(stretch for stretch, _ in stretches) == text
