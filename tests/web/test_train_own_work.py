"""The workshop keeps a browser's work, and trains what the command line trains."""

import html
import json
import re
import time
from urllib.parse import parse_qs, urlsplit

import pytest

from app.cli.main import main
from app.models.job_status import JobStatus
from mergelab.corpus.samples import sample_text
from tests.limits.on_training import own_pool
from tests.web.test_train import FETCH, finished

pytestmark = pytest.mark.usefixtures("short_samples")


def listed(client):
    section = re.search(r'<section class="own-work".*?</section>', client.get("/train").text, re.DOTALL)[0]
    return [html.unescape(title) for title in re.findall("<bdi>(.*?)</bdi>", section)]


@pytest.mark.parametrize(
    ("fields", "flags"),
    [
        ({"size": "60"}, "--merges 60"),
        (
            {"algorithm": "wordpiece", "size": "60", "specials": "[UNK] [CLS]"},
            "--algorithm wordpiece --merges 60 --special [UNK] --special [CLS]",
        ),
        (
            {"algorithm": "unigram", "size": "150", "specials": "<s> <unk>", "coverage": "99.9"},
            "--algorithm unigram --vocab-size 150 --special <s> --special <unk> --coverage 0.999",
        ),
    ],
)
def test_a_file_gives_the_same_tokenizer_as_on_the_command_line(client, tmp_path, fields, flags):
    text = (sample_text("english") * 3 + sample_text("french")).encode()
    assert len(text) > 6_000
    (tmp_path / "a.txt").write_bytes(text)
    reply = client.post("/train/start", data={"corpus": "files", **fields}, files={"files": ("a.txt", text)})
    command = ["train", tmp_path / "a.txt", "-o", tmp_path / "model.json", *flags.split()]
    with pytest.raises(SystemExit, match=r"^0$"):
        main(list(map(str, command)))
    name, _ = finished(client, reply)
    assert client.get(f"/train/{name}/download/mergelab").json() == json.loads(
        (tmp_path / "model.json").read_bytes()
    )


def test_a_chosen_file_left_at_weight_0_is_used_and_named(client):
    fields = {
        "corpus": "mix",
        "weight_udhr": 0,
        "weight_udhr2": 0,
        "weight_words": 2,
        "weight_files": 0,
        "size": 1,
    }
    name, page = finished(
        client, client.post("/train/start", data=fields, files={"files": ("z.txt", "zq\n" * 99)})
    )
    assert client.get(f"/api/v1/models/{name}/merges").json() == [{"left": "7a", "right": "71", "count": 99}]
    assert "<bdi>A few words, with counts</bdi> ×&nbsp;2 + <bdi>z.txt</bdi> ×&nbsp;1" in page.text


def test_opening_the_same_words_again_stores_nothing_and_another_browser_gets_its_own(client):
    first = client.post("/train/start", data={"words": "low 5"}).url.path
    names = {client.post("/train/start?then=lab").url.params["model"] for _ in range(11)}
    assert len(names) == 1 and listed(client) == ["BPE · hug pug pun bun hugs", "BPE · low"]
    assert first.removeprefix("/train/") in client.get("/lab").text
    client.cookies.clear()
    assert client.post("/train/start?then=lab").url.params["model"] not in names


def test_tokenizers_from_one_text_are_told_apart_and_renamed(client):
    for fields in ({}, {"ties": "first"}, {"size": "2"}):
        path = client.post("/train/start", data={"words": "low 5", **fields}).url.path
    assert listed(client) == ["BPE · low · up to 2 merges", "BPE · low (2)", "BPE · low"]
    assert client.post(f"{path}/rename", data={"title": " "}).status_code == 422
    assert "&lt;b&gt;{mine}" in client.post(f"{path}/rename", data={"title": "<b>{mine}"}).text
    assert listed(client)[0] == "<b>{mine}" and "&lt;b&gt;{mine}" in client.get("/lab").text


def test_a_waiting_training_is_listed_and_cancelled_ones_push_no_work_away(client):
    kept = client.post("/train/start", data={"words": "low 5"}).url.path.removeprefix("/train/")
    with own_pool(type("User", (), {"client": client}), workers=1) as jobs:
        jobs.workers.submit(time.sleep, 600)
        for _ in range(11):
            started = client.post("/train/start", data={"corpus": "verne-fr"}, headers=FETCH)
            cancel = re.search(r'formaction="(\S+/cancel)"', started.text)[1]
            assert cancel in client.get("/train/own").text
            client.post(cancel, headers=FETCH)
        client.post("/train/start", data={"corpus": "verne-en"})
        assert listed(client) == ["BPE · The novel in English", "BPE · low"]
    assert kept in client.get("/lab").text


def test_a_job_that_ends_during_a_request_gives_a_page_that_goes_on(client, monkeypatch):
    path = client.post("/train/start").url.path
    states = iter([JobStatus("learning")])
    monkeypatch.setattr(client.app.state.jobs, "status", lambda name: next(states, JobStatus("done")))
    assert "data-poll" in client.get(path).text
    assert "Merges done: 0 of 7" in client.get(path).text


@pytest.mark.parametrize(
    ("path", "fields"),
    [("/train/start?then=lab", {"corpus": "text", "size": "1"}), ("/lab", {})],
)
def test_a_long_text_reaches_the_lab_without_passing_through_a_header(client, path, fields):
    text = "鹦鹉。" * 160
    reply = client.post(path, data={**fields, "text": text}, follow_redirects=False)
    assert sum(len(name + value) for name, value in reply.headers.raw) < 2_000
    address = html.unescape(re.search(r'content="0; url=([^"]+)"', reply.text)[1])
    assert parse_qs(urlsplit(address).query)["text"] == [text] and text in client.get(address).text


def test_a_trailing_slash_keeps_a_long_text_out_of_the_headers(client):
    reply = client.get("/lab/", params={"text": "鹦" * 480}, follow_redirects=False)
    assert "location" not in reply.headers and "url=/lab?text=%E9%B9%A6" in reply.text
