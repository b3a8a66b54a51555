"""Who acts in the real environment for an actor of any kind."""

from collections.abc import Callable, Hashable, Sequence
from copy import copy
from typing import Any

import numpy as np

from howcome.rl_explain.actors.actor import Actor
from howcome.rl_explain.actors.controller import (
    Controller,
    Ratings,
    Situation,
    best_allowed,
    draw_allowed,
)
from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.actors.optimal import Optimal
from howcome.rl_explain.actors.pretrained.agent import CANNOT_DRAW, PretrainedActor
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model.graph import Graph, explore
from howcome.rl_explain.rollouts.branch import Branch
from howcome.rl_explain.rollouts.grid_solver import GridSolver
from howcome.rl_explain.rollouts.minigrid_solver import MiniGridSolver
from howcome.rl_explain.rollouts.runner import Runner
from howcome.rl_explain.solver.policy_iteration import Policy, solve
from howcome.rl_explain.worlds.gym.minigrid import is_minigrid
from howcome.rl_explain.worlds.gym.probing import sample
from howcome.rl_explain.worlds.gym.table import as_key
from howcome.rl_explain.worlds.gym.world import GymWorld, RolloutWorld


class Lookup(Controller):
    """A table. It is indexed as the world's model is, or else by what the agent is shown."""

    batched = False

    def __init__(
        self, world: GymWorld, rate: Callable[[Hashable], Ratings], *, samples: bool = False
    ) -> None:
        self._rate, self._samples = rate, samples
        self._choose: Callable[..., int] = best_allowed
        self._by_model = bool(world.states)
        self._actions = [world.actions.action(name) for name in world.model.named]
        self._rated: dict[Hashable, Ratings] = {}

    @classmethod
    def of(cls, world: GymWorld, graph: Graph, policy: Policy) -> "Lookup":
        """In a state that the graph does not have, all actions are alike."""
        numbers = {tuple(codes): n for n, codes in enumerate(graph.codes(slice(None)).tolist())}
        chosen, states = graph.action[policy], world.states
        actions = np.arange(len(world.model.actions))

        def rate(key: Hashable) -> Ratings:
            number = numbers.get(states.get(key, ()))
            return np.asarray(actions == (-1 if number is None else chosen[number]), float)

        return cls(world, rate)

    @property
    def reads_observations(self) -> bool:
        return not self._by_model

    def sampler(self) -> "Lookup | None":
        if not self._samples:
            return None
        drawing = copy(self)
        drawing._choose, drawing._samples, drawing.is_erratic = draw_allowed, False, True
        return drawing

    def minimiser(self) -> "Lookup":
        lowest = copy(self)
        lowest._rate, lowest._rated = lambda key: -self._rate(key), {}
        return lowest

    def act(self, situations: Sequence[Situation]) -> Sequence[Any]:
        actions = []
        for now in situations:
            key = as_key(now.env.inner) if self._by_model else tuple(np.ravel(now.observation))
            ratings = self._rated.get(key)
            if ratings is None:
                ratings = self._rate(key)
                if self._by_model:
                    self._rated[key] = ratings
            actions.append(
                self._actions[self._choose(ratings, now, masked=now.env.has_mask_method)]
            )
        return actions


class Uniform(Controller):
    """Takes any allowed action, as a baseline."""

    batched = False

    def __init__(self, space: Any, seed: int) -> None:
        self._space = space
        space.seed(seed)

    def act(self, situations: Sequence[Situation]) -> Sequence[Any]:
        return [sample(situation.env, self._space) for situation in situations]


def controller_for(world: RolloutWorld, actor: Actor, budget: Budget) -> Controller:
    """Give what acts for an actor in the real environment."""
    if isinstance(actor, PretrainedActor):
        controller = actor.controller or Lookup(
            world, lambda key: actor.rate([key])[0], samples=actor.samples
        )
        return _sampler(world, controller, budget) if actor.draws else controller
    if table := world.table:
        graph = explore(table.model, table.ongoing_states(), deadline=budget.deadline)
        if isinstance(actor, LearningActor):
            return Lookup.of(table, graph, actor.train(graph, 0, budget).policy)
        return Lookup.of(table, graph, actor.policy(solve(graph, deadline=budget.deadline)))
    if isinstance(actor, Optimal):
        if is_minigrid(world.simulator.env.unwrapped) and MiniGridSolver.fits(world):
            return MiniGridSolver(world)
        if GridSolver.fits(world):
            return GridSolver(world, budget).solved()
    raise InputError(
        f"{world.name} has no table of states for a solver or a learner, so it needs an agent of "
        "your own: --agent with a checkpoint (.zip), an .onnx file, or a function (agent.py:act)."
    )


def _sampler(world: RolloutWorld, controller: Controller, budget: Budget) -> Controller:
    # Only its answer shows whether a function gives probabilities.
    Runner(world, controller, budget).first(Branch(world.options.seed, until=1))
    if sampler := controller.sampler():
        return sampler
    raise InputError(CANNOT_DRAW)
