"""Is a planted wiring fault named first, with the right inputs, and a healthy agent left alone?

    PUBLIC_DATA=... python benchmarks/wiring/score.py [tuning|held_out] [--verbose]

The faults are planted by Gymnasium's own wrappers, at random places. One is planted only if it
matters: a loop of our own must show that it costs a quarter of the lead over random actions.
"""

import os
import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium.wrappers import TransformAction, TransformObservation

from howcome.rl_explain import explain, load_agent, load_gym
from simulators import Battery, Corridor, Market, Probe, Room, Shop

ZOO = Path(os.environ["PUBLIC_DATA"]) / "zoo"
CHECKPOINTS = {
    "LunarLander-v3": "ppo-LunarLander-v2.zip",
    "LunarLanderContinuous-v3": "ppo-LunarLanderContinuous-v2.zip",
    "Pendulum-v1": "sac-Pendulum-v1.zip",
    "CartPole-v1": "dqn-CartPole-v1.zip",
    "MountainCar-v0": "ppo-MountainCar-v0.zip",
}
SIMULATORS = [Room, Probe, Shop, Battery]
SEEDS = {"tuning": [0], "held_out": [100, 200]}
MATTERS = 0.25


@dataclass
class Case:
    recipe: str
    name: str
    make: object
    agent: object
    kind: str | None = None
    inputs: list | None = None

    def open(self):
        world = load_gym(self.make(), np.random.default_rng(0), factory=self.make)
        if not isinstance(self.agent, Path):
            return world, self.agent
        statistics = self.agent.with_suffix(".vecnormalize.pkl")
        normalize = statistics if statistics.exists() else None
        return world, load_agent(world, self.agent, normalize=normalize)


def seen_through(make, order, factors):
    return TransformObservation(make(), lambda seen: np.float32(seen[order] * factors), None)


def acted_through(make, function):
    return TransformAction(make(), function, None)


def planted(name, make, agent, rng):
    env = make()
    size, actions = env.observation_space.shape[0], env.action_space
    one, other = sorted(rng.choice(size, 2, replace=False).tolist())
    order, factors = np.arange(size), np.ones(size)
    order[[one, other]] = other, one
    mismatch = partial(Case, name=name, agent=agent, kind="observation_mismatch")
    swapped = partial(seen_through, make, order, factors)
    yield mismatch("two inputs swapped", make=swapped, inputs=[one, other])
    units = rng.choice([0.01, 0.05, 20, 57.3, 100])
    for recipe, factor in (("an input negated", -1), ("an input in other units", units)):
        at = int(rng.integers(size))
        scaled = np.where(np.arange(size) == at, factor, 1)
        yield mismatch(
            recipe, make=partial(seen_through, make, np.arange(size), scaled), inputs=[at]
        )
    if isinstance(actions, gymnasium.spaces.Box):
        function = partial(np.multiply, np.float32(rng.choice([0.1, 0.25, 0.3])))
        recipe = "actions scaled"
    else:
        first, second = rng.choice(actions.n, 2, replace=False).tolist()
        recipe, pair = "two actions swapped", {first: second, second: first}

        def function(action):
            return pair.get(action, action)

    yield Case(recipe, name, partial(acted_through, make, function), agent, "action_scale")


def plain_return(case, *, at_random=False):
    """Play five episodes in a plain loop. A checkpoint's network is borrowed from howcome."""
    from howcome.rl_explain.actors.controller import Situation

    env, agent, total = case.make(), case.open()[1], 0.0
    env.action_space.seed(0)
    for seed in range(5):
        seen, is_over = env.reset(seed=seed)[0], False
        while not is_over:
            if at_random:
                action = env.action_space.sample()
            elif callable(agent):
                action = agent(seen)
            else:
                (action,) = agent.controller.act([Situation(seen, None)])
            seen, reward, terminated, truncated, _ = env.step(action)
            total, is_over = total + reward, terminated or truncated
    return total / 5


def with_paid_cost(simulator):
    env = simulator()
    env.paid = simulator.cost
    return env


def roughened(rule, error):
    return lambda seen: rule(seen * error[: len(seen)])


def cases(seed):
    rng = np.random.default_rng(seed)
    agents = [(n, partial(gymnasium.make, n), ZOO / file) for n, file in CHECKPOINTS.items()]
    agents += [(simulator.__name__, simulator, simulator.rule) for simulator in SIMULATORS]
    for name, make, agent in agents:
        yield (healthy := Case("healthy", name, make, agent))
        good, chance = plain_return(healthy), plain_return(healthy, at_random=True)
        for case in planted(name, make, agent, rng):
            if good - plain_return(case) > MATTERS * (good - chance):
                yield case
    for simulator in SIMULATORS:
        name = simulator.__name__
        for _ in range(3):
            rough = roughened(simulator.rule, rng.uniform(0.9, 1.1, 4))
            yield Case("healthy, roughly tuned", name, simulator, rough)
        paying = partial(with_paid_cost, simulator)
        yield Case("a cost paid", name, paying, simulator.rule, "reward_sign")
        action = simulator.action_space
        stuck = action.high if isinstance(action, gymnasium.spaces.Box) else action.n - 1
        yield Case("one action", name, simulator, lambda _, a=stuck: a, "constant_action")
    yield Case("healthy", "Market", Market, Market.rule)
    yield Case(
        "a window off by one", "Market", partial(Market, 1), Market.momentum, "future_leak", [1]
    )
    yield Case(
        "a mixed policy run greedily", "Corridor", Corridor, Corridor.rule, "needs_sampling"
    )


def judge(case, seed):
    world, agent = case.open()
    answer = explain(world, agent=agent, seed=seed)
    if not answer.diagnoses:
        return "silent", answer
    first = answer.diagnoses[0]
    is_right = first.kind == case.kind and first.evidence.get("inputs") == case.inputs
    return "right" if is_right else "another", answer


def main(half, verbose):
    counts, seconds = defaultdict(Counter), defaultdict(list)
    for seed in SEEDS[half]:
        for case in cases(seed):
            began = time.process_time()
            outcome, answer = judge(case, seed)
            seconds[case.name].append(time.process_time() - began)
            counts[case.recipe][outcome] += 1
            counts["all faulty" if case.kind else "all healthy"][outcome] += 1
            if verbose and outcome != ("right" if case.kind else "silent"):
                print(case.name, case.recipe, case.inputs, outcome, answer.text[:330], flush=True)
    print("| planted | cases | named first | no diagnosis | another |\n" + "| --- " * 5 + "|")
    for recipe, count in sorted(counts.items()):
        cells = recipe, count.total(), count["right"], count["silent"], count["another"]
        print(f"| {' | '.join(map(str, cells))} |")
    for name, times in seconds.items():
        print(f"{name}: {min(times):.1f} to {max(times):.1f} s of CPU for an overview")


if __name__ == "__main__":
    main("tuning" if "tuning" in sys.argv else "held_out", "--verbose" in sys.argv)
