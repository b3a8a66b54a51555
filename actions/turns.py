"""The kinds of action: taking a turn, the two of the form, and opening a conversation."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from typing import Any

from rasa_sdk.events import ActionExecuted, ActiveLoop, SessionStarted, SlotSet
from rasa_sdk.executor import CollectingDispatcher
from rasa_sdk.interfaces import Action, ActionExecutionRejection, Tracker

from howcome.actions.callers import Caller, OldButtonError
from howcome.service.assistant import Assistant
from howcome.service.phrases import say
from howcome.service.setup.rasa_names import AWAITING_SLOT, DETAIL_SLOT, FORM, PREFIX
from howcome.service.skills.skill import DeclinedError, Skill
from howcome.service.state.person import Awaiting
from howcome.store.cutoffs import CutOffError

Event = dict[str, Any]

# Most of them only wait: the service limits how many turns are worked on.
_THREADS = ThreadPoolExecutor(128, thread_name_prefix="action")


class AssistantAction(Action):
    """Does its work on a thread, so that a search holds up nobody else."""

    def __init__(self, name: str, assistant: Assistant, caller: Caller) -> None:
        self._name = name
        self._assistant = assistant
        self._caller = caller

    def name(self) -> str:
        return self._name

    async def run(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: object
    ) -> list[Event]:
        return await asyncio.wrap_future(_THREADS.submit(self._act, dispatcher, tracker))

    def _act(self, dispatcher: CollectingDispatcher, tracker: Tracker) -> list[Event]:
        raise NotImplementedError

    def _awaiting(self, tracker: Tracker) -> Awaiting | None:
        return self._assistant.awaiting(self._caller.person(tracker))


class SessionStart(AssistantAction):
    """Gives a new tracker the slot and form that the store implies, so trackers may be lost."""

    def _act(self, dispatcher: CollectingDispatcher, tracker: Tracker) -> list[Event]:
        events = _dialogue_state(self._awaiting(tracker))
        return [SessionStarted(), *events, ActionExecuted("action_listen")]


class TakeTurn(AssistantAction):
    """Runs one skill of the service as the turn's only write."""

    def __init__(self, name: str, assistant: Assistant, caller: Caller, skill: Skill) -> None:
        super().__init__(name, assistant, caller)
        self._skill = skill

    def _act(self, dispatcher: CollectingDispatcher, tracker: Tracker) -> list[Event]:
        return _dialogue_state(self._take_turn(dispatcher, tracker))

    def _take_turn(self, dispatcher: CollectingDispatcher, tracker: Tracker) -> Awaiting | None:
        try:
            incoming = self._caller.incoming(tracker)
        except OldButtonError:
            dispatcher.utter_message(text=say("old_button"))
            return self._awaiting(tracker)
        intent = tracker.latest_message["intent"]
        name = intent["name"].removeprefix(PREFIX)
        confidence = intent.get("confidence", 1)
        try:
            reply = self._assistant.take_turn(incoming, name, self._skill, confidence)
        except CutOffError:  # whoever cut it off has told the person
            return self._awaiting(tracker)
        awaiting = self._awaiting(tracker)
        if awaiting is not Awaiting.DETAIL:  # or else the form asks
            self._caller.send(dispatcher, reply)
        return awaiting


class ValidateDetail(TakeTurn):
    """Takes the turn in which the form's question is answered. Rules take any other message."""

    def _act(self, dispatcher: CollectingDispatcher, tracker: Tracker) -> list[Event]:
        if _has_been_answered(tracker):
            return []  # the form is only about to ask
        detail = tracker.slots_to_validate().get(DETAIL_SLOT)
        if detail is None:
            raise ActionExecutionRejection(FORM)
        try:
            awaiting = self._take_turn(dispatcher, tracker)
        except DeclinedError:
            raise ActionExecutionRejection(FORM) from None
        complete = awaiting is not Awaiting.DETAIL
        return [
            SlotSet(AWAITING_SLOT, awaiting),
            SlotSet(DETAIL_SLOT, detail if complete else None),
        ]


class AskDetail(AssistantAction):
    """Asks the question that the turn has stored."""

    def _act(self, dispatcher: CollectingDispatcher, tracker: Tracker) -> list[Event]:
        if reply := self._assistant.person_store.last_reply(self._caller.person(tracker)):
            self._caller.send(dispatcher, reply)
        return []


def _has_been_answered(tracker: Tracker) -> bool:
    """Whether any action but the form has run since the last message."""
    since = takewhile(lambda event: event["event"] != "user", reversed(tracker.events))
    return any(event["event"] == "action" and event["name"] != FORM for event in since)


def _dialogue_state(awaiting: Awaiting | None) -> list[Event]:
    in_form = awaiting is Awaiting.DETAIL
    return [
        SlotSet(AWAITING_SLOT, awaiting),
        ActiveLoop(FORM if in_form else None),
        SlotSet("requested_slot", DETAIL_SLOT if in_form else None),
        SlotSet(DETAIL_SLOT, None),
    ]
