"""Slowing down whoever guesses codes, without shutting out the school whose address they share.

Refusing only the wrong codes would stop nobody, since a guesser needs only to learn which one is right. So
an address that has used up its wrong guesses must queue before *any* new code is looked up. A code that has
already worked from that address, for the teacher or for one student, is not new, so the class joins at once.
"""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeVar

from cachetools import LRUCache

from app.classroom.codes import no_such_class
from app.errors import TooOften
from app.visitor import network_of

FREE_GUESSES = 30
GUESS_WINDOW = 600.0
SECONDS_A_TURN = 0.5
LONGEST_WAIT = 10.0
_ADDRESSES = 10_000
_CODES_AN_ADDRESS = 100

Found = TypeVar("Found")


@dataclass
class _Guesses:
    misses: deque[float] = field(default_factory=lambda: deque(maxlen=FREE_GUESSES))
    codes: deque[str] = field(default_factory=lambda: deque(maxlen=_CODES_AN_ADDRESS))
    trying: set[str] = field(default_factory=set)
    next_turn: float = 0.0


class RateLimit:
    """One process's memory of addresses. None is ever stored."""

    def __init__(
        self,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
    ) -> None:
        self._clock, self._sleep = clock, sleep
        self._visitors: LRUCache[str, _Guesses] = LRUCache(_ADDRESSES)

    async def look_up(self, address: str, code: str, find: Callable[[], Awaitable[Found | None]]) -> Found:
        """What `find` finds, once it is this address's turn to try the code."""
        visitor = self._visitor(address)
        # A crowd of guesses can all set out before the first has missed.
        spent = len(visitor.trying) >= FREE_GUESSES or self._spent(visitor.misses)
        if suspect := spent and code not in visitor.codes:
            await self._queue(visitor)
        visitor.trying.add(code)
        try:
            found = await find()
        finally:
            visitor.trying.discard(code)
        if found:
            self.vouch(address, code)
            return found
        visitor.misses.append(self._clock())
        raise _too_many() if suspect else no_such_class()

    def vouch(self, address: str, code: str) -> None:
        """Note that someone at this address rightly has this code."""
        if code not in (codes := self._visitor(address).codes):
            codes.append(code)

    async def _queue(self, visitor: _Guesses) -> None:
        wait = max(0.0, visitor.next_turn - self._clock())
        if wait > LONGEST_WAIT:
            raise _too_many()
        visitor.next_turn = self._clock() + wait + SECONDS_A_TURN
        await self._sleep(wait)

    def _spent(self, misses: deque[float]) -> bool:
        return len(misses) == misses.maxlen and misses[0] > self._clock() - GUESS_WINDOW

    def _visitor(self, address: str) -> _Guesses:
        return self._visitors.setdefault(network_of(address), _Guesses())


def _too_many() -> TooOften:
    return TooOften("Many wrong codes have come from your network. Check yours, and try again in a moment.")
