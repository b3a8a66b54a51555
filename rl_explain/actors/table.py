"""What the tabular learners share: a score for each choice, and compiled steps in a graph."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.random import Generator

from howcome.rl_explain.actors.algorithm import NEW, SourceIndices, States, Weights
from howcome.rl_explain.model.graph import Arrays, Graph
from howcome.rl_explain.model.kernel import kernel
from howcome.rl_explain.solver.policy_iteration import Values

_EPISODES_PER_CHOICE = 20
_FEWEST_EPISODES = 10_000
_MOST_EPISODES = 500_000
_EPISODES_PER_PART = 5_000


class ScoreTable(ABC):
    """A `Training` whose weights are its scores. `steps` counts those that it has taken."""

    def __init__(self, graph: Graph, generator: Generator, episodes: int | None) -> None:
        choices = len(graph.action)
        by_size = min(max(_EPISODES_PER_CHOICE * choices, _FEWEST_EPISODES), _MOST_EPISODES)
        self.arrays = Arrays.of(graph)
        self.table = np.zeros(choices)
        self.steps = 0
        self._generator = generator
        self._episodes = episodes or by_size
        self._owed = 0.0
        self.parts = self._episodes / _EPISODES_PER_PART

    @abstractmethod
    def run(self, starts: States, episodes: int, seed: int) -> int:
        """Play and learn, and count the steps.

        In a kernel, `np.random` is numba's own generator for the thread, which `seed` seeds.

        A `Generator` cannot be passed in: numba crashes if Ctrl-C comes while it unpacks one.
        """

    def practise(self, starts: States, share: float) -> None:
        self._owed += share * self._episodes
        episodes = round(self._owed)
        self._owed -= episodes
        self.steps += self.run(starts, episodes, int(self._generator.integers(2**32)))

    def scores(self) -> Values:
        return self.table.copy()

    def weights(self) -> Weights:
        return {"table": self.scores()}

    def restore(self, weights: Weights, sources: SourceIndices | None = None) -> None:
        if sources is None:
            self.table[:] = weights["table"]
        else:
            known = sources.choices != NEW
            self.table[known] = weights["table"][sources.choices[known]]


@kernel
def draw(first: int, last: int) -> int:
    """A whole number from `first` up to `last`."""
    return first + int(np.random.random() * (last - first))


@kernel
def draw_transition(arrays: Arrays, choice: int) -> int:
    transition = int(arrays.first_transition[choice])
    last = arrays.first_transition[choice + 1] - 1
    luck = np.random.random() if transition < last else 0.0
    while transition < last and luck >= arrays.probability[transition]:
        luck -= arrays.probability[transition]
        transition += 1
    return transition
