"""One queue for each person."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Queues:
    def __init__(self) -> None:
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._lengths: Counter[str] = Counter()

    def length(self, person: str) -> int:
        return self._lengths[person]

    @property
    def total(self) -> int:
        return self._lengths.total()

    @asynccontextmanager
    async def turn_of(self, person: str) -> AsyncIterator[None]:
        """Waits for those who came earlier with the same person."""
        self._lengths[person] += 1
        try:
            async with self._locks[person]:
                yield
        finally:
            self._lengths[person] -= 1
            if not self._lengths[person]:
                del self._lengths[person], self._locks[person]
