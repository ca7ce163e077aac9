"""A built bundle in real Pyodide, under Node.js, beside the same application under CPython."""

import json
import os
import re
import shutil
from importlib import import_module

import pytest
from fastapi.testclient import TestClient

import mergelab
from app.browser.application import create_site_app, site_modules
from app.browser.bundle import build_bundle
from app.browser.bundle.bytecode import find_node, run_in_pyodide
from app.settings import SiteSettings
from app.views.registry import registry
from mergelab.builtin import TITLES, NovelSource
from mergelab.corpus.declaration import declaration_text, translations
from mergelab.registry import ModelRegistry
from tests.portable import in_pyodide
from tests.portable.in_pyodide import ADDRESS
from tests.vocabularies import published_source, vocabulary_file

VOCABULARIES = ("gpt2", "o200k_base", "smollm2")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    data, *_ = (vocabulary_file(name).parents[2] for name in VOCABULARIES)
    if not find_node():
        pytest.skip("Node.js is not installed")
    folder = tmp_path_factory.mktemp("bundle")
    settings = SiteSettings(base_path="/course/", vocabularies=VOCABULARIES, data_dir=data)
    bundle = build_bundle(settings, folder / "work")
    bundle.write(folder / "out")
    return bundle, folder / "out"


@pytest.fixture
def run(built, tmp_path):
    def run(function, *arguments):
        (tmp_path / "call.json").write_text(json.dumps([function.__name__, arguments]))
        run_in_pyodide(find_node(), built[1], shutil.copyfile(in_pyodide.__file__, tmp_path / "script.py"))
        return json.loads((tmp_path / "result.json").read_bytes())

    return run


def token_ids(html):
    return [int(id) for id in re.findall(r'data-token-id="(\d+)"', html.partition('id="tokens"')[2])]


def test_the_first_download_leaves_room_for_pyodide_within_eight_and_a_half_megabytes(built):
    bundle, _ = built
    packs = bundle.packs
    assert sum(len(packs.contents[name]) for name in (packs.index, *packs.first)) < 8.5e6 - 3.9e6 - 1e6


def test_ids_equal_the_servers_on_every_translation(built, run):
    """On one article of each. With WHOLE_DECLARATION=1, on all of each, which takes minutes."""
    names, whole = [*TITLES, *VOCABULARIES], bool(os.environ.get("WHOLE_DECLARATION"))
    there = run(in_pyodide.digests, built[0].there, names, whole)
    here = in_pyodide.digests_of(ModelRegistry([NovelSource(), published_source()]).__getitem__, names, whole)
    assert len(there["gpt2"]) == len(translations()) == 532
    assert there == here


def test_every_page_is_the_same_as_under_cpython_and_finds_all_that_it_imports(built, run):
    app = create_site_app(built[0].settings)
    slugs = [outline.slug for outline in app.state.course.outlines]
    routers = (import_module(f"app.web.routes.{name}").router for name in site_modules())
    plain = {route.path for router in routers for route in router.routes if "GET" in route.methods}
    paths = sorted(path for path in plain - {"/practice"} if "{" not in path)
    paths += ["/?lang=fr", "/teach", "/models", "/join/ABCD", "/practice?n=7"]
    paths += ["/lessons/special-tokens?lang=zh-Hant"]
    paths += [f"/present/{slugs[0]}{part}" for part in ("", "/notes", "/worksheet", "/key", "/moodle.xml")]
    paths += [f"/lessons/{slug}" for slug in slugs] + [widget.page_path for widget in registry().values()]
    paths += [
        "/lab?model=o200k_base&text=Ça+va+😀&at=0",
        "/lab?model=t5-small&text=unrecorded",
        "/model?text=new",
    ]
    there = run(in_pyodide.pages, [(path, None) for path in paths])
    assert there["missing"] == []
    client, different = TestClient(app, ADDRESS + "/", follow_redirects=False), []
    for path, reply in zip(paths, there["replies"], strict=True):
        client.cookies.clear()
        here = client.get(ADDRESS + path)
        assert reply["status"] == here.status_code < 500, path
        if reply["text"] != here.text:
            different.append(
                (
                    path,
                    next(
                        p
                        for p in zip(reply["text"].split("<"), here.text.split("<"), strict=False)
                        if p[0] != p[1]
                    ),
                )
            )
    assert different == []


def test_a_missing_library_is_noticed_and_said_in_one_line(run):
    there = run(
        in_pyodide.pages,
        [("/lab/tokens", {"model": "gpt2"}), ("/train?split=jieba&text=从未见过的句子", None)],
    )
    assert there["replies"][0]["status"] == 200
    assert "This needs a MergeLab server." in there["replies"][1]["text"]
    assert [line.split()[-1] for line in there["missing"]][:1] == ["rjieba"]


def test_trainings_wait_their_turn_can_be_cancelled_and_give_the_librarys_tokenizer(run):
    text = declaration_text("fra").replace("\n", " ")
    seen = run(in_pyodide.trainings, text)
    assert "data-poll" in seen["waiting"]
    assert seen["stranger"] == 403
    assert "cancelled" in seen["cancelled"]
    assert 'class="problem"' in seen["failed"]
    assert "It is kept in this browser" in seen["page"]["text"]
    assert token_ids(seen["lab"]["text"]) == mergelab.train(text, merges=300).encode(text[:80])
    assert token_ids(seen["uploaded"]["text"]) == token_ids(seen["lab"]["text"])
    assert [export["status"] for export in seen["exports"].values()] == [200] * 3
    assert len(json.loads(seen["exports"]["hf"]["text"])["model"]["merges"]) == 300
    for name in ("own", "gpt2"):
        assert "Open it in the lab" in seen[f"extended {name}"]["text"], seen[f"extended {name}"]["text"][
            -1800:
        ]
