"""A turn as the web is given it: numbered, with HTML, and with addresses in place of paths."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from pydantic import Field, computed_field

from howcome.bot.channels.formatting.labels import description_in
from howcome.bot.channels.formatting.turn_json import MessageJson, TurnJson, turn_json
from howcome.bot.channels.gateway import public
from howcome.bot.channels.web.markdown import title_html, to_html
from howcome.service.messages import Exchange, Image

GREETING_MARK = "\x1f"  # before the stored id of a greeting, so that no message shares it
MAX_NUMBER = 2**31 - 1
"""The largest number of a turn that the database can be asked for."""


class Message(MessageJson):
    player: str | None = Field(
        default=None, description="Where the widget's data for playing the picture is."
    )

    @computed_field
    def html(self) -> str:
        """The text as HTML that is safe to show."""
        return to_html(self.text)

    @computed_field
    def buttons_html(self) -> list[str]:
        """Each button's title as HTML that is safe to show."""
        return list(map(title_html, self.buttons))

    @computed_field
    def alt(self) -> str | None:
        """The picture's description as plain text, if it has one."""
        return description_in(self.drawing or "") or None


class Turn(TurnJson):
    messages: Sequence[Message]
    number: int = Field(description="Counts the visitor's turns from 1.")
    id: str = Field(description="That of the message which led to it.")


class KeptTurn(Turn):
    said: str | None = Field(description="The visitor's words; null if the bot spoke unasked.")


def web_turn(person: str, exchange: Exchange, seconds: float | None = None) -> Turn:
    reply = public(exchange.reply)

    def address(path: str) -> str:
        return f"/api/pictures/{reply.number}/{picture_name(person, path)}"

    def locate(image: Image) -> str:
        return address(image.path)

    shared = turn_json(reply, seconds, locate).model_dump()
    for message, fields in zip(reply.messages, shared["messages"], strict=True):
        if message.image and message.image.player:
            fields["player"] = address(message.image.player)
    return Turn(**shared, number=reply.number, id=exchange.id.removeprefix(GREETING_MARK))


def kept_turn(person: str, exchange: Exchange) -> KeptTurn:
    return KeptTurn(**dict(web_turn(person, exchange)), said=exchange.said)


def picture_name(person: str, path: str) -> str:
    """Differs from one visitor to the next, and tells nothing of where the file is."""
    digest = hashlib.sha256(f"{person} {path}".encode()).hexdigest()
    return digest[:24] + Path(path).suffix.lower()
