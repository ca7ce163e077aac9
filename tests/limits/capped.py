"""Every trial. test_limits.py runs this file in a process with capped memory and time."""

import re
from functools import cache
from importlib import import_module
from pkgutil import walk_packages

import pytest
from fastapi.testclient import TestClient

import app
import mergelab
from app.classroom.rate_limit import RateLimit
from app.language import catalogue
from app.settings import Settings
from app.store.class_tables import classes
from app.store.database import database
from app.store.trained_tables import jobs, tokenizers
from app.web.application import create_app
from tests.limits.trials import Refused, User, all_trials, stated_limits

REFUSALS = []
# Two notes that refuse nothing, and the library's own check of a size that the command has checked first.
NOT_MET = ("This word has", "This link has", "A model file may hold")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with TestClient(create_app(Settings(offline=True, data_dir=tmp_path_factory.mktemp("limits")))) as client:
        yield client


def afresh(client):
    client.cookies.clear()
    client.app.state.class_registry.rate_limit = RateLimit()
    with database(client.app.state.settings).writing() as connection:
        for table in (classes, jobs, tokenizers):
            connection.execute(table.delete())
    return client


@cache
def modules():
    """All but the scripts, which run when they are imported."""
    names = [
        found.name for top in (app, mergelab) for found in walk_packages(top.__path__, f"{top.__name__}.")
    ]
    return [import_module(name) for name in names if not name.endswith((".__main__", ".env"))]


def lower(name, stated, value, monkeypatch):
    """In each module that has this constant at the stated figure. With any other figure the trial fails."""
    for module in modules():
        if vars(module).get(name) == stated:
            monkeypatch.setattr(module, name, value)


@pytest.mark.parametrize(("what", "limit"), stated_limits())
def test_a_limit_can_be_reached_but_not_passed(what, limit, server, tmp_path, capsys, monkeypatch):
    trial = all_trials()[what]
    if trial.lowered:
        lower(trial.lowered[0], limit, trial.lowered[1], monkeypatch)
        limit = trial.lowered[1]
    # The accepted size comes last, to show that the refusals have broken nothing.
    for size in (limit * trial.far, limit + 1):
        with pytest.raises(Refused, match=trial.says) as refused:
            trial.attempt(User(afresh(server), tmp_path, capsys, monkeypatch), size)
        REFUSALS.append(str(refused.value))
    trial.attempt(User(afresh(server), tmp_path, capsys, monkeypatch), limit)


def test_every_sentence_that_states_a_limit_was_met_in_a_trial():
    def was_met(message):
        pattern = ".+?".join(map(re.escape, re.split(r"\{\w+\}", message.partition("\0")[0])))
        return any(re.search(pattern.removeprefix(".+?"), refusal) for refusal in REFUSALS)

    stating = [message for message in catalogue("fr") if "{limit}" in message]
    unmet = [message for message in stating if not (message.startswith(NOT_MET) or was_met(message))]
    assert not unmet, "\n".join(["Give each a row in docs/limits.md, and a trial:", *unmet])
