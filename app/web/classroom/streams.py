"""One stream of server-sent events for each page of a class.

A page is made of named regions. A connection begins with all of them, so a page that was asleep needs no
history; after that, only those that changed are sent. A page replaces a region only if its key is new, which
keeps a student's lab and half-made answer through any reconnection.
"""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from fastapi.responses import StreamingResponse
from markupsafe import Markup

from app.classroom.live import LiveClass
from app.classroom.registry import ClassRegistry
from app.classroom.room import Room
from app.language import Language, current
from mergelab.errors import Problem

SECONDS_BETWEEN_PINGS = 15
_REST_PER_RENDERING, _LONGEST_REST = 5, 4
"""As multiples of a rendering's time, and of the usual pause."""


@dataclass(frozen=True)
class Region:
    name: str
    html: Markup | None
    """None hides the region, and leaves what it holds."""
    key: str = ""

    @classmethod
    def of(cls, name: str, html: Markup | None, identity: object = None) -> "Region":
        """A region that is replaced when its `identity` changes, or else when its HTML does."""
        if html is None or not html.strip():
            return cls(name, None)
        return cls(name, html, sha256(str(identity or html).encode(errors="replace")).hexdigest()[:12])

    @cached_property
    def event(self) -> bytes:
        return _event("region", {"name": self.name, "key": self.key, "html": self.html})


Screen = Mapping[str, Region]
RenderScreen = Callable[[LiveClass, Room], Awaitable[Screen | None]]
"""A page's regions; None once its reader has no place in the class."""


class BlankScreen:
    """For a page that is sent empty, and filled by its stream."""

    def __getitem__(self, name: str) -> Region:
        return Region(name, None)


def screen(*regions: Region) -> Screen:
    return {region.name: region for region in regions}


def stream(
    class_registry: ClassRegistry,
    code: str | None,
    render_screen: RenderScreen,
    language: Language,
    pause: float = 0,
) -> StreamingResponse:
    """Without a `pause` it follows the teacher's actions. With one, it follows every change, at that pace."""

    async def events() -> AsyncIterator[bytes]:
        current.set(language)
        try:
            if code:
                with class_registry.listening(code) as live:
                    async for chunk in _follow(class_registry, live, render_screen, pause):
                        yield chunk
        except Problem:
            # The page says that it is reconnecting, and does.
            return
        if not class_registry.closing.is_set():
            yield _event("gone", {})

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(events(), media_type="text/event-stream", headers=headers)


async def _follow(
    class_registry: ClassRegistry, live: LiveClass, render_screen: RenderScreen, pause: float
) -> AsyncIterator[bytes]:
    sent: dict[str, str] = {}
    await live.fresh()
    while (room := live.room) and not class_registry.closing.is_set():
        # Taken before anything is awaited, so that no change slips by.
        woken, action_taken = (live.changed if pause else live.action_taken).next(), live.action_taken.next()
        started = time.monotonic()
        if (regions := await render_screen(live, room)) is None:
            return
        # A large class's dashboard is slow to render, and must leave most of the time to its students.
        rest = max(pause, min(_REST_PER_RENDERING * (time.monotonic() - started), _LONGEST_REST * pause))
        changed = [region.event for name, region in regions.items() if sent.get(name) != region.key]
        sent = {name: region.key for name, region in regions.items()}
        yield b"".join([*changed, _event("rendered", {"actions": room.actions})])
        if pause:
            await _is_set_within(action_taken, rest)
        while not await _is_set_within(woken, SECONDS_BETWEEN_PINGS):
            yield _event("ping", {})


async def _is_set_within(signal: asyncio.Event, seconds: float) -> bool:
    try:
        async with asyncio.timeout(seconds):
            return await signal.wait()
    except TimeoutError:
        return False


def _event(name: str, data: object) -> bytes:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n".encode()
