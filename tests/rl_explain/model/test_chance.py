"""Another chance in a model that was read from a table gives what the other table would."""

from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Discrete

from howcome.rl_explain import load_gym
from howcome.rl_explain.observer.counterfactual import best_trajectory, solved, transformed
from howcome.rl_explain.transforms import chance


class Ledge(gymnasium.Env):
    """The short way leads along a ledge, where a gust may blow the walker into a pit."""

    MAP = (".....", ".OOO.", "S~~~G", ".OOO.")
    observation_space, action_space = Discrete(20), Discrete(4)

    def __init__(self, gust):
        moves = [(-1, 0), (0, 1), (1, 0), (0, -1)]
        self.P = {
            at: {action: self.entries(at, move, gust) for action, move in enumerate(moves)}
            for at in range(20)
        }
        self.nrow, self.ncol = 4, 5

    def entries(self, at, move, gust):
        row, column = divmod(at, 5)
        if self.MAP[row][column] in "OG":
            return [(1.0, at, 0, True)]
        ways = [(1 - gust, move), (gust, (1, 0))] if self.MAP[row][column] == "~" else [(1, move)]
        found = []
        for probability, (down, right) in ways:
            y, x = min(max(row + down, 0), 3), min(max(column + right, 0), 4)
            cell = self.MAP[y][x]
            found.append((probability, 5 * y + x, {"O": -30, "G": 20}.get(cell, -1), cell in "OG"))
        return found

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.at = 10
        return self.at, {}

    def step(self, action):
        entries = self.P[self.at][int(action)]
        drawn = self.np_random.choice(len(entries), p=[entry[0] for entry in entries])
        _, self.at, reward, ends = entries[drawn]
        return self.at, reward, ends, False, {}


def lake(slip, name="4x4"):
    return gymnasium.make("FrozenLake-v1", map_name=name, success_rate=1 - slip)


def taxi(slip):
    return gymnasium.make("Taxi-v4", is_rainy=True, rainy_probability=1 - slip)


def with_chance(world, probability):
    (rule,) = chance.events(world.model).values()
    return transformed(world, chance.Chance.of(rule, probability))


def by_value_iteration(table, discount):
    rows = np.array(
        [(s, a, *entry) for s in table for a in table[s] for entry in table[s][a]], float
    )
    state, action, after = (rows[:, column].astype(int) for column in (0, 1, 3))
    values = np.zeros(len(table))
    for _ in range(2000):
        q = np.zeros((len(table), len(table[0])))
        worth = rows[:, 4] + discount * (1 - rows[:, 5]) * values[after]
        np.add.at(q, (state, action), rows[:, 2] * worth)
        values = q.max(axis=1)
    return values


@pytest.mark.parametrize("other", [0.02, 0.5])
@pytest.mark.parametrize(
    ("make", "usual"),
    [(Ledge, 0.25), (lake, 2 / 3), (partial(lake, name="8x8"), 2 / 3), (taxi, 0.2)],
)
def test_another_chance_is_worth_what_a_table_with_that_chance_is(make, usual, other):
    world = load_gym(make(usual), np.random.default_rng(0))
    values = by_value_iteration(make(other).unwrapped.P, world.model.discount)

    solution = solved(with_chance(world, other))

    start = world.origin.keys[world.model.start]
    assert solution.q.item(solution.policy.item(0)) == pytest.approx(values[start], abs=1e-5)
    assert chance.usual(world.model, *chance.events(world.model)) == pytest.approx(usual)


def test_the_short_way_is_taken_once_the_chance_is_small():
    world = load_gym(Ledge(0.25), np.random.default_rng(0))

    steps = [len(best_trajectory(with_chance(world, gust))) for gust in (0.02, 0.05)]

    assert steps == [4, 8]
