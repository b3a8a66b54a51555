"""A direct message or a thread, as the place for one reply."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from slack_sdk.web.async_client import AsyncWebClient

from howcome.bot.channels.delivery.posts import Png
from howcome.bot.channels.formatting.spans import Span
from howcome.bot.channels.formatting.splitting import shortened
from howcome.bot.channels.slack.api import calling_slack
from howcome.bot.channels.slack.blocks import Choice, message
from howcome.service.phrases import say

MAX_ALT_TEXT = 1000


@dataclass(frozen=True)
class Address:
    """A channel `is_shared` if people of another workspace are in it, through Slack Connect."""

    user: str
    channel: str
    thread: str | None
    is_shared: bool = False

    def __str__(self) -> str:
        return f"{self.user} {self.channel} {self.thread or ''}{' shared' * self.is_shared}"

    @classmethod
    def of(cls, text: str) -> Self:
        user, channel, thread, *shared = text.split(" ")
        return cls(user, channel, thread or None, bool(shared))


class SlackChat:
    max_length = 3000

    def __init__(self, client: AsyncWebClient, address: Address, number: int) -> None:
        self._client = client
        self._address = address
        self._number = number
        self._uploaded: bytes | None = None

    def defused(self, spans: Sequence[Span]) -> Sequence[Span]:
        return spans

    async def write(self, spans: Sequence[Span], titles: Sequence[str]) -> None:
        choices = [Choice(self._address.user, self._number, title) for title in titles]
        with calling_slack():
            await self._client.chat_postMessage(
                channel=self._address.channel,
                thread_ts=self._address.thread,
                unfurl_links=False,
                unfurl_media=False,
                **message(spans, choices, is_shared=self._address.is_shared),
            )

    async def show(self, png: Png, titles: Sequence[str]) -> None:
        if png is not self._uploaded:  # else only the buttons are being tried again
            with calling_slack():
                await self._client.files_upload_v2(
                    file=png,
                    filename="picture.png",
                    title=say("picture_title"),
                    alt_txt=shortened(png.description, MAX_ALT_TEXT) or None,
                    channel=self._address.channel,
                    thread_ts=self._address.thread,
                )
            self._uploaded = png
        if titles:
            await self.write((), titles)
