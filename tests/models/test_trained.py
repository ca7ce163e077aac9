import sqlite3
import time
import weakref
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from app.errors import Forbidden
from app.models import trained
from app.models.ownership import owner_secrets
from app.models.sources import open_models
from app.models.stored_model import TrainingDetails
from app.models.trained import TrainedSource
from app.settings import Settings
from app.store import quota, trained_rows
from app.store.database import FILE_NAME, database
from mergelab.errors import NotFound, Unavailable
from mergelab.loaded import LoadedTokenizers, weight
from mergelab.recipe import Recipe
from mergelab.training import train

MODEL = train({"aaabdaaabac": 1}, Recipe(merges=3, split="none", ties="first"))


@pytest.fixture
def settings(tmp_path):
    settings = Settings(data_dir=tmp_path)
    yield settings
    owner_secrets.set({})
    database(settings).close()


@pytest.fixture
def source(settings):
    return TrainedSource(settings)


def test_a_kept_model_survives_a_restart_and_is_not_listed(source, settings):
    ticket = source.keep(MODEL, " <b>mine\0\n\ud800 ", TrainingDetails(held_out="é"))
    database(settings).close()
    models = open_models(settings)
    owner_secrets.set({ticket.name: ticket.secret})
    assert models[ticket.name].ids("aaabdaaabac") == [258, 100, 258, 97, 99]
    assert (models.entry(ticket.name).title, models.entry(ticket.name).vocab_size) == ("<b>mine ?", 259)
    assert ticket.name not in [entry.name for entry in models.entries()]
    assert source.background(ticket.name).held_out == "é"


def test_another_sources_name_does_not_open_the_database(source, tmp_path):
    assert source.entry("gpt2") is None and source.loaded("gpt2") is None
    assert not (tmp_path / FILE_NAME).exists()


def test_only_the_owner_can_delete_and_their_secret_is_not_stored(source, settings, tmp_path):
    ticket = source.keep(MODEL, "mine")
    source.load(ticket.name)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        dump = "".join(connection.iterdump())
    assert ticket.name in dump and ticket.secret not in dump
    for wrong in ("", ticket.name, "\ud800"):
        with pytest.raises(Forbidden):
            source.delete(ticket.name, wrong)
    TrainedSource(settings).delete(ticket.name, ticket.secret)
    assert source.loaded(ticket.name) is None
    with pytest.raises(NotFound, match="deleted"):
        source.load(ticket.name)


def test_a_deletion_on_another_server_is_honoured(source, settings, monkeypatch):
    name = source.keep(MODEL, "mine").name
    tokenizer = source.load(name)
    monkeypatch.setattr(trained, "TRUSTED_SECONDS", 0)
    assert source.loaded(name) is None and source.load(name) is tokenizer
    trained_rows.remove(database(settings), name)
    with pytest.raises(NotFound):
        source.load(name)


@pytest.mark.parametrize(("limit", "value"), [("MAX_TOKENIZERS", 1), ("MAX_STORED_BYTES", 300)])
def test_a_full_store_refuses_until_something_expires(source, monkeypatch, limit, value):
    monkeypatch.setattr(quota, limit, value)
    now, day = time.time(), 24 * 3600
    first = source.keep(MODEL, "first")
    source.note_visit(first.name)
    monkeypatch.setattr(time, "time", lambda: now + 29.9 * day)
    with pytest.raises(Unavailable, match="no room"):
        source.keep(MODEL, "second")
    assert source.entry(first.name).name == first.name
    monkeypatch.setattr(time, "time", lambda: now + 30.1 * day)
    with pytest.raises(NotFound):
        source.entry(first.name)
    assert source.entry(source.keep(MODEL, "second").name).vocab_size == 259


@pytest.mark.parametrize(("limit", "value"), [("MAX_LOADED", 2), ("MAX_LOADED_TOKENS", 600)])
def test_the_cache_is_bounded(settings, monkeypatch, limit, value):
    monkeypatch.setattr(trained, limit, value)
    source = TrainedSource(settings)
    monkeypatch.setattr(trained, "TRUSTED_SECONDS", 1e6)
    names = [source.keep(MODEL, "one of three").name for _ in range(3)]
    for name in names:
        source.load(name)
    assert [source.loaded(name) is not None for name in names] == [False, True, True]


def test_a_large_model_shares_the_budget_of_the_published_vocabularies(settings, monkeypatch):
    monkeypatch.setattr(trained, "LARGE_VOCABULARY", 259)
    monkeypatch.setattr(trained, "TRUSTED_SECONDS", 1e6)
    budget = LoadedTokenizers(weight(MODEL.tokenizer))
    source = TrainedSource(settings, budget)
    name = source.keep(MODEL, "large").name
    budget.load("published", lambda: MODEL.tokenizer)
    held = weakref.ref(source.load(name))
    assert source.loaded(name) and not budget.get("published")
    budget.load("published", lambda: MODEL.tokenizer)
    assert not source.loaded(name) and held() is None
    assert source.trained(name).model.merges == MODEL.merges


def test_the_first_version_of_a_background_opens_and_a_newer_one_is_refused():
    sample = (Path(__file__).parents[1] / "samples" / "background-1.json").read_bytes()
    background = TrainingDetails.unpack(zlib.compress(sample))
    assert (background.held_out, str(background.notes[0][1])) == (" hugs", "Read as UTF-8.")
    for packed in (zlib.compress(sample.replace(b'"version": 1', b'"version": 2')), b"junk"):
        with pytest.raises(Unavailable, match="newer"):
            TrainingDetails.unpack(packed)
