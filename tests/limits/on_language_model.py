"""Trials of the language model's limits, with stand-ins for its weights."""

from contextlib import contextmanager

import mergelab.builtin
from app.inference.experiments.prompts import continuation
from mergelab.errors import Problem
from mergelab.language_model.catalogue import model_card
from tests.inference.tasks import ask, stand_in_runner
from tests.limits.trials import Refused, trial


@contextmanager
def refusals():
    try:
        yield
    except Problem as problem:
        raise Refused(problem) from None


def blank_model():
    import numpy as np

    from mergelab.language_model.model import LanguageModel

    tokenizer, table = mergelab.builtin.NovelSource().load("verne-en-bytes"), np.arange(9.0)[:, None]
    return LanguageModel(model_card("gpt2"), tokenizer, {}, lambda *_: np.ones((1, 1)), table)


@trial("Tokens in a model's prompt", "the limit is 256")
def prompt(user, n):
    with refusals():
        continuation(blank_model(), "", (5,) * n)


@trial("Tokens that a model writes at a time", "at most 32 tokens")
def output(user, n):
    with refusals():
        assert len(continuation(blank_model(), "a", (), n).steps) == n


@trial("Tokens read by `mergelab model next`, or from Python", "the limit is 1,024")
def context(user, n):
    with refusals():
        blank_model().probabilities([5] * n)


@trial("Requests waiting for the model", "Too much work", lowered=("MAX_WAITING", 3))
def waiting(user, n):
    user.file("slow", "")
    with stand_in_runner(user.folder) as runner, refusals():
        ask(runner, "first", "slow")
        for student in range(n):
            ask(runner, str(student), str(student))


@trial(
    "A model's time on one request",
    "stopped after",
    lowered=("TIME_LIMIT_SECONDS", 2),
    far=2,
)
def seconds(user, n):
    with stand_in_runner(user.folder) as runner, refusals():
        limit, runner.pool.seconds = runner.pool.seconds, 120
        ask(runner, "ann", "start the worker", patient=True)
        runner.pool.seconds = limit
        if n > limit:
            user.file("slow", "")
        assert ask(runner, "ann", "slow" if n > limit else "quick", patient=True) == "quick"
