"""The paper's explanation blocks: one move a turn, until each fact is grounded or parked."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from howcome.explainer.dialogue import parking
from howcome.explainer.dialogue.explaining import Message
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.planning.block_mdp import MOVES
from howcome.explainer.planning.profiles import paper
from howcome.explainer.topic import Fact, Move


def repair(state: TurnState, focus: Fact, *, is_lost: bool) -> bool:
    """Make a move on one fact, if it has any left. Returns whether that ends the turn."""
    if focus.id in _exhausted(state):
        return parking.give_up(state, focus)
    facts = _open_facts(state)
    return focus in facts and _move(state, facts, focus).send()


def explain(state: TurnState) -> bool:
    """Make the best move in the block. Returns whether a fact was still open."""
    parking.park(state, _exhausted(state))
    reopened = state.still_open(state.facts(state.lesson.reopened))
    state.lesson = replace(state.lesson, reopened=tuple(fact.id for fact in reopened))
    state.beliefs.forget(state.lesson.retold)  # this profile tells only what has no level
    state.lesson = replace(state.lesson, retold=())
    facts = _open_facts(state)
    return bool(facts) and _move(state, facts, None).send()


def verify(state: TurnState, *, is_last_chance: bool) -> bool:
    """The paper leaves its verification blocks to later work."""
    return False


def _open_facts(state: TurnState) -> list[Fact]:
    in_block = state.prepared.plan.facts(state.block) if state.block else ()
    facts = {fact.id: fact for fact in (*state.facts(state.lesson.reopened), *in_block)}
    return list(state.still_open(facts.values()))


def _exhausted(state: TurnState) -> list[str]:
    provided = (fact for fact in _open_facts(state) if fact.id in state.beliefs.levels)
    return [fact.id for fact in provided if paper.is_exhausted(fact, state.lesson)]


def _move(state: TurnState, facts: Sequence[Fact], focus: Fact | None) -> Message:
    planned = list(facts[: paper.MAX_FACTS_PLANNED])
    if focus:
        planned = [focus, *(fact for fact in planned if fact is not focus)]
    mdp = paper.mdp(planned, state.beliefs)
    values = state.prepared.planner(mdp, state.rng)[: 1 if focus else None]
    # Rounding leaves a tie to the author's order, and not to floating-point noise.
    place, column = np.unravel_index(values.round(6).argmax(), values.shape)
    fact, move, message = planned[place], MOVES[column], Message(state)
    if move is Move.PROVIDE:
        message.provide(fact)
    else:
        in_view = fact is focus or state.at_hand() == [fact]
        message.deepen(fact, move, None if in_view else "lead_return")
    return message
