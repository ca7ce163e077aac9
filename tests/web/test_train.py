import json
import re
import time

import pytest

FETCH = {"HX-Request": "true"}
TEXT = "Le café est près de l’été, et l’élève a déjà mangé.\r\n" * 100


def finished(client, reply):
    """The tokenizer's name and its page, once the job that a reply leads to has ended."""
    path = reply.url.path
    for _ in range(600):
        if "data-poll" not in (page := client.get(path)).text:
            return path.removeprefix("/train/"), page
        time.sleep(0.1)
    pytest.fail("The job did not end.")


def test_the_five_words_open_in_the_lab_and_join_every_picker(client):
    lab = client.post("/train/start?then=lab")
    name = lab.url.params["model"]
    merges = client.get(f"/api/v1/models/{name}/merges").json()
    assert [(bytes.fromhex(m["left"] + m["right"]), m["count"]) for m in merges[:3]] == [
        (b"ug", 20),
        (b"un", 16),
        (b"hug", 15),
    ]
    assert f'value="{name}"' in client.get("/vocabulary").text


def test_a_format_that_cannot_hold_the_model_is_refused_and_the_others_download(client):
    page = client.post("/train/start", data={"algorithm": "wordpiece"})
    assert "download/hf" in page.text and "download/tiktoken" not in page.text
    assert client.get(f"{page.url.path}/download/tiktoken").status_code == 422
    assert client.get(f"{page.url.path}/download/hf").json()["model"]["type"] == "WordPiece"


def test_a_toy_tokenizer_opens_on_its_own_words_and_the_judge_says_why_it_fails(client):
    page = client.post("/train/start", data={"words": "low 5, lower 2"})
    assert "text=lower%20low" in page.text or "text=low%20lower" in page.text
    assert "more than a fifth of the tokens are unknown" in page.text


def test_only_the_owner_can_delete(client):
    path = client.post("/train/start").url.path
    mine = dict(client.cookies)
    client.cookies.clear()
    assert "/delete" not in client.get(path).text
    assert client.post(f"{path}/delete").status_code == 403
    client.cookies.update(mine)
    assert client.post(f"{path}/delete").status_code == 200
    assert client.get(path).status_code == 404


def test_a_file_is_read_trained_walked_judged_and_uploaded_again(client):
    fields = {"corpus": "files", "size": "20", "encoding": "cp1252", "hold_out": "1"}
    name, page = finished(
        client, client.post("/train/start", data=fields, files={"files": ("<b>.txt", TEXT.encode("cp1252"))})
    )
    for said in (
        "Read as Windows-1252",
        "Converted line ends",
        "Merges done: 0 of 20",
        "The text kept aside",
    ):
        assert said in page.text
    assert "<b>.txt" not in page.text
    saved = client.get(f"/train/{name}/download/mergelab").content
    copy, _ = finished(client, client.post("/train/upload", files={"files": ("mine.json", saved)}))
    assert json.loads(client.get(f"/train/{copy}/download/mergelab").content) == json.loads(saved)


def test_a_text_is_learned_whole(client):
    fields = {"corpus": "text", "text": TEXT, "size": "1", "split": "whitespace"}
    name, page = finished(client, client.post("/train/start", data=fields))
    assert "The text kept aside" not in page.text
    # Each line has six é, whose two bytes are the commonest pair.
    assert client.get(f"/api/v1/models/{name}/merges").json() == [{"left": "c3", "right": "a9", "count": 600}]


def test_the_steps_of_a_novel_can_be_walked(client):
    fields = {"corpus": "verne-fr", "base": "chars", "split": "words", "size": "5"}
    name, _ = finished(client, client.post("/train/start", data=fields))
    counts = [
        re.search(r"occurs ([\d,]+) times", client.get(f"/train?trained={name}&step={n}").text)[1]
        for n in range(5)
    ]
    assert counts == ["7,324", "5,997", "5,957", "5,929", "5,765"]


def test_a_training_can_be_cancelled_without_scripts(client):
    page = client.post("/train/start", data={"corpus": "verne-fr", "algorithm": "unigram"})
    assert "This training was cancelled." in client.post(f"{page.url.path}/cancel").text


def test_a_refusal_keeps_what_was_typed(client):
    page = client.post("/train/start", data={"corpus": "files", "text": "my own words"})
    assert page.status_code == 422
    assert "Choose a file" in page.text and "my own words" in page.text


def test_files_may_pass_the_usual_body_limit_but_not_their_own(client):
    def send(size):
        return client.post(
            "/train/start",
            data={"corpus": "files"},
            files={"files": ("a.pdf", b"%PDF-1.7" + bytes(size))},
            headers=FETCH,
        )

    started = send(9 << 20)
    client.post(f"{started.url.path}/cancel")
    assert started.status_code == 200
    assert "at most 20 MB" in send(20 << 20).text


def test_a_list_of_downloads_has_each_readers_own_comma(client):
    path = client.post(
        "/train/start", data={"corpus": "text", "text": "hug pug", "split": "gpt2", "base": "bytes"}
    ).url.path
    assert "vocab.json、merges.txt" in client.get(f"{path}?lang=zh-Hans").text
    assert "vocab.json, merges.txt" in client.get(f"{path}?lang=en").text
