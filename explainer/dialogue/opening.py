"""Starting a lesson, and coming back to one."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from howcome.explainer.awaiting import AwaitsDecision, AwaitsFeedback, Offer
from howcome.explainer.dialogue import checking, position, summaries
from howcome.explainer.dialogue.flow import advance
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.dialogue.wordings import sentences_of
from howcome.explainer.language import grammar
from howcome.explainer.lesson import Depth, Lesson
from howcome.explainer.topic import Move


def begin(state: TurnState) -> None:
    """The first turn already teaches; its question about what the person knows can be ignored."""
    prepared, topic = state.prepared, state.topic
    state.lesson = Lesson(topic.id)
    welcome(state)
    advance(state)
    unasked = prepared.familiar and prepared.familiar[0] not in state.beliefs.familiar
    if prepared.profile.proactive and unasked and state.lesson.awaits_feedback:
        state.say(grammar.fixed("offer_comparisons", familiar=prepared.familiar[0]))
        state.wait_for(AwaitsDecision(Offer.COMPARISONS))


def welcome(state: TurnState) -> None:
    """Say what the lesson holds, and offer to start with a test."""
    topic = state.topic
    points = grammar.counted("key_point", len(topic.key_points))
    can_test = topic.question_by_id and state.prepared.profile.proactive
    state.say(
        grammar.fixed(
            "welcome_excerpt" if topic.is_excerpt else "welcome", title=topic.title, points=points
        ),
        grammar.fixed("offer_test") if can_test else "",
    )


def come_back(state: TurnState, absence: timedelta) -> None:
    """Resume a lesson after a break."""
    lesson, title = state.lesson, state.topic.title
    state.lesson = lesson.without_review()
    if state.lesson.offer:
        state.wait_for(AwaitsFeedback() if state.lesson.awaits_feedback else None)
    if absence and state.beliefs.levels:
        state.say(grammar.fixed("offer_recap", title=title, days=absence.days))
        # What was told last has had no reaction yet, and would be lost behind the offer.
        tell_again(state, state.lesson.current if state.lesson.awaits_feedback else ())
        state.lesson = replace(state.lesson, awaiting=AwaitsDecision(Offer.RECAP), side_trips=())
        return
    if state.block:
        state.say(position.place(state, "resume"))
    elif not (lesson.finished or lesson.done or lesson.side_trip or lesson.current):
        state.say(grammar.fixed("resume_untaught", title=title))
    elif not lesson.finished:
        state.say(grammar.fixed("resume_between", title=title))
    resume(state)


def refresh(state: TurnState) -> None:
    """After a recap, the plan checks whether it has really brought things back."""
    summaries.recap(state)
    unchecked = state.lesson.done[-position.MAX_UNCHECKED_BLOCKS :]
    state.lesson = replace(state.lesson, unchecked=unchecked, detours=0)


def resume(state: TurnState) -> None:
    """Say again whatever was waiting for the person's reply, or else go on."""
    lesson = state.lesson
    if lesson.question_open:
        checking.ask_again(state)
    elif lesson.finished and not (lesson.reopened or lesson.side_trip):
        take_up_loose_ends(state)
    elif lesson.awaits_feedback and lesson.current:
        restate(state, "lead_resume")
    else:
        advance(state, checks=False)


def restate(state: TurnState, lead: str) -> None:
    """Tell the facts under discussion again, in their first words."""
    facts = state.facts(state.lesson.current)
    state.say(state.lead(lead, grammar.paragraph(sentences_of(facts))))
    for fact in facts:
        state.record(fact, Move.REPEAT)
    state.lesson = replace(state.lesson, aside=None, awaiting=AwaitsFeedback())


def tell_again(state: TurnState, names: Sequence[str]) -> None:
    """Have facts of the last message told afresh when the lesson goes on."""
    lesson, block_of = state.lesson, state.topic.block_of
    if names and not (lesson.finished or lesson.side_trip):
        blocks = [block_of[name].id for name in names]
        state.lesson = replace(
            lesson,
            retold=tuple(dict.fromkeys((*lesson.retold, *names))),
            block=blocks[0],
            done=tuple(name for name in lesson.done if name not in blocks),
        )


def take_up_loose_ends(state: TurnState) -> None:
    """After the lesson's end, go through what was set aside or left out."""
    lesson, topic, levels = state.lesson, state.topic, state.beliefs.levels
    wanted = {fact.id for fact in topic.facts if fact.key or state.is_wanted(fact)}
    loose = {*lesson.parked, *lesson.skipped, *(wanted - levels.keys())}
    if not loose:
        state.say(grammar.fixed("already_finished", title=topic.title))
        return
    state.beliefs.forget(loose)
    blocks = {topic.block_of[name].id for name in loose}
    done = tuple(name for name in lesson.done if name not in blocks)
    state.lesson = Lesson(
        topic.id,
        done=done,
        second_pass=True,
        depth=Depth.KEY_POINTS if lesson.depth is Depth.ESSENTIALS else lesson.depth,
        chunk_size=lesson.chunk_size,
        asked=lesson.asked,
        mistakes=lesson.mistakes,
    )
    points = grammar.counted("point", len(loose))
    state.say(grammar.fixed("taking_up", title=topic.title, points=points))
    advance(state)
