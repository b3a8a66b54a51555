"""Responses that move through the topic: skipping, jumping and going back."""

from dataclasses import replace

from howcome.explainer.awaiting import Quiz
from howcome.explainer.dialogue import checking, marking, opening
from howcome.explainer.dialogue.flow import advance
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.dialogue.understanding import awaiting_feedback, named
from howcome.explainer.feedback import Feedback
from howcome.explainer.language.grammar import fixed
from howcome.explainer.planning.contents import Part
from howcome.explainer.planning.destinations import (
    destination,
    facts_on,
    is_numbered,
    part_mentioned,
    part_named,
    place_asked_for,
    subject_asked_for,
)
from howcome.explainer.topic import Fact

NEAREST, ON_IT_ABOVE = 3, 0.4  # passages, and a cosine
MAX_SKIPPED_QUESTIONS = 3  # in a row; after that the person has declined the checks


def skip(state: TurnState, feedback: Feedback) -> None:
    """Go to the part that is named, or leave out a part, the open question or the last facts."""
    text = feedback.text
    if _move(state, text) or _move_to_subject(state, text):
        return
    part = part_named(text, state.contents, state.here) or part_mentioned(text, state.contents)
    if part and not state.lesson.side_trip:
        checking.close_question(state)
        _leave_out(state, part.facts)
        state.say(fixed("skipped_part", title=part.title))
    elif state.lesson.question_open:
        _skip_question(state)
    elif not state.lesson.finished or state.lesson.side_trip:
        _leave_out(state, [] if state.lesson.side_trip else awaiting_feedback(state))
        state.say(state.phrase("skipped"))
    advance(state, checks=False)


def back(state: TurnState, feedback: Feedback) -> None:
    """Return to the part or the fact that is named, or else to the message before."""
    if _move(state, feedback.text):
        return
    lesson = state.lesson
    if isinstance(lesson.side_trip, Quiz):
        state.say(fixed("no_back_in_test"))
        checking.ask_again(state)
        return
    fact = named(state, feedback)
    if fact and fact.id in state.beliefs.levels:
        state.lesson = replace(lesson, current=(fact.id,))
    elif lesson.trail and (lesson.awaits_feedback or not lesson.current):
        state.lesson = replace(lesson, current=lesson.trail[-1], trail=lesson.trail[:-1])
    elif lesson.awaits_feedback or not lesson.current:
        state.say(fixed("no_further_back"))
        checking.ask_again(state)
        return
    if lesson.awaits_feedback:
        opening.tell_again(state, [it for it in lesson.current if it not in state.lesson.current])
    opening.restate(state, "lead_back")


def _move(state: TurnState, text: str) -> bool:
    """Go where a text asks to. Returns whether it named a place, even one that is not there."""
    if part := destination(text, state.contents, state.here):
        _jump(state, part)
        return True
    if is_numbered(text) and not part_named(text, state.contents, state.here):
        state.say(fixed("no_such_part", title=state.topic.title))
        checking.ask_again(state)
        return True
    return False


def _move_to_subject(state: TurnState, text: str) -> bool:
    """Go to the fact on a subject that no heading names. Returns whether the text named one."""
    if not (subject := subject_asked_for(text)):
        return False
    facts = [it for it in facts_on(subject, state.topic.facts) if it.id in state.topic.block_of]
    if not facts:
        found = state.prepared.index.candidates(place_asked_for(text), NEAREST)
        facts = [it.passage.fact for it in found if it.cosine > ON_IT_ABOVE]
        facts = [it for it in facts if it.id in state.topic.block_of]
    if first := min(facts, key=lambda fact: not fact.key, default=None):
        _jump(state, state.contents.section_of[state.topic.block_of[first.id].id], first)
    else:
        state.say(fixed("no_such_part", title=state.topic.title))
        checking.ask_again(state)
    return True


def _jump(state: TurnState, part: Part, start: Fact | None = None) -> None:
    """What lies before a part, or before its `start`, counts as left out.

    What was taught already is told again.
    """
    blocks, lesson = state.prepared.plan.blocks, state.lesson
    wanted = [fact for fact in part.facts if state.is_wanted(fact)] or part.key_points
    before = part.facts[: part.facts.index(start)] if start else []
    wanted = [fact for fact in wanted if fact not in before]
    names = {fact.id for fact in wanted}
    told = [
        fact.id
        for fact in part.facts
        if fact is start or (fact.id in names and state.was_told(fact))
    ]
    passed = [fact.id for fact in state.still_open(before) if not state.was_told(fact)]
    state.lesson = replace(
        lesson,
        finished=False,
        side_trips=(),
        block=part.blocks[0].id,
        section="",
        done=tuple(block.id for block in blocks[: blocks.index(part.blocks[0])]),
        reopened=(),
        retold=tuple(dict.fromkeys((*told, *(it for it in lesson.presumed if it in names)))),
        skipped=(*(name for name in lesson.skipped if name not in names), *passed),
        parked=tuple(name for name in lesson.parked if name not in names),
        daily_share=lesson.daily_share and replace(lesson.daily_share, left=0),
    )
    advance(state, checks=False)


def _leave_out(state: TurnState, facts: list[Fact]) -> None:
    for fact in awaiting_feedback(state) if facts else ():
        state.beliefs.skipped(fact.id)
    untaught = (it for it in facts if not state.was_told(it) or it.id in state.lesson.current)
    names = [fact.id for fact in state.still_open(untaught)]
    state.lesson = replace(
        state.lesson,
        skipped=(*state.lesson.skipped, *names),
        retold=tuple(name for name in state.lesson.retold if name not in names),
    )


def _skip_question(state: TurnState) -> None:
    question, lesson = state.open_question, state.lesson
    assert question is not None
    if isinstance(lesson.side_trip, Quiz):
        marking.pass_over(state, question)
        return
    declined = lesson.declined_in_a_row + (not lesson.reviewing)
    holds = declined >= MAX_SKIPPED_QUESTIONS and not lesson.reviewing
    state.lesson = replace(lesson, declined_in_a_row=declined, questions_held=holds)
    state.say(state.phrase("skipped"), fixed("no_more_checks") if holds else "")
