import asyncio
import re
import time

import pytest
from sqlalchemy import func, select, update

from app.classroom import attending, teaching
from app.classroom.codes import read_code
from app.classroom.rate_limit import FREE_GUESSES, RateLimit
from app.course.progress import Progress, write_code
from app.errors import TooOften
from app.store.class_tables import classes, students, votes
from app.store.database import database
from mergelab.errors import NotFound
from tests.classroom.people import LESSON, Person, Student, Teacher, words


@pytest.fixture
def store(client):
    return database(client.app.state.settings)


def names(teacher):
    return re.findall(r'<th scope="row"><bdi>(.*?)</bdi>', teacher.page("dashboard"))


def test_a_code_is_read_however_it_is_typed():
    assert {read_code(typed) for typed in ("k5m 28x", "K5M-28X", " ksm zbx ", "Ｋ５Ｍ２８Ｘ")} == {"K5M28X"}
    assert read_code("K5M28") is read_code("K5M28A") is None


def test_a_typed_code_leads_to_the_form_for_a_name(client, teacher):
    page = client.get("/join", params={"code": f"{teacher.code[:3]} {teacher.code[3:]}".lower()})
    assert page.url.path == f"/join/{teacher.code}" and 'name="name"' in page.text


def test_sending_the_form_twice_makes_one_student_and_namesakes_are_told_apart(client, teacher):
    ada = Person(client)
    ada.get(f"/join/{teacher.code}")
    for _ in range(2):
        Person(client, cookies=dict(ada.cookies)).post(f"/join/{teacher.code}", name=" Ada\u202e\0 ")
    Student(client, teacher.code, "ADA")
    Student(client, teacher.code, "<i>Bo</i>")
    assert names(teacher) == ["&lt;i&gt;Bo&lt;/i&gt;", "Ada", "ADA (2)"]


@pytest.mark.parametrize(
    ("name", "status"), [("x" * 40, 303), ("x" * 41, 413), ("", 422), ("\u200b\u3164", 422)]
)
def test_a_name_is_visible_and_at_most_forty_characters(client, teacher, name, status):
    assert Student(client, teacher.code, name).joined.status_code == status


def test_a_latecomer_finds_the_class_where_it_is(client, teacher):
    teacher.does("move", lesson=LESSON, slide=4)
    page = Student(client, teacher.code, "Late").page()
    assert "4 / " in page and 'type="range"' in page


def test_a_waiting_student_can_try_their_name_even_if_the_lessons_model_is_tiny(client):
    code = Teacher(client, "wordpiece").code
    page = Student(client, code, "Zoé").get(f"/join/{code}?widget=lab&text=Zoé&merges=0").text
    assert re.findall(r'data-token-id="(\d+)"', page) == ["90", "111", "195", "169"]


def test_a_phone_shows_the_slide_s_recorded_result_with_nothing_downloaded(client, teacher):
    teacher.does("move", lesson="why-models-stumble", slide=7)
    page = Student(client, teacher.code, "Zoé").page()
    assert "widget-addition" in page and "Recorded result" in page and "GPT-4o" in page


def test_without_javascript_a_student_has_a_working_lab(students):
    page = students[0].get(f"/join/{students[0].code}?widget=lab&text=zzz&merges=0").text
    assert "3 tokens" in page and "3 tokens" not in students[1].page()


def test_locking_keeps_out_newcomers_only(client, teacher, students):
    teacher.does("arrange", locked="1")
    assert Student(client, teacher.code, "Late").joined.status_code == 403
    assert "You are in" in students[0].page()
    teacher.does("arrange", locked="0")
    assert Student(client, teacher.code, "Late").joined.status_code == 303


def test_a_full_class_and_a_full_server_say_so(client, teacher, students, monkeypatch):
    monkeypatch.setattr(attending, "MAX_STUDENTS", 4)
    assert Student(client, teacher.code, "Fourth").joined.status_code == 303
    assert "This class is full" in Student(client, teacher.code, "Fifth").joined.text
    monkeypatch.setattr(teaching, "MAX_POLLS", 1)
    assert teacher.tries("conduct", poll=teacher.asks(), step="again").status_code == 413
    monkeypatch.setattr(teaching, "MAX_CLASSES", 1)
    assert client.post("/teach").status_code == 503


def test_a_removed_student_loses_their_place_and_their_vote(teacher, students):
    poll = teacher.asks()
    students[0].votes(poll, "0")
    teacher.does("remove", number=1)
    assert students[0].votes(poll, "0").status_code == 403
    assert teacher.counts() == [0, 0, 0] and names(teacher) == ["Fix", "Phileas"]


def test_an_ended_class_takes_no_vote_or_newcomer_until_it_resumes(client, teacher, students):
    poll = teacher.asks()
    teacher.does("end")
    assert students[0].votes(poll, "0").status_code == 422 and "has ended" in students[0].page()
    assert Student(client, teacher.code, "Late").joined.status_code == 403
    teacher.does("resume")
    assert "You are in" in students[0].page()


@pytest.mark.parametrize("how", ["deleted", "expired"])
def test_a_class_that_is_gone_leaves_nothing(client, teacher, store, how):
    poll, student = teacher.asks(), Student(client, teacher.code, "Ada")
    student.votes(poll, "0")
    if how == "deleted":
        teacher.post(f"/teach/{teacher.code}/delete")
    else:
        with store.writing() as connection:
            connection.execute(update(classes).filter_by(code=teacher.code).values(expires=time.time()))
    assert student.get(f"/join/{teacher.code}").status_code == 404
    with store.writing() as connection:
        teaching.sweep(connection)
        for table, which in ((students, {"code": teacher.code}), (votes, {"poll": int(poll)})):
            assert connection.scalar(select(func.count()).select_from(table).filter_by(**which)) == 0


def test_the_join_code_gives_no_teacher_power(client, teacher, students):
    student, base = students[0], f"/teach/{teacher.code}"
    student.cookies[f"teacher-{teacher.code}"] = student.cookies["student"]
    for page in ("", "/dashboard", "/wall", "/settings", "/progress.csv", "/votes.csv"):
        assert student.get(base + page).status_code == 403
    for act in ("move", "arrange", "ask", "conduct", "approve", "remove", "end", "resume", "delete"):
        assert student.post(f"{base}/{act}").status_code == 403
    assert student.get(f"{base}/events?page=console").text == "event: gone\ndata: {}\n\n"
    assert "Phileas" not in student.page()


def test_only_the_gate_tells_whether_a_class_exists(teacher):
    guesser = Person(
        teacher.client, cookies={"student": "x", f"teacher-{teacher.code}": "x", "teacher-222222": "x"}
    )
    for method, path in [("GET", "/teach/{}"), ("GET", "/join/{}/events"), ("POST", "/join/{}/vote")]:
        real, unreal = (guesser.request(method, path.format(code)) for code in (teacher.code, "222222"))
        # The footer's link to the display settings repeats the address that was asked for.
        page = real.text.replace(f"%2F{teacher.code}", "%2F222222")
        assert (real.status_code, page) == (unreal.status_code, unreal.text)


def test_the_secret_is_stored_hashed_and_is_on_no_page_but_the_settings(client, teacher, store):
    teacher.asks()
    with store.reading() as connection:
        assert teacher.secret not in repr(connection.execute(select(classes)).all())
    for page in ("", "wall", "dashboard"):
        assert teacher.secret not in teacher.page(page)
    link = re.search(r"data-teacher-link>(.*?)<", teacher.page("settings"))[1]
    assert teacher.secret not in link.partition("#")[0]
    phone = Person(client)
    assert phone.post("/teach/open", key=link[:-1]).status_code == 403
    assert phone.post("/teach/open", key=link).headers["location"] == f"/teach/{teacher.code}"
    assert teacher.code in words(phone.get(f"/teach/{teacher.code}").text)


def test_wrong_guesses_do_not_lock_out_the_school(client, teacher):
    statuses = [client.get("/join/222222").status_code for _ in range(FREE_GUESSES + 1)]
    assert statuses == [404] * FREE_GUESSES + [429]
    assert Student(client, teacher.code, "Ada").joined.status_code == 303


def test_a_guesser_gets_two_looks_a_second_whether_right_or_wrong():
    now, waits, looks = [0.0], [], []

    async def wait(seconds):
        waits.append(seconds)

    rate_limit = RateLimit(lambda: now[0], wait)

    async def guess(code, address="2001:db8::1"):
        async def find():
            looks.append(code)
            return code.startswith("right") or None

        try:
            return await rate_limit.look_up(address, code, find)
        except (NotFound, TooOften) as problem:
            return type(problem)

    async def attack():
        assert await guess("right")
        for n in range(1000):
            await guess(f"wrong {n}", f"2001:db8::{n:x}")
        # The free guesses, then one now and one for each half second of a ten-second queue.
        assert len(looks) == 1 + 30 + 21 and waits == [n / 2 for n in range(21)]
        assert await guess("right too") is TooOften
        assert await guess("right") is await guess("right too", "192.0.2.7") is True
        now[0] += 601
        assert await guess("wrong") is NotFound

    asyncio.run(attack())


def test_the_next_student_at_a_computer_inherits_no_lessons_and_the_last_loses_none(client, teacher):
    number = client.app.state.course.outline(LESSON).number
    code, browser, door = write_code(Progress(frozenset({number}))), Person(client), f"/join/{teacher.code}"
    browser.post("/progress", code=code)
    assert "1 lesson was passed in this browser" in browser.get(door).text
    browser.post(door, name="Ada")
    form = browser.get(browser.post(f"{door}/leave", sure="yes").headers["location"]).text
    assert f'data-progress-code="{code}"' in form and "removes Ada from it" in form
    browser.post(door, name="Bo")
    assert names(teacher) == ["Bo"] and 'data-state="passed"' not in teacher.page("dashboard")
    assert (
        "forged"
        not in Person(client).get(f"{door}?left=forged").text.partition("<main")[2].partition("</main>")[0]
    )
