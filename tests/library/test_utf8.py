from hypothesis import given, settings
from hypothesis import strategies as st

from mergelab.utf8 import runs
from tests.quick import examples

EDGES = bytes.fromhex("00 41 7f 80 8f 90 9f a0 bf c0 c1 c2 df e0 ed ef f0 f4 f5 f8 ff")


@settings(max_examples=examples(600))
@given(st.lists(st.sampled_from(EDGES), max_size=8).map(bytes) | st.text().map(str.encode))
def test_the_valid_runs_are_what_pythons_decoder_keeps(data):
    found = list(runs(data))
    assert b"".join(run.data for run in found) == data
    assert "".join(chr(run.code) for run in found if not run.error) == data.decode(errors="ignore")
