"""Trials of requests, tools and the API."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from urllib.parse import quote_plus

from fastapi.testclient import TestClient

from app.visitor import Visitor
from app.web.scheduling import Scheduler
from mergelab.corpus.declaration import translations
from mergelab.workers import WorkerPool
from tests.classroom.people import words
from tests.limits.trials import accepted, refuse_if, trial
from tests.servers import until

TOO_LONG = "the limit here is"
MODEL = "verne-en-bytes"
LONG = {"model": MODEL, "text": "Fogg " * 1_000}


def prose(n):
    return ("Phileas Fogg won his wager. " * (n // 28 + 1))[:n]


@trial("A request's body", "more than the server accepts", far=4)
def body(user, n):
    accepted(user.client.post("/lab/tokens", content=b"unused=".ljust(n, b"a")))


@trial("Fields in a form", "more than 1,000 fields", far=1000)
def fields(user, n):
    accepted(user.client.post("/lab/tokens", content="&".join(["a=1"] * n)))


@trial("Slow requests waiting for a worker", "Too much work is waiting", far=2)
def slow_requests(user, n):
    """The nth of one visitor's, while the worker is taken. If it gets a place, the others give way to it."""
    server = Scheduler(user.client.app)
    with closing(server.workers) as workers, ThreadPoolExecutor() as threads:
        submit = partial(workers.submit, time.sleep, 600, owner=Visitor("testclient"))
        ahead = [submit()]
        until(lambda: not workers.waiting())
        ahead += [submit() for _ in range(n - 1)]
        reply = threads.submit(TestClient(server).post, "/api/v1/encode", json=LONG)
        until(lambda: reply.done() or workers.waiting()[-1] not in ahead)
        for task in reversed(ahead):
            task.cancel()
        accepted(reply.result())


@trial("A slow request's time", "stopped after 120 seconds")
def slow_request(user, n):
    """One that takes longer than the limit is stood in for by a limit of nothing."""
    server = Scheduler(user.client.app)
    with closing(server.workers) as workers:
        workers.seconds = 0 if n > workers.seconds else workers.seconds
        accepted(TestClient(server).post("/api/v1/encode", json=LONG))


@trial(
    "Texts and files waiting for workers",
    "Too much work is waiting",
    lowered=("MAX_WAITING_BYTES", 100_000),
)
def waiting_bytes(user, n):
    with closing(WorkerPool(0)) as workers:
        wrapping = (sample := workers.submit(len, bytes(90_000))).size - 90_000
        sample.cancel()
        refuse_if(problem := workers.submit(len, bytes(n - wrapping)).stopped, problem)


@trial("Text in the lab", TOO_LONG)
def lab_text(user, n):
    user.widget("lab", text=prose(n))


@trial("Text in a link", "no link")
def link(user, n):
    """An address too long for a proxy's headers comes in a page that leads to it."""
    reply = user.post("/lab", text=prose(n))
    refuse_if("location" not in reply.headers and 'content="0; url=/lab?' not in reply.text, "no link")
    assert quote_plus(prose(n)) in reply.headers.get("location", reply.text)


@trial("A passage in a widget", TOO_LONG, far=1000)
def passage(user, n):
    user.widget("split", text=prose(n))


@trial("Text in the other small widgets", TOO_LONG, far=1000)
def short_text(user, n):
    user.widget("letters", model=MODEL, text=prose(n))


@trial("The second sentence in `pipeline`", TOO_LONG, far=1000)
def second_sentence(user, n):
    user.widget("pipeline", model=MODEL, second=prose(n))


@trial("Padding in `pipeline`", "128 or less", far=10**9)
def padding(user, n):
    user.widget("pipeline", model=MODEL, length=n)


@trial("Tokenizers side by side", "at most 16 tokenizers", far=1000)
def side_by_side(user, n):
    user.widget("compare", models=",".join([MODEL, *(f"absent-{k}" for k in range(n - 1))]))


@trial("Numbers in a sum", "6 numbers")
def terms(user, n):
    user.widget("addition", models=MODEL, text="+".join("7" * n))


@trial("Digits in each number", "12 digits")
def digits(user, n):
    user.widget("addition", models=MODEL, text="1+" + "7" * n)


@trial("Chosen languages", "its limit is 30")
def languages(user, n):
    user.widget("languages", languages=",".join(list(translations())[:n]))


@trial("A price, a context size or a speed", "is not a number of tokens", far=10**20)
def amount(user, n):
    page = words(user.widget("languages", context=n).text)
    refuse_if("is not a number of tokens" in page, page)


@trial("A text to judge a tokenizer on", TOO_LONG)
def judged_text(user, n):
    user.widget("judge", text=prose(n), show="text")


@trial("A text sent to the API", "the limit is 1,048,576", far=7)
def api_text(user, n):
    assert user.api("encode", text=prose(n)).text.endswith(f'"end":{n}}}]}}')


@trial("Decoded text", "Decode fewer", far=2)
def decoded(user, n):
    vocabulary = user.client.app.state.models[MODEL].vocabulary
    longest = max(vocabulary, key=lambda id: len(vocabulary[id]))
    times, rest = divmod(n, len(vocabulary[longest]))
    assert len(user.api("decode", ids=[longest] * times + [97] * rest).json()["hex"]) == 2 * n


@trial("A replay", "too large to send", lowered=("REPLAY_LIMIT", 12_000))
def replay(user, n):
    """With no merges, each word's replay is the twelve bytes of `{"steps":[]}`."""
    user.api("replay", text=" a" * -(-n // 12), merges=0)


@trial(
    "Pieces in the replay of one word",
    "too large to send|too long",
    lowered=("WORD_PIECES", 10_000),
    far=100,
)
def word_pieces(user, n):
    """One merge applies, and its step lists the rest of the word."""
    user.api("replay", text=" t" + "q" * (n - 1), merges=1)
