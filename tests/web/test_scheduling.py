import asyncio
import time
from contextlib import closing
from functools import partial
from threading import Event, Semaphore
from urllib.parse import urlencode

import httpx2
import psutil
import pytest
from fastapi.testclient import TestClient

from app.settings import Settings
from app.views.widgets.utf8 import Utf8Query
from app.visitor import Visitor, current_visitor
from app.web import scheduling
from app.web.application import create_app
from app.web.scheduling import Scheduler
from mergelab.workers import Cancelled, WorkerPool
from tests.course.answers import SAMPLE_COURSE
from tests.pages import parse
from tests.servers import running_server, until
from tests.workers.test_worker_pool import gone

UTF8 = "/widgets/utf8/result"
LONG = {"model": "verne-en-bytes", "text": "好" * 5_000}


@pytest.fixture
def blocked(client):
    """A scheduler whose only worker is taken, so that what it hands over stays in the queue."""
    scheduler = Scheduler(client.app)
    with closing(WorkerPool(1)) as scheduler.workers:
        scheduler.workers.submit(time.sleep, 600)
        yield scheduler


class Connection:
    """One request, which its client can abandon."""

    def __init__(self, scheduler, browser, path, **form):
        headers = [(b"cookie", f"visitor={browser}".encode())]
        scope = {"type": "http", "method": "POST", "path": path, "query_string": b"", "headers": headers}
        self.incoming, self.status = asyncio.Queue(), None
        self.incoming.put_nowait({"type": "http.request", "body": urlencode(form).encode()})
        self.ended = asyncio.create_task(scheduler(scope, self.incoming.get, self.send))

    async def send(self, message):
        self.status = message.get("status", self.status)

    async def leave(self):
        self.incoming.put_nowait({"type": "http.disconnect"})
        await self.ended


async def queued(scheduler, count):
    async with asyncio.timeout(60):
        while len(tasks := scheduler.workers.waiting()) < count:
            await asyncio.sleep(0.01)
    return tasks


def test_slow_requests_wait_in_turn_and_are_dropped_when_their_client_leaves(blocked):
    async def scene():
        connections = [Connection(blocked, "greedy", "/lab/tokens", **LONG) for _ in range(2)]
        connections += [Connection(blocked, "greedy", "/compare", models="a,b,c,d,e,f,g")]
        connections += [Connection(blocked, f"judge{n}", "/widgets/judge/result") for n in range(30)]
        tasks = await queued(blocked, 33)
        turns = ["greedy", *(f"judge{n}" for n in range(30)), "greedy", "greedy"]
        assert [task.owner.browser for task in tasks] == turns
        await (short := Connection(blocked, "greedy", "/lab/tokens", text="short")).ended
        assert short.status == 200
        for connection in connections:
            await connection.leave()
        assert {type(task.future.exception(0)) for task in tasks} == {Cancelled}

    asyncio.run(scene())


def test_a_visitor_whose_short_requests_prove_slow_is_moved_to_the_workers(blocked, monkeypatch):
    monkeypatch.setattr(scheduling, "SLOW_SECONDS", 0)

    async def scene():
        greedy = [Connection(blocked, "greedy", UTF8, text="a") for _ in range(50)]
        await (other := Connection(blocked, "other", UTF8, text="a")).ended
        await queued(blocked, 47)
        assert [connection.status for connection in (other, *greedy)] == [200] * 4 + [None] * 47
        for connection in greedy:
            await connection.leave()

    asyncio.run(scene())


def test_waiting_on_a_busy_server_does_not_make_a_visitor_slow(blocked, monkeypatch):
    read = Utf8Query.read
    monkeypatch.setattr(Utf8Query, "read", lambda given: time.sleep(0.1) or read(given))

    async def scene():
        for _ in range(6):
            await asyncio.wait_for((move := Connection(blocked, "a", UTF8, text="a")).ended, 60)
            assert move.status == 200

    asyncio.run(scene())


def test_a_browser_is_a_visitor_from_its_first_page_and_scripts_at_one_address_are_one(tmp_path):
    app = create_app(Settings(offline=True, data_dir=tmp_path))
    app.get("/who")(lambda: current_visitor.get())
    first, second = (TestClient(Scheduler(app), client=("192.0.2.7", 1)) for _ in range(2))
    assert Visitor(*first.get("/who").json()) == Visitor(*second.get("/who").json()) == ("192.0.2.7", "")
    for browser in (first, second):
        browser.get("/lab")
    assert first.get("/who").json() != second.get("/who").json()
    assert "visitor" not in first.get("/lab").cookies


def test_long_texts_go_to_a_process_that_is_replaced_if_killed_and_never_orphaned(tmp_path):
    with (
        running_server("--offline", data_dir=tmp_path) as server,
        httpx2.Client(base_url=server.url, timeout=60) as client,
    ):
        workers = psutil.Process(server.process.pid).children
        client.post("/lab/tokens", data={"text": "short"})
        assert not workers()

        reply = client.post("/lab/tokens?lang=fr", data=LONG)
        assert parse(reply).one(data_announce=True).text == "15\u202f000 tokens"
        assert client.post("/lab", data=LONG, headers={"origin": "http://other.test"}).status_code == 403

        for worker in workers():
            worker.kill()
            until(partial(gone, worker))
        assert client.post("/api/v1/encode", json=LONG).json()["ids"] == list(LONG["text"].encode())

        page = client.post("/train/start", data={"words": "hug 5"}).headers["location"]
        for title in ("Before", "After"):
            assert title in client.post(f"{page}/rename", data={"title": title}, follow_redirects=True).text

        replacements = workers()
        assert replacements
        server.process.kill()
        until(lambda: all(map(gone, replacements)))


def test_a_cached_page_never_lists_another_readers_tokenizer(tmp_path):
    app = create_app(Settings(offline=True, data_dir=tmp_path))
    with TestClient(app) as owner:
        name = owner.post("/train/start", data={"corpus": "words", "words": "hug 3"}).url.path.split("/")[-1]
        pages = ["/", "/lessons/languages-and-cost"]
        assert name in "".join(owner.get(page).text for page in pages)
        assert name not in "".join(TestClient(app).get(page).text for page in pages)


def test_a_page_shown_before_is_answered_while_every_thread_turn_is_taken(tmp_path, monkeypatch):
    app = create_app(Settings(offline=True, data_dir=tmp_path, lessons=SAMPLE_COURSE))
    entered, may_end, read = Semaphore(0), Event(), Utf8Query.read

    def held(given):
        entered.release()
        may_end.wait(60)
        return read(given)

    monkeypatch.setattr(Utf8Query, "read", held)

    async def visit(web):
        def ask(path, visitor):
            return asyncio.create_task(web.get(path, headers={"Cookie": f"visitor={visitor}"}))

        first = await web.get("/lessons/hello")
        holding = [ask("/widgets/utf8?bytes=41", visitor) for visitor in "ab"]
        for _ in holding:
            assert await asyncio.to_thread(entered.acquire, timeout=60)
        new = ask("/lessons/every-kind", "c")
        again = await asyncio.wait_for(web.get("/lessons/hello"), 30)
        assert again.text == first.text and not new.done()
        may_end.set()
        assert [reply.status_code for reply in await asyncio.gather(new, *holding)] == [200] * 3

    async def serve():
        transport = httpx2.ASGITransport(Scheduler(app))
        async with httpx2.AsyncClient(transport=transport, base_url="http://x") as web:
            await visit(web)

    asyncio.run(serve())
