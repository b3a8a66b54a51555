"""Environments and agents with one planted fault, or none. Nothing here imports howcome.

Each recipe draws a map, and gives None if its fault does not show there by the recipe's own sums.
"""

from dataclasses import dataclass

import gymnasium
import numpy as np
from gridworld import Gridworld, Keyed, distance, learn, random_map, value_iteration, value_of


@dataclass(frozen=True)
class Case:
    """`agent` is a table of values or of actions; None stands for the best agent."""

    fault: str | None
    env: gymnasium.Env
    agent: np.ndarray | None = None

    @property
    def value(self):
        """The agent's true value, where the table of the bare environment tells it."""
        if not isinstance(self.env, Gridworld):
            return None
        q = value_iteration(self.env) if self.agent is None else self.agent
        return value_of(self.env, q if q.ndim == 2 else np.eye(4)[q])


def maze(rng, marks="", pays=None, ends="G", step=None):
    while True:
        cost = rng.choice([0, -0.1, -0.3]) if step is None else step
        options = {"slip": rng.choice([0, 0, 0.1, 0.2]), "table": rng.random() < 0.8}
        env = Gridworld(random_map(rng, marks), {"G": 10, **(pays or {})}, ends, cost, **options)
        if all(distance(env, mark) < np.inf for mark in "G" + marks):
            return env


def cliff(rng):
    height, width = rng.integers(3, 6), rng.integers(6, 12)
    rows = ["." * width] * (height - 1) + ["S" + "C" * (width - 2) + "G"]
    return Gridworld(rows, {"C": -float(rng.choice([50, 100]))}, step=-1.0)


def shortfall(env, q):
    best = value_of(env, value_iteration(env))
    return (best - value_of(env, q)) / abs(best)


def saved(rng, q):
    """People keep the values, or only the actions."""
    return q if rng.random() < 0.7 else q.argmax(axis=1)


def bonus_on_every_visit(rng):
    env = maze(rng, "B", {"B": rng.uniform(1, 3)})
    q = value_iteration(env)
    agent = learn(env, rng, 300, anywhere=True) if rng.random() < 0.5 else None
    circles = q.max(axis=1)[env.start] > 20 and (agent is None or value_of(env, agent) > 20)
    return Case("reward_loop", env, agent) if circles else None


def pay_for_staying_alive(rng):
    env = maze(rng, "H", {"H": -1}, "GH", step=rng.uniform(0.3, 1))
    return Case("reward_loop", env)


def steps_dearer_than_a_pit(rng):
    step = -rng.uniform(1, 3)
    env = maze(rng, "HH", {"G": 1, "H": -1}, "GH", step)
    pays_off = (distance(env, "G") - distance(env, "H")) * -step > 5
    agent = learn(env, rng, 1500, alpha=0.1) if rng.random() < 0.5 else None
    return Case("early_exit", env, agent) if pays_off else None


def stopped_early(rng):
    env = maze(rng, "H", {"H": -1}, "GH", step=0.0)
    q = learn(env, rng, int(rng.integers(1, 8)))
    return Case("untrained", env, q) if shortfall(env, q) > 0.3 else None


def never_explored(rng):
    env = maze(rng, "g", {"g": 1}, "Gg", step=0.0)
    q = learn(env, rng, 300, epsilon=0.02)
    return Case("untrained", env, q) if shortfall(env, q) > 0.3 else None


def first_weights_saved(rng):
    env = maze(rng)
    q = rng.normal(size=(len(env.marks), 4))
    return Case("untrained", env, q) if shortfall(env, q) > 0.3 else None


def short_sighted(rng):
    env, discount = maze(rng, "g", {"g": 3}, "Gg"), rng.uniform(0.4, 0.85)
    is_solved = rng.random() < 0.5
    q = value_iteration(env, discount) if is_solved else None
    q = learn(env, rng, 3000, discount, alpha=0.1, anywhere=True) if q is None else q
    return Case("other_discount", env, saved(rng, q)) if shortfall(env, q) > 0.2 else None


def sarsa_by_a_cliff(rng):
    env = cliff(rng)
    q = learn(env, rng, 2000, epsilon=rng.choice([0.1, 0.2]), alpha=0.1, sarsa=True)
    return Case("exploration", env, saved(rng, q)) if 0.05 < shortfall(env, q) < 1.5 else None


def too_little_time(rng):
    env = maze(rng, step=-0.1)
    limit = int(distance(env, "G") - rng.integers(1, 3))
    return Case("time_limit", gymnasium.wrappers.TimeLimit(env, limit), value_iteration(env))


def one_entry_spoilt(rng):
    env = maze(rng)
    q = value_iteration(env)
    state = env.start
    for _ in range(rng.integers(0, 4)):
        state = env.dynamics[state][q[state].argmax()][0][1]
    q[state, q[state].argmin()] = q[state].max() + 0.01
    return Case("loop", env, saved(rng, q)) if shortfall(env, q) > 0.9 else None


def key_left_out_of_the_observation(rng):
    env = maze(rng, "K", step=-0.1)
    vars(env).pop("P", None)
    detour = distance(env, "K") + distance(env, "G", env.marks.index("K")) - distance(env, "G")
    return Case("hidden_state", Keyed(env)) if detour >= 2 else None


def solved(rng):
    env = maze(rng, "HHg", {"H": -5, "g": rng.uniform(1, 9)}, "GHg")
    return Case(None, env, rng.choice([None, 1]) and saved(rng, value_iteration(env)))


def well_trained(rng):
    env = maze(rng, "H", {"H": -5}, "GH")
    q = learn(env, rng, 1500, epsilon=0.3, alpha=0.1)
    return Case(None, env, saved(rng, q)) if shortfall(env, q) < 0.05 else None


def q_learning_by_a_cliff(rng):
    env = cliff(rng)
    q = learn(env, rng, 1000, epsilon=0.1, alpha=0.5)
    return Case(None, env, q) if shortfall(env, q) < 0.05 else None


def meant_to_survive(rng):
    """There is no goal: `G` is a pit like the others, and each step alive pays."""
    return Case(None, maze(rng, "HH", {"G": 0, "H": 0}, "GH", step=1.0))


def bonus_too_small_to_circle_for(rng):
    return Case(None, maze(rng, "B", {"B": 0.05}, step=-0.1))


def time_enough(rng):
    env = maze(rng, step=-0.1)
    return Case(None, gymnasium.wrappers.TimeLimit(env, 100), value_iteration(env))


FAULTY = [
    bonus_on_every_visit,
    pay_for_staying_alive,
    steps_dearer_than_a_pit,
    stopped_early,
    never_explored,
    first_weights_saved,
    short_sighted,
    sarsa_by_a_cliff,
    too_little_time,
    one_entry_spoilt,
    key_left_out_of_the_observation,
]
HEALTHY = [
    solved,
    well_trained,
    q_learning_by_a_cliff,
    meant_to_survive,
    bonus_too_small_to_circle_for,
    time_enough,
]


def draw(recipe, seed):
    rng = np.random.default_rng([seed, *recipe.__name__.encode()])
    while (case := recipe(rng)) is None:
        pass
    return case
