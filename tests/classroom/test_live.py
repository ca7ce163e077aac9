"""What makes a large class cheap: shared reads, commits and renderings."""

import asyncio

import pytest
from sqlalchemy import event

from app.classroom import attending, teaching
from app.classroom.registry import ClassRegistry
from app.classroom.topics import OwnTopic
from app.course.quiz.question import Verdict
from app.settings import Settings
from app.store.database import database
from mergelab.errors import Problem, Unavailable

GREEN = Verdict(True, ("1",), (), {})


@pytest.fixture
def in_class(tmp_path):
    """Runs a coroutine, given a class of 200 with an open poll and a log of what reaches the database."""
    settings = Settings(data_dir=tmp_path)

    async def run(test):
        class_registry = ClassRegistry(settings)
        live = class_registry[(await class_registry.start("lesson", "en"))[0]]
        await asyncio.gather(*(live.write(attending.join, str(n), f"Student {n}") for n in range(200)))
        await live.write(teaching.ask, OwnTopic(prompt="?", choices=("a", "b")))
        poll, log = (await live.fresh()).poll.id, []
        event.listen(database(settings).open(), "commit", lambda *_: log.append("commit"))
        event.listen(database(settings).open(), "checkout", lambda *_: log.append("checkout"))
        await test(live, poll, log)
        class_registry.close()

    yield lambda test: asyncio.run(run(test))
    database(settings).close()


def test_votes_that_arrive_together_share_a_commit_and_a_refusal_spoils_no_other(in_class):
    async def test(live, poll, log):
        votes = (live.write(attending.vote, str(n), poll, GREEN) for n in range(-1, 200))
        stranger, *others = await asyncio.gather(*votes, return_exceptions=True)
        assert isinstance(stranger, Problem) and others == [None] * 200
        assert log.count("commit") == 1
        assert len((await live.fresh()).poll.votes) == 200

    in_class(test)


def test_a_vote_behind_the_closing_is_refused_by_the_database(in_class):
    async def test(live, poll, log):
        close, vote = (
            live.write(teaching.advance_poll, poll, "close"),
            live.write(attending.vote, "1", poll, GREEN),
        )
        assert isinstance((await asyncio.gather(close, vote, return_exceptions=True))[1], Problem)
        assert not (await live.fresh()).poll.votes

    in_class(test)


def test_no_vote_is_acknowledged_if_its_commit_fails(in_class):
    def full(connection, code):
        raise OSError

    async def test(live, poll, log):
        writes = live.write(attending.vote, "1", poll, GREEN), live.write(full)
        assert all(isinstance(r, OSError) for r in await asyncio.gather(*writes, return_exceptions=True))
        assert not (await live.fresh()).poll.votes

    in_class(test)


def test_a_crowd_shares_one_read_and_one_rendering(in_class):
    async def test(live, poll, log):
        async def look():
            return await live.rendered(await live.fresh(), "en", lambda: log.append("rendering") or "page")

        assert await asyncio.gather(*(look() for _ in range(200))) == ["page"] * 200
        assert log == ["checkout", "rendering"]

    in_class(test)


def test_a_rendering_that_failed_is_tried_again(in_class):
    def fail():
        raise Unavailable("Busy.")

    async def test(live, poll, log):
        with pytest.raises(Unavailable):
            await live.rendered(live.room, "en", fail)
        assert await live.rendered(live.room, "en", lambda: "page") == "page"

    in_class(test)
