"""Small environments and rules that several files of tests share."""

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete


class Chase(gymnasium.Env):
    """Move to a target in twelve steps. The third number is noise."""

    observation_space, action_space = Box(-np.inf, np.inf, (3,)), Box(-2, 2, (1,))

    def __init__(self, fuel_price=0.1):
        self.fuel_price = fuel_price

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.steps, (self.place, self.target) = 0, self.np_random.uniform(-5, 5, 2)
        return self.observe(), {}

    def step(self, action):
        move = float(np.clip(action[0], -2, 2))
        self.place, self.steps = self.place + move, self.steps + 1
        info = {"gap": abs(self.place - self.target), "fuel_cost": self.fuel_price * abs(move)}
        return self.observe(), self.pay(info), False, self.steps == 12, info

    def pay(self, info):
        return -info["gap"] - info["fuel_cost"]

    def observe(self):
        return np.float32([self.place, self.target, self.np_random.normal()])


def chase(seen):
    return np.clip([seen[1] - seen[0]], -2, 2)


def kinds(answer):
    return [diagnosis.kind for diagnosis in answer.diagnoses]


class Prices(gymnasium.Env):
    """A step pays the price's next change. The window shows two prices, `ahead` steps early."""

    observation_space, action_space = Box(-np.inf, np.inf, (2,)), Discrete(2)

    def __init__(self, ahead):
        self.ahead = ahead

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.now, self.prices = 1, np.cumsum(self.np_random.normal(size=30))
        return self.observe(), {}

    def step(self, action):
        self.now += 1
        change = self.prices[self.now] - self.prices[self.now - 1]
        return self.observe(), (2 * action - 1) * change, False, self.now == 25, {}

    def observe(self):
        return np.float32(self.prices[self.now + self.ahead - 1 :][:2])
