"""A third family of simulated learners, on which nothing was tuned.

It follows the activation equation of ACT-R. Each encounter with a fact leaves a trace that decays
by a power law in the words heard since, and recall is a logistic function of the traces' sum. So
knowledge is a matter of degree, every encounter helps less than the last, and the learner's own
sense of following is only as good as their recall at that moment.
"""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from howcome.explainer.simulation.learners import Kind, Learner
from howcome.explainer.topic import Move, Topic
from howcome.explainer.turn import Step

DECAY = 0.15
NOISE = 0.35
TEST_AFTER = 200  # words, the delay at which recall is measured
STRENGTH = {Move.REPEAT: 0.8, Move.ADD: 0.7, Move.VERIFY: 1.2}  # of a trace; 1 for other moves
THRESHOLD = {1: -1.2, 2: -0.95, 3: -0.7}  # by complexity
SPREAD = 0.35  # of the thresholds of facts
PRIOR_TRACE = 3.0


class ActivationLearner(Learner):
    def __init__(self, topic: Topic, kind: Kind, rng: np.random.Generator) -> None:
        super().__init__(topic, kind, rng)
        self._before = {fact.id: PRIOR_TRACE * (rng.random() < kind.prior) for fact in topic.facts}
        self._threshold = {
            fact.id: rng.normal(THRESHOLD[fact.complexity], SPREAD) for fact in topic.facts
        }
        self._traces: dict[str, list[tuple[int, float]]] = defaultdict(list)
        self._clock = 0

    def study(self, steps: Sequence[Step], words: int) -> None:
        self._clock += words
        if self.rng.random() >= self.kind.lapse:
            for step in steps:
                strength = self.kind.aptitude * STRENGTH.get(step.move, 1)
                self._traces[step.fact].append((self._clock, strength))

    def follows(self, fact: str) -> bool:
        return self.rng.random() < self.recall(fact)

    def recall(self, fact: str) -> float:
        strength = self._before[fact] + sum(
            weight * (self._clock - time + TEST_AFTER) ** -DECAY
            for time, weight in self._traces[fact]
        )
        if not strength:
            return 0
        return 1 / (1 + math.exp((self._threshold[fact] - math.log(strength)) / NOISE))
