"""One browser is one seat, and handing it over loses nothing by accident."""

from app.classroom import attending
from tests.classroom.people import LESSON, Student, Teacher, words
from tests.classroom.test_joining import names
from tests.classroom.test_results import answers


def leaves(student):
    student.post(f"/join/{student.code}/leave", sure="yes")


def test_one_tap_on_not_you_only_asks(teacher, students):
    aouda = students[0]
    aouda.cookies["ml-VRN-4-passed"] = "1"
    aouda.votes(teacher.asks(), "0")
    before = dict(aouda.cookies)
    assert "Aouda leaves the class" in aouda.post(f"/join/{teacher.code}/leave").text
    assert "Aouda leaves the class" in aouda.get(f"/join/{teacher.code}/leave?sure=yes").text
    assert aouda.cookies == before and teacher.counts() == [1, 0, 0]
    assert "Your answer: Red" in words(aouda.page())


def test_a_browser_has_one_seat_and_one_vote_however_often_it_changes_hands(teacher, students, monkeypatch):
    monkeypatch.setattr(attending, "MAX_STUDENTS", 3)
    poll, browser = teacher.asks(), students[0]
    for n in range(4):
        assert browser.votes(poll, "0").status_code == 200 and teacher.counts() == [1, 0, 0]
        leaves(browser)
        assert browser.votes(poll, "0").status_code == 403 and teacher.counts() == [0, 0, 0]
        browser.post(f"/join/{teacher.code}", name=f"Guest {n}")
    assert names(teacher) == ["Fix", "Guest 3", "Phileas"]


def test_a_student_who_left_comes_back_to_their_work_even_in_a_locked_class(client, teacher, students):
    aouda, question = students[0], client.app.state.course.lesson(LESSON).questions["cut"]
    aouda.cookies["ml-VRN-1-passed"] = "1"
    answers(aouda, "cut", *question.task.solution)
    aouda.votes(teacher.asks(), "0")
    teacher.advances_poll("close")
    teacher.does("arrange", locked="1")
    for fields in ({"back": "1"}, {"name": " aouda"}):
        leaves(aouda)
        assert not [name for name in aouda.cookies if name.startswith("ml-VRN")]
        assert aouda.post(f"/join/{teacher.code}", name="Bo").status_code == 403
        assert aouda.post(f"/join/{teacher.code}", **fields).status_code == 303
        assert {"ml-VRN-1-passed", "ml-VRN-4-q-cut"} <= set(aouda.cookies)
        assert names(teacher) == ["Aouda", "Fix", "Phileas"] and teacher.counts() == [1, 0, 0]


def test_the_next_class_at_a_computer_neither_erases_nor_adds_to_the_last_ones_records(client, teacher):
    browser, afternoon = Student(client, teacher.code, "Ada"), Teacher(client)
    teacher.does("end")
    browser.post(f"/join/{afternoon.code}/leave", sure="yes")
    browser.post(f"/join/{afternoon.code}", name="Bo")
    teacher.does("resume")
    answers(browser, "cut", "1")
    assert names(teacher) == ["Ada"] and 'data-state="started"' not in teacher.page("dashboard")
    assert names(afternoon) == ["Bo"] and 'data-state="started"' in afternoon.page("dashboard")
