"""Slack's events and presses as messages to the assistant."""

import logging
import re

import emoji
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.web.async_client import AsyncWebClient

from howcome.bot.channels.delivery.platform import Accept
from howcome.bot.channels.delivery.retries import Errands
from howcome.bot.channels.slack.api import calling_slack, web_client
from howcome.bot.channels.slack.blocks import (
    ACTION_PREFIX,
    SHARED_PREFIX,
    Choice,
    Json,
    with_choice_made,
)
from howcome.bot.channels.slack.chat import Address
from howcome.service.messages import NOT_TEXT, Incoming, person_key
from howcome.service.phrases import say

CHANNEL = "slack"

_SAID_BY_A_PERSON = (None, "file_share", "me_message", "thread_broadcast")
_EMOJI_CODE = re.compile(r"(?<!\w):[\w+-]+:(?!\w)")
_ESCAPES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}


class Listeners:
    def __init__(
        self, client: AsyncWebClient, bot: AuthorizeResult, accept: Accept, errands: Errands
    ) -> None:
        self._client = client
        self._bot = bot
        self._accept = accept
        self._errands = errands

    def app(self) -> AsyncApp:
        """It acknowledges once a message is stored. Whoever calls it has checked any signature."""

        # Bolt's own way calls Slack during the first events, which can change their order.
        async def authorize() -> AuthorizeResult:
            return self._bot

        app = AsyncApp(
            name="howcome",
            logger=logging.getLogger("slack_bolt"),  # or Bolt takes the level of the root logger
            client=web_client(self._client.base_url),
            authorize=authorize,
            process_before_response=True,
            request_verification_enabled=False,
        )
        app.event("message")(self._on_message)
        app.event("app_mention")(self._on_message)
        app.action(re.compile(f"^{ACTION_PREFIX}"))(self._on_press)
        return app

    async def _on_message(self, event: Json, body: Json) -> None:
        is_direct = event.get("channel_type") == "im"
        if not (_is_from_a_person(event) and (is_direct or event["type"] == "app_mention")):
            return
        thread = event.get("thread_ts") or (None if is_direct else event["ts"])
        text = typed_text(event.get("text") or "", self._bot.bot_user_id or "")
        incoming = Incoming(
            self._person(event["user"]),
            f"{event['channel']}:{event['ts']}",  # one message can cause two events
            text or say("as_if_greeting"),
            event=NOT_TEXT if event.get("files") and not text else None,
        )
        is_outsider = event.get("user_team") not in (None, self._bot.team_id)
        is_shared = is_outsider or bool(body.get("is_ext_shared_channel"))
        address = Address(event["user"], event["channel"], thread, is_shared)
        await self._accept(incoming, str(address))

    async def _on_press(self, ack: AsyncAck, body: Json, action: Json) -> None:
        choice, message = Choice.of(action["value"]), body["message"]
        is_shared = action.get("block_id", "").startswith(SHARED_PREFIX)
        thread = message.get("thread_ts")
        address = Address(body["user"]["id"], body["channel"]["id"], thread, is_shared)
        if choice.owner == address.user:
            press = f"{address.channel}:{action['action_ts']}"
            incoming = Incoming(self._person(address.user), press, choice.title, choice.number)
            await self._accept(incoming, str(address))
            self._errands.start(self._mark(address, message, choice))
        else:
            self._errands.start(self._turn_away(address))
        await ack()

    def _person(self, user: str) -> str:
        return person_key(CHANNEL, f"{self._bot.team_id}:{user}")

    async def _mark(self, address: Address, message: Json, choice: Choice) -> None:
        with calling_slack():
            await self._client.chat_update(
                channel=address.channel,
                ts=message["ts"],
                text=message["text"],
                parse="none",
                blocks=with_choice_made(message["blocks"], choice),
            )

    async def _turn_away(self, address: Address) -> None:
        with calling_slack():
            await self._client.chat_postEphemeral(
                channel=address.channel,
                user=address.user,
                thread_ts=address.thread,
                text=say("not_your_button"),
            )


def typed_text(text: str, bot_user: str) -> str:
    """What the person typed, from the form in which Slack sends it, less the bot's name."""
    text = re.sub(rf"<@{re.escape(bot_user)}(\|[^<>]*)?>[,:]?", "", text)
    text = re.sub(r"<([^<>|]*)(?:\|([^<>]*))?>", _as_shown, text)
    text = re.sub(r":skin-tone-\d:", "", text)
    text = _EMOJI_CODE.sub(lambda code: emoji.emojize(code[0], language="alias"), text)
    for code, character in _ESCAPES.items():
        text = text.replace(code, character)
    return text.strip()


def _as_shown(reference: re.Match[str]) -> str:
    target, label = reference.groups()
    return label or re.sub("^!", "@", target)


def _is_from_a_person(event: Json) -> bool:
    if event.get("bot_id") or event.get("user") in (None, "USLACKBOT"):
        return False
    return event.get("subtype") in _SAID_BY_A_PERSON
