"""The cross-entropy method on a table of action probabilities, compiled."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from pydantic import Field, PositiveInt

from howcome.rl_explain.actors.algorithm import HORIZON, States
from howcome.rl_explain.actors.table import ScoreTable, draw, draw_transition
from howcome.rl_explain.model.graph import Arrays, Graph
from howcome.rl_explain.model.kernel import kernel
from howcome.rl_explain.model.reachability import END
from howcome.rl_explain.solver.policy_iteration import Values

_BATCH = 16
_ELITE = 4
# Added to the weights in a state, spread evenly, so that no action ever dies out.
_NOISE = 0.1


@dataclass(frozen=True)
class CrossEntropy:
    """Plays a batch of episodes from one state, and moves towards the choices of the best.

    It imitates luck as well as skill, so where chance matters it takes too many risks.

    Attributes:
        alpha: How far one choice of an elite episode moves the probabilities in its state.
        episodes: The number of batches. By default it grows with the model.
    """

    name: ClassVar[str] = "cem"
    budget: ClassVar[float] = 30.0
    threaded: ClassVar[bool] = True

    alpha: Annotated[float, Field(gt=0, le=1)] = 0.1
    episodes: PositiveInt | None = None

    def begin(self, graph: Graph, generator: Generator) -> ScoreTable:
        return _Probabilities(self, graph, generator)

    def without_exploration(self) -> None:
        return None


class _Probabilities(ScoreTable):
    def __init__(self, settings: CrossEntropy, graph: Graph, generator: Generator) -> None:
        super().__init__(graph, generator, settings.episodes)
        self._alpha = float(settings.alpha)

    def run(self, starts: States, episodes: int, seed: int) -> int:
        paths = np.empty((_BATCH, HORIZON + 1, 2), dtype=np.int64)
        returns = np.empty(_BATCH)
        return _learn(self.arrays, self.table, starts, episodes, self._alpha, paths, returns, seed)


@kernel
def _sample(weights: Values, first: int, last: int) -> int:
    noise = _NOISE / (last - first)
    total = _NOISE
    for choice in range(first, last):
        total += weights[choice]
    luck = np.random.random() * total
    for choice in range(first, last - 1):
        luck -= weights[choice] + noise
        if luck < 0:
            return choice
    return last - 1


@kernel
def _play(
    arrays: Arrays, weights: Values, state: int, path: NDArray[np.int64]
) -> tuple[float, int]:
    """Write an episode's states and choices to `path`, closed by END; give return and length."""
    total = 0.0
    worth = 1.0
    steps = 0
    while state != END and steps < HORIZON:
        first, last = arrays.first_choice[state], arrays.first_choice[state + 1]
        choice = _sample(weights, first, last)
        path[steps, 0], path[steps, 1] = state, choice
        transition = draw_transition(arrays, choice)
        total += worth * arrays.reward[transition]
        worth *= arrays.discount
        state = arrays.successor[transition]
        steps += 1
    path[steps, 0] = END
    return total, steps


@kernel
def _imitate(arrays: Arrays, weights: Values, path: NDArray[np.int64], alpha: float) -> None:
    for step in range(HORIZON):
        state = path[step, 0]
        if state == END:
            break
        for choice in range(arrays.first_choice[state], arrays.first_choice[state + 1]):
            weights[choice] *= 1 - alpha
        weights[path[step, 1]] += alpha


@kernel
def _learn(
    arrays: Arrays,
    weights: Values,
    starts: States,
    batches: int,
    alpha: float,
    paths: NDArray[np.int64],
    returns: Values,
    seed: int,
) -> int:
    np.random.seed(seed)
    steps = 0
    for _ in range(batches):
        start = starts[draw(0, len(starts))]
        for episode in range(_BATCH):
            returns[episode], length = _play(arrays, weights, start, paths[episode])
            steps += length
        for episode in range(_BATCH):
            better = worse = 0
            for other in returns:
                better += other > returns[episode]
                worse += other < returns[episode]
            # A batch in which all did equally badly has nothing to teach.
            if better < _ELITE and worse > better:
                _imitate(arrays, weights, paths[episode], alpha)
    return steps
