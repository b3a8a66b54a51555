"""An agent whose choices are given, and which cannot be trained again."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from inspect import signature
from typing import Any

import numpy as np
from gymnasium.spaces import MultiDiscrete
from numpy.typing import NDArray

from howcome.rl_explain.errors import InputError, unknown
from howcome.rl_explain.model.env_mapping import EnvMapping
from howcome.rl_explain.model.graph import Graph
from howcome.rl_explain.model.world import World
from howcome.rl_explain.solver.policy_iteration import Policy, Solution, Values

Ratings = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class PretrainedActor:
    """It takes the action that it rates highest; on a tie, the first.

    Attributes:
        rate: For some of the `EnvMapping`'s keys, a row each with a rating of every action.
        samples: The ratings are probabilities, by which it can also sample.
    """

    world: World
    rate: Callable[[Sequence[Hashable]], Ratings]
    samples: bool = False

    def scores(self, graph: Graph) -> Values:
        """Its rating of each choice."""
        states = list(map(tuple, graph.codes(slice(None)).tolist()))
        mapping = self.world.origin
        # A learnt model can lead to states that the environment was never seen in.
        known = [n for n, state in enumerate(states) if not mapping or state in mapping.keys]
        ratings = np.zeros((len(graph), len(graph.model.actions)))
        ratings[known] = self.rate(
            [mapping.keys[states[n]] if mapping else states[n] for n in known]
        )
        return ratings[np.repeat(np.arange(len(graph)), np.diff(graph.first_choice)), graph.action]

    def policy(self, solution: Solution) -> Policy:
        return greedy(solution.graph, self.scores(solution.graph))


def greedy(graph: Graph, scores: Values) -> Policy:
    states = np.repeat(np.arange(len(graph)), np.diff(graph.first_choice))
    policy: Policy = np.lexsort((-scores, states))[graph.first_choice[:-1]]
    return policy


def env_mapping_of(world: World) -> EnvMapping:
    """A world that was not recovered from an environment is observed as by `make_env`."""
    sizes = tuple(len(feature.values) for feature in world.model.features)
    return world.origin or EnvMapping({}, np.array, MultiDiscrete(list(sizes)), sizes)


def from_callable(world: World, agent: Any) -> PretrainedActor:
    """From a function of an observation, or an object whose `predict` is one.

    It may give an action's number or name, a rating of each action, or a pair with that first.
    """
    observe, names = env_mapping_of(world).observe, list(world.model.named)
    predict = getattr(agent, "predict", agent)
    can_sample = predict is not agent and "deterministic" in signature(predict).parameters
    greedily = {"deterministic": True} if can_sample else {}

    def rate(keys: Sequence[Hashable]) -> Ratings:
        return np.array([_ratings(predict(observe(key), **greedily), names) for key in keys])

    return PretrainedActor(world, rate)


def _ratings(answer: Any, names: Sequence[str]) -> Ratings:
    if isinstance(answer, tuple) and len(answer) == 2 and not isinstance(answer[1], float):
        answer = answer[0]  # Stable-Baselines3 adds a recurrent state
    if isinstance(answer, str):
        if answer not in names:
            raise unknown("action from the agent", answer, names)
        answer = names.index(answer)
    numbers = np.asarray(answer, dtype=np.float64).ravel()
    if len(numbers) == len(names) > 1:
        return numbers
    if len(numbers) != 1 or numbers[0] not in range(len(names)):
        raise InputError(
            f"The agent answered {answer!r}. Expected an action from 0 to {len(names) - 1}, "
            f"or {len(names)} ratings."
        )
    return np.eye(1, len(names), int(numbers[0])).ravel()
