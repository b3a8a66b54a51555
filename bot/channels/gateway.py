"""The one way from any channel to Rasa: limits, duplicates, buttons and failures."""

import logging
import re
import time
import uuid
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

import httpx

from howcome.bot.runtime.backend import Backend
from howcome.service.messages import FAILURE, NOT_TEXT, Button, Incoming, Message, Refusal, Reply
from howcome.service.phrases import say
from howcome.service.setup.errors import SetupError
from howcome.service.state.invitations import code_in, digest_of
from howcome.service.state.turn_store import TurnStore
from howcome.store.cutoffs import Cause
from howcome.store.errors import StoreError

logger = logging.getLogger(__name__)

MAX_CHARACTERS = 2000
STORE_SECONDS = 2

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
    "everything": "show_all",
    "how_sure": "question",
    "news": "understood",
    "next_step": "go_on",
    "retest": "quiz",
    "search_progress": "progress",
    "simpler": "repeat",
    "summarize": "recap",
    "teach_missed": "teach",
    "what_else": "more",
    "what_if": "question",
}


@dataclass(frozen=True)
class Reading:
    intent: str
    confidence: float


class _UnsureError(StoreError):
    """The store failed after the message had gone to Rasa."""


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
        self._unsure: dict[str, Incoming] = {}

    def send(self, incoming: Incoming) -> Reply:
        """The reply to a message or an event. There always is one, if only to say what failed."""
        try:
            return public(self._reply(incoming))
        except StoreError as error:
            logger.error("%s", error)
            text = say("unsure" if isinstance(error, _UnsureError) else "no_store")
            return Reply(FAILURE, (Message(text),), refusal=Refusal.NO_STORE)

    def known_reply(self, incoming: Incoming) -> Reply | None:
        """The reply to a message that has counted already, if the store can tell."""
        with suppress(StoreError):
            if reply := self._turn_store.reply_to(incoming):
                return public(reply)
        return None

    def send_line(self, person: str, text: str) -> Reply:
        """For a channel without ids. If a line may have counted, the same again gets its id."""
        incoming = Incoming(person, uuid.uuid4().hex, text)
        if (unsure := self._unsure.pop(person, None)) and unsure.text == text:
            incoming = replace(incoming, id=unsure.id)
        reply = self.send(incoming)
        if reply.refusal is Refusal.NO_STORE:
            self._unsure[person] = incoming
        return reply

    def parse(self, text: str) -> Reading:
        """How a message would be read during a lesson, with no question open."""
        if len(text) > MAX_CHARACTERS:
            return Reading(OUT_OF_SCOPE, 1.0)
        text = _plain(text)
        if intent := _fixed_intent(text, ()):
            return Reading(public_intent(intent), 1.0)
        try:
            parsed = (
                self._backend.rasa.post("parse", json={"text": text}).raise_for_status().json()
            )
        except httpx.HTTPError as error:
            raise SetupError("Rasa stopped answering. Run the command again.") from error
        return Reading(public_intent(parsed["intent"]), parsed["confidence"])

    def _reply(self, incoming: Incoming) -> Reply:
        # In this order, a press that is stored between the two reads does not look old.
        last = self._turn_store.last_reply(incoming.person) or Reply(OUT_OF_SCOPE, ())
        if reply := self._turn_store.reply_to(incoming):
            return reply
        if cause := self._cutoff(incoming):
            return self._turn_store.reply_to(incoming) or _failure(last, cause, "failed")
        if len(incoming.text) > MAX_CHARACTERS:
            text = say("too_long", length=len(incoming.text), limit=MAX_CHARACTERS)
            return _refusal(last, OUT_OF_SCOPE, text)
        if code := code_in(incoming.text):
            return _refusal(last, OUT_OF_SCOPE, self._join(incoming.person, code))
        if incoming.event == NOT_TEXT:
            return _refusal(last, OUT_OF_SCOPE, say("not_text"))
        if incoming.button_of not in (None, last.number):
            return _refusal(last, OUT_OF_SCOPE, say("old_button"), Refusal.OLD_BUTTON)
        try:
            return self._new_reply(replace(incoming, text=_plain(incoming.text)), last)
        except StoreError as error:
            raise _UnsureError(error) from error

    def _join(self, person: str, code: str) -> str:
        """Follow an invitation that was sent as a message. That is no turn, so no code is kept."""
        members = self._turn_store.members
        name = members.redeem(digest_of(code), person) or members.name_of(person)
        return say("signed_in", name=name) if name else say("invitation_invalid")

    def _new_reply(self, incoming: Incoming, last: Reply) -> Reply:
        intent = incoming.event or _fixed_intent(incoming.text, last.buttons)
        if reply := self._deliver(incoming, intent):
            return reply
        if cause := self._cutoff(incoming):
            return self._stored(incoming) or _failure(last, cause, "failed")
        try:
            self._backend.start()
        except SetupError as error:
            logger.error("%s", error)
            return self._give_up(incoming, last, "down")
        if reply := self._deliver(incoming, intent):
            return replace(reply, messages=self._preface + reply.messages)
        return self._give_up(incoming, last, "failed")

    def _give_up(self, incoming: Incoming, last: Reply, phrase: str) -> Reply:
        """The action may still be running. So it is cut off before the person hears it failed."""
        self._turn_store.cutoffs.give_up(incoming.person, incoming.received_at)
        return self._stored(incoming) or _failure(last, self._cutoff(incoming), phrase)

    def _cutoff(self, incoming: Incoming) -> Cause | None:
        return self._turn_store.cutoffs.cause(incoming.person, incoming.received_at)

    def _deliver(self, incoming: Incoming, intent: str | None) -> Reply | None:
        body = {
            "sender": incoming.person,
            "message": f"/{intent}" if intent else incoming.text,
            "metadata": {
                "id": incoming.id,
                "text": incoming.text,
                "event": incoming.event,
                "received_at": incoming.received_at,
                "among_strangers": incoming.among_strangers,
            },
        }
        # Rasa's answer proves nothing: it is empty when an action fails, and missing when Rasa
        # dies after the action has stored the turn. So the reply is read from the store.
        with suppress(httpx.HTTPError):
            self._backend.rasa.post("webhook", json=body)
        return self._stored(incoming)

    def _stored(self, incoming: Incoming) -> Reply | None:
        """The turn may have counted, so it is worth waiting a little for a store that fails."""
        deadline = time.monotonic() + STORE_SECONDS
        while time.monotonic() < deadline:
            with suppress(StoreError):
                return self._turn_store.reply_to(incoming)
            time.sleep(STORE_SECONDS / 10)
        return self._turn_store.reply_to(incoming)


def _refusal(last: Reply, intent: str, text: str, kind: Refusal | None = None) -> Reply:
    return Reply(intent, (Message(text, last.buttons),), number=last.number, refusal=kind)


def _failure(last: Reply, cause: Cause | None, phrase: str) -> Reply:
    if cause is Cause.FORGOTTEN:
        return Reply(FAILURE, (Message(say("withdrawn")),), refusal=Refusal.WITHDRAWN)
    return _refusal(last, FAILURE, say(phrase))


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


def public_intent(intent: str) -> str:
    """Give the name by which programs know an intent of Rasa's."""
    return _PUBLIC_NAMES.get(intent, intent)


def public(reply: Reply) -> Reply:
    """A stored reply as programs are promised it."""
    return replace(reply, intent=public_intent(reply.intent))
