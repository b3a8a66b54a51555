"""A second family of simulated learners.

It is the model of Bayesian knowledge tracing: a fact is known or not; each opportunity, of
whatever kind, teaches it with a fixed probability; nothing is forgotten; and an answer
may be a slip or a guess.
"""

from collections.abc import Sequence

import numpy as np

from howcome.explainer.simulation.learners import Kind, Learner
from howcome.explainer.topic import Topic
from howcome.explainer.turn import Step

TRANSIT = {1: 0.65, 2: 0.5, 3: 0.35}  # by complexity, for a learner of aptitude 1
SLIP = 0.1
GUESS = 0.1


class TracedLearner(Learner):
    def __init__(self, topic: Topic, kind: Kind, rng: np.random.Generator) -> None:
        super().__init__(topic, kind, rng)
        self._known = {fact.id for fact in topic.facts if rng.random() < kind.prior}

    def study(self, steps: Sequence[Step], words: int) -> None:
        for step in steps:
            complexity = self.topic.fact_by_id[step.fact].complexity
            transit = 1 - (1 - TRANSIT[complexity]) ** self.kind.aptitude
            if self.rng.random() < transit * (1 - self.kind.lapse):
                self._known.add(step.fact)

    def follows(self, fact: str) -> bool:
        return fact in self._known

    def recall(self, fact: str) -> float:
        return float(self.follows(fact))

    def answer_chance(self, fact: str) -> float:
        return 1 - SLIP if self.follows(fact) else GUESS
