"""Small simulators with sound hand-written rules. They know nothing of howcome."""

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete


class Simulator(gymnasium.Env):
    """An episode has 40 steps. The term named by `paid` gets the wrong sign."""

    paid = None

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.steps = 0
        self.begin()
        return np.float32(self.observe()), {}

    def step(self, action):
        self.steps += 1
        terms = self.move(action)
        reward = sum(-value if name == self.paid else value for name, value in terms.items())
        info = {name: abs(value) if "cost" in name else value for name, value in terms.items()}
        return np.float32(self.observe()), float(reward), False, self.steps == 40, info


class Room(Simulator):
    """Heat a room to a target that changes from one episode to the next."""

    observation_space, action_space = Box(-50, 50, (3,)), Box(0, 5, (1,))
    cost = "energy_cost"

    def begin(self):
        self.inside, self.target, self.outside = self.np_random.uniform([14, 17, -5], [22, 24, 10])

    def observe(self):
        return self.inside, self.target, self.outside

    def move(self, action):
        power = float(np.clip(action[0], 0, 5))
        self.inside += power - 0.1 * (self.inside - self.outside) + self.np_random.normal(0, 0.2)
        return {"comfort": -abs(self.inside - self.target), "energy_cost": -0.1 * power}

    @staticmethod
    def rule(seen):
        return np.clip([0.1 * (seen[0] - seen[2]) + 0.6 * (seen[1] - seen[0])], 0, 5)


class Probe(Simulator):
    """Steer a drifting mass to the origin of a plane."""

    observation_space, action_space = Box(-np.inf, np.inf, (4,)), Box(-3, 3, (2,))
    cost = "fuel_cost"

    def begin(self):
        self.place, self.speed = self.np_random.uniform(-4, 4, 2), self.np_random.normal(0, 1, 2)

    def observe(self):
        return *self.place, *self.speed

    def move(self, action):
        push = np.clip(action, -3, 3)
        self.speed = self.speed + 0.2 * push + self.np_random.normal(0, 0.05, 2)
        self.place = self.place + 0.2 * self.speed
        return {"distance": -np.hypot(*self.place), "fuel_cost": -0.05 * float(push @ push)}

    @staticmethod
    def rule(seen):
        return np.clip(-1.5 * seen[:2] - 2 * seen[2:], -3, 3)


class Shop(Simulator):
    """Order up to nine crates a day, for a demand whose mean is shown."""

    observation_space, action_space = Box(0, np.inf, (2,)), Discrete(10)
    cost = "holding_cost"

    def begin(self):
        self.stock, self.demand = 5, self.np_random.uniform(1, 7)

    def observe(self):
        return self.stock, self.demand

    def move(self, order):
        sold = min(self.stock + order, self.np_random.poisson(self.demand))
        self.stock += order - sold
        return {"sales": 3.0 * sold, "order_cost": -1.0 * order, "holding_cost": -0.3 * self.stock}

    @staticmethod
    def rule(seen):
        return int(np.clip(round(1.4 * seen[1] + 1 - seen[0]), 0, 9))


class Battery(Simulator):
    """Sell, hold or buy a unit. It shows the last price too, which is no leak."""

    observation_space, action_space = Box(0, 10, (3,)), Discrete(3)
    cost = "wear_cost"

    def begin(self):
        self.charge, (self.price, self.before) = 2, self.np_random.uniform(1, 9, 2)

    def observe(self):
        return self.charge, self.price, self.before

    def move(self, action):
        bought = int(np.clip(self.charge + action - 1, 0, 4)) - self.charge
        terms = {"trade": -bought * self.price, "wear_cost": -0.2 * abs(bought)}
        self.charge += bought
        self.before, self.price = self.price, self.np_random.uniform(1, 9)
        return terms

    @staticmethod
    def rule(seen):
        return 2 if seen[1] < 4 else 0 if seen[1] > 6 else 1


class Market(Simulator):
    """Go short or long on a price that reverts to 100. With `ahead`, its window is off by one."""

    observation_space, action_space = Box(0, np.inf, (2,)), Discrete(2)

    def __init__(self, ahead=0):
        self.ahead = ahead

    def begin(self):
        self.prices = [100.0]
        for shock in self.np_random.normal(0, 1, 44):
            self.prices.append(100 + 0.8 * (self.prices[-1] - 100) + shock)

    def observe(self):
        now = self.steps + 1 + self.ahead
        return self.prices[now - 1], self.prices[now]

    def move(self, action):
        return {
            "profit": (2 * action - 1) * (self.prices[self.steps + 1] - self.prices[self.steps])
        }

    @staticmethod
    def rule(seen):
        return int(seen[1] < 100)

    @staticmethod
    def momentum(seen):
        return int(seen[1] > seen[0])


class Corridor(gymnasium.Env):
    """All cells look alike, and the second swaps left and right: only a mixed policy gets out."""

    observation_space, action_space = Box(0, 1, (1,)), Discrete(2)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.cell = self.steps = 0
        return np.float32([0]), {}

    def step(self, action):
        self.steps += 1
        self.cell = max(self.cell + (2 * action - 1) * (-1 if self.cell % 4 == 1 else 1), 0)
        is_out = self.cell == 8
        return (
            np.float32([self.cell > 1 and self.cell % 4 != 1]),
            -1.0,
            is_out,
            self.steps == 80,
            {},
        )

    @staticmethod
    def rule(seen):
        return np.array([0.02, 0.98] if seen[0] else [0.45, 0.55])
