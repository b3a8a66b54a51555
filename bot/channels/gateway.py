"""The one way from any channel to Rasa: limits, duplicates, buttons and failures."""

import logging
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

import httpx

from howcome.bot.runtime.backend import Backend
from howcome.service.messages import FAILURE, NOT_TEXT, Button, Incoming, Message, Reply
from howcome.service.phrases import say
from howcome.service.setup.errors import SetupError
from howcome.service.state.turn_store import TurnStore
from howcome.store.errors import StoreError

logger = logging.getLogger(__name__)

MAX_CHARACTERS = 2000

OUT_OF_SCOPE = "out_of_scope"
_SHORTCUTS = {"": "none", "+": "understood", "-": "not_understood"}
_COMMAND = "command"
# Rasa tells finer kinds of message apart than programs are promised.
_PUBLIC_NAMES = {
    "go_back": "back",
    "nlu_fallback": OUT_OF_SCOPE,
    _COMMAND: OUT_OF_SCOPE,
    "agents": "help",
    "cancel": "stop",
    "cancel_search": "stop",
    "disagree": "not_understood",
    "how_sure": "question",
    "news": "understood",
    "next_step": "go_on",
    "search_progress": "progress",
    "what_else": "more",
    "what_if": "question",
}


@dataclass(frozen=True)
class Reading:
    intent: str
    confidence: float


class Gateway:
    """Blocks until Rasa has answered, and may be used from many threads.

    With `tells_restarts`, a reply that needed a second try says so. A server's replies do not,
    since the same message again must get the same reply.
    """

    def __init__(
        self, backend: Backend, turn_store: TurnStore, *, tells_restarts: bool = False
    ) -> None:
        self._preface = (Message(say("restarted")),) if tells_restarts else ()
        self._backend = backend
        self._turn_store = turn_store

    def send(self, incoming: Incoming) -> Reply:
        """The reply to a message or an event. There always is one, if only to say what failed."""
        try:
            reply = self._turn_store.reply_to(incoming) or self._new_reply(incoming)
        except StoreError as error:
            logger.error("%s", error)
            reply = Reply(FAILURE, (Message(say("no_store")),))
        return public(reply)

    def parse(self, text: str) -> Reading:
        """How a message would be read during a lesson, with no question open."""
        if len(text) > MAX_CHARACTERS:
            return Reading(OUT_OF_SCOPE, 1.0)
        text = _plain(text)
        if intent := _fixed_intent(text, ()):
            return Reading(_public_intent(intent), 1.0)
        try:
            parsed = (
                self._backend.rasa.post("parse", json={"text": text}).raise_for_status().json()
            )
        except httpx.HTTPError as error:
            raise SetupError("Rasa stopped answering. Run the command again.") from error
        return Reading(_public_intent(parsed["intent"]), parsed["confidence"])

    def _new_reply(self, incoming: Incoming) -> Reply:
        last = self._turn_store.last_reply(incoming.person) or Reply(OUT_OF_SCOPE, ())

        def refusal(intent: str, text: str) -> Reply:
            return Reply(intent, (Message(text, last.buttons),), number=last.number)

        if len(incoming.text) > MAX_CHARACTERS:
            text = say("too_long", length=len(incoming.text), limit=MAX_CHARACTERS)
            return refusal(OUT_OF_SCOPE, text)
        if incoming.event == NOT_TEXT:
            return refusal(OUT_OF_SCOPE, say("not_text"))
        if incoming.button_of not in (None, last.number):
            return refusal(OUT_OF_SCOPE, say("old_button"))
        incoming = replace(incoming, text=_plain(incoming.text))
        intent = incoming.event or _fixed_intent(incoming.text, last.buttons)
        if reply := self._deliver(incoming, intent):
            return reply
        try:
            self._backend.start()
        except SetupError as error:
            logger.error("%s", error)
            return refusal(FAILURE, say("down"))
        if reply := self._deliver(incoming, intent):
            return replace(reply, messages=self._preface + reply.messages)
        return refusal(FAILURE, say("failed"))

    def _deliver(self, incoming: Incoming, intent: str | None) -> Reply | None:
        body = {
            "sender": incoming.person,
            "message": f"/{intent}" if intent else incoming.text,
            "metadata": {"id": incoming.id, "text": incoming.text, "event": incoming.event},
        }
        # Rasa's answer proves nothing: it is empty when an action fails, and missing when Rasa
        # dies after the action has stored the turn. So the reply is read from the store.
        with suppress(httpx.HTTPError):
            self._backend.rasa.post("webhook", json=body)
        return self._turn_store.reply_to(incoming)


def _plain(text: str) -> str:
    """One line of printable text. Control characters and lone surrogates become spaces."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).split())


def _fixed_intent(text: str, buttons: Iterable[Button]) -> str | None:
    """The intent of a message that Rasa's NLU need not, or must not, read."""
    for button in buttons:
        if _plain(button.title).casefold() == text.casefold():
            return button.intent
    if text.startswith("/"):
        return _COMMAND  # Rasa would obey it, whoever typed it
    return _SHORTCUTS.get(text)


def _public_intent(intent: str) -> str:
    return _PUBLIC_NAMES.get(intent, intent)


def public(reply: Reply) -> Reply:
    """A stored reply as programs are promised it."""
    return replace(reply, intent=_public_intent(reply.intent))
