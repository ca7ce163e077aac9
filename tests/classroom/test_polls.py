import re
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from app.models.trained import trained_source
from app.settings import Settings
from app.web.application import create_app
from mergelab.recipe import Recipe
from mergelab.training import train
from tests.classroom.people import LESSON, Student, Teacher, words


def test_a_student_has_one_vote_which_can_change_until_it_closes(teacher, students):
    poll = teacher.asks()
    for choice, colour in zip("012", ("Red", "Green", "Blue"), strict=True):
        assert students[0].votes(poll, choice).status_code == 200
        assert f"Your answer: {colour}" in words(students[0].page())
    students[1].votes(poll, "1")
    assert teacher.counts() == [0, 1, 1]
    teacher.advances_poll("close")
    late = students[0].votes(poll, "0")
    assert (late.status_code, "not counted" in late.text) == (422, True)
    assert teacher.counts() == [0, 1, 1]
    assert "Your answer: Blue" in words(students[0].page())


def test_closing_the_tally_and_the_answer_are_separate_acts(teacher, students):
    poll = teacher.asks()
    students[0].votes(poll, "0")
    assert "Close the vote before" in teacher.tries("conduct", poll=poll, step="answer").text

    def seen():
        pages = teacher.page("wall"), students[0].page()
        return [("data-count" in page, "poll-solution" in page) for page in pages]

    assert seen() == [(False, False)] * 2
    teacher.advances_poll("close")
    assert seen() == [(False, False)] * 2
    teacher.advances_poll("tally")
    assert seen() == [(True, False)] * 2
    teacher.advances_poll("answer")
    assert seen() == [(True, True)] * 2
    assert "Not this time" in students[0].page()
    assert "has seen the answer" in teacher.tries("conduct", poll=poll, step="open").text
    teacher.advances_poll("hide")
    assert seen() == [(False, True)] * 2


def test_voting_again_compares_the_two_rounds(teacher, students):
    first = teacher.asks()
    for student, choice in zip(students, "001", strict=True):
        student.votes(first, choice)
    teacher.advances_poll("close", "again")
    assert students[0].votes(first, "1").status_code == 422
    for student in students:
        student.votes(teacher.poll, "1")
    teacher.advances_poll("close", "tally", "answer")
    wall = words(teacher.page("wall"))
    assert "Red 67% → 0% (0)" in wall and "Green 33% → 100% (3)" in wall
    assert "100% got it right, against 33%" in wall


def test_the_heat_map_counts_each_gap_and_hides_the_truth_until_asked(teacher, students):
    poll = teacher.asks("word", word="jours", spaced="1", model="verne-fr-chars", merges="48")
    for student, cuts in zip(students, (["2", "5"], ["2"], []), strict=True):
        student.votes(poll, *cuts)
    teacher.advances_poll("close", "tally")
    wall = teacher.page("wall")
    assert re.findall(r'data-cuts="(\d)"', wall) == ["0", "2", "0", "0", "1"]
    assert "cuts here" not in wall and "data-replay-step" not in wall
    teacher.advances_poll("answer")
    wall = teacher.page("wall")
    # After merges 9 (o + u) and 48 (ou + r), the word is ␣ j our s.
    assert re.findall(r"(\S+) \d+% · The tokenizer cuts here", words(wall)) == [
        "␣|jours",
        "␣j|ours",
        "␣jour|s",
    ]
    assert wall.count("data-replay-step") == 2


def test_a_tokenizer_that_drops_spaces_is_not_asked_about_one(client, teacher):
    model = train({"hug": 2}, Recipe("wordpiece", vocab_size=5))
    name = trained_source(client.app.state.models).keep(model, "Mine").name
    teacher.asks("word", word="hugg", spaced="1", model=name)
    assert "cut hugg ?" in words(teacher.page("wall"))


def approve(teacher, place=0):
    student, mark = re.findall(r'name="student" value="(\d+)">\s*<input[^>]*value="(\w+)"', teacher.page())[
        place
    ]
    return {"poll": teacher.poll, "student": student, "mark": mark, "approved": "1"}


def test_costly_texts_are_ranked_and_shown_only_once_approved(teacher, students):
    poll = teacher.asks("costliest", model="verne-en-bytes", merges="0", length="3")
    for student, text in zip(students, ("abc", "🙂🙂", "好"), strict=True):
        student.votes(poll, text)
    assert students[0].votes(poll, "abcd").status_code == 413
    teacher.advances_poll("close", "tally")
    assert re.findall(r"(\d+) tokens", teacher.page()) == ["8", "3", "3"]
    assert "🙂" not in teacher.page("wall") + students[0].page() + teacher.page("dashboard")
    teacher.does("approve", **approve(teacher))
    assert "🙂" in teacher.page("wall") and "好" not in teacher.page("wall")
    assert "🙂" in students[0].page() and "Phileas" not in students[0].page()


def test_approval_does_not_pass_to_a_changed_text(teacher, students):
    poll = teacher.asks("costliest", model="verne-en-bytes")
    teacher.advances_poll("tally")
    students[0].votes(poll, "好")
    read = approve(teacher)
    teacher.does("approve", **read)
    students[0].votes(poll, "好")
    assert "好" in teacher.page("wall")
    students[0].votes(poll, "坏")
    assert "just changed" in teacher.tries("approve", **read).text
    assert "坏" not in teacher.page("wall")


@pytest.fixture
def sample_course(tmp_path):
    lessons = Path(__file__).parents[1] / "samples/course"
    with TestClient(create_app(Settings(offline=True, data_dir=tmp_path, lessons=lessons))) as client:
        yield client


def test_every_kind_of_question_can_be_a_poll(sample_course):
    course, teacher = sample_course.app.state.course, Teacher(sample_course, "every-kind")
    students = [Student(sample_course, teacher.code, "Aouda")]
    asked = [(o.slug, q) for o in course.outlines for q in course.lesson(o.slug).questions.values()]
    assert len({question.kind for _, question in asked}) == 8
    # A capstone's answer is a tokenizer that the student has trained.
    for lesson, question in (pair for pair in asked if pair[1].kind != "capstone"):
        poll = teacher.asks("lesson", lesson=lesson, question=question.name)
        assert "Right." not in students[0].votes(poll, *question.task.solution).text
        for step in ("close", "tally", "answer"):
            teacher.does("conduct", poll=poll, step=step)
        assert "Right." in students[0].page() and "100% got it right" in words(teacher.page("wall"))


def test_a_class_votes_on_the_teachers_examples_in_its_own_language(teacher, students):
    students[0].cookies["lang"] = "fr"
    teacher.asks("lesson", lesson=LESSON, question="fewer")
    assert "computer" in students[0].page() and "Envoyer ma réponse" in students[0].page()


def test_a_question_of_opinion_has_no_answer(teacher, students):
    poll = teacher.asks(prompt="<b>Tea?</b>", choice0="Yes", choice3="No")
    students[0].votes(poll, "1")
    teacher.advances_poll("close", "tally", "answer")
    assert teacher.counts("wall") == [0, 1]
    assert "poll-solution" not in teacher.page("wall") and "&lt;b&gt;Tea?" in teacher.page("wall")


def test_moving_on_closes_the_poll_and_it_can_be_shown_again(teacher, students):
    poll = teacher.asks()
    students[0].votes(poll, "2")
    teacher.does("move", lesson=LESSON, slide=2)
    assert students[1].votes(poll, "0").status_code == 422
    teacher.does("conduct", poll=poll, step="back")
    assert teacher.counts() == [0, 0, 1]


def test_another_class_can_neither_vote_in_a_poll_nor_conduct_it(client, teacher):
    poll, other = teacher.asks(), Teacher(client)
    stranger = Student(client, other.code, "Stranger")
    assert stranger.votes(poll, "0").status_code == 422
    stranger.code = teacher.code
    assert stranger.votes(poll, "0").status_code == 403
    assert other.tries("conduct", poll=poll, step="back").status_code == 422
    assert teacher.counts() == [0, 0, 0]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"source": "word", "word": "a", "model": "verne-en-bytes"}, "2 to 40 characters"),
        ({"source": "word", "word": "hello", "model": "nothing"}, "no model named"),
        ({"source": "word", "word": "hello", "model": "gpt2"}, "not on this machine"),
        ({"source": "word", "word": "hello", "model": "verne-en-bytes", "merges": "x"}, "whole number"),
        ({"source": "own", "prompt": "Why?", "choice0": "Because"}, "two choices"),
        ({"source": "own", "prompt": "Why?", "choice0": "a", "choice1": "b", "right2": "1"}, "is empty"),
        ({"source": "own", "prompt": "Why?", "choice0": "a", "choice1": "a", "right0": "1"}, "the same"),
        ({"source": "own", "prompt": "?" * 201, "choice0": "a", "choice1": "b"}, "too long"),
        ({"source": "costliest", "model": "verne-en-bytes", "length": "41"}, "40 or less"),
        ({"source": "lesson", "lesson": LESSON, "question": "nothing"}, "no question"),
    ],
)
def test_a_question_that_cannot_be_asked_says_why(teacher, fields, cause):
    reply = teacher.tries("ask", **fields)
    assert 400 <= reply.status_code < 500 and cause in reply.text.lower()


def test_without_javascript_a_refused_question_keeps_what_was_typed(teacher):
    reply = teacher.post(f"/teach/{teacher.code}/ask", source="own", prompt="Why?", choice0="Because")
    assert reply.status_code == 422 and 'value="Because"' in reply.text


def test_the_console_names_the_vocabularies_that_a_lesson_s_slides_lack(client, teacher):
    assert "data-lacking" not in teacher.page()
    teacher.does("move", lesson="why-models-stumble", slide=0)
    assert "GPT-4o" in words(teacher.page().partition("data-lacking")[2].partition("</p>")[0])
