"""What a learning algorithm is, and what it leaves behind."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Protocol

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from howcome.rl_explain.model.graph import Graph
from howcome.rl_explain.solver.policy_iteration import Policy, Values

HORIZON = 60
"""The most steps in an episode of training, as in the paper."""

States = NDArray[np.int64]
Weights = Mapping[str, NDArray[np.floating[Any]]]
"""All that an agent has learnt: a table, or the layers of a network."""

NEW = -1


@dataclass(frozen=True, eq=False)
class SourceIndices:
    """For each choice and each action of a changed model, the one that it comes from, or NEW."""

    choices: NDArray[np.int64]
    actions: NDArray[np.int64]


class Training(Protocol):
    """One agent, learning in one graph. A whole training has `parts` that each take a moment."""

    parts: float

    def practise(self, starts: States, share: float) -> None:
        """Do this share of a whole training, in episodes from states drawn from `starts`."""

    def scores(self) -> Values:
        """For each choice, how much the agent likes it."""

    def weights(self) -> Weights: ...

    def restore(self, weights: Weights, sources: SourceIndices | None = None) -> None:
        """Take over what was learnt in this model, or with `sources` in another."""


class Algorithm(Hashable, Protocol):
    """A frozen dataclass of settings. Its `repr` is part of the key of a cached agent."""

    name: ClassVar[str]
    budget: ClassVar[float]
    """The seconds that a question gets by default."""
    threaded: ClassVar[bool]
    """Whether trainings can run side by side in threads: they free the GIL, and share nothing."""

    def begin(self, graph: Graph, generator: Generator) -> Training: ...

    def without_exploration(self) -> "Algorithm | None":
        """The same with no random steps, or None if it takes none as it is."""


@dataclass(frozen=True, eq=False)
class Trained:
    """An agent in the graph that it learnt in. Unless `finished`, its training was cut short."""

    graph: Graph
    scores: Values
    weights: Weights
    finished: bool = True

    @cached_property
    def policy(self) -> Policy:
        """The choices that it likes best; among equals, the first."""
        first = self.graph.first_choice
        best = np.repeat(np.maximum.reduceat(self.scores, first[:-1]), np.diff(first))
        favourites = np.flatnonzero(self.scores == best)
        return favourites[np.searchsorted(favourites, first[:-1])]
