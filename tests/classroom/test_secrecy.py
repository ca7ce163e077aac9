"""Nothing tells a class the answer before the vote, or takes it out of the lesson."""

import re

from markupsafe import Markup

from app.course.deck import slides_of
from app.course.prose import Link
from app.views.classroom.links import without_links
from tests.classroom.people import LESSON, words

PREDICTION = 5
ASKED = {"lesson": LESSON, "question": "longest"}


def main_of(page):
    return page.partition("<main")[2].partition("</main>")[0]


def test_a_prediction_has_neither_its_sections_heading_nor_a_lab_until_it_is_answered(teacher, students):
    teacher.does("move", lesson=LESSON, slide=PREDICTION)
    phone = students[0].page()
    assert "<h1>Predict</h1>" in phone and "<h2>Predict</h2>" in teacher.page()
    assert "Earliest, not longest" not in phone + teacher.page() and "<textarea" not in phone
    teacher.asks("lesson", **ASKED)
    teacher.advances_poll("close", "tally", "away")
    assert "<textarea" not in students[0].page()
    teacher.asks("lesson", **ASKED)
    teacher.advances_poll("answer", "away")
    assert "<textarea" in students[0].page()


def test_a_challenge_keeps_its_lab_because_trying_is_the_task(client, teacher, students):
    slides = slides_of(client.app.state.course.lesson("text-into-numbers"))
    number = next(n for n, s in enumerate(slides, 1) if s.question and s.question.kind == "challenge")
    teacher.does("move", lesson="text-into-numbers", slide=number)
    assert "Your lab" in students[0].page()


def test_no_ballot_of_the_course_holds_a_link(client, teacher, students):
    course = client.app.state.course
    linked = [
        (outline.slug, question.name)
        for outline in course.outlines
        for question in course.lesson(outline.slug).questions.values()
        if any(
            isinstance(part, Link)
            for prose in (question.prompt, *question.task.options)
            for part in prose.parts
        )
    ]
    assert linked
    for lesson, question in linked:
        teacher.asks("lesson", lesson=lesson, question=question)
        ballot = main_of(students[0].page()).partition('data-region="lab"')[0]
        assert "Send my answer" in ballot and "<a " not in ballot + main_of(teacher.page("wall"))


def test_a_link_loses_its_tags_and_keeps_its_words():
    html = Markup('<a class="term"\n title="a &gt; b">a <abbr>BPE</abbr> token</a>, &lt;a href&gt;')
    assert without_links(html) == "a <abbr>BPE</abbr> token, &lt;a href&gt;"


def test_a_question_that_was_left_in_mid_vote_reopens_with_its_votes(teacher, students):
    teacher.does("move", lesson=LESSON, slide=PREDICTION)
    poll = teacher.asks("lesson", **ASKED)
    students[0].votes(poll, "0")
    for slide in (PREDICTION - 1, PREDICTION):
        teacher.does("move", lesson=LESSON, slide=slide)
    assert "Reopen the vote" in teacher.page()
    assert teacher.asks("lesson", **ASKED) == poll
    assert students[1].votes(poll, "0").status_code == 200
    assert teacher.counts()[0] == 2


def test_a_question_whose_tally_was_shown_comes_back_closed_in_its_last_round(teacher, students):
    teacher.asks("lesson", **ASKED)
    teacher.advances_poll("close", "again")
    second = teacher.poll
    students[0].votes(second, "1")
    teacher.advances_poll("close", "tally")
    teacher.does("move", lesson=LESSON, slide=PREDICTION)
    assert "Show its result" in teacher.page()
    assert teacher.asks("lesson", **ASKED) == second
    assert students[1].votes(second, "0").status_code == 422
    assert teacher.counts("wall")[:2] == [0, 1]


def test_the_language_of_the_console_is_not_that_of_the_class(teacher, students):
    teacher.does("arrange", language="fr")
    teacher.does("move?lang=en", lesson=LESSON, slide=PREDICTION)
    assert '<div lang="fr" class="phone-slide">' in students[0].page()
    assert re.search(r'value="verne-fr-bytes"[^>]* selected', teacher.page())
    teacher.does("ask?lang=en", source="costliest", model="verne-fr-bytes")
    assert "Find the costliest" not in words(students[0].page())
    teacher.does("move?lang=fr", lesson=LESSON, language="en")
    assert "<h1>Predict</h1>" in students[0].page()
    assert '<div lang="en" class="phone-slide">' in students[0].page()
