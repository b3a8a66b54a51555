"""Follows the plan to the next thing to say: a move, a question, an offer or the end."""

from dataclasses import replace
from typing import Protocol

from howcome.explainer.dialogue import checking, grounding, summaries, tutoring
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language.grammar import counted, fixed
from howcome.explainer.topic import Block, Fact
from howcome.explainer.turn import Utterance

MAX_UNCHECKED_BLOCKS = 8


class _Strategy(Protocol):
    """How a profile teaches within a block. Each returns whether it has ended the turn."""

    def repair(self, state: TurnState, focus: Fact, *, is_lost: bool) -> bool: ...

    def explain(self, state: TurnState, heading: str = "") -> bool: ...

    def verify(self, state: TurnState) -> bool: ...


def advance(state: TurnState, focus: Fact | None = None, *, is_lost: bool = False) -> None:
    """Go on with the lesson, starting with the `focus` if there is still something to try."""
    if state.lesson.reviewing:
        state.lesson = state.lesson.without_review()
        return
    state.lesson = replace(state.lesson, awaits_feedback=False)
    said = len(state.utterances)
    _go_on(state, focus, is_lost=is_lost)
    lesson = state.lesson
    if focus and not is_lost and lesson.awaits_feedback and focus.id not in lesson.current:
        # The correction stands in the same turn, so "huh?" may be about that too.
        state.lesson = replace(lesson, current=(focus.id, *lesson.current))
    if state.skips:
        skipping = fixed("skipping_known", points=counted("point", state.skips))
        state.utterances.insert(said, Utterance(skipping))


def _go_on(state: TurnState, focus: Fact | None, *, is_lost: bool) -> None:
    strategy = _strategy(state)
    if focus and strategy.repair(state, focus, is_lost=is_lost):
        return
    if (state.lesson.quiz_left and checking.ask_quiz(state)) or strategy.explain(state):
        return
    if state.lesson.finished:
        state.say(fixed("what_next", title=state.topic.title))
    else:
        _next_block(state)


def enter(state: TurnState, block: Block) -> bool:
    """Begin a block under its heading. Returns whether it had anything to tell."""
    state.lesson = replace(state.lesson, block=block.id)
    heading = summaries.place(state, "part") if len(state.topic.blocks) > 1 else ""
    return _strategy(state).explain(state, heading)


def end(state: TurnState) -> None:
    state.finished = not state.lesson.finished
    state.lesson = replace(
        state.lesson,
        finished=True,
        block=None,
        current=(),
        awaits_feedback=False,
        aside=None,
        time_limit=None,
    )


def _strategy(state: TurnState) -> _Strategy:
    return tutoring if state.prepared.profile.proactive else grounding


def _next_block(state: TurnState) -> None:
    _close_block(state)
    is_closing = any(each.id in state.lesson.asked for each in state.topic.exercises)
    if not is_closing and _strategy(state).verify(state):
        return
    passed_over = _passed_over(state)
    while block := state.prepared.plan.next_block(
        {*state.lesson.done, *passed_over}, state.beliefs
    ):
        if enter(state, block):
            return
        _close_block(state)
    if not (state.prepared.profile.proactive and checking.ask_exercise(state)):
        end(state)
        summaries.closing(state)


def _passed_over(state: TurnState) -> set[str]:
    """The blocks that there is no time for."""
    limit, block_of = state.lesson.time_limit, state.topic.block_of
    if limit is None:
        return set()
    wanted = {block_of[name].id for name in limit.facts}
    return state.prepared.plan.block_by_id.keys() - wanted


def _close_block(state: TurnState) -> None:
    if state.lesson.block is None:
        return
    lesson = state.prepared.profile.close_block(state.beliefs, state.lesson)
    block = state.lesson.block
    unchecked = tuple(dict.fromkeys((*lesson.unchecked, block)))[-MAX_UNCHECKED_BLOCKS:]
    state.lesson = replace(lesson, block=None, done=(*lesson.done, block), unchecked=unchecked)
