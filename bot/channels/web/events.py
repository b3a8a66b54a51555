"""Route: the stream of what happens to a visitor while they say nothing."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query
from fastapi.sse import EventSourceResponse, ServerSentEvent

from howcome.bot.channels.web.access import AccessControl
from howcome.bot.channels.web.problems import refusals
from howcome.bot.channels.web.turns import MAX_NUMBER, kept_turn
from howcome.bot.channels.web.watch import Listener, Watch
from howcome.service.state.turn_store import TurnStore
from howcome.store.errors import StoreError


class Cursor:
    """How far a stream has got in a person's turns."""

    def __init__(self, turn_store: TurnStore, person: str, number: int | None) -> None:
        self._turn_store = turn_store
        self._person = person
        self.number = self._last_said() if number is None else number

    def advance(self, *, replies: bool) -> Iterator[ServerSentEvent]:
        exchanges = self._turn_store.history(self._person, self.number - 1)
        if exchanges and exchanges[0].reply.number == self.number:
            del exchanges[0]
        elif self.number:  # the turn that was last sent has been deleted
            exchanges, self.number = self._turn_store.history(self._person), 0
            yield ServerSentEvent(event="reset", id="0", data={})
        for exchange in exchanges:
            self.number = exchange.reply.number
            if replies or exchange.said is None:
                turn = kept_turn(self._person, exchange)
                yield ServerSentEvent(event="turn", id=str(self.number), data=turn)

    def _last_said(self) -> int:
        """Whoever listens only after asking still gets the result."""
        said = (each for each in self._turn_store.history(self._person) if each.said is not None)
        return max((each.reply.number for each in said), default=0)


def event_routes(access: AccessControl, watch: Watch, turn_store: TurnStore) -> APIRouter:
    router = APIRouter()

    async def listener(person: Annotated[str, Depends(access.person)]) -> AsyncIterator[Listener]:
        with watch.listening(person) as listening:
            yield listening

    def cursor(
        person: Annotated[str, Depends(access.person)],
        last_event_id: Annotated[
            int | None,
            Header(ge=0, le=MAX_NUMBER, description="The number of the last turn that you have."),
        ] = None,
    ) -> Cursor:
        return Cursor(turn_store, person, last_event_id)

    @router.get("/events", response_class=EventSourceResponse, responses=refusals(401, 422, 429))
    async def listen(
        place: Annotated[Cursor, Depends(cursor)],
        listening: Annotated[Listener, Depends(listener)],
        replies: Annotated[
            bool, Query(description="Also the replies to messages, as sent from other windows.")
        ] = False,
    ) -> AsyncIterator[ServerSentEvent]:
        """Server-sent events, from the turn after `Last-Event-ID` or the visitor's last message.

        - `turn`: what the bot says unasked, such as the result of a search. Its data is a
          `KeptTurn`, and its id is the turn's number.
        - `progress`: `{"searching": true, "nodes": 41}`, once at the start and on each change.
        - `reset`: the turns that you have were deleted. All that are kept follow.
        """
        told = None
        with suppress(StoreError):  # the caller comes back, and goes on where it was
            async for standing in listening.changes():
                if standing.number != place.number:
                    for event in await asyncio.to_thread(list, place.advance(replies=replies)):
                        yield event
                progress = {"searching": standing.nodes is not None, "nodes": standing.nodes or 0}
                if progress != told:
                    told = progress
                    yield ServerSentEvent(event="progress", data=progress)

    return router
