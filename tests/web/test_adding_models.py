"""Tokenizers that a visitor adds on the Models page."""

import re
import time
from base64 import b64encode

import pytest
from fastapi.testclient import TestClient

import mergelab
from app.settings import Settings
from app.store import job_rows, quota
from app.web.application import create_app
from tests.publisher import TOKEN, publishing

RANKS = b"".join(
    b"%b %d\n" % (b64encode(t), id) for id, t in enumerate([*(bytes([b]) for b in range(256)), b"lo"])
)


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    path = tmp_path_factory.mktemp("export") / "tokenizer.json"
    mergelab.train("low low lot", merges=1).export(path, format="hf")
    return path.read_bytes()


@pytest.fixture(scope="module")
def hub(exported):
    with pytest.MonkeyPatch.context() as patch, publishing(patch, []) as server:
        patch.setenv("HF_TOKEN", TOKEN)
        server.files |= {f"/{name}/resolve/main/tokenizer.json": exported for name in ("gpt2", "a/gated")}
        server.gated.add("/a/gated")
        yield server


@pytest.fixture(scope="module")
def site(hub, tmp_path_factory):
    with TestClient(create_app(Settings(data_dir=tmp_path_factory.mktemp("added")))) as client:
        yield client


def add(site, **form):
    """A new visitor's tokenizer's name, and their list once its job has ended."""
    site.cookies.clear()
    assert site.post("/models/add", **form).status_code == 200
    deadline = time.monotonic() + 60
    while "data-poll" in (listed := site.get("/models/own").text):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return re.search(r"t-[a-z2-7]{24}", listed)[0], listed


def encode(site, name):
    return site.post("/api/v1/encode", json={"model": name, "text": "low"})


def test_a_hub_model_is_its_visitors_own_and_replaces_nothing(site):
    name, _ = add(site, data={"repository": "gpt2"})
    assert (encode(site, name).json()["ids"], encode(site, "gpt2").status_code) == ([256, 119], 409)
    assert name in site.get("/lab").text
    assert site.get(f"/train/{name}").url.path == "/lab"
    owner = dict(site.cookies)
    site.cookies.clear()
    assert name not in site.get("/models").text
    assert site.post(f"/models/own/{name}/delete").status_code == 403
    site.cookies.update(owner)
    site.post(f"/models/own/{name}/delete")
    assert encode(site, name).status_code == 404


def test_a_visitor_does_not_borrow_the_hosts_token(site, hub):
    assert "accept a licence" in add(site, data={"repository": "a/gated"})[1]
    assert hub.tokens == {None}


def test_our_own_export_can_be_uploaded(site, exported):
    name, listed = add(site, files={"files": ("<i>.json", exported)})
    assert encode(site, name).json()["ids"] == [256, 119]
    assert "&lt;i&gt;" in listed


def test_a_rank_file_is_read_with_the_chosen_pattern(site):
    assert "pattern" in add(site, files={"files": ("mine.tiktoken", RANKS)})[1]
    name, _ = add(site, files={"files": ("mine.tiktoken", RANKS)}, data={"pattern": "gpt2"})
    assert encode(site, name).json()["ids"] == [256, 119]


def test_a_file_takes_room_in_the_store(tmp_path, exported, monkeypatch):
    for limit in ("MAX_STORED_BYTES", "SHARE_BYTES"):
        monkeypatch.setattr(quota, limit, 100)
    monkeypatch.setattr(job_rows, "EXPECTED_BYTES", 1)  # So that it is refused for its own size.
    with TestClient(create_app(Settings(data_dir=tmp_path))) as site:
        assert "no room" in add(site, files={"files": ("big.json", exported)})[1]


@pytest.mark.parametrize("name", ["", "../x", "/etc/tokenizer.json", "a b", "a/b/c"])
def test_what_is_not_a_hub_name_is_refused_at_once(site, name):
    reply = site.post("/models/add", data={"repository": name})
    assert reply.status_code == 422 and "Type a model’s name" in reply.text
