"""Records and extensions in the workshop."""

import gzip
import io
import json
import zipfile

import pytest
from fastapi.testclient import TestClient

from app.settings import Settings
from app.web.application import create_app
from tests.vocabularies import with_vocabularies
from tests.web.test_train import finished

pytestmark = pytest.mark.usefixtures("short_samples")

CSV = gzip.compress(("label,title,body\n" + "positive,t,zyxw private sentence\n" * 400).encode())


def test_the_workshop_asks_for_the_text_field_and_learns_only_from_it(client):
    fields, files = {"corpus": "files", "size": "1"}, {"files": ("a.csv.gz", CSV)}
    _, page = finished(client, client.post("/train/start", data=fields, files=files))
    assert "Choose one of: label, title, body." in page.text
    name, page = finished(client, client.post("/train/start", data=fields | {"field": "body"}, files=files))
    assert client.get(f"/api/v1/models/{name}/merges").json() == [{"left": "65", "right": "6e", "count": 800}]


def test_an_uploaded_model_goes_on_training_and_its_link_holds_no_passage(client):
    small = client.post("/train/start", data={"corpus": "text", "text": "zy zy", "size": "1"}).url.path
    saved = client.get(f"{small}/download/mergelab").content
    base, page = finished(client, client.post("/train/upload", files={"files": ("mine.json", saved)}))
    assert f"/train/extend?model={base}" in page.text
    assert f'value="{base}" selected' in client.get(f"/train/extend?model={base}").text

    fields = {"model": base, "merges": "50", "corpus": "files", "field": "body"}
    name, page = finished(
        client, client.post("/train/extend", data=fields, files={"files": ("a.csv.gz", CSV)})
    )
    assert "Records: 400." in page.text
    client.cookies.clear()
    page, saved = client.get(f"/train/{name}").text, client.get(f"/train/{name}/download/mergelab").text
    assert "120 instead of 800" in page  # Forty records are held out, of 20 tokens and then of three.
    assert f"/lab?model={name}&amp;text=zyxw" in page
    for private in ("private sentence", "a.csv", "mine", base):
        assert private not in page + saved
    archive = zipfile.ZipFile(io.BytesIO(client.get(f"/train/{name}/download/hf").content))
    old_ids = {row["token"]: row["old_ids"] for row in json.loads(archive.read("new_tokens.json"))["tokens"]}
    assert old_ids["zyxw"] == [256, ord("x"), ord("w")]


def test_a_refused_form_keeps_its_text(client):
    reply = client.post("/train/extend", data={"model": "none", "corpus": "text", "text": "keep <me>"})
    assert reply.status_code == 404 and "keep &lt;me&gt;" in reply.text


@pytest.fixture
def client_with_gpt2(tmp_path):
    settings = Settings(offline=True, data_dir=with_vocabularies(tmp_path, ["gpt2"]))
    with TestClient(create_app(settings)) as client:
        yield client


def test_a_published_vocabulary_is_extended_in_the_workshop(client_with_gpt2):
    client = client_with_gpt2
    fields = {"model": "gpt2", "merges": "20", "corpus": "text", "text": " zyxwq" * 9}
    name, _ = finished(client, client.post("/train/extend", data=fields))
    (new, the) = client.post("/api/v1/encode", json={"model": name, "text": " zyxwq the"}).json()["ids"]
    assert new > 50256 and the == 262
    assert client.get("/lab", params={"model": name, "text": " zyxwq"}).status_code == 200
