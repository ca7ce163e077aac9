"""What is stored: through a kill, a flood, an upgrade, and the host's commands."""

import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from alembic import command
from alembic.config import Config
from fastapi.testclient import TestClient
from sqlalchemy import delete, func, select, text

from app.cli.main import main
from app.homework import joining, marks, store, teaching
from app.settings import Settings
from app.store.database import FILE_NAME, database
from app.store.engines import make_engine
from app.store.homework_tables import answers, entries, homeworks
from app.store.migrate import MIGRATIONS
from app.web.application import create_app
from tests.classroom.people import Person
from tests.homework.people import NUMBER, Student, Teacher, in_hours, later, outcomes, terms
from tests.servers import ROOT, running_server


@pytest.fixture(params=["sqlite", "postgres"])
def empty_database(request, tmp_path):
    """The settings of a database of this test's own."""
    if request.param == "sqlite":
        return {"data_dir": tmp_path}
    url, name = request.getfixturevalue("postgres_url"), tmp_path.name.lower()
    with make_engine(url, tmp_path, 5).connect() as connection:
        connection.execution_options(isolation_level="AUTOCOMMIT").execute(text(f"CREATE DATABASE {name}"))
        connection.invalidate()
    return {"data_dir": tmp_path, "database_url": url.removesuffix("postgres") + name}


def test_acknowledged_answers_survive_a_kill(empty_database):
    with (
        running_server("--offline", **empty_database) as server,
        httpx2.Client(base_url=server.url, timeout=60) as web,
    ):
        teacher = Teacher(web, skill="count-pairs")
        students = [Student(web, teacher.code, "Fix", str(n)) for n in range(12)]
        forms = [student.form(NUMBER) for student in students]
        with ThreadPoolExecutor(12) as pool:
            replies = list(pool.map(lambda student, form: student.send(form, 900), students, forms))
        server.process.kill()
    assert [outcomes(reply) for reply in replies] == [["wrong"]] * 12
    with TestClient(create_app(Settings(offline=True, **empty_database))) as client:
        assert [outcomes(student.at(client).open()) for student in students] == [["wrong"]] * 12


def test_a_database_of_the_second_revision_takes_homework_and_keeps_its_class(empty_database):
    engine = make_engine(empty_database.get("database_url"), empty_database["data_dir"] / FILE_NAME, 5)
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "0002")
        row = "'CCCCCC', 'h', 9e9, 'en', 'replaying-merges', 0, 'follow', NULL, FALSE, FALSE, FALSE, 0, 0, 0"
        connection.execute(text(f"INSERT INTO classes VALUES ({row})"))
    engine.dispose()
    with TestClient(create_app(Settings(offline=True, **empty_database))) as client:
        teacher = Teacher(client)
        Student(client, teacher.code, "Aouda", "007").solve(NUMBER)
        assert teacher.table() == {1: ("counted", 1)}
        assert client.get("/join/CCCCCC").status_code == 200


def test_homework_stored_by_the_first_release_that_had_it_opens_whole(tmp_path):
    """The three keys were worked out by hand from the sample's cases."""
    shutil.copy(ROOT / "tests/samples/database-0008-homework.sqlite3", tmp_path / FILE_NAME)
    with TestClient(create_app(Settings(offline=True, data_dir=tmp_path))) as client:
        aouda, teacher = Student(client, "RX7MWWD6J7"), Person(client)
        aouda.resume("8MNQ-8355-69DW")
        assert outcomes(aouda.open()) == ["wrong", "right", "right"]
        assert [aouda.key(number) for number in (1, 2, 3)] == [["24"], ["3", "6", "7", "9"], ["8"]]
        teacher.post("/teach/homework/open", key="RX7MWWD6J7.3mtpgchmobuauyx2nafxsbuj")
        assert teacher.get("/teach/homework/RX7MWWD6J7/moodle.csv").text.splitlines()[1:] == ["007,Aouda,2"]


@pytest.fixture
def one_minute(monkeypatch):
    now, start = time.time, time.time()
    monkeypatch.setattr(time, "time", lambda: start // 60 * 60 + 1 + (now() - start) / 100)


def test_in_a_full_homework_a_flood_gives_way_and_real_students_stay(
    client, teacher, monkeypatch, one_minute
):
    monkeypatch.setattr(joining, "MAX_ENTRIES", 7)
    monkeypatch.setattr(store, "MAX_SPARE_ENTRIES", 0)
    monkeypatch.setattr(joining, "BURST_ENTRIES", 2)
    answered = Student(client, teacher.code, "Aouda", "007").solve(NUMBER)
    reading = Student(client, teacher.code, "Phileas", "008")
    reading.open()
    for n in range(9):
        Student(client, teacher.code, "Nobody", f"x{n}")
    late = Student(client, teacher.code, "Fix", "009").solve(NUMBER)
    assert len(teacher.table()) == 7
    assert all(student.page().all(data_personal_code=True) for student in (answered, reading, late))


def test_a_flood_that_answers_cannot_shut_out_the_class_list_and_is_erased_at_once(
    client, teacher, monkeypatch
):
    monkeypatch.setattr(joining, "MAX_ENTRIES", 3)
    monkeypatch.setattr(store, "MAX_SPARE_ENTRIES", 0)
    for student_id in ("007", "x1", "x2"):
        Student(client, teacher.code, "Someone", student_id).answer(NUMBER, 900)
    assert "homework is full" in Student(client, teacher.code, "Fix", "009").started.text
    assert teacher.tries("remove", crowd="unlisted").status_code == 422
    teacher.act("list", ids="007\n009")
    assert Student(client, teacher.code, "Fix", "009").started.status_code == 303
    teacher.act("remove", crowd="unlisted")
    assert sorted(teacher.table()) == [1, 4]


def test_a_flood_that_answers_leaves_room_for_other_networks(client, teacher, monkeypatch):
    for module in (joining, marks):
        monkeypatch.setattr(module, "MAX_ENTRIES", 3)
    monkeypatch.setattr(store, "MAX_SPARE_ENTRIES", 1)

    def starts(address, student_id):
        there = TestClient(client.app, client=(address, 50_000))
        there.portal = client.portal  # The running application's event loop.
        student = Student(there, teacher.code, "Someone", student_id)
        return student.started.status_code == 303 and student.answer(NUMBER, 900).status_code == 200

    assert "is full" not in teacher.open("marks").text
    assert [starts(f"2001:db8::{n}", f"x{n}") for n in range(5)] == [True] * 4 + [False]
    assert [starts(f"192.0.2.{n}", str(n)) for n in range(3)] == [True, True, False]
    assert len(teacher.table()) == 6 and "is full" in teacher.open("marks").text


@pytest.mark.parametrize(("crowd", "kept"), [("idle", [2, 3, 5]), ("latest", [1, 2, 5])])
def test_erasing_in_bulk_spares_other_homework_and_those_the_teacher_vouched_for(
    client, teacher, crowd, kept
):
    other = Teacher(client)
    Student(client, other.code, "Fix", "1")
    students = [Student(client, teacher.code, "Someone", str(n)) for n in range(5)]
    for student in students[1:3]:
        student.answer(NUMBER, 900)
    teacher.act("extend", 5, closes=in_hours(48), zone="UTC")
    removed = teacher.act("remove", crowd=crowd, after=2)
    assert "2 entries were erased." in teacher.get(removed.headers["location"]).text
    assert sorted(teacher.table()) == kept and len(other.table()) == 1


def emptied(client):
    with database(client.app.state.settings).writing() as connection:
        connection.execute(delete(homeworks))
    return client


def test_on_a_full_server_a_flood_of_homework_gives_way(client, monkeypatch, one_minute):
    monkeypatch.setattr(teaching, "MAX_HOMEWORKS", 10)
    started, opened = Teacher(emptied(client)), Teacher(client)
    Student(client, started.code, "Fix", "1"), opened.open("links")
    for _ in range(20):
        assert Person(client).post("/teach/homework/new", **terms()).status_code == 303
    assert [teacher.open("marks").status_code for teacher in (started, opened, Teacher(client))] == [200] * 3


def test_expired_homework_is_erased_with_its_answers(client):
    Student(emptied(client), Teacher(client).code, "Fix", "1").answer(NUMBER, 900)
    for days, left in ((365, 1), (367, 0)):
        with later(24 * days), database(client.app.state.settings).writing() as connection:
            teaching.sweep(connection)
            assert connection.scalar(select(func.count()).select_from(answers)) == left


def test_the_host_lists_and_erases_homework(client, monkeypatch, capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["store", *arguments, "--homework"])
        assert ended.value.code == 0
        return capsys.readouterr().out

    settings = client.app.state.settings
    monkeypatch.setenv("MERGELAB_DATA_DIR", str(settings.data_dir))
    if settings.database_url:
        monkeypatch.setenv("MERGELAB_DATABASE_URL", settings.database_url)
    used, unused = Teacher(emptied(client)), Teacher(client, title="Empty")
    Student(client, used.code, "Fix", "1")
    listed = [
        (row["name"], row["students"], row["used"], row["title"]) for row in json.loads(run("list", "--json"))
    ]
    assert listed == [(used.code, 1, True, "Week 3"), (unused.code, 0, False, "Empty")]
    assert run("clear", "--unused", "--yes") == "Homework erased: 1 (0 in use).\n"
    assert [teacher.open("marks").status_code for teacher in (used, unused)] == [200, 403]


def test_two_thousand_students_fit_in_pages_and_in_one_file(client, teacher):
    with database(client.app.state.settings).writing() as connection:
        same = {"code": teacher.code, "browser": "", "created": 0, "standing": ""}
        rows = [
            same | {"number": n, "name": f"S{n}", "personal_code": f"{teacher.code[:8]}{n:04}"}
            | dict.fromkeys(("student_id", "identity"), f"{n:07}")
            for n in range(1, 2001)
        ]  # fmt: skip
        connection.execute(entries.insert(), rows)
    assert list(teacher.table("order=id&page=20")) == list(range(1901, 2001))
    assert list(teacher.table("search=0001234")) == [1234]
    assert len(teacher.open("canvas.csv").text.splitlines()) == 2002
