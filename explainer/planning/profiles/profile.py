"""What a profile must supply. The plan, the MDP and the search are the same for all."""

from collections.abc import Collection, Sequence
from typing import Protocol

import numpy as np

from howcome.explainer.feedback import Signal
from howcome.explainer.lesson import Lesson
from howcome.explainer.partner.levels import Beliefs
from howcome.explainer.planning.block_mdp import BlockMDP
from howcome.explainer.topic import Fact, Move


class Profile(Protocol):
    """Methods change `beliefs` in place, and return the lesson where they change it."""

    proactive: bool
    """Whether to group facts, check, make offers and stay on a fact that was not understood."""

    def window(self, facts: Sequence[Fact], beliefs: Beliefs) -> Sequence[Fact]:
        """Those of the open facts that the next MDP holds."""

    def mdp(
        self, facts: Sequence[Fact], beliefs: Beliefs, lesson: Lesson, in_view: Collection[str]
    ) -> BlockMDP:
        """The MDP over these facts. An example needs no introduction for those `in_view`."""

    def is_exhausted(self, fact: Fact, beliefs: Beliefs, lesson: Lesson) -> bool:
        """Whether an open fact has had all the moves that it will get."""

    def present(self, fact: Fact, move: Move, beliefs: Beliefs, lesson: Lesson) -> None:
        """Account for a move that is being made."""

    def needs_more(self, fact: Fact, beliefs: Beliefs, dependants: int) -> bool:
        """Whether to deepen a fact just provided, on which so many rest, without feedback."""

    def hear(
        self,
        signal: Signal,
        facts: Sequence[Fact],
        beliefs: Beliefs,
        lesson: Lesson,
        rng: np.random.Generator,
    ) -> Lesson:
        """Account for feedback, or for its absence, on the facts under discussion."""

    def close_block(self, beliefs: Beliefs, lesson: Lesson) -> Lesson:
        """Account for the end of a block."""
