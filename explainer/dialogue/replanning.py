"""Responses to what changes the plan: what the person knows, wants and has time for."""

from dataclasses import replace

from howcome.explainer.dialogue import checking, marking, summaries
from howcome.explainer.dialogue.flow import advance
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.dialogue.understanding import hear, in_scope
from howcome.explainer.feedback import Feedback, Signal
from howcome.explainer.language.durations import minutes_in
from howcome.explainer.language.grammar import counted, fixed
from howcome.explainer.planning import time_limit
from howcome.explainer.topic import COMPLEXITIES, Fact

HURRIED_MINUTES = 3  # for someone who is short of time, and does not say how short
BASIC_SHARE, MAX_BASICS = 1 / 3, 60


def known(state: TurnState, feedback: Feedback) -> None:
    checking.close_question(state)
    hear(state, Signal.KNOWN, in_scope(state, feedback))
    state.lesson = replace(state.lesson, parked_in_a_row=0)
    if not state.lesson.finished:
        state.say(state.phrase("known"))
    advance(state)


def basics(state: TurnState, feedback: Feedback) -> None:
    """The basics are the first third of the topic, apart from its hardest facts."""
    plan = state.prepared.plan
    ordered = [fact for block in plan.blocks for fact in plan.facts(block)]
    first = ordered[: min(round(len(ordered) * BASIC_SHARE), MAX_BASICS)]
    facts = [fact for fact in first if fact.complexity < COMPLEXITIES[-1]]
    untold = sum(fact.id not in state.beliefs.levels for fact in facts)
    if not untold:
        known(state, feedback)
        return
    checking.close_question(state)
    hear(state, Signal.KNOWN, facts)
    state.say(fixed("basics", points=counted("point", untold)))
    advance(state)


def essentials(state: TurnState, feedback: Feedback) -> None:
    checking.close_question(state)
    state.lesson = replace(state.lesson, essentials_only=True, parked_in_a_row=0, quiz_left=0)
    if state.lesson.finished:
        summaries.recap(state)
        return
    if left := len(_ahead(state)):
        state.say(fixed("essentials", points=counted("point", left)))
    advance(state)


def limit_time(state: TurnState, feedback: Feedback) -> None:
    checking.close_question(state)
    if state.lesson.finished:
        summaries.recap(state)
        return
    minutes = minutes_in(feedback.text) or HURRIED_MINUTES
    state.lesson = replace(state.lesson, time_limit=None, quiz_left=0)
    ahead = [fact for fact in _ahead(state) if not state.was_told(fact)]
    limit = time_limit.planned(ahead, state.prepared.plan, minutes, state.now)
    state.lesson = replace(state.lesson, time_limit=limit)
    phrase = "time_enough" if len(limit.facts) == len(ahead) else "time_short"
    time = counted("minute", max(round(minutes), 1))
    state.say(fixed(phrase, time=time, count=len(limit.facts), total=len(ahead)))
    advance(state)


def just_tell(state: TurnState, feedback: Feedback) -> None:
    """Gives the answer to an open question, and asks no more."""
    is_news = not (state.lesson.questions_held or state.lesson.reviewing or state.lesson.finished)
    remark = fixed("no_more_checks") if is_news else ""
    if question := checking.open_question(state):
        marking.reveal(state, question, remark)
    else:
        state.say(remark)
    held = is_news or state.lesson.questions_held
    state.lesson = replace(state.lesson, questions_held=held, quiz_left=0)
    advance(state)


def _ahead(state: TurnState) -> list[Fact]:
    plan, done = state.prepared.plan, set(state.lesson.done)
    facts = (fact for block in plan.blocks if block.id not in done for fact in plan.facts(block))
    return list(state.still_open(facts))
