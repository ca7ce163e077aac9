"""Who computes when, and where, so that no visitor's requests hold up another's.

Python runs one thread at a time. So the server computes only a few pages at once, one for each visitor, and
hands slow requests whole to worker processes, each of which holds a copy of the application. Only requests
that are safe to repeat or to abandon are treated so.
"""

import asyncio
import gc
import logging
import re
import secrets
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from contextvars import copy_context
from functools import cache, partial
from typing import Any
from urllib.parse import parse_qs
from weakref import WeakValueDictionary

from cachetools import TTLCache
from fastapi import FastAPI, Request, Response
from starlette.types import Message, Receive, Scope, Send

from app.cpu_time import CpuTime, current_cpu_time
from app.inference.runner import ModelRunner
from app.models.declaration_counts import recorded
from app.models.trained import NAME, trained_source
from app.settings import Settings
from app.training.job import no_room
from app.training.pool import MAX_WORKERS, Pool
from app.views.language_model import ModelQuery
from app.views.registry import registry
from app.visitor import Visitor, current_visitor, network_of
from app.web.application import create_app
from app.web.course.renderer import THREAD_TURN
from app.web.errors import problem_reply
from app.web.inputs import BODY_LIMIT
from app.web.middleware import SiteMiddleware
from app.web.replies import is_htmx, set_cookie
from mergelab.errors import Problem, TooMuch
from mergelab.workers import SharedMemoryLimit, WorkerDied, WorkerPool, cores

VISITOR_COOKIE = "visitor"
MAX_WAITING = 256
TIME_LIMIT_SECONDS = 120
MEMORY_BYTES = 1_400_000_000
"""For this process and the workers that answer its requests. It leaves room for growth between two looks."""
LONG_INPUT = 4_000
"""Bytes of address and body past which a request goes to a worker."""
MANY_MODELS = 6
"""Loading more than these would stall the server for seconds, however short the text."""
SLOW_SECONDS = 0.05
SLOW_REQUESTS = 3
"""After so many slow requests, each soon after the last, a visitor's next ones go to a worker."""
_SLOW_REMEMBERED_SECONDS = 10
_PAGES_AT_ONCE = 2
_COURSE_PAGE = re.compile(r"/|/lessons/[^/]+")
_READ_ONLY = re.compile(r"/|/(lessons|plans)/[^/]+(/lab)?")
_TRAINED = re.compile(rf"/train/{NAME.pattern}(/download/[^/]+)?")
_BANKS = "/question-banks"
_CARRIED = "type http_version method scheme path root_path query_string headers server client".split()  # noqa: SIM905


class Scheduler:
    def __init__(self, app: FastAPI) -> None:
        self.app = app
        self.settings: Settings = app.state.settings
        size = max(1, min(cores(), MAX_WORKERS) // self.settings.workers)
        self._settings_json = self.settings.model_dump_json()
        pool = partial(
            WorkerPool,
            seconds=TIME_LIMIT_SECONDS,
            max_waiting=MAX_WAITING,
            spool=self.settings.data_dir,
            shared_memory=SharedMemoryLimit(MEMORY_BYTES),
        )
        self.workers = pool(size, spare=1, long_seconds=1, warm_up=partial(_worker_app, self._settings_json))
        # A ranking of languages is counted a little in each request, so all go to the same process.
        self.ranking_worker = pool(1)
        widgets = registry().values()
        self._widgets = {path: w for w in widgets for path in (w.page_path, w.fragment_path)}
        self._model_widgets = {
            path
            for w in widgets
            if issubclass(w.query, ModelQuery)
            for path in (w.page_path, w.fragment_path)
        }
        self._sliders = {widget.fragment_path for widget in widgets if widget.quick}
        self._cached_pages = {widget.page_path for widget in widgets if widget.cached}
        self._pages, self._polls = asyncio.Semaphore(_PAGES_AT_ONCE), asyncio.Semaphore(1)
        self._turns: WeakValueDictionary[Visitor, asyncio.Lock] = WeakValueDictionary()
        self._slow: TTLCache[Visitor, int] = TTLCache(10_000, _SLOW_REMEMBERED_SECONDS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            try:
                return await self.app(scope, receive, send)
            finally:
                self.workers.close()
                self.ranking_worker.close()
        request = Request({**scope, "app": self.app})
        browser = request.cookies.get(VISITOR_COOKIE, "")[:32]
        current_visitor.set(Visitor(network_of(request.client.host if request.client else ""), browser))
        if not browser:
            send = _with_visitor_cookie(request, send)
        path = scope["path"]
        if path.startswith(self.settings.prefix + "/"):
            path = path.removeprefix(self.settings.prefix)
        if not self._computes(request, path):
            return await self.app(scope, receive, send)
        if (body := await _read(receive)) is None:
            return None
        if not (pool := self._pool_for(scope, path, body)) and await self._answer(scope, path, body, send):
            return None
        try:
            try:
                messages = await self._hand_over(pool or self.workers, scope, body, receive)
            except WorkerDied:  # These requests change nothing, so another may safely try.
                messages = await self._hand_over(pool or self.workers, scope, body, receive)
        except Problem as problem:
            return await self._refuse(request, problem, receive, send)
        for message in messages:
            await send(message)
        return None

    def _computes(self, request: Request, path: str) -> bool:
        """Whether a request may take some work, and changes nothing."""
        if path in self._model_widgets:
            return False  # These only wait for the language model, whose worker has its own turns.
        if path in self._widgets or path == _BANKS or path.startswith("/api/"):
            return True
        reads = request.method in ("GET", "HEAD")
        return reads and bool(_READ_ONLY.fullmatch(path) or _TRAINED.fullmatch(path))

    def _pool_for(self, scope: Scope, path: str, body: bytes) -> WorkerPool | None:
        """The workers for a request that is known to be slow."""
        if len(body) > BODY_LIMIT:
            return None  # It will only be refused.
        form = scope["query_string"] + b"&" + body
        # At a tokenizer's address htmx only asks for the job's progress.
        judges = _TRAINED.fullmatch(path) and not is_htmx(Request(scope))
        draws_bank = path == _BANKS and scope["method"] == "POST"
        slow_widget = path in self._widgets and self._widgets[path].slow
        if judges or draws_bank or slow_widget or len(form) > LONG_INPUT:
            return self.workers
        if b"scope=all" not in form and b"models=" not in form:
            return None
        fields = parse_qs(form.decode(errors="replace"))
        if fields.get("scope") == ["all"] and set(fields.get("model", ())) - recorded().counts.keys():
            return self.ranking_worker
        return self.workers if len(",".join(fields.get("models", ())).split(",")) > MANY_MODELS else None

    async def _answer(self, scope: Scope, path: str, body: bytes, send: Send) -> bool:
        """Answer in this process, unless the visitor's requests have proved slow."""
        visitor, messages = current_visitor.get(), list[Message]()
        # A page without input is the same for everyone, and slow only the first time.
        has_input = bool(body) or not re.fullmatch(rb"(lang=[\w-]*)?", scope["query_string"])
        try:
            async with self._turns.setdefault(visitor, asyncio.Lock()):
                if has_input and self._slow.get(visitor, 0) >= SLOW_REQUESTS:
                    return False
                queue = self._queue_for(path)
                if not has_input and (path in self._cached_pages or _COURSE_PAGE.fullmatch(path)):
                    # One that is rendered already must not wait behind one that is not.
                    scope, queue = {**scope, THREAD_TURN: queue}, nullcontext()
                async with queue:
                    seconds = await _call(self.app, scope, body, messages.append)
                if has_input:
                    self._note(seconds)
        finally:
            for message in messages:  # Only now, so that a slow reader holds nobody's place.
                await send(message)
        return True

    def _queue_for(self, path: str) -> AbstractAsyncContextManager[object]:
        """A training's progress waits for the database, so it must not take a page's place."""
        if path in self._sliders:
            return nullcontext()
        return self._polls if _TRAINED.fullmatch(path) else self._pages

    async def _hand_over(
        self, pool: WorkerPool, scope: Scope, body: bytes, receive: Receive
    ) -> list[Message]:
        """A worker's reply, or nothing if the client leaves first, which stops the work."""
        call = self._settings_json, {key: scope.get(key) for key in _CARRIED}, body
        try:
            task = pool.submit(_answer_in_worker, *call, owner=current_visitor.get())
        except OSError:
            raise no_room() from None
        answered, left = asyncio.wrap_future(task.future), asyncio.ensure_future(receive())
        try:
            either: list[asyncio.Future[Any]] = [answered, left]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not answered.done():
                return []
            messages, seconds = answered.result()
        except TimeoutError:
            raise TooMuch(
                "This was stopped after {seconds} seconds. Use less text, or fewer tokenizers.",
                seconds=TIME_LIMIT_SECONDS,
            ) from None
        finally:
            for pending in (answered, left, task):
                pending.cancel()
        if current_visitor.get() in self._slow:
            self._note(seconds)
        return messages

    def _note(self, seconds: float) -> None:
        if seconds > SLOW_SECONDS:
            self._slow[current_visitor.get()] = self._slow.get(current_visitor.get(), 0) + 1

    async def _refuse(self, request: Request, problem: Problem, receive: Receive, send: Send) -> None:
        async def refuse(scope: Scope, receive: Receive, send: Send) -> None:
            await problem_reply(Request(scope), problem)(scope, receive, send)

        await SiteMiddleware(refuse, self.settings)(request.scope, receive, send)


def _with_visitor_cookie(request: Request, send: Send) -> Send:
    """Give a browser an id with its first page. It only sets whose turn it is, and is stored nowhere."""

    async def send_with_cookie(message: Message) -> None:
        if dict(message.get("headers", ())).get(b"content-type", b"").startswith(b"text/html"):
            set_cookie(request, reply := Response(), VISITOR_COOKIE, secrets.token_hex(8), 24 * 3600)
            message = {**message, "headers": [*message["headers"], reply.raw_headers[-1]]}
        await send(message)

    return send_with_cookie


async def _read(receive: Receive) -> bytes | None:
    """The body, or enough of it to be refused; None if the client has left."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if not message.get("more_body") or len(body) > BODY_LIMIT:
            return bytes(body)
    return None


async def _call(app: FastAPI, scope: Scope, body: bytes, collect: Callable[[Message], None]) -> float:
    """Run a request whose body has been read, and say how many seconds of processor time it took."""

    async def receive() -> Message:
        return {"type": "http.request", "body": body}

    async def send(message: Message) -> None:
        collect(message)

    current_cpu_time.set(cost := CpuTime())
    await app(scope, receive, send)
    return cost.seconds


def _answer_in_worker(settings: str, scope: Scope, body: bytes) -> tuple[list[Message], float]:
    app, runner = _worker_app(settings)
    trained_source(app.state.models).recheck()  # The server may have just renamed or deleted one.
    messages: list[Message] = []
    try:
        return messages, runner.run(_call(app, scope, body, messages.append), context=copy_context())
    except Exception:
        logging.getLogger(__name__).exception("A request failed.")  # Its error page is in the messages.
        return messages, 0


@cache
def _worker_app(settings_json: str) -> tuple[FastAPI, asyncio.Runner]:
    gc.disable()
    ModelRunner.enabled = False
    app = create_app(Settings.model_validate_json(settings_json))
    app.state.jobs = Pool(app.state.settings)  # For the status of jobs; it is given none.
    collect_rarely()
    return app, asyncio.Runner()


def collect_rarely() -> None:
    """A full collection stops everything for a tenth of a second: make it rare, and leave out what stays."""
    gc.freeze()
    gc.set_threshold(2_000, 10, 100)
    gc.enable()
