"""The queue in front of the model, with a real worker process and no model."""

import pytest

from app.inference import runner
from mergelab.errors import Problem
from tests.inference.tasks import ask, stand_in_runner
from tests.servers import until


@pytest.fixture
def busy(tmp_path):
    """A runner whose worker is held up by Ann until the file `slow` is deleted."""
    (tmp_path / "slow").touch()
    with stand_in_runner(tmp_path) as made:
        assert ask(made, "ann", "slow") == 0
        yield made


def computed(folder):
    return (folder / "log").read_text().split()


def test_a_class_is_told_its_places_and_each_call_is_computed_once(busy, tmp_path):
    assert [ask(busy, who, name) for who, name in [("bo", "b"), ("cy", "c"), ("di", "b")]] == [1, 2, 1]
    (tmp_path / "slow").unlink()
    assert ask(busy, "cy", "c", patient=True) == "c"
    assert [ask(busy, "eve", name) for name in ("slow", "b", "c")] == ["slow", "b", "c"]
    assert computed(tmp_path) == ["slow", "b", "c"]


def test_typing_on_cancels_what_was_waiting_unless_another_visitor_wants_it(busy, tmp_path):
    for who, name in [("bo", "t"), ("bo", "th"), ("cy", "th"), ("bo", "the")]:
        ask(busy, who, name)
    (tmp_path / "slow").unlink()
    assert ask(busy, "bo", "the", patient=True) == "the"
    assert computed(tmp_path) == ["slow", "th", "the"]


def test_running_work_that_nobody_asks_for_is_stopped(busy, tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "ABANDONED_SECONDS", 0)
    assert ask(busy, "bo", "b", patient=True) == "b"
    assert (tmp_path / "slow").exists()


def test_a_refusal_reaches_whoever_asks_next_and_is_not_kept(busy, tmp_path):
    assert ask(busy, "bo", "bad") == 1
    (tmp_path / "slow").unlink()
    with pytest.raises(Problem, match="That is bad"):
        until(lambda: ask(busy, "bo", "bad") and False)
    with pytest.raises(Problem, match="That is bad"):
        ask(busy, "bo", "bad", patient=True)
    assert computed(tmp_path) == ["slow", "bad", "bad"]


def test_a_process_that_only_renders_pages_starts_no_model(tmp_path):
    with stand_in_runner(tmp_path) as made:
        made.enabled = False
        assert ask(made, "ann", "a", patient=True) == 0
    assert not (tmp_path / "log").exists()
