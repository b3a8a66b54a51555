"""A home-made simulator of a shop's 30 days, with a hand-written policy.

howcome why examples/inventory.py:Inventory --agent examples/inventory.py:reorder
howcome why examples/inventory.py:Inventory --agent examples/inventory.py:reorder --expect "5*"
"""

import gymnasium
import numpy as np


class Inventory(gymnasium.Env):
    """Each morning a shop orders up to 30 crates, which arrive the next day."""

    observation_space = gymnasium.spaces.Dict(
        {
            "stock": gymnasium.spaces.Box(0, np.inf, (1,)),
            "on_order": gymnasium.spaces.Box(0, 30, (1,)),
        }
    )
    action_space = gymnasium.spaces.Discrete(31)

    def __init__(self, demand=5.0, price=4.0, unit_cost=2.0, delivery_fee=8.0, holding_cost=0.1):
        self.demand, self.price, self.unit_cost = demand, price, unit_cost
        self.delivery_fee, self.holding_cost = delivery_fee, holding_cost

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.day, self.stock, self.on_order = 0, 10, 0
        return self._observe(), {}

    def step(self, action):
        self.stock, self.on_order = self.stock + self.on_order, action
        sold = min(self.stock, self.np_random.poisson(self.demand))
        self.stock -= sold
        self.day += 1
        terms = {
            "sales": self.price * sold,
            "purchases": -self.unit_cost * action,
            "deliveries": -self.delivery_fee * (action > 0),
            "holding": -self.holding_cost * self.stock,
        }
        return self._observe(), sum(terms.values()), False, self.day == 30, terms

    def _observe(self):
        return {"stock": np.float32([self.stock]), "on_order": np.float32([self.on_order])}


def reorder(observation):
    """When ten or fewer crates are left or on their way, order 25."""
    return 25 if observation["stock"][0] + observation["on_order"][0] <= 10 else 0
