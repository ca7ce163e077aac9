"""What teachers wrote, and what their classes answered, with the first release."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from app.cli.main import main
from app.course.training_widget import as_pairs
from app.settings import Settings
from app.training.word_counts import typed_words
from app.web.application import create_app
from app.web.course.checking import checker
from tests.classroom.people import Person
from tests.classroom.test_results import SAMPLES, sheet
from tests.pages import parse

# A stored answer is a choice's place in this order, so choices can only be added after these.
RELEASED_CHOICES = SAMPLES / "choices-1.txt"


@pytest.mark.parametrize(
    ("written", "counts"),
    [
        ("low 5, lower", {"low": 5, "lower": 1}),
        ("low low lower", {"low": 2, "lower": 1}),
        ("  5 low\n  2 lower", {"low": 5, "lower": 2}),
        ("5 low, 2 lower", {"low": 5, "lower": 2}),
        ("low (5), lower (2)", {"low": 5, "lower": 2}),
        ("[(\"hug\", 10), ('a b', 5)]", {"hug": 10, "a b": 5}),
        ("word,count\nlow,5", {"low": 5}),
        ('"word";"count"\r\n"low";"5"', {"low": 5}),
        ("low 1,000, lower 2 000", {"low": 1000, "lower": 2000}),
        ('"1984" 3, f(x), l\'eau', {"1984": 3, "f(x)": 1, "l'eau": 1}),
        ('{"low": 5}', {"low": 5}),
    ],
)
def test_a_lessons_word_list_may_take_every_form_of_format_1(written, counts):
    assert typed_words(as_pairs(written)) == counts


def test_an_unclear_word_list_is_left_to_be_refused():
    assert as_pairs("1 low 5") == "1 low 5"


def test_a_lesson_with_such_a_list_opens_and_check_says_how_it_was_read(tmp_path, capsys):
    (folder := tmp_path / "lessons/mine").mkdir(parents=True)
    (folder / "lesson.yaml").write_text(
        "number: 1\nwidgets:\n  walk: {widget: training, words: hug (10) pug}"
    )
    (folder / "fr.md").write_text("# Essai\n\n::: widget walk\n:::\n")
    with TestClient(create_app(Settings(data_dir=tmp_path, lessons=folder.parent))) as client:
        page = client.get("/lessons/mine").text
    assert "hug 10, pug 1</textarea>" in page and "It is shown in: Français." in page
    with pytest.raises(SystemExit, match=r"^0$"):
        main(["check", str(folder.parent)])
    assert "lesson.yaml:3: Read as “hug 10, pug 1”." in capsys.readouterr().out


def test_a_lessons_wordpiece_widget_splits_at_white_space_as_its_models_do(tmp_path):
    """With `bert`, the comma and the exclamation mark would be words."""
    (folder := tmp_path / "lessons/mine").mkdir(parents=True)
    widget = "{widget: training, corpus: text, text: 'low, lower!', algorithm: wordpiece, whole: true}"
    (folder / "lesson.yaml").write_text(f"number: 1\nwidgets:\n  walk: {widget}")
    (folder / "en.md").write_text("# Trial\n\n::: widget walk\n:::\n")
    settings = Settings(data_dir=tmp_path, lessons=folder.parent)
    with TestClient(create_app(settings)) as client:
        chips = {chip.text for chip in parse(client.get("/lessons/mine")).all(css="token")}
    assert {"##,", "##!"} <= chips and not list(checker(settings).errors())


def test_every_released_choice_keeps_its_place(client):
    for line in RELEASED_CHOICES.read_text(encoding="utf-8").splitlines():
        slug, name, *keys = line.split()
        assert client.app.state.course.lesson(slug).questions[name].task.keys[: len(keys)] == keys, line


def test_released_votes_are_shown_against_the_choices_that_were_ticked(tmp_path):
    shutil.copy(SAMPLES / "database-0002-choices.sqlite3", file := tmp_path / "mergelab.sqlite3")
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE classes SET expires = 1e11")
    with TestClient(create_app(Settings(offline=True, data_dir=tmp_path))) as client:
        teacher = Person(client, cookies={"teacher-M68V3F": "tyudg44cb5oddi465gvkzyxh"})
        assert [row["Answer"] for row in sheet(teacher.get("/teach/M68V3F/votes.csv"))] == [
            "110… 10… 0…",
            "The trainer picks its pairs partly by chance.",
            "Chinese needs no cutting into words first.",
            "The model recommends a book that nobody ever wrote.",
        ]
        assert "partly by chance" in teacher.get("/teach/M68V3F/dashboard").text
