"""The default profile: a level is the probability that the person knows the fact.

This file says what evidence each move and each signal is. `partner/tracing.py` weighs it.
"""

import math
from collections.abc import Sequence

import numpy as np

from howcome.explainer.feedback import Signal
from howcome.explainer.language.words import word_count
from howcome.explainer.lesson import Lesson
from howcome.explainer.partner.evidence import Kind
from howcome.explainer.partner.levels import Beliefs
from howcome.explainer.topic import Fact, Move

# By complexity, the chance that a telling lands with an ordinary learner. Later tellings differ
# less, since whoever needs one has found the fact hard.
FIRST_TELLING = {1: 0.69, 2: 0.52, 3: 0.37}
LATER_TELLING = {1: 0.58, 2: 0.51, 3: 0.42}
WEAR = 0.8  # what is left of a kind of move's chance after each use
VERBATIM = 0.8  # what is left of a repetition's chance without new words
EASY_WORDS = 20  # the longer a fact is beyond these, the less of it lands
FOOTING = 0.3  # the share of any chance that depends on the prerequisites

# What a signal is evidence of, and how strong.
EVIDENCE = {
    Signal.GO_ON: (Kind.FOLLOWED, 0.5),
    Signal.UNDERSTOOD: (Kind.FOLLOWED, 1.0),
    Signal.KNOWN: (Kind.KNOWN, 1.0),
    Signal.NOT_UNDERSTOOD: (Kind.LOST, 1.0),
    Signal.UNSURE: (Kind.LOST, 0.8),
    # Those who do not know a fact may still echo it, or hit on a question that builds on it.
    Signal.ANSWER: (Kind.RIGHT, 0.25),
    Signal.QUESTION: (Kind.RIGHT, 0.6),
}
DOUBT_OF_PREREQUISITE = 0.25

# What feedback shows of the will to say how things stand; cooperation is its running mean.
QUALITY = {
    Signal.NONE: 0.0,
    Signal.GO_ON: 0.2,
    Signal.UNDERSTOOD: 0.5,
    Signal.KNOWN: 0.7,
    Signal.NOT_UNDERSTOOD: 0.7,
    Signal.UNSURE: 0.7,
    Signal.ANSWER: 1.0,
    Signal.QUESTION: 1.0,
}
TRAIT_RATE = 0.15


def p_learn(fact: Fact, move: Move, uses: int, beliefs: Beliefs) -> float:
    """The chance that a move makes a fact clear to an ordinary learner who did not know it."""
    share = {
        Move.REPEAT: 0.95 if fact.rewordings else VERBATIM,
        Move.ADD: 0.55 + 0.55 * beliefs.expertise,
        Move.EXAMPLE: 1.3 - 0.25 * beliefs.expertise,
        Move.COMPARE: 1.25,
    }.get(move, 1.0)
    chance = (FIRST_TELLING if move is Move.PROVIDE else LATER_TELLING)[fact.complexity]
    footing = min(map(beliefs.chance, fact.requires), default=1)
    brevity = math.cbrt(min(EASY_WORDS / word_count(fact.text), 1))
    return chance * share * WEAR**uses * brevity * (1 - FOOTING * (1 - footing))


class Adaptive:
    """A partner model that follows every message."""

    proactive = True
    simulations = 150

    def present(self, fact: Fact, move: Move, beliefs: Beliefs, lesson: Lesson) -> None:
        uses = lesson.deepened.get(fact.id, ()).count(move)
        beliefs.observe(Kind.TOLD, [fact.id], p_learn(fact, move, uses, beliefs))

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
        if signal not in EVIDENCE:
            return lesson
        kind, strength = EVIDENCE[signal]
        names = [fact.id for fact in facts]
        beliefs.observe(kind, names, strength)
        if kind is Kind.LOST:
            required = {name for fact in facts for name in fact.requires} & beliefs.levels.keys()
            if earlier := sorted(required.difference(names)):
                beliefs.observe(Kind.DOUBTED, earlier, DOUBT_OF_PREREQUISITE)
        return lesson

    def weigh_answer(self, fact: Fact, beliefs: Beliefs, *, right: bool, guess: float) -> None:
        beliefs.cooperation += TRAIT_RATE * (QUALITY[Signal.ANSWER] - beliefs.cooperation)
        beliefs.observe(Kind.RIGHT if right else Kind.WRONG, [fact.id], guess)

    def weigh_blank(self, fact: Fact, beliefs: Beliefs) -> None:
        beliefs.observe(Kind.WRONG, [fact.id], 0)

    def close_block(self, beliefs: Beliefs, lesson: Lesson) -> Lesson:
        return lesson
