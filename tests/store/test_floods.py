"""One visitor's flood of tokenizers, classes or seats, on both databases, with the limits lowered."""

import json
import re
import time

import pytest
from alembic import command
from alembic.config import Config
from fastapi.testclient import TestClient
from sqlalchemy import text

from app.classroom import attending, teaching
from app.cli.main import main
from app.models import trained
from app.settings import Settings
from app.store import inventory, owner_rows, quota
from app.store.database import FILE_NAME, Database, database
from app.store.engines import make_engine
from app.store.migrate import MIGRATIONS
from app.store.schema import metadata
from app.web.application import create_app
from tests.classroom.people import Person, Student, Teacher
from tests.postgres import running_postgres


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def url(request):
    if request.param == "sqlite":
        yield None
    else:
        with running_postgres() as address:
            yield address


@pytest.fixture(scope="module")
def server(url, tmp_path_factory):
    settings = Settings(offline=True, data_dir=tmp_path_factory.mktemp("floods"), database_url=url)
    with TestClient(create_app(settings)) as client:
        yield client


@pytest.fixture
def site(server, monkeypatch, short_samples):
    """An empty store for twelve tokenizers, three an owner, while the clock stays within one minute."""
    with database(server.app.state.settings).writing() as connection:
        for table in reversed(metadata.sorted_tables):
            connection.execute(table.delete())
    for name, value in {"MAX_TOKENIZERS": 12, "SHARE_TOKENIZERS": 3, "BURST_TOKENIZERS": 6}.items():
        monkeypatch.setattr(quota, name, value)
    monkeypatch.setattr(trained, "TRUSTED_SECONDS", 0)
    now, start = time.time, time.time()
    monkeypatch.setattr(time, "time", lambda: start // 60 * 60 + 1 + (now() - start) / 100)
    return server


def train(person, count=1, opens=True):
    """The new tokenizer's name; None if it was refused."""
    reply = person.post("/train/start", words=f"hug {count}")
    if reply.status_code == 503:
        return None
    name = re.search(r"t-\w{24}", reply.headers["location"])[0]
    assert not opens or person.get(f"/train/{name}").status_code == 200
    return name


def stored(site):
    with database(site.app.state.settings).reading() as connection:
        return {record.name: record for record in inventory.list_tokenizers(connection)}


FLOODS = {
    "one browser": lambda site, script, n: train(script, n, opens=False),
    "no cookies": lambda site, script, n: train(Person(site), n, opens=False),
    "a new browser each time": lambda site, script, n: train(Person(site), n),
}


@pytest.mark.parametrize("flood", FLOODS)
def test_others_train_before_and_after_a_flood_and_lose_nothing(site, flood):
    early, script = Person(site), Person(site)
    names = [train(early, 1), train(early, 2)]
    for n in range(16):
        FLOODS[flood](site, script, n + 1)
    names += [train(Person(site)), train(early, 3)]
    for n in range(4):
        FLOODS[flood](site, script, n + 100)
    assert len(stored(site)) == 12 and set(names) <= set(stored(site))


def test_a_tokenizer_made_in_the_middle_of_a_flood_stays_once_its_owner_comes_back(site):
    for _ in range(6):
        train(Person(site))
    name = train(student := Person(site))
    student.post(f"/train/{name}/rename", title="Mine")
    assert all(train(Person(site)) for _ in range(12)) and name in stored(site)


def test_a_store_full_of_work_refuses_and_erases_nothing(site, monkeypatch):
    monkeypatch.setattr(quota, "MAX_TOKENIZERS", 5)
    names = {train(Person(site)) for _ in range(5)}
    assert train(Person(site)) is None and set(stored(site)) == names


def test_a_share_counts_bytes_and_the_newest_past_it_gives_way(site, monkeypatch):
    greedy = Person(site)
    first, second = train(greedy, 1), train(greedy, 2)
    size = stored(site)[first].bytes
    monkeypatch.setattr(quota, "SHARE_BYTES", size * 1.5)
    monkeypatch.setattr(quota, "MAX_STORED_BYTES", size * 2.5)
    assert train(greedy, 3) is None and set(stored(site)) == {first, second}
    other = train(Person(site))
    assert set(stored(site)) == {first, other}


def test_a_link_without_its_secret_spends_nobody_elses_share(site):
    name = train(Person(site))
    forged = train(Person(site, cookies={"maker": f"{name}_guess"}), 2)
    assert stored(site)[name].owner != stored(site)[forged].owner


def test_a_jobs_result_has_the_same_owner_as_the_browsers_other_work(site):
    first = train(person := Person(site))
    name = re.search(r"t-\w{24}", person.post("/train/start", corpus="sample").headers["location"])[0]
    while not site.app.state.jobs.status(name).finished:
        time.sleep(0.05)
    assert stored(site)[name].owner == stored(site)[first].owner


def test_the_command_lists_and_erases_only_what_was_selected(site, monkeypatch, capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["store", *arguments])
        return stop.value.code, "".join(capsys.readouterr())

    settings = site.app.state.settings
    monkeypatch.setenv("MERGELAB_DATA_DIR", str(settings.data_dir))
    if settings.database_url:
        monkeypatch.setenv("MERGELAB_DATABASE_URL", settings.database_url)
    used, unused = train(person := Person(site)), train(Person(site), opens=False)
    person.post(f"/train/{used}/rename", title="a\x1b[2Jb")
    assert [(r["name"], r["used"]) for r in json.loads(run("list", "--json")[1])] == [
        (used, True),
        (unused, False),
    ]
    assert run("list", used)[1].endswith("\tyes\ta\\x1b[2Jb\n")
    assert "to erase: 2 (1 in use)" in run("clear")[1] and len(stored(site)) == 2
    assert "erased: 0" in run("clear", "--before", "2020-01-01", "--yes")[1]
    assert run("clear", "t-nothing", "--yes")[0] == 2
    assert "erased: 1" in run("clear", "--unused", "--yes")[1] and list(stored(site)) == [used]
    joined, empty = Teacher(site), Teacher(site)
    Student(site, joined.code, "Aouda")
    run("clear", "--classes", "--unused", "--yes")
    assert [t.get(f"/teach/{t.code}").status_code for t in (joined, empty)] == [200, 403]


def test_a_teacher_starts_a_class_after_a_flood_and_no_class_in_use_is_erased(site, monkeypatch):
    monkeypatch.setattr(teaching, "MAX_CLASSES", 10)
    teachers = [Teacher(site) for _ in range(2)]
    for n in range(64):
        Teacher(site)
        if n == 3:
            teachers.append(Teacher(site))
            Student(site, teachers[-1].code, "Aouda")
    teachers.append(Teacher(site))
    Teacher(site)
    assert [t.get(f"/teach/{t.code}").status_code for t in teachers] == [200] * 4


def seated(teacher):
    return sorted(re.findall(r'<th scope="row"><bdi>(.*?)</bdi>', teacher.page("dashboard")))


def join_in_a_browser(site, code, name):
    (person := Person(site)).get(f"/join/{code}")
    return person.post(f"/join/{code}", name=name).status_code


def test_a_student_takes_the_seat_of_a_script_that_has_no_cookies(site, monkeypatch):
    monkeypatch.setattr(attending, "MAX_STUDENTS", 3)
    teacher = Teacher(site)
    join_in_a_browser(site, teacher.code, "Aouda")
    _idle, voter, refused = (Student(site, teacher.code, name) for name in ("Idle", "Voter", "Late"))
    voter.votes(teacher.asks(), "0")
    assert refused.joined.status_code == 403
    assert [join_in_a_browser(site, teacher.code, name) for name in ("Fix", "Phileas")] == [303, 403]
    assert seated(teacher) == ["Aouda", "Fix", "Voter"]


def test_a_teacher_removes_all_but_the_first_to_join_in_their_own_class(site):
    teacher, other = Teacher(site), Teacher(site)
    for name in ("Phileas", "Aouda", "Bot 1", "Bot 2"):
        Student(site, teacher.code, name)
        Student(site, other.code, name)
    assert 'name="keep"' in teacher.page("settings")
    assert teacher.tries("remove-latest", keep="").status_code == 422
    teacher.does("remove-latest", keep=2)
    assert seated(teacher) == ["Aouda", "Phileas"] and len(seated(other)) == 4


def test_what_the_second_revision_stored_is_migrated_and_never_displaced(url, tmp_path):
    if url:
        with make_engine(url, tmp_path, 5).connect() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT").execute(text("CREATE DATABASE old"))
            connection.invalidate()
        url = url.removesuffix("postgres") + "old"
    engine = make_engine(url, tmp_path / FILE_NAME, 5)
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "0002")
        for row in (
            "tokenizers VALUES ('t-old', 'h', 'Old', 'bpe', 257, 1, 2, 9e9, 'm', 'b')",
            "classes VALUES ('C', 'h', 9e9, 'en', 'l', 0, 'follow', NULL, FALSE, FALSE, FALSE, 1, 0, 0)",
            "students VALUES (1, 'C', 'h', 1, 'Aouda', 0)",
        ):
            connection.execute(text(f"INSERT INTO {row}"))
    engine.dispose()
    with (store := Database(url, tmp_path)).reading() as connection:
        assert [(r.title, r.used) for r in inventory.list_tokenizers(connection)] == [("Old", True)]
        assert owner_rows.next_to_displace(connection) is None
        assert connection.execute(text("SELECT name, cookieless FROM students")).all() == [("Aouda", False)]
    store.close()
