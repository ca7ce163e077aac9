"""A link shares a tokenizer, and nothing else of its corpus."""

import re
import shutil
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from app.settings import Settings
from app.store.database import FILE_NAME, database
from app.web.application import create_app
from tests.classroom.people import Student, Teacher
from tests.web.test_train import FETCH, finished

pytestmark = pytest.mark.usefixtures("short_samples")

# Three merges learn only from the common words, so that the rare one is no part of the vocabulary.
TEXT = "Zqxdiagnosis " + "aaa bbb aaa ccc " * 400 + "Zqxending"
PRIVATE = re.compile("zqx|diagnosis|medical|text kept aside<|Read as", re.IGNORECASE)


def read(reply):
    """A page as it is sent, and as it reads once each letter is out of its chip."""
    return reply.text + re.sub(r"<[^>]*>|\s", "", reply.text)


def addresses(name):
    yield from (f"/train/{name}", f"/train/{name}?widget=training&step=2", "/train", "/train/own", "/models")
    yield from (f"/train/{name}/download/{format}" for format in ("mergelab", "hf", "tiktoken"))
    for path in ("/train", "/widgets/training/result"):
        yield from (
            f"{path}?trained={name}&{state}" for state in ("step=0", "step=3", "mode=split", "mode=pick")
        )
    for path in ("/lab", "/vocabulary", "/quirks", "/widgets/judge", "/widgets/judge/result"):
        yield f"{path}?model={name}"
    yield from (f"/widgets/judge?against={name}", f"/compare?models={name}")
    yield from ("/api/v1/models", f"/api/v1/models/{name}", f"/api/v1/models/{name}/merges")


def as_stranger(client, name):
    """Knowing the name, a stranger can write every cookie but for the secret."""
    client.cookies.clear()
    client.cookies.update({"models": name, "maker": f"{name}_{'a' * 24}"})


@pytest.mark.parametrize("split", ["gpt2", "none"])
def test_only_the_owner_sees_words_file_names_and_held_out_text(client, split):
    fields = {"corpus": "files", "size": "3", "split": split, "hold_out": "1"}
    name, page = finished(
        client, client.post("/train/start", data=fields, files={"files": ("medical.txt", TEXT)})
    )
    assert {"zqx", "medical", "text kept aside<", "read as"} <= set(PRIVATE.findall(read(page).lower()))
    for address in addresses(name):  # The owner's visits fill every cache.
        client.get(address)
    as_stranger(client, name)
    for address in addresses(name):
        reply = client.get(address)
        assert reply.status_code < 500 and not PRIVATE.search(read(reply)), address
    assert f"Shared tokenizer {name[2:6].upper()}" in client.get(f"/train/{name}").text
    assert "only in the browser that made it" in client.get(f"/train?trained={name}").text
    assert client.post("/api/v1/encode", json={"model": name, "text": "aaa"}).status_code == 200
    assert client.post(f"/train/{name}/rename", data={"title": "mine now"}).status_code == 403


def test_a_typed_text_is_in_neither_a_strangers_title_nor_their_links(client):
    page = client.post("/train/start", data={"words": "aaa 50, zqx 1", "size": "1"})
    assert "text=aaa%20zqx" in page.text
    as_stranger(client, page.url.path.removeprefix("/train/"))
    assert not PRIVATE.search(read(client.get(page.url.path)))


def test_why_a_training_failed_is_for_its_owner(client):
    files = {"files": ("medical.pdf", b"%PDF-1.7")}
    name, page = finished(client, client.post("/train/start", data={"corpus": "files"}, files=files))
    assert "medical.pdf" in page.text and "medical.pdf" in client.get("/train").text
    as_stranger(client, name)
    for reply in (client.get(f"/train/{name}"), client.get(f"/train/{name}", headers=FETCH)):
        assert "This training failed." in reply.text and "medical" not in reply.text
    assert "medical" not in client.get("/train").text


def test_a_tokenizer_stored_at_revision_2_opens_without_its_title(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "samples" / "database-0002.sqlite3", tmp_path / FILE_NAME)
    settings = Settings(data_dir=tmp_path)
    with database(settings).writing() as connection:
        connection.exec_driver_sql("UPDATE tokenizers SET title = 'medical.txt', expires = 1e11")
    with TestClient(create_app(settings)) as client:
        page = client.get("/train/t-s2tm4hcgii6kvzwdrrzbvlgi")
    assert "Shared tokenizer S2TM" in page.text and "medical" not in page.text


def test_a_poll_on_the_teachers_tokenizer_does_not_carry_its_title_to_phones(client):
    teacher = Teacher(client)
    student = Student(client, teacher.code, "Aouda")
    name = teacher.post("/train/start", words="hug 5, medical 1", size="1").headers["location"][-26:]
    teacher.asks("word", word="hug", model=name)
    # Phones share one drawing, which is made for whoever asks first.
    student.cookies["maker"] = teacher.cookies["maker"]
    student.page()
    page = Student(client, teacher.code, "Fix").page()
    assert "Shared tokenizer" in page and "medical" not in page


def test_the_form_says_what_is_kept(client):
    assert "the server keeps for 30 days your files’ names" in client.get("/train?corpus=files").text
