"""Simulated observers: plant false beliefs, and derive the plan that they lead to."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from howcome.rl_explain import Transform, World
from howcome.rl_explain.actors.optimal import Optimal
from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.exact.problem import Problem
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.observer.expectation import Plan
from howcome.rl_explain.solver.policy_iteration import solve
from howcome.rl_explain.solver.trajectory import trajectory
from howcome.rl_explain.transforms import catalogue

MAX_STATES = 200_000


@dataclass(frozen=True)
class Planted:
    """Transforms that an observer believes in, and the best plan under them."""

    transforms: tuple[Transform, ...]
    plan: Plan


def surprised_observers(world: World, size: int, seed: int, draws: int) -> Iterator[Planted]:
    """Draw `size` transforms uniformly from the catalogue, `draws` times.

    A draw counts once. It is kept if its transforms explain their own plan and no fewer of them
    do; most are not, since most beliefs change nothing that the agent does.
    """
    real = solve(explore(world.model))
    known = catalogue.ground(world, trajectory(real.graph, real.policy))
    rng = np.random.default_rng([seed, size])
    picks = (tuple(sorted(rng.choice(len(known), size, replace=False))) for _ in range(draws))
    for pick in dict.fromkeys(picks):
        transforms = tuple(known[index] for index in pick)
        if len({each.target for each in transforms}) < size:
            continue
        try:
            plan = best_plan(world, transforms)
            problem = Problem(world, Optimal(), plan, real, real.policy)
            fewer = (part for n in range(1, size) for part in combinations(transforms, n))
            needed = problem.pivot and not any(explains(problem, part) for part in fewer)
            if needed and explains(problem, transforms):
                yield Planted(transforms, plan)
        except TooManyStatesError:
            continue


def best_plan(world: World, transforms: tuple[Transform, ...]) -> Plan:
    model = world.model
    for transform in transforms:
        model = transform.apply(model)
    imagined = solve(explore(model, max_states=MAX_STATES, bounded=True))
    return Plan(tuple(move.action for move in trajectory(imagined.graph, imagined.policy)))


def explains(problem: Problem, transforms: tuple[Transform, ...]) -> bool:
    solution = problem.solve(transforms, np.inf, bounded=True)
    return problem.judge(transforms, solution, solution.policy).explains
