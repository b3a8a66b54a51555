"""How random actions fare, for an agent to be compared with."""

from copy import deepcopy

from howcome.rl_explain.budget import Budget
from howcome.rl_explain.observer.expectation import Plan
from howcome.rl_explain.rollouts.branch import Branch, Rollout
from howcome.rl_explain.rollouts.contrast import EPISODES, loop_from, other_seed
from howcome.rl_explain.rollouts.controllers import Uniform
from howcome.rl_explain.rollouts.estimates import Tally
from howcome.rl_explain.rollouts.runner import Runner
from howcome.rl_explain.worlds.gym.world import RolloutWorld


def random_episodes(world: RolloutWorld, seed: int, budget: Budget) -> list[Rollout]:
    """Run episodes from a seed upwards, with each action drawn at random."""
    uniform = Uniform(deepcopy(world.simulator.env.action_space), seed)
    first = loop_from(world, seed)
    return list(Runner(world, uniform, budget).run(other_seed(first, n) for n in range(EPISODES)))


def random_runs(world: RolloutWorld, seed: int, budget: Budget) -> Tally:
    """Tally such episodes."""
    return Tally(world.terms, random_episodes(world, seed, budget))


def constant_runs(world: RolloutWorld, action: str, seeds: range, budget: Budget) -> Tally:
    """Tally episodes in which one action is taken at every step."""
    unasked = Uniform(deepcopy(world.simulator.env.action_space), seeds.start)
    branches = (Branch(seed, plan=Plan((), action)) for seed in seeds)
    return Tally(world.terms, list(Runner(world, unasked, budget).run(branches)))


def random_run(world: RolloutWorld, seed: int, budget: Budget) -> Rollout:
    """Record one episode of random actions."""
    uniform = Uniform(deepcopy(world.simulator.env.action_space), seed)
    return Runner(world, uniform, budget).recorded(Branch(seed))
