"""/model on a server that has downloaded nothing. The expected figures are transformers'."""

from dataclasses import replace
from hashlib import sha256
from urllib.parse import parse_qsl

import pytest
from fastapi.testclient import TestClient

from app.course.evaluator import Evaluator
from app.inference.runner import ModelBusy, ModelRunner
from app.settings import Settings
from app.web.application import create_app
from mergelab.errors import Problem
from mergelab.language_model import catalogue, files
from mergelab.published.catalogue import PUBLISHED, PinnedFile
from mergelab.published.folder import Folder
from tests.pages import parse
from tests.record_model import example_pages


def result(client, widget, action="", **fields):
    fields |= dict(parse_qsl(action, keep_blank_values=True))
    return parse(client.post(f"/widgets/{widget}/result", data=fields))


def bars(part):
    rows = part.one(css="odds").all("li")
    return [(int(row.one(css="token")["data-token-id"]), row.one(css="odds-share").words) for row in rows]


def test_every_example_is_recorded(client):
    for reply in example_pages(client):
        assert reply.status_code == 200, reply.url
        assert "mergelab model add" not in reply.text, f"Run python -m tests.record_model for {reply.url}"


def test_the_page_opens_on_paris_and_a_click_goes_on(client):
    first = result(client, "next_token")
    assert bars(first)[0] == (7042, "96%")
    for button in first.one(css="odds").all("button")[:2]:
        after = result(client, "next_token", button["value"])
        assert after.one(css="id-to-text").all("td")[0].words == button["data-token-id"]
    assert result(client, "next_token", step=1).one(data_written=True).text == " Paris"
    assert bars(result(client, "next_token", model="gpt2"))[0] == (6342, "7.0%")


def test_a_character_reaches_the_text_only_with_its_last_byte(client):
    page = result(client, "next_token", text="🍎 apple, 🍌 banana, 🍎 apple, 🍌 banana,", step=3)
    _ids, data, text = (
        [cell.words for cell in row.all("td")] for row in page.one(css="id-to-text").all("tr")
    )
    assert bytes.fromhex(" ".join(data)).decode() == page.one(data_written=True).text == " 🍎"
    assert text == ["Waiting", "Waiting", "🍎"]


def test_another_cut_takes_america_from_88_to_9_percent(client):
    page = result(client, "recut")
    assert page.one(css="recut-summary").words.endswith("America goes from 88% to 9.2%.")
    assert page.one(data_key="cut-6")["value"] == "cuts=0%2C3%2C10%2C13%2C17%2C19"
    # " Un" and "ited" make a token; "ited" and " St" do not.
    assert "aria-disabled" not in page.one(data_key="cut-6").attributes
    assert "aria-disabled" in page.one(data_key="cut-10").attributes
    usual, restored = result(client, "recut", page.one(data_key="restore")["value"]).all(css="recut-side")
    assert bars(usual) == bars(restored)


@pytest.mark.parametrize(
    ("text", "change", "broken", "healed"),
    [
        ("The Eiffel Tower is in the city of", "space", (33, "40%"), 7042),
        ("The United States of", "word", (28, "17%"), 2493),
    ],
)
def test_healing_repairs_an_ending(client, text, change, broken, healed):
    before, after = (
        result(client, "recut", text=text, change=change, heal=heal).all(css="recut-side")[1]
        for heal in (0, 1)
    )
    assert bars(before)[0] == broken
    assert bars(after)[0][0] == healed


def test_a_tiny_share_is_written_in_each_readers_language(client):
    for lang, tiny in (("en", "< 0.1%"), ("fr", "< 0,1 %")):
        page = parse(client.get(f"/widgets/recut/result?change=word&heal=1&lang={lang}"))
        assert bars(page.all(css="recut-side")[1])[-1][1] == tiny


def test_the_totals_count_the_cases_listed(client):
    cases = result(client, "recut", change="space").one(css="model-cases")
    rows = [row.all("td") for row in cases.one("tbody").all("tr")]
    counted = [sum(bool(row[at].all(css="right")) for row in rows) for at in range(3)]
    assert [total.words for total in cases.all("dd")] == [f"{n} times in 12" for n in counted]


def test_a_lesson_gets_the_same_figures(client):
    run = Evaluator(client.app.state.models, "en").run
    united = {"model": "smollm2", "text": "The United States of"}
    assert run("likeliest_token", model="smollm2", text="Once upon a").id == 5814
    assert run("likeliest_percent", model="gpt2", text="Once upon a") == pytest.approx(17.66)
    assert run(
        "recut_percent", model="smollm2", pieces=("The", " United", " States", " of")
    ) == pytest.approx(88.02)
    assert (
        run("ending_percent", **united, ending=" ")
        < 0.1
        < 88
        < run("ending_percent", **united, ending=" ", heal=True)
    )
    assert run("cases_right", model="smollm2", variant="space healed") == run("cases_right", model="smollm2")


def test_only_ones_own_text_asks_for_the_download(client, tmp_path):
    assert "mergelab model add smollm2 FOLDER" in result(client, "next_token", text="Mine").words
    with TestClient(create_app(Settings(data_dir=tmp_path))) as online:
        button = result(online, "next_token", text="Mine", model="gpt2").one("button")
    assert (button.words, button["formaction"]) == ("Download (549 MB)", "/model/gpt2/download")


def test_a_visitor_is_told_their_place(client, monkeypatch):
    def busy(*_):
        raise ModelBusy(29)

    monkeypatch.setattr(ModelRunner, "result", busy)
    assert "29 requests are ahead of yours" in result(client, "recut").one(data_model_busy="29").words


def test_a_folder_is_added_only_if_all_its_files_are_the_publishers(tmp_path, monkeypatch):
    contents = {"tokenizer.json": b"words", "model.safetensors": b"weights"}
    words, weights = (PinnedFile(n, len(data), sha256(data).hexdigest()) for n, data in contents.items())
    monkeypatch.setitem(PUBLISHED, "gpt2", replace(PUBLISHED["gpt2"], files=(words,)))
    card, folder = replace(catalogue.model_card("gpt2"), weights=weights), Folder(Settings(data_dir=tmp_path))
    (tmp_path / "tokenizer.json").write_bytes(b"words")
    (tmp_path / "model.safetensors").write_bytes(b"WEIGHTS")
    with pytest.raises(Problem, match=r"model\.safetensors is missing, or is not the file that OpenAI"):
        files.add(folder, card, tmp_path)
    assert not folder.root.exists()
    (tmp_path / "model.safetensors").write_bytes(b"weights")
    files.add(folder, card, tmp_path)
    assert files.checked_path(folder, card).read_bytes() == b"weights"
    files.checked_path(folder, card).write_bytes(b"damaged")
    with pytest.raises(files.WeightsMissing):
        files.checked_path(folder, card)
