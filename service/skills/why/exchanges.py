"""Keeps the last message about an agent and its reply, for the next message to lean on."""

from dataclasses import replace
from datetime import timedelta

from howcome.service.skills.skill import Outcome, Request
from howcome.service.state.inquiry import Exchange, Told
from howcome.service.state.person import Person

LAPSES_AFTER = timedelta(hours=2)


def opened(person: Person, agent: str, told: Told, question: str = "") -> Person:
    """Note what kind of reply a message about an agent is getting.

    A "did you know?" outlasts one such reply. After the second, the person has moved on.
    """
    last, inquiry = person.focus.exchange, person.focus.inquiry
    if inquiry and inquiry.asking and last and Told.ANSWER not in (last.told, told):
        person = person.with_focus(inquiry=None)
    return person.with_focus(exchange=Exchange(agent, told, question))


def with_reply(request: Request, outcome: Outcome) -> Outcome:
    """Add the reply to the exchange, unless a lesson or a topic has taken the turn."""
    person = outcome.person
    if not (person and person.focus.exchange and outcome.messages):
        return outcome
    focus, exchange = person.focus, person.focus.exchange
    if outcome.moves or outcome.coverage or exchange.agent != focus.agent:
        exchange = replace(exchange, buttons=())
    elif exchange != request.person.focus.exchange or not has_lapsed(request):
        exchange = replace(
            exchange,
            reply=" ".join(message.text for message in outcome.messages),
            buttons=outcome.messages[-1].buttons,
            at=request.now,
        )
    return replace(outcome, person=person.with_focus(exchange=exchange))


def last_exchange(request: Request) -> Exchange | None:
    """Return the last exchange, if it was about the agent in focus."""
    focus = request.person.focus
    return focus.exchange if focus.exchange and focus.exchange.agent == focus.agent else None


def last_told(request: Request) -> Told | None:
    """Return the kind of the last reply about the agent in focus."""
    exchange = last_exchange(request)
    return exchange.told if exchange else None


def has_lapsed(request: Request) -> bool:
    """Tell whether the talk of an agent was so long ago that a new question may be on anything."""
    exchange = request.person.focus.exchange
    return bool(exchange and exchange.at and request.now - exchange.at > LAPSES_AFTER)
