"""How a profile keeps the partner model. The plan and the search are the same for all."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from howcome.explainer.feedback import Signal
from howcome.explainer.lesson import Lesson
from howcome.explainer.partner.levels import Beliefs
from howcome.explainer.topic import Fact, Move


class Profile(Protocol):
    """Methods change `beliefs` in place, and return the lesson where they change it."""

    proactive: bool
    """Whether it plans over beliefs, and so groups facts, checks and makes offers."""

    simulations: int
    """Of the search, for one decision."""

    def present(self, fact: Fact, move: Move, beliefs: Beliefs, lesson: Lesson) -> None:
        """Account for a move that is being made."""

    def hear(
        self,
        signal: Signal,
        facts: Sequence[Fact],
        beliefs: Beliefs,
        lesson: Lesson,
        rng: np.random.Generator,
    ) -> Lesson:
        """Account for feedback, or for its absence, on the facts under discussion."""

    def weigh_answer(self, fact: Fact, beliefs: Beliefs, *, right: bool, guess: float) -> None:
        """Account for an answer. `guess` is the chance of getting it right without knowing."""

    def weigh_blank(self, fact: Fact, beliefs: Beliefs) -> None:
        """Account for "I don't know"."""

    def close_block(self, beliefs: Beliefs, lesson: Lesson) -> Lesson:
        """Account for the end of a block."""
