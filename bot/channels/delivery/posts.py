"""A reply as few posts, since platforms limit their rate, and the sending of those."""

import asyncio
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Protocol

import structlog

from howcome.bot.channels.delivery.platform import RefusedError
from howcome.bot.channels.delivery.retries import retried
from howcome.bot.channels.formatting.labels import description_in, label_of
from howcome.bot.channels.formatting.raster import as_png
from howcome.bot.channels.formatting.spans import BULLET, Span, spans_of
from howcome.bot.channels.formatting.splitting import split
from howcome.service.messages import Image, Reply
from howcome.service.phrases import say

LONG_TITLE = 60  # a button shows only the start of a longer one

logger = structlog.get_logger(__name__)


class Png(bytes):
    """A picture's file, which carries its description to those chats that can use one."""

    description: str = ""


class Chat(Protocol):
    """The place for one reply. Its methods raise `RefusedError` or `UnreachableError`."""

    max_length: int

    def defused(self, spans: Sequence[Span]) -> Sequence[Span]:
        """The same text, styled so that the platform finds nobody to notify in it."""

    async def write(self, spans: Sequence[Span], titles: Sequence[str]) -> None: ...

    async def show(self, png: Png, titles: Sequence[str]) -> None: ...


async def send_reply(chat: Chat, reply: Reply) -> None:
    """The buttons go with the last post. A post that is refused does not hold up the others."""
    titles = [button.title for button in reply.buttons]
    await _send_all(chat, list(_contents(chat, reply)), titles)


def _contents(chat: Chat, reply: Reply) -> Iterator[Sequence[Span] | Image]:
    spans: list[Span] = []
    for message in reply.messages:
        spans += [*spans_of(message.text), Span("\n\n")]
        if message.image:
            yield from _pieces(chat, spans)
            yield message.image
            spans = []
    said = " ".join(message.text for message in reply.messages)
    for button in reply.buttons:
        if len(label_of(button.title)) > LONG_TITLE and button.title not in said:
            spans.append(Span(f"{BULLET}{label_of(button.title)}\n"))
    yield from _pieces(chat, spans)


def _pieces(chat: Chat, spans: Sequence[Span]) -> list[list[Span]]:
    return list(split(chat.defused(spans), chat.max_length))


async def _send_all(
    chat: Chat, contents: Sequence[Sequence[Span] | Image], titles: Sequence[str]
) -> None:
    for number, content in enumerate(contents, 1):
        its_titles = titles if number == len(contents) else ()
        if isinstance(content, Image):
            await _show(chat, content, its_titles)
        else:
            await _write(chat, content, its_titles)


async def _show(chat: Chat, image: Image, titles: Sequence[str]) -> None:
    description = description_in(image.drawing)
    try:
        if data := await asyncio.to_thread(as_png, Path(image.path)):
            png = Png(data)
            png.description = description
            return await retried(lambda: chat.show(png, titles))
        logger.warning("A picture could not be read.", path=image.path)
    except RefusedError as error:
        logger.warning("A picture was refused.", reason=str(error))
    is_drawn = image.drawing.strip() and not description
    note = f"{say('no_picture')}\n{description}"
    instead = Span(image.drawing, "block") if is_drawn else Span(note)
    return await _send_all(chat, _pieces(chat, [instead]), titles)


async def _write(chat: Chat, spans: Sequence[Span], titles: Sequence[str]) -> None:
    try:
        await retried(lambda: chat.write(spans, titles))
    except RefusedError as error:
        logger.warning("A message was refused.", reason=str(error))
        if any(span.url for span in spans):  # platforms have rules of their own for addresses
            await _send_all(chat, _pieces(chat, list(map(_unlinked, spans))), titles)


def _unlinked(span: Span) -> Span:
    if not span.url:
        return span
    return Span(span.url if span.text == span.url else f"{span.text} ({span.url})")
