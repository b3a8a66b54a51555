"""Q-learning and SARSA, compiled."""

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Self

import numpy as np
from numpy.random import Generator
from pydantic import Field, PositiveInt

from howcome.rl_explain.actors.algorithm import HORIZON, States
from howcome.rl_explain.actors.table import ScoreTable, draw, draw_transition
from howcome.rl_explain.model.graph import Arrays, Graph
from howcome.rl_explain.model.kernel import kernel
from howcome.rl_explain.model.reachability import END
from howcome.rl_explain.solver.policy_iteration import Values

_FALLING = 0.0
_HALVED_AFTER = 40


@dataclass(frozen=True)
class _TemporalDifference:
    """Epsilon-greedy, from a table of zeros.

    Attributes:
        epsilon: The constant chance of a random step.
        alpha: A constant step size. By default it falls with the updates of each choice.
        episodes: By default their number grows with the model.
    """

    budget: ClassVar[float] = 30.0
    threaded: ClassVar[bool] = True
    on_policy: ClassVar[bool]

    epsilon: Annotated[float, Field(ge=0, le=1)] = 0.1
    alpha: Annotated[float, Field(gt=0, le=1)] | None = None
    episodes: PositiveInt | None = None

    def begin(self, graph: Graph, generator: Generator) -> ScoreTable:
        return _QTable(self, graph, generator)

    def without_exploration(self) -> Self | None:
        return replace(self, epsilon=0.0) if self.epsilon else None


class QLearning(_TemporalDifference):
    """Learns the value of acting best from the next step on."""

    name: ClassVar[str] = "q-learning"
    on_policy = False


class Sarsa(_TemporalDifference):
    """Learns the value of what it really does, its random steps included."""

    name: ClassVar[str] = "sarsa"
    on_policy = True


class _QTable(ScoreTable):
    def __init__(self, settings: _TemporalDifference, graph: Graph, generator: Generator) -> None:
        super().__init__(graph, generator, settings.episodes)
        self._updates = np.zeros_like(self.table)
        self._rule = (settings.on_policy, float(settings.epsilon), settings.alpha or _FALLING)

    def run(self, starts: States, episodes: int, seed: int) -> int:
        on_policy, epsilon, alpha = self._rule
        q, updates = self.table, self._updates
        return _learn(self.arrays, q, updates, starts, episodes, on_policy, epsilon, alpha, seed)


@kernel
def _greedy(q: Values, first: int, last: int) -> int:
    """Ties are broken at random, or a table of zeros would never leave its first action."""
    best = first
    ties = 1
    for choice in range(first + 1, last):
        if q[choice] > q[best]:
            best, ties = choice, 1
        elif q[choice] == q[best]:
            ties += 1
            if np.random.random() * ties < 1:
                best = choice
    return best


@kernel
def _learn(
    arrays: Arrays,
    q: Values,
    updates: Values,
    starts: States,
    episodes: int,
    on_policy: bool,
    epsilon: float,
    alpha: float,
    seed: int,
) -> int:
    np.random.seed(seed)
    steps = 0
    for _ in range(episodes):
        state = starts[draw(0, len(starts))]
        choice = draw(arrays.first_choice[state], arrays.first_choice[state + 1])
        for _ in range(HORIZON):
            transition = draw_transition(arrays, choice)
            state = arrays.successor[transition]
            target = arrays.reward[transition]
            following = choice
            if state != END:
                first, last = arrays.first_choice[state], arrays.first_choice[state + 1]
                best = _greedy(q, first, last)
                following = draw(first, last) if np.random.random() < epsilon else best
                target += arrays.discount * q[following if on_policy else best]
            steps += 1
            updates[choice] += 1
            step_size = _step_size(updates[choice]) if alpha == _FALLING else alpha
            q[choice] += step_size * (target - q[choice])
            if state == END:
                break
            choice = following
    return steps


@kernel
def _step_size(updates: float) -> float:
    """Near 1 while values are still spreading, and then like 1/n, which averages out chance."""
    return _HALVED_AFTER / (_HALVED_AFTER + updates - 1)
