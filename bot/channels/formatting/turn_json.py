"""The JSON of a chat turn, as `howcome chat --json` and the HTTP API both give it."""

from collections.abc import Callable, Sequence
from typing import Self

from pydantic import BaseModel, Field

from howcome.service.messages import Image, Message, Reading, Reply, TeachingMove


class MessageJson(BaseModel):
    text: str = Field(description="Markdown: lists, tables, code and links.")
    buttons: list[str] = Field(description="Suggested replies. To press one, send its title.")
    image: str | None = Field(description="Where the picture is, if there is one.")
    drawing: str | None = Field(description="The same picture in characters.")

    @classmethod
    def of(cls, message: Message, locate: Callable[[Image], str]) -> Self:
        return cls(
            text=message.text,
            buttons=[button.title for button in message.buttons],
            image=locate(message.image) if message.image else None,
            drawing=message.image.drawing if message.image else None,
        )


class TurnJson(BaseModel):
    intent: str = Field(description="How the message was read.")
    seconds: float | None = Field(description="How long it took; null in a history or an event.")
    finished: bool = Field(description="True on the turn that ends a lesson.")
    messages: Sequence[MessageJson]
    moves: list[TeachingMove] = Field(description="The facts taught, and how.")
    coverage: str | None = Field(
        description="For a question on a topic: answered, nearest or not_covered."
    )
    graded: str | None = Field(description="For an answer to a check: right, wrong or unsure.")
    reading: Reading | None = Field(description="For a why-question: how it was read.")


def turn_json(reply: Reply, seconds: float | None, locate: Callable[[Image], str]) -> TurnJson:
    return TurnJson(
        intent=reply.intent,
        seconds=None if seconds is None else round(seconds, 3),
        finished=reply.finished,
        messages=[MessageJson.of(message, locate) for message in reply.messages],
        moves=list(reply.moves),
        coverage=reply.coverage,
        graded=reply.graded,
        reading=reply.reading,
    )
