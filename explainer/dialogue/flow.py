"""Follows the plan to the next thing to say: a move, a question, an offer or the end."""

from dataclasses import replace
from typing import Protocol

from howcome.explainer.awaiting import Quiz, Review, Revision
from howcome.explainer.dialogue import (
    checking,
    exams,
    grounding,
    position,
    quizzes,
    revising,
    summaries,
    tutoring,
)
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language.grammar import counted, fixed
from howcome.explainer.topic import Fact
from howcome.explainer.turn import Utterance


class _Strategy(Protocol):
    """How a profile teaches within a block. Each returns whether it has ended the turn."""

    def repair(self, state: TurnState, focus: Fact, *, is_lost: bool) -> bool: ...

    def explain(self, state: TurnState) -> bool: ...

    def verify(self, state: TurnState, *, is_last_chance: bool) -> bool: ...


def advance(
    state: TurnState, focus: Fact | None = None, *, is_lost: bool = False, checks: bool = True
) -> None:
    """Go on with the lesson or its side trip, after the `focus` if there is something to try.

    Without `checks`, the person has asked for what comes next, and no question comes between.
    """
    trip = state.lesson.side_trip
    if isinstance(trip, Review):
        state.lesson = state.lesson.without_review()
        return
    state.wait_for(None)
    said = len(state.utterances)
    stays = focus if is_lost or not trip else None
    if not (stays and _strategy(state).repair(state, stays, is_lost=is_lost)):
        _go_on(state, checks=checks)
    lesson = state.lesson
    if focus and not is_lost and lesson.awaits_feedback and focus.id not in lesson.current:
        # The correction stands in the same turn, so "huh?" may be about that too.
        state.lesson = replace(lesson, current=(focus.id, *lesson.current))
    if state.skips:
        skipping = fixed("skipping_known", points=counted("point", state.skips))
        state.utterances.insert(said, Utterance(skipping))
    if not trip:
        _count_turn(state)


def end(state: TurnState) -> None:
    """Mark the lesson as finished."""
    state.finished = not state.lesson.finished
    state.lesson = replace(
        state.lesson,
        finished=True,
        block=None,
        current=(),
        awaiting=None,
        aside=None,
        time_limit=None,
        comebacks={},
    )


def _strategy(state: TurnState) -> _Strategy:
    return tutoring if state.prepared.profile.proactive else grounding


def _go_on(state: TurnState, *, checks: bool) -> None:
    match state.lesson.side_trip:
        case Quiz() as quiz:
            quizzes.go_on(state, quiz)
        case Revision() as revision:
            revising.go_on(state, revision)
        case _ if not state.lesson.finished:
            _teach(state, checks=checks)
        case _ if not _strategy(state).explain(state):
            state.say(fixed("what_next", title=state.topic.title))


def _teach(state: TurnState, *, checks: bool) -> None:
    strategy = _strategy(state)
    if checks and strategy.verify(state, is_last_chance=False):
        return
    if exams.is_day_done(state):
        if not checking.ask_comeback(state, early=True):
            exams.close_day(state)
        return
    while not strategy.explain(state):
        block = position.next_block(state)
        position.move_to(state, block)
        if block is None:
            _close(state)
            return


def _close(state: TurnState) -> None:
    is_closing = any(exercise.id in state.lesson.asked for exercise in state.topic.exercises)
    if not is_closing and _strategy(state).verify(state, is_last_chance=True):
        return
    is_asking = state.prepared.profile.proactive and (
        checking.ask_exercise(state) or checking.ask_comeback(state, early=True)
    )
    if not is_asking:
        end(state)
        summaries.closing(state)


def _count_turn(state: TurnState) -> None:
    """A check that is overdue follows in the same turn, even if that was spent on help."""
    lesson = state.lesson
    if not (state.prepared.profile.proactive and lesson.awaits_feedback):
        return
    state.lesson = replace(
        lesson,
        turns_unchecked=lesson.turns_unchecked + 1,
        comebacks={name: max(wait - 1, 0) for name, wait in lesson.comebacks.items()},
    )
    if state.lesson.turns_unchecked > tutoring.MAX_TURNS_UNCHECKED and not lesson.finished:
        checking.ask_any(state, may_repeat=True)
