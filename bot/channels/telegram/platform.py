"""Telegram as a platform: polling, or a webhook with a secret."""

import asyncio
import hmac
import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from urllib.parse import urlsplit

import structlog
from fastapi import APIRouter, HTTPException, Request, Response
from telegram import Bot, Update
from telegram.constants import ChatAction

from howcome.bot.channels.delivery.platform import Accept, RefusedError, UnreachableError
from howcome.bot.channels.delivery.posts import send_reply
from howcome.bot.channels.delivery.retries import Errands, until_reached
from howcome.bot.channels.telegram.api import calling_telegram, new_bot
from howcome.bot.channels.telegram.chat import Address, TelegramChat
from howcome.bot.channels.telegram.commands import menu
from howcome.bot.channels.telegram.settings import TelegramSettings
from howcome.bot.channels.telegram.updates import CHANNEL, KINDS, Updates
from howcome.service.messages import Reply
from howcome.service.setup.errors import SetupError
from howcome.store.errors import StoreError

WEBHOOK_PATH = "/telegram/webhook"
POLL_SECONDS = 25
TYPING_SECONDS = 4.5  # the sign lasts for five

logger = structlog.get_logger(__name__)


class Telegram:
    name = CHANNEL

    def __init__(self, settings: TelegramSettings) -> None:
        self._settings = settings
        self._errands = Errands()
        self._updates: Updates | None = None
        self.routes = APIRouter(include_in_schema=False)
        if settings.webhook_secret:
            self.routes.add_api_route(WEBHOOK_PATH, self._on_request, methods=["POST"])

    async def check(self) -> str:
        try:
            with calling_telegram():
                await self._bot.initialize()
        except RefusedError as error:
            raise SetupError(f"Telegram refuses HOWCOME_TELEGRAM_TOKEN: {error}.") from None
        way = f"a webhook at {self._webhook_url}" if self._webhook_url else "polling"
        return f"@{self._bot.username}, by {way}"

    async def listen(self, accept: Accept) -> None:
        identity = await until_reached(self.check)
        self._updates = updates = Updates(self._bot, accept, self._errands)
        try:
            await until_reached(self._register)
            self._errands.start(self._set_menu())
            logger.info(f"Listening as {identity}.", channel=CHANNEL, state="on")
            await (asyncio.Future() if self._webhook_url else self._poll(updates))
        finally:
            self._updates = None

    async def send(self, address: str, reply: Reply) -> None:
        await send_reply(TelegramChat(self._bot, Address.of(address), reply.number), reply)

    def is_among_strangers(self, address: str) -> bool:
        place = Address.of(address)
        return place.chat != place.user  # a private chat has its person's id

    async def show_typing(self, address: str) -> None:
        place = Address.of(address)
        with suppress(RefusedError, SetupError), calling_telegram():
            while True:
                await self._bot.send_chat_action(place.chat, ChatAction.TYPING, place.topic)
                await asyncio.sleep(TYPING_SECONDS)

    async def close(self) -> None:
        await self._errands.finish()
        with suppress(SetupError):
            await self._bot.shutdown()

    @cached_property
    def _bot(self) -> Bot:
        return new_bot(self._settings)

    @property
    def _webhook_url(self) -> str:
        url = self._settings.webhook_url
        return url.rstrip("/") + WEBHOOK_PATH if url and urlsplit(url).path in ("", "/") else url

    async def _register(self) -> None:
        """The webhook stays when this ends, since other replicas may be serving it."""
        try:
            with calling_telegram():
                if self._webhook_url:
                    await self._bot.set_webhook(
                        self._webhook_url,
                        allowed_updates=KINDS,
                        secret_token=self._settings.webhook_secret,
                    )
                else:
                    await self._bot.delete_webhook()
        except RefusedError as error:
            raise SetupError(f"Telegram refuses HOWCOME_TELEGRAM_WEBHOOK_URL: {error}.") from None

    async def _set_menu(self) -> None:
        with calling_telegram():
            await self._bot.set_my_commands(menu())

    async def _poll(self, updates: Updates) -> None:
        """The SDK's own loop confirms updates before they are stored, and a crash loses them."""
        offset = None
        while True:
            batch = await until_reached(partial(self._take_batch, updates, offset))
            # No high-water mark is kept, since ids start anywhere after a quiet week.
            offset = max(update.update_id for update in batch) + 1 if batch else None

    async def _take_batch(self, updates: Updates, offset: int | None) -> Sequence[Update]:
        try:
            with calling_telegram():
                batch = await self._bot.get_updates(
                    offset, timeout=POLL_SECONDS, allowed_updates=KINDS
                )
            for update in batch:
                await updates.take(update)
        except (RefusedError, StoreError) as error:  # neither may end the polling
            raise UnreachableError(str(error)) from error
        return batch

    async def _on_request(self, request: Request) -> Response:
        secret = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(secret.encode(), self._settings.webhook_secret.encode()):
            raise HTTPException(401, "The secret token is wrong.")
        body = await request.body()
        if self._updates is None:
            raise HTTPException(503, "The Telegram channel is not running.")
        try:
            update = Update.de_json(json.loads(body), self._bot)
        except (ValueError, TypeError, AttributeError, KeyError):
            raise HTTPException(400, "This is no update of Telegram's.") from None
        try:
            await self._updates.take(update)
        except StoreError:
            raise HTTPException(503, "The update could not be stored.") from None
        return Response()
