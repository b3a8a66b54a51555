"""Routes: saying something, and reading what was said and shown."""

import mimetypes
import time
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Response
from fastapi import Path as InPath
from pydantic import BaseModel, ConfigDict, Field

from howcome.bot.channels.delivery.scheduler import BusyError, TurnScheduler
from howcome.bot.channels.gateway import MAX_CHARACTERS
from howcome.bot.channels.web.access import AccessControl, Rate
from howcome.bot.channels.web.problems import body_refusals, refusals, try_again
from howcome.bot.channels.web.turns import (
    GREETING_MARK,
    MAX_NUMBER,
    KeptTurn,
    Turn,
    kept_turn,
    picture_name,
    web_turn,
)
from howcome.service.messages import FAILURE, Exchange, Incoming, Refusal, Reply, greeting
from howcome.service.phrases import say
from howcome.service.state.turn_store import TurnStore

MAX_ID_CHARACTERS = 200
DURATIONS_KEPT = 10_000

# An SVG file may hold a script, which must not run if its address is opened.
_PICTURE_HEADERS = {"Content-Security-Policy": "sandbox; default-src 'none'"}

mimetypes.add_type("image/webp", ".webp")  # built in only since Python 3.13


class Opening(BaseModel):
    model_config = ConfigDict(strict=True)

    id: str = Field(
        min_length=1,
        max_length=MAX_ID_CHARACTERS,
        pattern=r"^[^\x00]*$",  # PostgreSQL cannot store it
        description="Any unique text. The same id again gets the same answer and changes nothing.",
    )


class Saying(Opening):
    text: str = Field(max_length=MAX_CHARACTERS, description='Empty is "no feedback".')
    button_of: int | None = Field(
        default=None, description="For a press, the number of the turn that had the button."
    )


class Conversations:
    def __init__(self, scheduler: TurnScheduler, rate: Rate) -> None:
        self._scheduler = scheduler
        self._rate = rate
        self._durations: dict[tuple[str, int], float] = {}

    async def take_turn(self, incoming: Incoming) -> Turn:
        """Only a turn that is stored is given. After an error, the same id again is safe."""
        await self._rate.count(incoming.person)
        started = time.perf_counter()
        try:
            reply = await self._scheduler.answer(incoming)
        except BusyError:
            raise try_again(503, say("busy")) from None
        if reply.refusal in (Refusal.OLD_BUTTON, Refusal.WITHDRAWN):
            raise HTTPException(409, reply.messages[0].text)
        if reply.intent == FAILURE:
            raise try_again(503, reply.messages[0].text)
        seconds = self._first_duration(incoming.person, reply, time.perf_counter() - started)
        return web_turn(incoming.person, Exchange(incoming.id, incoming.text, reply), seconds)

    def _first_duration(self, person: str, reply: Reply, seconds: float) -> float:
        """So that a repeated message gets the same answer to the byte."""
        if len(self._durations) >= DURATIONS_KEPT:
            del self._durations[next(iter(self._durations))]
        return self._durations.setdefault((person, reply.number), seconds)


def conversation_routes(
    access: AccessControl, conversations: Conversations, turn_store: TurnStore
) -> APIRouter:
    router = APIRouter(responses=refusals(401, 429))

    @router.post("/messages", responses=body_refusals() | refusals(409))
    async def say_something(
        saying: Saying, person: Annotated[str, Depends(access.person)]
    ) -> Turn:
        """Answers a message. The result of a long search comes later, from /api/events."""
        incoming = Incoming(person, saying.id, saying.text, saying.button_of)
        return await conversations.take_turn(incoming)

    @router.post("/greetings", responses=body_refusals() | refusals(409))
    async def be_greeted(opening: Opening, person: Annotated[str, Depends(access.person)]) -> Turn:
        """Has the bot speak first, as when a chat is opened."""
        return await conversations.take_turn(greeting(person, GREETING_MARK + opening.id))

    @router.get("/messages")
    def read_the_history(person: Annotated[str, Depends(access.person)]) -> list[KeptTurn]:
        """The turns that are still kept, oldest first."""
        return [kept_turn(person, exchange) for exchange in turn_store.history(person)]

    @router.get(
        "/pictures/{number}/{name}",
        response_class=Response,
        responses={200: {"content": {"image/*": {}, "application/json": {}}}} | refusals(404, 422),
    )
    def get_a_picture(
        number: Annotated[int, InPath(ge=1, le=MAX_NUMBER)],
        name: str,
        person: Annotated[str, Depends(access.person)],
    ) -> Response:
        """What is at the address in a message's `image` or `player`, for that visitor alone."""
        for exchange in turn_store.history(person, number - 1)[:1]:
            for image in filter(None, (message.image for message in exchange.reply.messages)):
                for path in filter(None, (image.path, image.player)):
                    if picture_name(person, path) == name:
                        return _picture(Path(path))
        raise HTTPException(404, "You have no such picture.")

    return router


def _picture(path: Path) -> Response:
    try:
        content = path.read_bytes()
    except OSError:
        raise HTTPException(404, "That picture is no longer kept.") from None
    return Response(content, media_type=mimetypes.guess_type(path)[0], headers=_PICTURE_HEADERS)
