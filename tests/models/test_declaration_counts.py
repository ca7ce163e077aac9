import json
import random
import shutil

import pytest

from app.models import declaration_counter
from app.models.declaration_counter import counts_so_far
from app.models.declaration_counts import (
    RECORD,
    count_translations,
    dump_record,
    parse_record,
    recorded,
)
from app.views.registry import place
from mergelab.builtin import TITLES, FileSource, NovelSource
from mergelab.corpus.declaration import articles, translations
from mergelab.errors import Problem
from mergelab.paths import CORPORA
from mergelab.registry import ModelRegistry
from tests.vocabularies import NAMES, published, reference

FEW = ["eng", "fra", "chv"]


def sample(name):
    """An incomplete translation, and others that differ from model to model."""
    return ["chv", *random.Random(name).sample(sorted(translations()), 3)]


@pytest.mark.parametrize("name", NAMES)
def test_recorded_counts_are_the_reference_librarys_on_shared_articles(name):
    ids, unknown = reference(name), published(name).algorithm.unknown
    for code in sample(name):
        own = [id for text in articles(code).values() for id in ids(text)]
        english = sum(len(ids(articles("eng")[number])) for number in articles(code))
        assert recorded().counts[name][code] == (len(own), english, own.count(unknown))


@pytest.mark.parametrize("name", TITLES)
def test_recorded_counts_are_those_of_todays_novel_models(name):
    for code, count in count_translations(NovelSource().load(name), sample(name)):
        assert recorded().counts[name][code] == count


def test_the_record_is_what_the_command_writes_and_has_everything():
    assert dump_record(recorded().counts) == RECORD.read_text(encoding="utf-8")
    assert list(recorded().counts) == [*TITLES, *NAMES]
    assert all(len(counts) == 532 for counts in recorded().counts.values())


def test_a_newer_record_is_refused():
    with pytest.raises(Problem, match="newer"):
        parse_record(json.dumps({"version": 2}).encode())


def test_the_chosen_come_at_once_and_each_request_for_all_counts_some_more(monkeypatch):
    monkeypatch.setattr(declaration_counter, "translations", lambda: FEW)
    monkeypatch.setattr(declaration_counter, "SECONDS_A_REQUEST", 0)
    models, name = ModelRegistry([NovelSource()]), "verne-fr-bytes"
    steps = [counts_so_far(models, name, ["fra"], more) for more in (False, False, True, True, True)]
    assert [list(counts) for counts in steps[:3]] == [["fra"], ["fra"], ["fra", "eng"]]
    assert steps[3] == steps[4] == {code: recorded().counts[name][code] for code in FEW}


def test_a_ranking_goes_on_from_where_the_last_request_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(declaration_counter, "SECONDS_A_REQUEST", 0)
    own = shutil.copy(CORPORA / "verne-fr" / "verne-fr-bytes.json", tmp_path / "own.json")
    models = ModelRegistry([NovelSource(), FileSource([own])])
    for _request in range(3):
        assert not place("languages", {"model": "own", "scope": "all", "languages": "fra"}, models).problem
    # English and French at once, then one more for each request.
    assert len(counts_so_far(models, "own", [], more=False)) == 2 + 3
