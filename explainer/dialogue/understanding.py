"""Responses to what the person says about their understanding, and to requests for more."""

import re
from collections.abc import Sequence
from dataclasses import replace

from howcome.explainer.dialogue.elaborating import elaborate
from howcome.explainer.dialogue.explaining import count_attempt, has_fresh_wording
from howcome.explainer.dialogue.flow import advance
from howcome.explainer.dialogue.parking import reopen
from howcome.explainer.dialogue.scaffolding import next_way, scaffold
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.feedback import Feedback, Signal
from howcome.explainer.language.grammar import fixed
from howcome.explainer.planning.destinations import part_named
from howcome.explainer.retrieval.naming import named_fact
from howcome.explainer.topic import Fact, Move

CURIOSITY_RATE = 0.2

_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "last": -1}
_BY_PLACE = re.compile(
    rf"\b({'|'.join(_PLACES)}) (?:one|point|bit|part|sentence|line)\b(?! about)"
)


def hear(state: TurnState, signal: Signal, facts: Sequence[Fact]) -> None:
    """Update the partner model with feedback on these facts."""
    taught = [fact for fact in facts if fact.id in state.topic.block_of]
    if taught:
        untold = [fact.id for fact in taught if fact.id not in state.beliefs.levels]
        lesson = state.prepared.profile.hear(
            signal, taught, state.beliefs, state.lesson, state.rng
        )
        state.lesson = replace(lesson, presumed=(*lesson.presumed, *untold))


def awaiting_feedback(state: TurnState) -> list[Fact]:
    """List the facts just told, if the lesson waits for a reaction to them."""
    return state.facts(state.lesson.current) if state.lesson.awaits_feedback else []


def in_scope(state: TurnState, feedback: Feedback) -> list[Fact]:
    """The facts just told, or with words like "this section" those of the part that is named."""
    if part := part_named(feedback.text, state.contents, state.here):
        return [fact for fact in part.facts if state.is_wanted(fact)]
    return awaiting_feedback(state)


def named(state: TurnState, feedback: Feedback) -> Fact | None:
    """Find the fact that a message points at, by its words or by its place in the last message."""
    current, placed = state.lesson.current, _BY_PLACE.search(feedback.text.lower())
    if placed and state.lesson.awaits_feedback and len(current) > max(_PLACES[placed[1]], 1):
        return state.topic.fact_by_id[current[_PLACES[placed[1]]]]
    return named_fact(state.prepared.index, feedback.text, state.lesson.recent)


def understood(state: TurnState, feedback: Feedback) -> None:
    """Take the facts just told as understood, and go on."""
    facts = awaiting_feedback(state)
    hear(state, Signal.UNDERSTOOD, facts)
    if facts:
        state.lesson = replace(state.lesson, parked_in_a_row=0)
    advance(state)


def go_on(state: TurnState, feedback: Feedback) -> None:
    """Go on without taking the facts just told as understood."""
    hear(state, feedback.signal, awaiting_feedback(state))
    advance(state)


def not_understood(state: TurnState, feedback: Feedback) -> None:
    """Try another way on the fact that the person names, or on those just told."""
    part = named(state, feedback)
    facts = [part] if part else state.at_hand()
    if not facts:
        state.say(fixed("nothing_at_hand"))
    elif facts[0].id not in state.topic.block_of:
        state.say(fixed("not_needed"))
        state.lesson = replace(state.lesson, aside=None)
    elif facts[0].id not in state.beliefs.levels and not (part and state.is_wanted(part)):
        if not scaffold(state, facts[0]):
            elaborate(state, facts, (Move.REPEAT, Move.EXAMPLE, Move.ADD))
    else:
        _repair(state, feedback.signal, facts, was_named=part is not None)


def _repair(state: TurnState, signal: Signal, facts: Sequence[Fact], *, was_named: bool) -> None:
    levels = state.beliefs.levels
    hear(state, signal, [fact for fact in facts if fact.id in levels])
    missed = state.lesson.attempt.fact if state.lesson.attempt else None
    shakiest = min(
        facts,
        key=lambda fact: (fact.id != missed, *_ease(state, fact), levels.get(fact.id, 0)),
    )
    state.lost = (shakiest.id,) if shakiest.id in levels else ()
    is_adaptive = state.prepared.profile.proactive
    if is_adaptive and _can_only_repeat(state, shakiest):
        count_attempt(state, shakiest)
        state.say(fixed("which_word"))
        return
    in_block = state.topic.block_of[shakiest.id] is state.block
    if is_adaptive and len(facts) > 1:
        _slow_down(state, facts)
    elif was_named or not (is_adaptive or in_block or shakiest.id in state.lesson.reopened):
        reopen(state, shakiest)
    if was_named:
        show_interest(state)
    advance(state, shakiest if was_named or is_adaptive else None, is_lost=True)


def _can_only_repeat(state: TurnState, fact: Fact) -> bool:
    """A document's sentence is still on the screen, so it is better to ask what is unclear."""
    is_on_screen = fact in awaiting_feedback(state) and fact.id not in state.lesson.attempts
    has_no_help, _ = _ease(state, fact)
    return state.topic.is_excerpt and is_on_screen and has_no_help and not next_way(state, fact)


def _slow_down(state: TurnState, facts: Sequence[Fact]) -> None:
    """It is not known which fact was meant. A document's are too long to come again unasked."""
    if state.topic.is_excerpt:
        state.say(state.remark("name_the_point"))
        return
    reopened = dict.fromkeys((*state.lesson.reopened, *(fact.id for fact in facts)))
    state.lesson = replace(state.lesson, reopened=tuple(reopened))
    state.say(state.remark("slow_down"))


def _ease(state: TurnState, fact: Fact) -> tuple[bool, bool]:
    """Put first the facts that there is help for, and of those the ones that bring a new term."""
    has_more = any(has_fresh_wording(state, fact, move) for move in (Move.EXAMPLE, Move.ADD))
    return not (fact.rewordings or has_more), state.topic.is_excerpt and not fact.terms


def show_interest(state: TurnState) -> None:
    """A question or a pointed request is better feedback than any yes or no."""
    if state.prepared.profile.proactive:
        state.beliefs.cooperation += CURIOSITY_RATE * (1 - state.beliefs.cooperation)
