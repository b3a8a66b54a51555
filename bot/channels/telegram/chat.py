"""A private chat or a group, as the place for one reply. Text is sent with no parse mode."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from typing import Any, Self

from telegram import Bot, LinkPreviewOptions, MessageEntity, ReplyParameters
from telegram.constants import MessageLimit

from howcome.bot.channels.delivery.posts import Png
from howcome.bot.channels.formatting.spans import Span, plain
from howcome.bot.channels.formatting.splitting import shortened, split, utf16_length
from howcome.bot.channels.telegram.api import calling_telegram
from howcome.bot.channels.telegram.keyboards import keyboard

_ENTITIES = {
    "link": MessageEntity.TEXT_LINK,
    "code": MessageEntity.CODE,
    "block": MessageEntity.PRE,
    "bold": MessageEntity.BOLD,
    "source": MessageEntity.ITALIC,
}
_MENTION = re.compile(r"((?<![A-Za-z0-9])@[A-Za-z0-9_]+)")


@dataclass(frozen=True)
class Address:
    """In a group, `quoted` is the person's message, which shows whom a reply is for."""

    user: int
    chat: int
    topic: int | None
    quoted: int | None

    def __str__(self) -> str:
        return json.dumps(astuple(self))

    @classmethod
    def of(cls, text: str) -> Self:
        return cls(*json.loads(text))


class TelegramChat:
    max_length = int(MessageLimit.MAX_TEXT_LENGTH)

    def __init__(self, bot: Bot, address: Address, number: int) -> None:
        self._bot = bot
        self._address = address
        self._number = number

    def defused(self, spans: Sequence[Span]) -> Sequence[Span]:
        """Telegram notifies any @name in a text, unless it is code."""
        return [piece for span in spans for piece in _names_as_code(span)]

    async def write(self, spans: Sequence[Span], titles: Sequence[str]) -> None:
        with calling_telegram():
            await self._bot.send_message(
                text=plain(spans),
                entities=list(_entities(spans)),
                link_preview_options=LinkPreviewOptions(is_disabled=True),
                **self._envelope(titles),
            )

    async def show(self, png: Png, titles: Sequence[str]) -> None:
        """A photo has no alt text, so its description is its caption."""
        text = shortened(png.description, MessageLimit.CAPTION_LENGTH)
        caption = next(split(self.defused([Span(text)]), MessageLimit.CAPTION_LENGTH), [])
        with calling_telegram():
            await self._bot.send_photo(
                photo=png,
                filename="picture.png",
                caption=plain(caption) or None,
                caption_entities=list(_entities(caption)) or None,
                **self._envelope(titles),
            )

    def _envelope(self, titles: Sequence[str]) -> dict[str, Any]:
        address = self._address
        quote = address.quoted and ReplyParameters(
            address.quoted, allow_sending_without_reply=True
        )
        return {
            "chat_id": address.chat,
            "message_thread_id": address.topic,
            "reply_parameters": quote,
            "reply_markup": keyboard(titles, address.user, self._number),
        }


def _names_as_code(span: Span) -> list[Span]:
    if span.kind in ("link", "code", "block"):
        return [span]
    pieces = enumerate(_MENTION.split(span.text))
    return [Span(piece, "code" if number % 2 else span.kind) for number, piece in pieces]


def _entities(spans: Sequence[Span]) -> Iterator[MessageEntity]:
    offset = 0
    for span in spans:
        length = utf16_length(span.text)
        if span.kind in _ENTITIES:
            yield MessageEntity(_ENTITIES[span.kind], offset, length, url=span.url or None)
        offset += length
