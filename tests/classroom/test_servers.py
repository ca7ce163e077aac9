"""Classes on real servers: killed, interrupted, and several at once."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx2
import psycopg
import pytest

from tests.classroom.people import LESSON, Person, Student, Teacher, words
from tests.postgres import running_postgres
from tests.servers import running_server

LISTENERS = "FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"


@contextmanager
def serving(*flags, **settings):
    # Each request has a new connection, which may go to any worker.
    limits = httpx2.Limits(max_keepalive_connections=0)
    with (
        running_server("--offline", *flags, **settings) as server,
        httpx2.Client(base_url=server.url, timeout=60, limits=limits, trust_env=False) as client,
    ):
        yield server, client


def test_every_acknowledged_join_and_vote_survives_kill_9(tmp_path):
    with serving(data_dir=tmp_path) as (server, client):
        teacher = Teacher(client)
        poll, joined, voted = teacher.asks(), [], []

        def attend(n):
            with httpx2.Client(base_url=server.url, timeout=60, trust_env=False, verify=False) as phone:
                try:
                    student = Student(phone, teacher.code, f"Number{n}x")
                    joined.append((n, student.joined.status_code))
                    voted.append((student, student.votes(poll, "2").status_code))
                except httpx2.TransportError:
                    return
            if len(voted) >= 30:
                server.process.kill()

        with ThreadPoolExecutor(8) as crowd:
            list(crowd.map(attend, range(60)))
        assert server.process.wait(10) != 0 and 30 <= len(voted) < 60
        assert {status for _, status in joined} == {303} and {status for _, status in voted} == {200}
    with serving(data_dir=tmp_path) as (server, client):
        dashboard = teacher.at(client).page("dashboard")
        assert all(f"Number{n}x" in dashboard for n, _ in joined)
        assert all("Your answer: Blue" in words(student.at(client).page()) for student, _ in voted)


@pytest.mark.parametrize("workers", [1, 2])
def test_streams_follow_the_class_and_do_not_hold_up_ctrl_c(tmp_path, workers):
    with serving("--workers", workers, data_dir=tmp_path) as (server, client), ExitStack() as stack:
        teacher = Teacher(client)
        students = [Student(client, teacher.code, f"S{n}") for n in range(8)]
        streams = [stack.enter_context(student.events()) for student in students]
        for stream in streams:
            assert stream.next().keys() >= {"scene", "lab", "ballot"}
        teacher.does("arrange", pace="pause")
        for stream in streams:
            assert stream.next().keys() == {"scene", "lab"} and "Eyes to the front" in stream.regions["scene"]
        teacher.does("remove", number=1)
        assert streams.pop(0).next() is None
        server.process.send_signal(signal.SIGINT)
        server.process.wait(20)
        # Had the server run out of patience, it would have said so, and cut the streams short.
        assert len(server.log.read_text().splitlines()) == 1
        for stream in streams:
            assert "event: gone" not in list(stream.lines)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Two servers that share nothing but PostgreSQL."""
    with (
        running_postgres() as url,
        serving(database_url=url, data_dir=tmp_path_factory.mktemp("one")) as (_, one),
        serving(database_url=url, data_dir=tmp_path_factory.mktemp("two")) as (_, two),
    ):
        yield url, one, two


def test_two_servers_run_one_class_without_sticky_routing(cluster):
    _, one, two = cluster
    teacher = Teacher(one)
    ada, bo = Student(two, teacher.code, "Ada"), Student(one, teacher.code, "Zoé 好")
    with ada.events() as phone, teacher.at(two).events("wall") as wall:
        phone.until("scene", "You are in")
        wall.until("welcome", "Zoé 好")
        teacher.does("move", lesson=LESSON, slide=3)
        phone.until("scene", "3 / ")
        poll = teacher.asks()
        phone.until("ballot", "Green")
        ada.votes(poll, "0"), ada.at(one).votes(poll, "1"), bo.votes(poll, "1")
        wall.until("turnout", "2 of 2")
        teacher.advances_poll("close", "tally", "answer")
        assert bo.at(two).votes(poll, "0").status_code == 422
        phone.until("receipt", "Right.")
        assert teacher.at(two).counts() == [0, 2, 0]
        ada.post(f"/lessons/{LESSON}", question="cut", answer="1")
        assert "1 of 1 missed it" in words(teacher.page("dashboard"))
        teacher.post(f"/teach/{teacher.code}/delete")
        phone.until_gone()


def test_a_change_made_while_a_server_was_not_listening_still_arrives(cluster):
    url, one, two = cluster
    teacher = Teacher(one)
    with Student(two, teacher.code, "Ada").events() as phone, psycopg.connect(url, autocommit=True) as admin:
        phone.until("scene", "You are in")
        while not admin.execute(f"SELECT pg_terminate_backend(pid, 5000) {LISTENERS}").fetchall():
            admin.execute("SELECT pg_sleep(0.05)")
        teacher.does("arrange", pace="pause")
        phone.until("scene", "Eyes to the front")
        teacher.does("move", lesson=LESSON, slide=2)
        teacher.does("arrange", pace="follow")
        phone.until("scene", "2 / ")


def test_a_tokenizer_trained_on_one_server_is_served_by_the_other(cluster):
    _, one, two = cluster
    fields = {"corpus": "text", "text": "aaab " * 1000, "size": "1", "split": "whitespace", "whole": "1"}
    job = Person(one).post("/train/start", **fields).headers["location"].partition("?")[0]
    # The other server follows the job too, with no word from the one that runs it.
    deadline = time.monotonic() + 60
    while "data-poll" in two.get(job).text and time.monotonic() < deadline:
        time.sleep(0.1)
    asked = {"model": job.removeprefix("/train/"), "text": "aaab"}
    for server in (two, one):
        assert server.post("/api/v1/encode", json=asked).json()["ids"] == [256, 97, 98]
