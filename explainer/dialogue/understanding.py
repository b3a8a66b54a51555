"""Responses to what the person says about their understanding, and to requests for more."""

from collections.abc import Sequence
from dataclasses import replace

from howcome.explainer.dialogue.draft import Draft
from howcome.explainer.dialogue.explaining import deepen, has_fresh_wording
from howcome.explainer.dialogue.flow import advance, reopen
from howcome.explainer.dialogue.scaffolding import scaffold
from howcome.explainer.feedback import Feedback, Signal
from howcome.explainer.language.grammar import fixed
from howcome.explainer.retrieval.claims import named_fact
from howcome.explainer.topic import Fact, Move

CURIOSITY_RATE = 0.2


def hear(draft: Draft, signal: Signal, facts: Sequence[Fact]) -> None:
    """Update the partner model with feedback on these facts."""
    taught = [fact for fact in facts if fact.id in draft.topic.block_of]
    if taught:
        profile = draft.course.profile
        draft.lesson = profile.hear(signal, taught, draft.beliefs, draft.lesson, draft.rng)


def awaiting_feedback(draft: Draft) -> list[Fact]:
    return draft.facts(draft.lesson.current) if draft.lesson.awaits_feedback else []


def named(draft: Draft, feedback: Feedback) -> Fact | None:
    return named_fact(draft.course.index, feedback.text, draft.lesson.recent)


def understood(draft: Draft, feedback: Feedback) -> None:
    facts = awaiting_feedback(draft)
    hear(draft, Signal.UNDERSTOOD, facts)
    if facts:
        draft.lesson = replace(draft.lesson, parked_in_a_row=0)
    advance(draft)


def go_on(draft: Draft, feedback: Feedback) -> None:
    hear(draft, feedback.signal, awaiting_feedback(draft))
    advance(draft)


def not_understood(draft: Draft, feedback: Feedback) -> None:
    part = named(draft, feedback)
    facts = [part] if part else draft.at_hand()
    if not facts:
        draft.say(fixed("nothing_at_hand"))
    elif facts[0].id not in draft.topic.block_of:
        draft.say(fixed("not_needed"))
        draft.lesson = replace(draft.lesson, aside=None)
    elif facts[0].id not in draft.beliefs.levels and not part:
        if not scaffold(draft, facts[0]):
            elaborate(draft, facts, (Move.REPEAT, Move.EXAMPLE, Move.ADD))
    else:
        _repair(draft, feedback.signal, facts, was_named=part is not None)


def _repair(draft: Draft, signal: Signal, facts: Sequence[Fact], *, was_named: bool) -> None:
    levels = draft.beliefs.levels
    hear(draft, signal, [fact for fact in facts if fact.id in levels])
    shakiest = min(facts, key=lambda fact: levels.get(fact.id, 0))
    in_block = draft.topic.block_of[shakiest.id] is draft.block
    if was_named or not (in_block or shakiest.id in draft.lesson.reopened):
        reopen(draft, shakiest)
    if was_named:
        show_interest(draft)
    if len(facts) > 1:
        draft.say(draft.remark("slow_down"))
    is_adaptive = draft.course.profile.proactive
    if not (is_adaptive and shakiest.id in levels and scaffold(draft, shakiest)):
        advance(draft, shakiest if was_named or is_adaptive else None)


def show_interest(draft: Draft) -> None:
    """A question or a pointed request is better feedback than any yes or no."""
    if draft.course.profile.proactive:
        draft.beliefs.cooperation += CURIOSITY_RATE * (1 - draft.beliefs.cooperation)


def elaborate(draft: Draft, facts: Sequence[Fact], moves: Sequence[Move]) -> None:
    """Make the first of the moves that has a fresh wording, on the hardest fact that has one."""
    hardest_first = sorted(facts, key=lambda fact: -fact.complexity)
    possible = ((fact, move) for move in moves for fact in hardest_first)
    fresh = (
        (fact, move)
        for fact, move in possible
        if has_fresh_wording(draft, fact, move) and fact.wordings(move) != (fact.text,)
    )
    fact, move = next(fresh, (None, None))
    lacks_example = moves[0] is Move.EXAMPLE and move is not Move.EXAMPLE
    apology = fixed("no_example") if lacks_example else ""
    if fact is None or move is None:
        draft.say(apology or fixed("nothing_more"))
        return
    obvious = draft.at_hand() == [fact] or move is Move.REPEAT
    point = "" if obvious else draft.lead("lead_point", fact.text)
    draft.say(apology, point, deepen(draft, fact, move, "lead_more" if move is Move.ADD else None))
    draft.turn_aside(fact)
