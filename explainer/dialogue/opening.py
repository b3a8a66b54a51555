"""Starting a lesson, and coming back to one."""

from dataclasses import replace
from datetime import timedelta

from howcome.explainer.dialogue import checking, summaries
from howcome.explainer.dialogue.flow import MAX_UNCHECKED_BLOCKS, advance
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language import grammar
from howcome.explainer.lesson import Lesson, Offer
from howcome.explainer.topic import Move


def begin(state: TurnState) -> None:
    """The first turn already teaches; its question about what the person knows can be ignored."""
    prepared, topic = state.prepared, state.topic
    state.lesson = Lesson(topic.id)
    state.say(grammar.fixed("welcome", title=topic.title))
    advance(state)
    unasked = prepared.familiar and prepared.familiar[0] not in state.beliefs.familiar
    if prepared.profile.proactive and unasked and state.lesson.awaits_feedback:
        state.say(grammar.fixed("offer_comparisons", familiar=prepared.familiar[0]))
        state.lesson = replace(state.lesson, offer=Offer.COMPARISONS)


def come_back(state: TurnState, absence: timedelta) -> None:
    lesson, title = state.lesson, state.topic.title
    state.lesson = replace(lesson.without_review(), offer=None)
    if absence and state.beliefs.levels:
        checking.close_question(state)
        state.say(grammar.fixed("offer_recap", title=title, days=absence.days))
        state.lesson = replace(state.lesson, offer=Offer.RECAP)
        return
    if state.block:
        state.say(summaries.place(state, "resume"))
    elif not lesson.finished:
        state.say(grammar.fixed("resume_between", title=title))
    resume(state)


def refresh(state: TurnState) -> None:
    """After a recap, the plan checks whether it has really brought things back."""
    summaries.recap(state)
    unchecked = state.lesson.done[-MAX_UNCHECKED_BLOCKS:]
    state.lesson = replace(state.lesson, unchecked=unchecked, detours=0)


def resume(state: TurnState) -> None:
    """Say again whatever was waiting for the person's reply, or else go on."""
    lesson = state.lesson
    if lesson.question_open:
        checking.ask_again(state)
    elif lesson.finished and not lesson.reopened:
        _take_up_loose_ends(state)
    elif lesson.awaits_feedback and lesson.current:
        restate(state, "lead_resume")
    else:
        advance(state)


def restate(state: TurnState, lead: str) -> None:
    """Tell the facts under discussion again, in their first words."""
    facts = state.facts(state.lesson.current)
    state.say(state.lead(lead, grammar.paragraph(grammar.aggregated(facts))))
    for fact in facts:
        state.record(fact, Move.REPEAT)
    state.lesson = replace(state.lesson, aside=None, awaits_feedback=True)


def _take_up_loose_ends(state: TurnState) -> None:
    lesson, topic, levels = state.lesson, state.topic, state.beliefs.levels
    loose = {*lesson.parked, *lesson.skipped, *(topic.block_of.keys() - levels.keys())}
    if not loose:
        state.say(grammar.fixed("already_finished", title=topic.title))
        return
    state.beliefs.forget(loose)
    blocks = {topic.block_of[name].id for name in loose}
    done = tuple(name for name in lesson.done if name not in blocks)
    state.lesson = Lesson(topic.id, done=done, second_pass=True, asked=lesson.asked)
    points = grammar.counted("point", len(loose))
    state.say(grammar.fixed("taking_up", title=topic.title, points=points))
    advance(state)
