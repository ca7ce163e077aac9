import csv
import io
import re
import shutil
from pathlib import Path

from fastapi.testclient import TestClient

from app.classroom.attending import note_answer
from app.classroom.reading import read_attempts
from app.classroom.spreadsheet import write_csv
from app.language import use_language
from app.settings import Settings
from app.store.database import database
from app.views.classroom import dashboard
from app.web.application import create_app
from tests.classroom.people import IN_PLACE, LESSON, Person, Student, Teacher, words

SAMPLES = Path(__file__).parents[1] / "samples"


def answers(student, question, *reply):
    student.post(f"/lessons/{LESSON}", IN_PLACE, question=question, answer=list(reply))


def sheet(reply, separator=","):
    assert reply.content.startswith(b"\xef\xbb\xbf")
    return list(
        csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"), newline=""), delimiter=separator)
    )


def test_a_large_class_is_listed_by_pages_while_its_stuck_students_and_downloads_stay_whole(
    teacher, students, monkeypatch
):
    monkeypatch.setattr(dashboard, "STUDENTS_A_PAGE", 2)
    for cut in ("1", "2", "1"):
        answers(students[1], "cut", cut)
    first, second, beyond = (teacher.page(f"dashboard?rows={rows}") for rows in (1, 2, 9))
    listed = [re.findall(r'<th scope="row"><bdi>(\w+)', page) for page in (first, second, beyond)]
    assert listed == [["Aouda", "Fix"], ["Phileas"], ["Phileas"]]
    assert "Stuck: Phileas Aouda … Phileas …" in words(first)
    assert "page=dashboard&amp;language=en&amp;rows=2" in second
    assert len(sheet(teacher.get(f"/teach/{teacher.code}/progress.csv"))) == 3


def test_the_dashboard_shows_who_passed_who_is_stuck_and_the_commonest_mistake(client, teacher, students):
    lesson = client.app.state.course.lesson(LESSON)
    for question in lesson.quiz:
        answers(students[0], question.name, *question.task.solution)
    for cut in ("1", "2", "1"):
        answers(students[1], "cut", cut)
    answers(students[2], "cut", "1")
    answers(students[2], "cut", *lesson.questions["cut"].task.solution)
    rows = sheet(teacher.get(f"/teach/{teacher.code}/progress.csv"))
    assert {row["Name"]: row[lesson.title] for row in rows} == {
        "Aouda": "passed",
        "Phileas": "stuck",
        "Fix": "started",
    }
    page = words(teacher.page("dashboard"))
    assert "Stuck: Phileas" in page and "started 1/3" in page
    assert "2 of 3 missed it at first" in page and "2 × ␣ whom" in page


def test_lessons_passed_before_joining_count(client, teacher):
    ada = Person(client, cookies={"ml-VRN-4-passed": "1"})
    ada.post(f"/join/{teacher.code}", name="Ada")
    assert teacher.page("dashboard").count('data-state="passed"') == 1


def test_questions_solved_before_joining_count_but_not_as_first_tries(client, teacher, students):
    lesson, ada = client.app.state.course.lesson(LESSON), Person(client)
    answers(ada, "cut", *lesson.questions["cut"].task.solution)
    assert "1 question of an unfinished quiz" in ada.get(f"/join/{teacher.code}").text
    ada.post(f"/join/{teacher.code}", name="Ada")
    answers(ada, "cut", "1")
    answers(students[0], "cut", "1")
    page = words(teacher.page("dashboard"))
    assert "started 1/3" in page and "1 of 1 missed it at first" in page


def test_work_done_while_a_class_had_ended_counts_with_the_next_answer(client, teacher, students):
    first, second, _third = client.app.state.course.lesson(LESSON).quiz
    teacher.does("end")
    answers(students[0], first.name, *first.task.solution)
    teacher.does("resume")
    answers(students[0], second.name, *second.task.solution)
    assert "started 2/3" in words(teacher.page("dashboard"))


def test_an_answer_sent_twice_running_is_one_miss(client, teacher, students):
    question = client.app.state.course.lesson(LESSON).questions["cut"]
    store, secret = database(client.app.state.settings), students[0].cookies["student"]
    for cut in "11221":
        with store.writing() as connection:
            note_answer(connection, teacher.code, secret, (LESSON, "cut", "en"), question.grade([cut]))
    with store.reading() as connection:
        assert [attempt.misses for attempt in read_attempts(connection, teacher.code)] == [3]


def test_the_csv_has_the_counts_of_the_table_as_numbers(client, teacher, students):
    lesson = client.app.state.course.lesson(LESSON)
    for student, solved in zip(students, (3, 2, 0), strict=True):
        for question in lesson.quiz[:solved]:
            answers(student, question.name, *question.task.solution)
    rows = sheet(teacher.get(f"/teach/{teacher.code}/progress.csv"))
    counts = {row["Name"]: row[f"{lesson.title}: solved, out of 3"] for row in rows}
    assert counts == {"Aouda": "3", "Phileas": "2", "Fix": "0"}


def test_hidden_names_leave_every_screen_but_not_the_export(teacher, students):
    teacher.does("arrange", anonymous="1")
    assert "Student 2" in teacher.page("dashboard")
    assert all("Phileas" not in teacher.page(page) for page in ("", "wall", "dashboard"))
    assert "Phileas" in teacher.get(f"/teach/{teacher.code}/progress.csv").text


def test_exports_keep_accents_and_make_formulas_inert(client, teacher):
    poll = teacher.asks("costliest", model="verne-en-bytes")
    Student(client, teacher.code, "=1+1").votes(poll, "@SUM(A1)")
    Student(client, teacher.code, 'Zoé "Z", 好').votes(poll, "é;-2")
    teacher.cookies["lang"] = "fr"
    rows = sheet(teacher.get(f"/teach/{teacher.code}/votes.csv"), ";")
    assert [(row["Nom"], row["Réponse"]) for row in rows] == [
        ("'=1+1", "'@SUM(A1)"),
        ('Zoé "Z", 好', "é;'-2"),
    ]


def test_no_cell_starts_a_formula_even_if_the_other_separator_is_assumed():
    with use_language("en"):
        text = write_csv([["a;=1", " \t+1", "＝1", 'x;"=1', "Jean-Paul", 3]]).decode("utf-8-sig")
    assert text == '"a;\'=1"," \t\'+1","\'＝1","x;""\'=1","Jean-Paul",3\r\n'


def test_a_pasted_list_gives_the_same_table_and_points_out_bad_lines(client):
    code = re.search(r"ML-[\w-]+", Person(client, cookies={"ml-VRN-4-passed": "1"}).get("/progress").text)[0]
    pasted = {"list": f"Zoé\t{code}\r\n\r\nFix\t{code[:-1]}\r\n"}
    page = client.post("/teach/codes", data=pasted).text
    assert page.count('data-state="passed"') == 1 and re.findall(r'data-bad-line="(\d)"', page) == ["3"]
    assert [row["Name"] for row in sheet(client.post("/teach/codes", data=pasted | {"csv": "1"}))] == ["Zoé"]


def test_the_sample_database_still_opens(tmp_path):
    shutil.copy(SAMPLES / "database-0002.sqlite3", tmp_path / "mergelab.sqlite3")
    with TestClient(create_app(Settings(offline=True, data_dir=tmp_path))) as client:
        teacher = Person(client, cookies={"teacher-K5M28X": "sample-teacher"})
        rows = sheet(teacher.get("/teach/K5M28X/votes.csv"))
        assert [(row["Poll"], row["Name"], row["Answer"]) for row in rows] == [
            ("1", "Aouda", "␣j|ours"),
            ("2", "Aouda", "好"),
            ("3", "Aouda", "Green"),
        ]
        assert "Your answer: Green" in words(
            Person(client, cookies={"student": "sample-student"}).get("/join/K5M28X").text
        )
        assert "␣ whom" in words(teacher.get("/teach/K5M28X/dashboard").text)
        aouda = Person(client, cookies={"student": "sample-student"})
        answers(aouda, "cut", *client.app.state.course.lesson(LESSON).questions["cut"].task.solution)
        assert "started 1/3" in words(teacher.get("/teach/K5M28X/dashboard").text)
        assert client.post(
            "/api/v1/encode", json={"model": "t-s2tm4hcgii6kvzwdrrzbvlgi", "text": "aaab"}
        ).json()["ids"] == [256, 97, 98]


def test_votes_outlast_the_choice_that_a_lesson_has_lost(tmp_path):
    def served(choices):
        (lesson := tmp_path / "course" / "one").mkdir(parents=True, exist_ok=True)
        (lesson / "lesson.yaml").write_text("number: 1\nquestions: {q: {answer: a, shuffle: false}}")
        options = "".join(f"@choice {key}: Option {key}\n" for key in choices)
        (lesson / "en.md").write_text(f"# One\n\n::: question q\nWhich?\n{options}:::\n")
        return TestClient(create_app(Settings(offline=True, data_dir=tmp_path, lessons=lesson.parent)))

    with served("abc") as client:
        teacher = Teacher(client, "one")
        poll = teacher.asks("lesson", lesson="one", question="q")
        students = [Student(client, teacher.code, name) for name in ("Aouda", "Fix")]
        for student, choice in zip(students, "02", strict=True):
            student.votes(poll, choice)
    with served("ab") as client:
        rows = sheet(teacher.at(client).get(f"/teach/{teacher.code}/votes.csv"))
        assert [row["Answer"] for row in rows] == ["Option a", "2"]
        assert students[1].at(client).get(f"/join/{teacher.code}").status_code == 200
