import subprocess
import sys
import time
from contextvars import copy_context

import psutil
import pytest

from app.errors import Forbidden
from app.language import explain, use_language
from app.models.ownership import owner_secrets
from app.models.trained import TrainedSource
from app.settings import Settings
from app.store import quota
from app.store.database import database
from app.training.pool import Pool
from app.training.tasks import MAX_UPLOAD_BYTES, Training, Upload
from app.visitor import Visitor, current_visitor
from mergelab.corpus.mix import File, Text, WeightedSource
from mergelab.errors import NotFound, TooMuch, Unavailable
from mergelab.formats.model_file import dump_model
from mergelab.recipe import Recipe
from tests.servers import until
from tests.training.slow import Endless

RECIPE = Recipe(merges=3, split="none", ties="first")
SMALL = Training("small", (WeightedSource(File("a.txt", "aaabdaaabac".encode("utf-16"))),), RECIPE)


@pytest.fixture
def settings(tmp_path):
    return Settings(data_dir=tmp_path)


@pytest.fixture
def server(settings):
    """Makes a pool, as each server process does."""
    pools = []
    yield lambda **options: pools.append(Pool(settings, **options)) or pools[-1]
    for pool in pools:
        pool.close()
    database(settings).close()


def ending(pool, ticket):
    return until(lambda: (status := pool.status(ticket.name)).finished and status)


def worker_of(pool, ticket):
    """The newest child, so ask before starting another job."""
    until(lambda: pool.status(ticket.name).state == "learning")
    return max(psutil.Process().children(), key=lambda child: (child.create_time(), child.pid))


def submit_as(browser, pool, order):
    context = copy_context()
    context.run(current_visitor.set, Visitor("192.0.2.7", browser))
    return context.run(pool.submit, order)


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_trained_model_is_kept_with_its_notes_and_its_file_can_come_back(server, settings):
    pool, kept = server(), TrainedSource(settings)
    ticket = pool.submit(SMALL)
    assert ending(server(), ticket).state == "done"
    owner = copy_context()
    owner.run(owner_secrets.set, {ticket.name: ticket.secret})
    assert str(owner.run(kept.background, ticket.name).notes[0][1]) == "Read as UTF-16 LE."
    again = pool.submit(Upload("again", dump_model(kept.trained(ticket.name).model).encode()))
    assert ending(pool, again).state == "done"
    assert kept.load(again.name).ids("aaabdaaabac") == [258, 100, 258, 97, 99]
    pool.cancel(ticket.name, ticket.secret)
    assert pool.status(ticket.name).state == "done"
    kept.delete(ticket.name, ticket.secret)
    with pytest.raises(NotFound):
        pool.status(ticket.name)


def test_a_bad_file_fails_with_its_cause_in_any_language(server):
    pool = server()
    status = ending(pool, pool.submit(Training("x", (WeightedSource(File("{a}.pdf", b"%PDF-1.4")),), RECIPE)))
    assert status.state == "failed" and explain(status.problem).startswith("{a}.pdf is a PDF")
    with use_language("fr"):
        assert explain(status.problem).startswith("{a}.pdf est un PDF")


def test_jobs_wait_their_turn_and_any_server_can_cancel(server):
    pool, other = server(workers=1), server()
    first, second, third = pool.submit(Endless()), pool.submit(Endless()), pool.submit(SMALL)
    worker = worker_of(pool, first)
    until(lambda: (other.status(first.name).done, other.status(first.name).total) == (1, 2))
    assert [(s.state, s.ahead) for s in map(other.status, (second.name, third.name))] == [
        ("waiting", 0),
        ("waiting", 1),
    ]
    with pytest.raises(Forbidden):
        other.cancel(first.name, second.secret)
    other.cancel(second.name, second.secret)
    other.cancel(first.name, first.secret)
    assert ending(pool, third).state == "done" and gone(worker)
    assert {pool.status(first.name).state, pool.status(second.name).state} == {"cancelled"}


def test_one_browsers_long_trainings_do_not_hold_up_anothers(server):
    pool = server(workers=2)
    first, second = (submit_as("greedy", pool, Endless()) for _ in range(2))
    assert ending(pool, submit_as("other", pool, SMALL)).state == "done"
    until(lambda: pool.status(first.name).state == "learning")
    assert pool.status(second.name).state == "waiting"


def test_a_script_without_cookies_takes_one_turn_however_many_trainings_it_starts(server):
    pool = server(workers=1)
    first, second, *_ = (submit_as("", pool, Endless()) for _ in range(64))
    mine = submit_as("student", pool, SMALL)
    assert [pool.status(ticket.name).ahead for ticket in (mine, second)] == [0, 1]
    pool.cancel(first.name, first.secret)
    assert ending(pool, mine).state == "done"


def test_a_killed_worker_fails_only_its_own_job_and_closing_leaves_none(server):
    pool = server(workers=2)
    survivor = worker_of(pool, neighbour := submit_as("a", pool, Endless()))
    worker_of(pool, victim := submit_as("b", pool, Endless())).kill()
    assert "stopped unexpectedly" in str(ending(pool, victim).problem)
    assert pool.status(neighbour.name).state == "learning" and not gone(survivor)
    pool.close()
    assert gone(survivor) and "server stopped" in str(pool.status(neighbour.name).problem)


def test_a_killed_server_leaves_no_worker_and_its_job_is_seen_to_have_failed(server, tmp_path, monkeypatch):
    script = (
        "import sys; from app.training.pool import *; from tests.training.slow import Endless;"
        "print(Pool(Settings(data_dir=sys.argv[1])).submit(Endless()).name, flush=True); input()"
    )
    pool, pipe = server(), subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, "-c", script, tmp_path], stdin=pipe, stdout=pipe, text=True
    ) as host:
        try:
            name = host.stdout.readline().strip()
            until(lambda: pool.status(name).state == "learning")
            [worker] = psutil.Process(host.pid).children()
        finally:
            host.kill()
    until(lambda: gone(worker))
    later = time.time() + quota.SILENCE_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert "server stopped" in str(pool.status(name).problem)
    assert all(path.name.startswith("mergelab.sqlite3") for path in tmp_path.iterdir())


def test_a_full_store_refuses_before_the_work_is_done(server, monkeypatch):
    monkeypatch.setattr(quota, "MAX_TOKENIZERS", 0)
    with pytest.raises(Unavailable, match="no room"):
        server().submit(SMALL)


def test_an_order_past_a_limit_is_refused_when_it_is_made():
    most = WeightedSource(File("most", bytes(MAX_UPLOAD_BYTES)))
    assert Training("x", (most,), Recipe(merges=50_000))
    with pytest.raises(TooMuch, match="20 MB"):
        Training("x", (most, WeightedSource(Text("a"))), Recipe())
    with pytest.raises(TooMuch, match="50,000 merges"):
        Training("x", (most,), Recipe(merges=50_001))
    with pytest.raises(TooMuch, match="20 MB"):
        Upload("x", bytes(MAX_UPLOAD_BYTES + 1))
