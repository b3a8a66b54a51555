"""Reminders of what is due, on channels where the bot can speak first."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from howcome.explainer import Topic
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import aside, whats_due
from howcome.service.skills.suggestions import review_button
from howcome.service.state.dialogue_state import Proposal, Reminders
from howcome.service.state.person import Person
from howcome.service.state.reviews import next_review

# The least time after a turn. It doubles with each reminder that the person lets pass.
PAUSE = timedelta(days=1)
MAX_UNANSWERED = 4


def start(request: Request) -> Outcome:
    """Turn reminders on, if the bot can reach the person."""
    if not request.is_reachable():
        return aside(request, f"{say('cannot_remind')} {whats_due(request)}".strip())
    person = request.person.with_focus(reminders=Reminders())
    return aside(replace(request, person=person), say("reminders_on"))


def stop(request: Request) -> Outcome:
    """Turn reminders off."""
    person = request.person.with_focus(reminders=None)
    return aside(replace(request, person=person), say("reminders_off"))


def remind(request: Request) -> Outcome:
    """Says nothing if nothing is due after all, as when a topic is removed or private here."""
    person, reminders = request.person, request.person.focus.reminders
    buttons = review_button(person, request.catalogue, request.now)
    if reminders is None or not buttons:
        return Outcome(person, ())
    reminders = replace(reminders, unanswered=reminders.unanswered + 1)
    person = person.with_pause().with_focus(reminders=reminders, offer=Proposal.REVIEW)
    stop_them = Button(say("button_stop_reminders"), "stop_reminders")
    text = say("reminder", due=whats_due(request))
    return Outcome(person, (Message(text, (*buttons, stop_them)),))


def rescheduled(
    person: Person, topics: Mapping[str, Topic], now: datetime, *, has_spoken: bool
) -> Person:
    """The person after a turn, with the time of their next reminder."""
    if person.focus.reminders is None:
        return person
    unanswered = 0 if has_spoken else person.focus.reminders.unanswered
    due = next_review(person.partner, topics)
    earliest = now + PAUSE * 2**unanswered
    at = max(due, earliest) if due and unanswered < MAX_UNANSWERED else None
    return person.with_focus(reminders=Reminders(at, unanswered))
