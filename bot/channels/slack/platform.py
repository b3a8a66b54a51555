"""Slack as a platform: Socket Mode, or signed events over HTTP."""

import asyncio
from functools import cached_property
from importlib.resources import files

import structlog
import yaml
from fastapi import APIRouter, HTTPException, Request, Response
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.adapter.starlette.async_handler import to_async_bolt_request, to_starlette_response
from slack_bolt.async_app import AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.signature import SignatureVerifier
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from howcome.bot.channels.delivery.platform import Accept, RefusedError
from howcome.bot.channels.delivery.posts import send_reply
from howcome.bot.channels.delivery.retries import Errands, until_reached
from howcome.bot.channels.slack.api import calling_slack, web_client
from howcome.bot.channels.slack.chat import Address, SlackChat
from howcome.bot.channels.slack.listeners import CHANNEL, Listeners
from howcome.bot.channels.slack.settings import SlackSettings
from howcome.phrases.english import listed
from howcome.service.messages import Reply
from howcome.service.setup.errors import SetupError

EVENTS_PATH = "/slack/events"
MANIFEST = files(__package__) / "manifest.yml"

logger = structlog.get_logger(__name__)


class Slack:
    name = CHANNEL

    def __init__(self, settings: SlackSettings) -> None:
        self._settings = settings
        self._errands = Errands()
        self._app: AsyncApp | None = None
        self.routes = APIRouter(include_in_schema=False)
        if settings.signing_secret:
            self.routes.add_api_route(EVENTS_PATH, self._on_request, methods=["POST"])

    async def check(self) -> str:
        return self._described(await self._identify())

    async def listen(self, accept: Accept) -> None:
        identity = await until_reached(self._identify)
        bot = AuthorizeResult(
            enterprise_id=identity.get("enterprise_id"),
            team_id=identity["team_id"],
            bot_user_id=identity["user_id"],
            bot_token=self._settings.bot_token,
        )
        self._app = app = Listeners(self._client, bot, accept, self._errands).app()
        token = self._settings.app_token
        socket = AsyncSocketModeHandler(app, token) if token else None
        try:
            if socket:
                await socket.client.connect()  # type: ignore[no-untyped-call]
            logger.info(f"Listening as {self._described(identity)}.", channel=CHANNEL, state="on")
            await asyncio.Future()
        finally:
            self._app = None
            if socket:
                await socket.client.close()  # type: ignore[no-untyped-call]

    async def send(self, address: str, reply: Reply) -> None:
        await send_reply(SlackChat(self._client, Address.of(address), reply.number), reply)

    def is_among_strangers(self, address: str) -> bool:
        return Address.of(address).is_shared

    async def show_typing(self, address: str) -> None:
        """Slack gives an app none in its messages."""

    async def close(self) -> None:
        await self._errands.finish()

    @cached_property
    def _client(self) -> AsyncWebClient:
        self._settings.verify()
        return web_client(self._settings.api_url, self._settings.bot_token)

    async def _identify(self) -> AsyncSlackResponse:
        try:
            with calling_slack():
                identity = await self._client.auth_test()
        except RefusedError as error:
            raise SetupError(f"Slack refuses HOWCOME_SLACK_BOT_TOKEN ({error}).") from None
        _check_scopes(identity.headers.get("x-oauth-scopes"))
        if self._settings.app_token:
            await self._check_app_token()
        return identity

    async def _check_app_token(self) -> None:
        """The SDK would try a wrong one for ever."""
        try:
            with calling_slack("HOWCOME_SLACK_APP_TOKEN"):
                await self._client.apps_connections_open(app_token=self._settings.app_token)
        except RefusedError as error:
            raise SetupError(
                f"Slack refuses HOWCOME_SLACK_APP_TOKEN ({error}). It needs the scope "
                "connections:write, and the app needs Socket Mode."
            ) from None

    def _described(self, identity: AsyncSlackResponse) -> str:
        way = "Socket Mode" if self._settings.app_token else f"events at {EVENTS_PATH}"
        return f"@{identity['user']} in {identity['team']}, by {way}"

    async def _on_request(self, request: Request) -> Response:
        body = await request.body()
        if not self._is_signed(body, request):
            raise HTTPException(401, "The signature is wrong or too old.")
        if self._app is None:
            raise HTTPException(503, "The Slack channel is not running.")
        try:
            parsed = to_async_bolt_request(request, body)
        except (ValueError, TypeError, AttributeError):
            raise HTTPException(400, "This is no request of Slack's.") from None
        return to_starlette_response(await self._app.async_dispatch(parsed))

    def _is_signed(self, body: bytes, request: Request) -> bool:
        verifier = SignatureVerifier(self._settings.signing_secret)
        try:
            return verifier.is_valid_request(body, request.headers)
        except (ValueError, TypeError, OverflowError):  # the SDK trusts the headers' form
            return False


def _check_scopes(granted: str | None) -> None:
    if granted is None:
        return
    needed = yaml.safe_load(MANIFEST.read_text(encoding="utf-8"))["oauth_config"]["scopes"]["bot"]
    if missing := sorted(set(needed) - set(granted.replace(",", " ").split())):
        raise SetupError(
            f"The Slack app lacks {listed(missing)}. Add that under OAuth & Permissions, Bot "
            "Token Scopes, and install the app again."
        )
