"""One look at the store for all open streams. So it does not matter which gateway took a turn."""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from prometheus_client import Gauge

from howcome.bot.channels.web.access import CHANNEL
from howcome.bot.channels.web.problems import try_again
from howcome.service.messages import person_key
from howcome.service.phrases import say
from howcome.service.state.turn_store import TurnStore
from howcome.store.errors import StoreError

POLL_SECONDS = 0.25
MAX_STREAMS_OF_ONE = 8

_OPEN = Gauge("howcome_web_streams", "Open streams of events")


@dataclass(frozen=True)
class Standing:
    """A person's last turn, and how far their searches are; None if they have none."""

    number: int
    nodes: int | None


class Listener:
    def __init__(self, person: str) -> None:
        self.person = person
        self._standing: Standing | None = None
        self._changed = asyncio.Event()

    def tell(self, standing: Standing) -> None:
        if standing != self._standing:
            self._standing = standing
            self._changed.set()

    def end(self) -> None:
        self._standing = None
        self._changed.set()

    async def changes(self) -> AsyncIterator[Standing]:
        """A slow reader misses all but the latest, so nothing piles up."""
        while await self._changed.wait() and self._standing:
            self._changed.clear()
            yield self._standing


class Watch:
    def __init__(self, turn_store: TurnStore, stopping: asyncio.Event, max_streams: int) -> None:
        self._turn_store = turn_store
        self._stopping = stopping
        self._max_streams = max_streams
        self._listeners: set[Listener] = set()
        self._polling: asyncio.Task[None] | None = None

    @contextmanager
    def listening(self, person: str) -> Iterator[Listener]:
        if len(self._listeners) >= self._max_streams:
            raise try_again(503, say("busy"))
        if sum(each.person == person for each in self._listeners) >= MAX_STREAMS_OF_ONE:
            raise try_again(429, say("too_many_windows", limit=MAX_STREAMS_OF_ONE))
        listener = Listener(person)
        self._listeners.add(listener)
        if self._polling is None:
            self._polling = asyncio.create_task(self._poll())
        try:
            with _OPEN.track_inprogress():
                yield listener
        finally:
            self._listeners.remove(listener)

    async def _poll(self) -> None:
        try:
            while self._listeners and not self._stopping.is_set():
                listeners = list(self._listeners)
                with suppress(StoreError):  # the streams stay open until the database is back
                    found = await asyncio.to_thread(
                        self._look, {each.person for each in listeners}
                    )
                    for listener in listeners:
                        listener.tell(found[listener.person])
                await asyncio.sleep(POLL_SECONDS)
        finally:
            self._polling = None
            for listener in self._listeners:
                listener.end()

    def _look(self, persons: Collection[str]) -> dict[str, Standing]:
        # Jobs first: a search that is seen to be over then has its result among the turns.
        waiting = self._turn_store.waiting(person_key(CHANNEL, ""))
        nodes = {
            key: self._turn_store.nodes_tried(waiting[key]) for key in waiting.keys() & persons
        }
        numbers = self._turn_store.turns.last_numbers(persons)
        return {key: Standing(numbers.get(key, 0), nodes.get(key)) for key in persons}
