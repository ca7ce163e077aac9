"""Starting, going on elsewhere, signing out, and doubles."""

import pytest

from app.classroom import rate_limit
from tests.classroom.people import Person, words
from tests.homework.people import CUT, NUMBER, Student, Teacher, in_hours, later, outcomes


def full_width(text):
    return "".join(chr(ord(sign) + 0xFEE0) for sign in text)


def test_a_personal_code_carries_the_work_to_another_device_however_it_is_typed(client, aouda):
    code = aouda.solve(NUMBER).personal_code
    for typed in (code, code.lower().replace("-", " "), full_width(code)):
        phone = Student(client, aouda.code)
        assert phone.resume(typed).status_code == 303
        assert outcomes(phone.open()) == ["right"]
    laptop = Student(client, aouda.code)
    assert laptop.post("/homework", personal_code=code).headers["location"] == f"/homework/{aouda.code}"
    assert outcomes(laptop.open()) == ["right"]
    assert laptop.get(f"/homework/{full_width(aouda.code.lower())}").headers["location"].endswith(aouda.code)


def test_a_code_opens_only_its_own_homework_and_a_wrong_one_stays_in_its_field(client, aouda):
    code = aouda.personal_code
    reply = Student(client, Teacher(client).code).resume(code)
    assert reply.status_code == 404 and f'value="{code}"' in reply.text


def test_guessing_is_slowed_without_shutting_out_the_school(client, aouda, monkeypatch):
    monkeypatch.setattr(client.app.state.homework_store, "rate_limit", rate_limit.RateLimit())
    monkeypatch.setattr(rate_limit, "LONGEST_WAIT", 0)
    statuses = [
        Person(client).post("/homework", personal_code="2222-2222-2222").status_code for _ in range(33)
    ]
    assert statuses == [404] * 30 + [429] * 3
    assert Student(client, aouda.code).resume(aouda.personal_code).status_code == 303
    assert Student(client, aouda.code, "Fix", "2").started.status_code == 303


def test_starting_twice_makes_one_entry_even_if_the_first_reply_was_lost(client, teacher):
    fix = Student(client, teacher.code)
    fix.open()
    again = Student(client, teacher.code, cookies=dict(fix.cookies))
    assert fix.start("Fix", "1").status_code == again.start("Fix", "1").status_code == 303
    assert fix.personal_code == again.personal_code and list(teacher.table()) == [1]


@pytest.mark.parametrize(
    ("name", "typed"), [(" ", "1"), ("Fix", ""), ("Fix", "=1+1"), ("Fix", "1,2"), ("Fix", "\0")]
)
def test_a_bad_name_or_id_is_refused_and_stays_in_the_form(client, teacher, name, typed):
    reply = Student(client, teacher.code, name, typed).started
    assert reply.status_code == 422 and f'value="{typed}"' in reply.text and not teacher.table()


def test_signing_out_leaves_nothing_for_the_next_student(client, teacher, aouda):
    elsewhere = Student(client, Teacher(client).code, "Aouda", "007", aouda.cookies)
    code, old_tab = aouda.solve(NUMBER).personal_code, aouda.form(CUT)
    assert aouda.open().headers["cache-control"] == "no-store"
    aouda.post(f"/homework/{aouda.code}/leave")
    assert not any(trace in page.open().text for page in (aouda, elsewhere) for trace in ("Aouda", code))
    assert aouda.send(old_tab, "1").status_code == 403
    fix = Student(client, teacher.code, "Fix", "2", aouda.cookies)
    assert outcomes(fix.open()) == [] and fix.send(old_tab, "1").status_code == 403
    assert teacher.table() == {1: ("counted", 1), 2: ("counted", 0)}


def test_typing_anothers_id_takes_over_nothing_and_the_teacher_chooses(client, teacher, aouda):
    aouda.solve(NUMBER, CUT)
    fix = Student(client, teacher.code, "Aouda", "００７")
    assert "already started with the id 007" in fix.started.text and list(teacher.table()) == [1]
    fix.start("Aouda", "007", again="1")
    assert outcomes(fix.open()) == [] and fix.personal_code != aouda.personal_code
    fix.answer(NUMBER, 900)
    assert teacher.table() == {1: ("double", 2), 2: ("double", 0)}
    assert "choose which one counts" in teacher.page("marks").words
    assert len(teacher.page("students/1").one(data_doubles=True).all("button")) == 2
    teacher.act("namesakes", 1)
    assert teacher.table()[1] == ("double", 2)
    teacher.act("choose", 1)
    assert teacher.table() == {1: ("counted", 2), 2: ("aside", 0)}
    Student(client, teacher.code, "Aouda", "007", again="1")
    assert teacher.table() == {1: ("double", 2), 2: ("aside", 0), 3: ("double", 0)}
    teacher.act("rename", 3, name="Phileas", student_id="008")
    assert teacher.table() == {1: ("counted", 2), 2: ("aside", 0), 3: ("counted", 0)}


def test_without_ids_doubles_go_by_name_and_namesakes_can_both_count(client):
    teacher = Teacher(client, asks_id="")
    assert "student_id" not in Student(client, teacher.code).open().text
    for name in ("Léa Martin", "MARTIN, Lea"):
        Student(client, teacher.code, name, again="1")
    assert teacher.table() == {1: ("double", 0), 2: ("double", 0)}
    teacher.act("namesakes", 2)
    assert teacher.table() == {1: ("counted", 0), 2: ("counted", 0)}


def test_practice_under_a_false_name_shows_and_can_be_set_aside_or_erased(client, teacher, aouda):
    Student(client, teacher.code, "Phileas", "008")
    aouda.post(f"/homework/{aouda.code}/leave")
    Student(client, teacher.code, "Mickey", "999", aouda.cookies)
    assert sorted(teacher.table("only=browser")) == [1, 3]
    assert "Mickey" in teacher.page("students/1").one(data_same_browser=True).words
    teacher.act("aside", 3)
    assert teacher.table()[3] == ("aside", 0)
    teacher.act("restore", 3)
    assert teacher.table()[3] == ("counted", 0)
    teacher.act("remove", 3)
    assert sorted(teacher.table()) == [1, 2] and teacher.open("students/3").status_code == 404


def test_a_class_list_refuses_invented_ids_and_names_those_who_have_not_started(client, teacher, aouda):
    for line in (
        "S1\tFix",
        "0012345 Ada Lovelace",
        "0012345 张三",
        "Student ID",
        "Jean 12345",
        "12345 DUPONT",
        "12345 LI",
        "2024 CS 017",
    ):
        assert "several columns" in teacher.tries("list", ids=line).text
    teacher.act("list", ids="2024CS017\n12345AB\njdoe")
    teacher.act("list", ids="\ufeffS1\r\n\r\n Ｓ２ \r\n")
    assert "not on your teacher’s list" in words(Student(client, teacher.code, "Mickey", "999").started.text)
    assert "S1" in Student(client, teacher.code, "Fix", "s1").page().one(css="homework-who").words
    assert teacher.table() == {1: ("unlisted", 0), 2: ("counted", 0)}
    assert teacher.page("marks").one(data_absent=True).words == "S2"


def test_the_teacher_looks_up_a_lost_code_and_can_replace_a_leaked_one(client, teacher, aouda):
    old = aouda.solve(NUMBER).personal_code
    assert teacher.personal_code(1) == old
    teacher.act("recode", 1)
    assert outcomes(aouda.open()) == [] and aouda.resume(old).status_code == 404
    aouda.resume(teacher.personal_code(1))
    assert outcomes(aouda.open()) == ["right"]


def test_a_student_who_missed_the_closing_time_can_be_added_and_given_more(client, teacher):
    with later(25):
        fix = Student(client, teacher.code, "Fix", "1")
        assert fix.started.status_code == 403
        for _double_click in range(2):
            assert (
                teacher.act("admit", name="Fix", student_id="1").headers["location"].endswith("/students/1")
            )
        teacher.act("extend", 1, closes=in_hours(2), zone="UTC")
        fix.resume(teacher.personal_code(1))
        fix.solve(NUMBER)
        assert teacher.table() == {1: ("counted", 1)}


def test_a_locked_homework_takes_no_newcomer_and_keeps_its_students(client, teacher, aouda):
    teacher.act("lock", locked="1")
    assert Student(client, teacher.code, "Fix", "1").started.status_code == 403
    aouda.solve(NUMBER)
    teacher.act("lock")
    assert Student(client, teacher.code, "Fix", "1").started.status_code == 303
