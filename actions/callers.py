"""The two kinds of Rasa that call the actions: howcome's own, and a developer's."""

import uuid
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Protocol

from rasa_sdk.executor import CollectingDispatcher
from rasa_sdk.interfaces import Tracker

from howcome.service.messages import Incoming, Reply, person_key
from howcome.service.setup.rasa_names import BUTTON_ENTITY, PREFIX
from howcome.service.state.turn_store import TurnStore


class OldButtonError(Exception):
    """The button that was pressed belongs to an earlier reply."""


class Caller(Protocol):
    def person(self, tracker: Tracker) -> str: ...

    def incoming(self, tracker: Tracker) -> Incoming: ...

    def send(self, dispatcher: CollectingDispatcher, reply: Reply) -> None: ...


class OwnRasa:
    """Behind the gateway, which says who speaks, and reads each reply from the store."""

    def person(self, tracker: Tracker) -> str:
        return str(tracker.sender_id)

    def incoming(self, tracker: Tracker) -> Incoming:
        sent = _last_message(tracker)["metadata"]  # Rasa itself sees a button as `/intent`
        incoming = Incoming(self.person(tracker), sent["id"], sent["text"], event=sent["event"])
        received_at = sent.get("received_at", incoming.received_at)
        return replace(incoming, received_at=received_at, among_strangers=sent["among_strangers"])

    def send(self, dispatcher: CollectingDispatcher, reply: Reply) -> None:
        pass


class DevelopersRasa:
    """Its clients may choose their ids, so its people are kept apart from all others."""

    def __init__(self, turn_store: TurnStore) -> None:
        self._turn_store = turn_store

    def person(self, tracker: Tracker) -> str:
        return person_key("rasa", tracker.sender_id)

    def incoming(self, tracker: Tracker) -> Incoming:
        message_id = _last_message(tracker).get("message_id") or uuid.uuid4().hex
        incoming = Incoming(self.person(tracker), message_id, tracker.latest_message["text"] or "")
        pressed = next(tracker.get_latest_entity_values(BUTTON_ENTITY), None)
        if pressed is None or self._turn_store.reply_to(incoming):
            return incoming
        last = self._turn_store.last_reply(incoming.person)
        for mark, button in zip(_marks(last), last.buttons, strict=True) if last else ():
            if mark == pressed:
                return replace(incoming, text=button.title)
        raise OldButtonError

    def send(self, dispatcher: CollectingDispatcher, reply: Reply) -> None:
        marks = _marks(reply)
        for message in reply.messages:
            buttons = [
                {
                    "title": button.title,
                    "payload": f'/{PREFIX}{button.intent}{{"{BUTTON_ENTITY}":"{next(marks)}"}}',
                }
                for button in message.buttons
            ]
            # Rasa's channels take pictures only by public URL, and this server has none.
            drawing = f"\n```\n{message.image.drawing}\n```" if message.image else ""
            dispatcher.utter_message(text=message.text + drawing, buttons=buttons)


def _marks(reply: Reply) -> Iterator[str]:
    """What stands for each button in its payload, where Telegram allows only 64 bytes."""
    return (f"{reply.number}.{index}" for index in range(len(reply.buttons)))


def _last_message(tracker: Tracker) -> dict[str, Any]:
    return tracker.get_last_event_for("user") or {}
