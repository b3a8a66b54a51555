"""An agent whose choices are given, and which cannot be trained again."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, cast

import numpy as np
from gymnasium.spaces import Discrete, MultiDiscrete, Space

from howcome.rl_explain.actors.controller import Controller, Ratings
from howcome.rl_explain.actors.optimal import Optimal
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model.env_mapping import EnvMapping
from howcome.rl_explain.model.graph import Graph
from howcome.rl_explain.model.world import World
from howcome.rl_explain.solver.policy_iteration import Policy, Solution, Values
from howcome.rl_explain.watchdog import failure

CANNOT_DRAW = (
    "--sample is for an agent with a distribution over its actions, such as PPO or SAC, or a "
    "function that gives probabilities or has a parameter `deterministic`."
)


class Rater(Protocol):
    """A controller that can also rate the actions for observations outside an episode."""

    def rate(self, observations: Sequence[Any]) -> Ratings: ...


@dataclass(frozen=True, eq=False)
class PretrainedActor:
    """It takes the action that it rates highest; on a tie, the first.

    Attributes:
        rate: For some of the `EnvMapping`'s keys, a row each with a rating of every action.
        samples: The ratings are probabilities, by which it can also sample.
        controller: What acts for it in the real environment. A table of states needs none.
        edges: For a table over continuous numbers, those between the bins of each.
        draws: It is to draw its actions, as in training.
    """

    world: World
    rate: Callable[[Sequence[Hashable]], Ratings]
    samples: bool = False
    controller: Controller | None = None
    edges: Sequence[Ratings] = ()
    draws: bool = False

    def scores(self, graph: Graph) -> Values:
        """Its rating of each choice."""
        states = np.repeat(np.arange(len(graph)), np.diff(graph.first_choice))
        return self.ratings(graph)[states, graph.action]

    def ratings(self, graph: Graph) -> Ratings:
        """Its rating of each action, with a row for each state."""
        states = list(map(tuple, graph.codes(slice(None)).tolist()))
        mapping = self.world.origin
        # A learnt model can lead to states that the environment was never seen in.
        known = [n for n, state in enumerate(states) if not mapping or state in mapping.keys]
        ratings = np.zeros((len(graph), len(graph.model.actions)))
        ratings[known] = self.rate(
            [mapping.keys[states[n]] if mapping else states[n] for n in known]
        )
        return ratings

    def policy(self, solution: Solution) -> Policy:
        return greedy(solution.graph, self.scores(solution.graph))


def drawing(actor: object) -> PretrainedActor:
    """Give the same agent, set to draw its actions."""
    if not isinstance(actor, PretrainedActor):
        raise InputError(CANNOT_DRAW)
    return replace(actor, draws=True)


def is_rule(actor: object) -> bool:
    """Tell whether an actor is a function or the solver, and so need never have been trained."""
    controller = actor.controller if isinstance(actor, PretrainedActor) else None
    return isinstance(actor, Optimal) or bool(controller and controller.is_code)


def greedy(graph: Graph, scores: Values) -> Policy:
    """Give the policy that takes the best-rated choice in each state."""
    states = np.repeat(np.arange(len(graph)), np.diff(graph.first_choice))
    policy: Policy = np.lexsort((-scores, states))[graph.first_choice[:-1]]
    return policy


def env_mapping_of(world: World) -> EnvMapping:
    """A world that was not recovered from an environment is observed as by `make_env`."""
    sizes = tuple(len(feature.values) for feature in world.model.features)
    return world.origin or EnvMapping({}, np.array, MultiDiscrete(list(sizes)), sizes)


def action_space_of(world: World) -> Space[Any]:
    """Give the action space of a world's environment, or else one with its model's actions."""
    space = env_mapping_of(world).action_space
    return Discrete(len(world.model.actions)) if space is None else space


def from_controller(world: World, controller: Rater, *, samples: bool = False) -> PretrainedActor:
    """Make a fixed agent of a controller, which rates the observations of a world's states."""
    observe = env_mapping_of(world).observe

    def rate(keys: Sequence[Hashable]) -> Ratings:
        try:
            return controller.rate([observe(key) for key in keys])
        except InputError:
            raise
        except Exception as error:  # The user's own code can raise anything.
            raise InputError(f"The agent {failure(error)}.") from error

    return PretrainedActor(world, rate, samples, cast(Controller, controller))
