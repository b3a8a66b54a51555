"""The default profile.

A fact's level of understanding is the probability that the person knows it. A move raises it by
the chance that the move lands, and feedback updates it by Bayes' rule. The MDP asks which move is
likeliest to land for its words, given that each wording can be tried once.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from howcome.explainer.feedback import Signal
from howcome.explainer.lesson import Lesson
from howcome.explainer.partner.levels import DENIED, Beliefs
from howcome.explainer.planning.block_mdp import BlockMDP, Settled, Transition, build_mdp
from howcome.explainer.topic import Fact, Move

DEEPENING = (Move.REPEAT, Move.ADD, Move.EXAMPLE, Move.COMPARE)
MAX_ATTEMPTS = 4
FEW_ATTEMPTS = 2  # once little seems to help
FACTS_PLANNED = 6

# Facts a turn. It rises slowly, since "huh?" to a group leaves open which fact was meant.
MAX_PACE = 3
PACE_STEP = 0.2

# The reward, in units of a move of 20 words. Taking a turn costs the person a few words too.
TURN_WORDS = 6
WORTH = 5.0
SURCHARGE = 0.5

# A fact is deepened at once where each word is expected to save this many facts from going
# unnoticed. A missed fact also endangers those that rest on it, each by KNOCK_ON.
PRICE_OF_WORD = 0.025
KNOCK_ON = 0.7
MOSTLY_SILENT = 0.5

WEAR = 0.6  # what is left of a kind of move's chance after each use
MISSING_PREREQUISITE = 0.6  # what is left of any chance

# What feedback shows of the will to say how things stand; cooperation is its running mean.
QUALITY = {
    Signal.NONE: 0.0,
    Signal.GO_ON: 0.2,
    Signal.UNDERSTOOD: 0.5,
    Signal.KNOWN: 0.7,
    Signal.NOT_UNDERSTOOD: 0.7,
    Signal.UNSURE: 0.7,
    Signal.ANSWER: 1.0,
}
TRAIT_RATE = 0.2
EXPERTISE_RATE = 0.04


def p_learn(fact: Fact, move: Move, uses: int, beliefs: Beliefs) -> float:
    """The chance that a move makes a fact clear to someone who did not know it."""
    expertise = beliefs.expertise
    hard = (fact.complexity - 1) / 2
    chance = {
        # Any lower, and someone who only presses Enter would hear the simplest facts twice.
        Move.PROVIDE: 0.68 + 0.25 * expertise - hard * (0.5 - 0.25 * expertise),
        Move.REPEAT: 0.5 - 0.25 * hard,
        Move.ADD: 0.2 + 0.6 * expertise,
        Move.EXAMPLE: 0.85 - 0.25 * expertise,
        Move.COMPARE: 0.8,
    }[move]
    # As in the paper, the richer a move, the more attention it takes.
    distraction = 0.05 if move in (Move.PROVIDE, Move.REPEAT) else 0.2
    return chance * (1 - distraction * (1 - beliefs.attentiveness)) * WEAR**uses


def starting_pace(beliefs: Beliefs) -> float:
    return min(max(4 * beliefs.expertise + 0.9, 1), MAX_PACE)


class _FactState(NamedTuple):
    place: int
    provided: bool
    in_view: bool
    uses: tuple[int, ...]  # of each deepening move
    attempts_left: int


class Adaptive:
    """Up to three facts a turn, and a partner model that follows every message."""

    proactive = True

    def window(self, facts: Sequence[Fact], beliefs: Beliefs) -> Sequence[Fact]:
        provided = (fact for fact in facts if fact.id in beliefs.levels)
        new = (fact for fact in facts if fact.id not in beliefs.levels)
        return [*islice(provided, FACTS_PLANNED), *islice(new, FACTS_PLANNED)][:FACTS_PLANNED]

    def mdp(
        self, facts: Sequence[Fact], beliefs: Beliefs, lesson: Lesson, in_view: Collection[str]
    ) -> BlockMDP:
        def transitions(state: _FactState) -> Iterator[Transition[_FactState]]:
            fact = facts[state.place]
            for move, uses, wording in _options(fact, state, beliefs):
                after = _after_failure(state, move)
                spent = not any(_options(fact, after, beliefs))
                yield Transition(
                    move,
                    chance=p_learn(fact, move, uses, beliefs),
                    success=Settled.GROUNDED,
                    failure=Settled.PARKED if spent else after,
                    length=(_length(wording) + TURN_WORDS) / 20,
                )

        start = [
            _state(fact, beliefs, lesson)._replace(place=place, in_view=fact.id in in_view)
            for place, fact in enumerate(facts)
        ]
        requires = [
            [place for place, other in enumerate(facts) if _waits_for(fact, other, beliefs)]
            for fact in facts
        ]
        return build_mdp(
            start, transitions, requires=requires, in_order=True, worth=WORTH, surcharge=SURCHARGE
        )

    def is_exhausted(self, fact: Fact, beliefs: Beliefs, lesson: Lesson) -> bool:
        return not any(_options(fact, _state(fact, beliefs, lesson), beliefs))

    def present(self, fact: Fact, move: Move, beliefs: Beliefs, lesson: Lesson) -> None:
        uses = lesson.deepened.get(fact.id, ()).count(move)
        chance = p_learn(fact, move, uses, beliefs)
        if any(beliefs.levels.get(name, 0) < 2 * DENIED for name in fact.requires):
            chance *= MISSING_PREREQUISITE
        beliefs.told(fact.id, chance)

    def needs_more(self, fact: Fact, beliefs: Beliefs, dependants: int) -> bool:
        """Waiting for feedback only pays with someone who says so when they are lost."""
        if beliefs.attentiveness < MOSTLY_SILENT and not beliefs.is_grounded(fact.id):
            return True  # coming back to it after a silence would take more words
        # Silence weighs less than a false yes, since it is noticed and can be followed up.
        speaks_up = math.sqrt(beliefs.attentiveness) * beliefs.reliability
        unnoticed = (1 - beliefs.levels[fact.id]) * (1 - speaks_up)
        stake = 1 + KNOCK_ON * dependants
        words = _length((*fact.examples, *fact.details, *fact.wordings(Move.REPEAT))[0])
        return unnoticed * stake > PRICE_OF_WORD * words

    def hear(
        self,
        signal: Signal,
        facts: Sequence[Fact],
        beliefs: Beliefs,
        lesson: Lesson,
        rng: np.random.Generator,
    ) -> Lesson:
        attended = signal not in (Signal.NONE, Signal.GO_ON)
        beliefs.attentiveness += TRAIT_RATE * (attended - beliefs.attentiveness)
        beliefs.cooperation += TRAIT_RATE * (QUALITY[signal] - beliefs.cooperation)
        if not attended:
            return lesson
        if signal in (Signal.NOT_UNDERSTOOD, Signal.UNSURE):
            _hear_doubt(facts, beliefs)
            return replace(lesson, pace=1)
        for fact in facts:
            _hear_claim(fact, beliefs, sure=signal is not Signal.UNDERSTOOD)
        keeps_up = signal is Signal.KNOWN
        return replace(
            lesson, pace=MAX_PACE if keeps_up else min(lesson.pace + PACE_STEP, MAX_PACE)
        )

    def close_block(self, beliefs: Beliefs, lesson: Lesson) -> Lesson:
        return lesson


def _length(wording: str) -> int:
    return len(wording.split())


def _waits_for(fact: Fact, other: Fact, beliefs: Beliefs) -> bool:
    """Besides its prerequisites, a new fact is better told once the loose ends are tied."""
    is_loose_end = fact.id not in beliefs.levels and other.id in beliefs.levels
    return is_loose_end or other.id in fact.requires


def _state(fact: Fact, beliefs: Beliefs, lesson: Lesson) -> _FactState:
    uses = tuple(lesson.deepened.get(fact.id, ()).count(move) for move in DEEPENING)
    is_minor = fact.complexity == 1 and not fact.essential
    allowed = FEW_ATTEMPTS if lesson.parked_in_a_row > 1 else MAX_ATTEMPTS - is_minor
    attempts = allowed - lesson.attempts.get(fact.id, 0)
    return _FactState(0, fact.id in beliefs.levels, True, uses, attempts)


def _options(fact: Fact, state: _FactState, beliefs: Beliefs) -> Iterator[tuple[Move, int, str]]:
    """Each move that has a fresh wording, with how often the move was used."""
    if not state.provided:
        yield Move.PROVIDE, 0, fact.text
    elif state.attempts_left > 0:
        for move, uses in zip(DEEPENING, state.uses, strict=True):
            wordings = fact.wordings(move, beliefs.familiar)
            if uses < len(wordings):
                yield move, uses, wordings[uses]
                if move is Move.REPEAT and not state.in_view:
                    return  # only a rewording says which fact is meant


def _after_failure(state: _FactState, move: Move) -> _FactState:
    if move is Move.PROVIDE:
        return state._replace(provided=True, in_view=True)
    uses = tuple(count + (kind is move) for kind, count in zip(DEEPENING, state.uses, strict=True))
    return state._replace(in_view=True, uses=uses, attempts_left=state.attempts_left - 1)


def _hear_claim(fact: Fact, beliefs: Beliefs, *, sure: bool) -> None:
    beliefs.claimed(fact.id, sure=sure)
    # A claim shows no more expertise than it is credible.
    shown = 1 if sure else beliefs.reliability
    beliefs.expertise += EXPERTISE_RATE * fact.complexity * (shown - beliefs.expertise)


def _hear_doubt(facts: Sequence[Fact], beliefs: Beliefs) -> None:
    by_id = {fact.id: fact for fact in facts}
    shakiest = by_id[beliefs.doubted(by_id)]
    beliefs.expertise -= 2 * EXPERTISE_RATE * (4 - shakiest.complexity) * beliefs.expertise
    # Someone who owns up to being lost is the more credible when they say they follow.
    beliefs.reliability += EXPERTISE_RATE * (1 - beliefs.reliability)
