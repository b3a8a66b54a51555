"""The formulas of "SNAPE: A Sequential Non-Stationary Decision Process Model for Adaptive
Explanation Generation", with a cap on the moves for one fact. docs/methods.md has the departures.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from howcome.explainer.feedback import Signal
from howcome.explainer.lesson import Lesson, Tally
from howcome.explainer.partner.levels import Beliefs
from howcome.explainer.partner.model import GROUNDED_ABOVE
from howcome.explainer.planning.block_mdp import BlockMDP, Settled, Transition, build_mdp
from howcome.explainer.planning.mcts import SIMULATIONS
from howcome.explainer.topic import Fact, Move

CHANCE = {Move.REPEAT: 0.9, Move.ADD: 0.6, Move.EXAMPLE: 0.4}
ACTIVATION = {Move.REPEAT: 0.4, Move.ADD: 0.6, Move.EXAMPLE: 0.9}
ACKNOWLEDGED = 0.9
MAX_MOVES = 6
MAX_FACTS_PLANNED = 40

# The paper asks no questions. These levels and rates are for a quiz that the person asks for.
VERIFIED, REVEALED, REFUTED = 0.97, 0.76, 0.2
ANSWER_RATE, EXPERTISE_RATE = 0.4, 0.15

POSITIVE = (Signal.UNDERSTOOD, Signal.KNOWN, Signal.ANSWER)
NEGATIVE = (Signal.NOT_UNDERSTOOD, Signal.UNSURE)

# Silence halves attentiveness after each block, and at zero no move could ever succeed.
_LEAST_PLANNED_ATTENTIVENESS = 0.01


def provided_level(expertise: float, complexity: int) -> float:
    return (1 + 0.5 * expertise / complexity) / 2


def deepened_level(level: float, move: Move, expertise: float, complexity: int) -> float:
    return level + (1 - level) / complexity * (ACTIVATION[move] + expertise) / 2


def updated_expertise(expertise: float, tally: Tally) -> float:
    if tally.signals <= 1:
        return expertise
    balance = (tally.positive - tally.negative) / (tally.positive + tally.negative)
    activity = 0.5 + math.tanh(2 * balance) / 2
    return expertise / tally.signals + activity * (1 - 1 / tally.signals)


def updated_attentiveness(attentiveness: float, tally: Tally) -> float:
    return (attentiveness + tally.signals / tally.turns) / 2


class _FactState(NamedTuple):
    complexity: int
    moves: tuple[Move, ...]
    level: float | None


def mdp(facts: Sequence[Fact], beliefs: Beliefs) -> BlockMDP:
    expertise = beliefs.expertise
    attentiveness = max(beliefs.attentiveness, _LEAST_PLANNED_ATTENTIVENESS)

    def reach(state: _FactState, level: float) -> _FactState | Settled:
        # Rounding lets the same moves in another order meet in one state.
        grounded = level > GROUNDED_ABOVE
        return Settled.GROUNDED if grounded else state._replace(level=round(level, 9))

    def transitions(state: _FactState) -> Iterator[Transition[_FactState]]:
        if state.level is None:
            provided = reach(state, provided_level(expertise, state.complexity))
            yield Transition(Move.PROVIDE, 1.0, provided, state)
            return
        for move in state.moves:
            level = deepened_level(state.level, move, expertise, state.complexity)
            yield Transition(move, CHANCE[move] * attentiveness, reach(state, level), state)

    start = [
        _FactState(fact.complexity, _moves(fact), beliefs.levels.get(fact.id)) for fact in facts
    ]
    return build_mdp(start, transitions)


def is_exhausted(fact: Fact, lesson: Lesson) -> bool:
    return 1 + lesson.attempts.get(fact.id, 0) >= MAX_MOVES


class Paper:
    """One move a turn, and a new partner model after each block."""

    proactive = False
    simulations = SIMULATIONS

    def present(self, fact: Fact, move: Move, beliefs: Beliefs, lesson: Lesson) -> None:
        if fact.id not in beliefs.levels:
            beliefs.estimated(fact.id, provided_level(beliefs.expertise, fact.complexity))

    def hear(
        self,
        signal: Signal,
        facts: Sequence[Fact],
        beliefs: Beliefs,
        lesson: Lesson,
        rng: np.random.Generator,
    ) -> Lesson:
        tally = lesson.tally
        for fact in facts:
            if signal in POSITIVE:
                beliefs.estimated(fact.id, ACKNOWLEDGED)
                tally = replace(tally, positive=tally.positive + fact.complexity)
            elif signal in NEGATIVE:
                beliefs.estimated(fact.id, provided_level(beliefs.expertise, fact.complexity))
                tally = replace(tally, negative=tally.negative + 4 - fact.complexity)
            else:
                _draw_outcome(fact, beliefs, lesson, rng)
            heard = signal in POSITIVE + NEGATIVE
            tally = replace(tally, turns=tally.turns + 1, signals=tally.signals + heard)
        return replace(lesson, tally=tally)

    def weigh_answer(self, fact: Fact, beliefs: Beliefs, *, right: bool, guess: float) -> None:
        if beliefs.is_grounded(fact.id):
            beliefs.reliability += ANSWER_RATE * (right - beliefs.reliability)
        beliefs.expertise += EXPERTISE_RATE * (right - beliefs.expertise)
        beliefs.cooperation += ANSWER_RATE * (0.8 - beliefs.cooperation)
        beliefs.estimated(fact.id, VERIFIED if right else REFUTED)

    def weigh_blank(self, fact: Fact, beliefs: Beliefs) -> None:
        if beliefs.is_grounded(fact.id):
            beliefs.reliability -= ANSWER_RATE * beliefs.reliability
            beliefs.estimated(fact.id, REVEALED)

    def close_block(self, beliefs: Beliefs, lesson: Lesson) -> Lesson:
        if lesson.tally.turns:
            beliefs.expertise = updated_expertise(beliefs.expertise, lesson.tally)
            beliefs.attentiveness = updated_attentiveness(beliefs.attentiveness, lesson.tally)
        return replace(lesson, tally=Tally())


def _moves(fact: Fact) -> tuple[Move, ...]:
    return tuple(move for move in CHANCE if fact.wordings(move))


def _draw_outcome(fact: Fact, beliefs: Beliefs, lesson: Lesson, rng: np.random.Generator) -> None:
    move = lesson.deepened.get(fact.id, (Move.PROVIDE,))[-1]
    if move in CHANCE and rng.random() < CHANCE[move] * beliefs.attentiveness:
        level = deepened_level(beliefs.levels[fact.id], move, beliefs.expertise, fact.complexity)
        beliefs.estimated(fact.id, level)
