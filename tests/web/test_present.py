import re
from html import unescape

import pytest

from app.paths import LESSONS
from mergelab.published import downloads

SLUGS = sorted(plan.parent.name for plan in LESSONS.glob("*/lesson.yaml"))
DECK = "/present/replaying-merges"


def slide(reply):
    return re.search(r'<section id="slide".*?</section>', reply.text, re.DOTALL)[0]


def link(reply, relation):
    return unescape(re.search(rf'href="([^"]*)" rel="{relation}"', reply.text)[1])


@pytest.mark.parametrize("slug", SLUGS)
def test_every_lesson_is_listed_and_open_with_notes_a_worksheet_and_a_key(client, slug):
    listing = client.get("/present").text
    for page in ("", "/notes", "/worksheet", "/key"):
        assert f'href="/present/{slug}{page}"' in listing
        assert client.get(f"/present/{slug}{page}").status_code == 200


def test_links_go_through_a_question_and_keep_the_class_and_the_contrast(client):
    address, seen = f"{DECK}?slide=5&contrast=1&class=ABC", []
    for _ in range(3):
        seen.append(address := link(client.get(address), "next"))
    ends = ("slide=5&reveal=1", "slide=5&reveal=2", "slide=6")
    assert seen == [f"{DECK}?{end}&contrast=1&class=ABC" for end in ends]


def test_the_answer_is_not_on_the_wall_until_it_is_revealed(client):
    asked, answered, explained = (slide(client.get(f"{DECK}?slide=5&reveal={n}")) for n in range(3))
    assert "data-right" not in asked and "never undone" not in asked
    assert answered.count("data-right") == 1
    assert "never undone" in explained


def test_an_address_changes_only_the_fields_that_it_names(client):
    drawn = slide(client.get(DECK, params={"slide": 3, "text": "<b>"}))
    assert "&lt;b&gt;</textarea>" in drawn
    assert 'name="was" value="300"' in drawn


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        (f"{DECK}?slide=999", 404, "This deck ends at slide"),
        (f"{DECK}?slide=0", 422, "must be 1 or more"),
        (f"{DECK}/notes?slide=two", 422, "must be a whole number"),
        ("/present/nothing/worksheet", 404, "no lesson named"),
    ],
)
def test_a_position_that_does_not_exist_is_explained(client, address, status, words):
    reply = client.get(address)
    assert reply.status_code == status
    assert words in reply.text


def test_the_worksheet_asks_and_only_the_key_answers(client):
    sheet, key = (client.get(f"{DECK}/{page}").text for page in ("worksheet", "key"))
    assert sheet.count('class="sheet-question"') == key.count('class="sheet-question"') == 5
    assert "question-answer" not in sheet and "data-right" not in sheet
    assert key.count('class="question-answer"') == 5
    assert "quiz questions: 3 of 3" in key


def test_the_moodle_file_is_saved_under_the_lesson_and_its_language(client):
    reply = client.get(f"{DECK}/moodle.xml?lang=fr")
    assert reply.headers["content-disposition"] == 'attachment; filename="replaying-merges-fr-moodle.xml"'
    assert reply.text.count('type="multichoice"') == 2


@pytest.mark.parametrize(
    ("referer", "back"),
    [
        ("http://testserver/lab?text=a+b&large=1", "/lab?text=a+b"),
        ("http://testserver/train", "/train"),
        ("http://testserver//elsewhere", "/lab"),
        ("http://[", "/lab"),
        ("", "/lab"),
    ],
)
def test_the_large_switch_returns_to_the_page_as_it_was(client, referer, back):
    reply = client.post("/present/large", data={"large": "0"}, headers={"referer": referer})
    assert reply.history[0].headers["location"] == back


@pytest.mark.parametrize("path", ["/models/gpt2/download", "/model/gpt2/download"])
def test_a_download_is_started_whatever_page_the_browser_says_it_came_from(client, path, monkeypatch):
    monkeypatch.setattr(downloads, "start", lambda folder, publication: None)
    reply = client.post(path, headers={"referer": "http://["}, follow_redirects=False)
    assert reply.status_code == 303 and reply.headers["location"].endswith("?back=")
