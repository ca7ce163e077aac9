"""What a student's link opens, and a plan in a live class."""

import csv
import io

import pytest

from app.models.trained import NAME
from tests.classroom.people import IN_PLACE, Person, Student, Teacher, words
from tests.plans.planner import COLOURS, Planner


@pytest.fixture
def planner(client):
    planner = Planner(client, title="Week 1")
    planner.saves("hello", heading="Good morning", notes="SECRET notes")
    planner.saves("vote", "choice", **COLOURS | {"explanation": "SECRET key", "class_only": "1"})
    planner.does("add strawberry question:from_ids")
    return planner


def test_the_students_page_has_no_notes_no_part_kept_for_class_and_no_secret(planner, client):
    student = Person(client)
    page = student.get(f"/plans/{planner.name}").text
    assert "Good morning" in page
    for hidden in ("SECRET", "Which colour", planner.edit_link.rpartition(".")[2]):
        assert hidden not in page
    for path in ("", "/feedback"):
        assert student.post(f"/plans/{planner.name}{path}", question="own_vote", answer=1).status_code == 404


def test_the_students_link_opens_nothing_else(planner, client):
    student, name, before = Teacher(client), planner.name, planner.file
    pages = ("slides", "slides/notes", "guide", "worksheet", "key", "plan.json")
    editor = ("", "/details", "/items/vote", "/items/vote/tool", "/items/vote/picture")
    replies = [
        *(student.get(f"/plans/{name}/{page}?class={student.code}") for page in pages),
        *(student.get(planner.path + page) for page in editor),
        *(student.post(planner.path + page, do="remove vote") for page in (*editor[:4], "/delete")),
        student.post(f"{planner.path}/items/vote/preview"),
        student.post("/teach/plans", copy=name),
        student.post("/teach/plans/tool/lab/add", plan=name, id="x"),
        student.post("/teach/plans/open", key=f"{name}."),
        student.post("/teach", lesson=f"plan:{name}"),
        student.tries("move", lesson=f"plan:{name}"),
    ]
    assert {reply.status_code for reply in replies} == {403}
    asked = student.tries("ask", source="lesson", lesson=f"plan:{name}", question="own_vote")
    as_lesson = (student.get(f"/{page}/plan:{name}") for page in ("present", "lessons"))
    assert {reply.status_code for reply in (asked, *as_lesson)} == {404}
    assert planner.file == before


def test_the_edit_link_opens_that_plan_in_another_browser_and_no_other(planner, client):
    other = planner.post("/teach/plans", title="Week 2").headers["location"]
    colleague = Person(client)
    assert (
        colleague.post("/teach/plans/open", key=f"<{planner.edit_link}>").headers["location"] == planner.path
    )
    assert [colleague.get(path).status_code for path in (planner.path, other)] == [200, 403]
    assert "Week 1" in colleague.get("/teach").text


def test_a_class_follows_the_plan_and_its_votes_outlive_it(planner, client):
    teacher, slug = planner.teaches(), f"plan:{planner.name}"
    student = Student(client, teacher.code, "Aouda")
    teacher.does("move", lesson=slug, slide=2)
    assert "2 / 4 · Week 1 Good morning" in words(student.page())
    assert "SECRET" not in student.page()
    for slide, question, answer in ((3, "own_vote", "1"), (4, "strawberry-from_ids", "12")):
        teacher.does("move", lesson=slug, slide=slide)
        assert f'name="question" value="{question}"' in teacher.page()
        student.votes(teacher.asks("lesson", lesson=slug, question=question), answer)
        assert "SECRET" not in student.page()
    planner.post(f"{planner.path}/delete")
    teacher.advances_poll("away")
    assert "This plan has been deleted" in student.page()
    rows = list(csv.reader(io.StringIO(teacher.page("votes.csv"))))
    assert rows[1][1:] == ["Which colour?", "1", "Aouda", "Green", "1"]
    assert rows[2][1].startswith("A secret word was typed")
    assert rows[2][4:] == ["12", "0"]


def test_a_question_that_is_asked_again_comes_back_with_its_votes(planner, client):
    teacher, asked = planner.teaches(), {"lesson": f"plan:{planner.name}", "question": "own_vote"}
    poll = teacher.asks("lesson", **asked)
    teacher.advances_poll("away")
    assert teacher.asks("lesson", **asked) == poll


def test_a_class_can_move_to_a_plan_which_its_teacher_link_then_presents_but_cannot_edit(planner, client):
    teacher = Teacher(client)
    hall = Person(client, cookies=dict(teacher.cookies))
    teacher.cookies |= planner.cookies
    assert f"Use in class {teacher.code}" in teacher.get(planner.path).text
    teacher.does("move", lesson=f"plan:{planner.name}")
    assert hall.get(f"/plans/{planner.name}/slides/notes").status_code == 200
    assert hall.get(planner.path).status_code == 403


def test_roaming_opens_the_students_page_whose_quiz_answers_reach_the_results(planner, client):
    teacher = planner.teaches()
    student = Student(client, teacher.code, "Aouda")
    page = student.get(f"/join/{teacher.code}/course").headers["location"]
    assert page == f"/plans/{planner.name}"
    # “refrigerator” has four.
    assert "Right." in student.post(page, IN_PLACE, question="strawberry-from_ids", answer=4).text
    [row] = csv.DictReader(io.StringIO(teacher.page("progress.csv")))
    assert row["How many r’s in strawberry?: solved, out of 3"] == "1"


def test_a_class_keeps_its_slide_and_its_vote_while_the_plan_is_edited(planner, client):
    teacher, slug = planner.teaches(), f"plan:{planner.name}"
    student = Student(client, teacher.code, "Aouda")
    teacher.does("move", lesson=slug, slide=3)
    poll = teacher.asks("lesson", lesson=slug, question="own_vote")
    planner.does("move vote hello")
    student.votes(poll, "1")
    teacher.advances_poll("away")
    assert "2 / 4 · Week 1 Question 1 of 2 Which colour?" in words(student.page())
    planner.does("remove vote")
    assert "2 / 3 · Week 1 Good morning" in words(student.page())
    planner.saves("first", heading="First", before="hello")
    assert "3 / 4 · Week 1 Good morning" in words(student.page())


def test_the_name_that_only_a_tokenizers_owner_sees_is_not_on_the_students_page(planner, client):
    name = NAME.search(planner.post("/train/start", words="hug 3").headers["location"])[0]
    planner.post(f"/train/{name}/rename", title="SECRET")
    assert "SECRET" in planner.get(f"/train/{name}").text
    reply = planner.saves("own", "computed", task="number", model=name, text="hug")
    assert reply.status_code == 303, words(reply.text)
    planner.post("/teach/plans/tool/lab/add", plan=planner.name, id="tool", state=f"model={name}")
    # The first reader's rendering is kept for the others.
    for reader in (planner, Person(client)):
        page = reader.get(f"/plans/{planner.name}").text.partition("</article>")[0]
        assert "Tokenizer: the teacher’s own" in page
        assert "SECRET" not in page or reader is planner
    assert "for 30 days" in planner.page()
