"""Small decision problems that are no grids, each solved by backward induction.

A state is a tuple of whole numbers. In each step one value of `noise` comes up, all with the same
chance. `rule` is a plausible policy that is not the best.
"""

from functools import cache
from statistics import fmean


class Problem:
    horizon = 16

    def __init__(self):
        self.action_value = cache(self._action_value)
        self.best = cache(self._best)

    def _best(self, step, state):
        return max(range(self.actions), key=lambda a: self.action_value(self.best, step, state, a))

    def _action_value(self, policy, step, state, action):
        """The expected return of an action, if the policy acts after it."""
        returns = []
        for noise in self.noise:
            after, reward = self.step(step, state, action, noise)
            if step + 1 < self.horizon:
                reward += self.action_value(policy, step + 1, after, policy(step + 1, after))
            returns.append(reward)
        return fmean(returns)


class Stock(Problem):
    """Order up to four crates, for a fee, before the day's demand is known."""

    start, sizes, actions, noise = (2,), (9,), 5, (0, 1, 1, 2, 2, 3, 4)

    def step(self, step, state, order, demand):
        stock = min(state[0] + order, 8)
        sold = min(stock, demand)
        return (stock - sold,), 4 * sold - 1.5 * order - 2 * (order > 0) - 0.3 * (stock - sold)

    def rule(self, step, state):
        return 1


class Queues(Problem):
    """Serve one of two queues. Waiting in the second costs three times as much."""

    start, sizes, actions, noise = (2, 2), (7, 7), 2, (0, 1, 1, 2, 2, 3)

    def step(self, step, state, served, arrivals):
        lengths = [
            min(max(length - (served == queue), 0) + (arrivals >> queue & 1), 6)
            for queue, length in enumerate(state)
        ]
        return tuple(lengths), -lengths[0] - 3.0 * lengths[1]

    def rule(self, step, state):
        return int(state[0] == 0)


class Heating(Problem):
    """Keep a room at level 5 with two heaters, while the weather takes heat away."""

    start, sizes, actions, noise = (3,), (10,), 3, (0, 1, 1, 1, 2)

    def step(self, step, state, heaters, loss):
        warmth = min(max(state[0] + heaters - loss, 0), 9)
        return (warmth,), -0.4 * (warmth - 5) ** 2 - (1.5 if step % 8 > 4 else 0.5) * heaters

    def rule(self, step, state):
        return 2 * (state[0] < 3)


class Battery(Problem):
    """Sell, hold or buy one unit at the price that is shown."""

    start, sizes, actions, noise = (1, 3), (4, 7), 3, (1, 2, 3, 4, 6)

    def step(self, step, state, action, next_price):
        charge = min(max(state[0] + action - 1, 0), 3)
        bought = charge - state[0]
        return (charge, next_price), -bought * state[1] * (1 if bought > 0 else 0.9)

    def rule(self, step, state):
        return 2 if state[0] == 0 else 0


class Market(Problem):
    """A fair random walk, with a fee for each trade. Staying out is the best."""

    start, sizes, actions, noise = (0, 32), (2, 65), 2, (-2, -1, 1, 2)

    def step(self, step, state, position, move):
        return (position, state[1] + move), position * move - 0.5 * (position != state[0])

    def rule(self, step, state):
        return 1 - state[0]


class Machine(Problem):
    """Servicing costs a little. A worn machine breaks down rarely, at a great cost."""

    start, sizes, actions, noise = (0,), (4,), 2, tuple(range(40))

    def step(self, step, state, services, luck):
        wear = 0 if services else state[0]
        if luck < wear:
            return (0,), -60.0
        return (min(wear + (luck % 2), 3),), 2.0 - 2.5 * services

    def rule(self, step, state):
        return 0


class Tracking(Problem):
    """Push a drifting probe back to the middle of a rail, with as little thrust as will do."""

    start, sizes, actions, noise = (8, 2), (13, 5), 3, (-1, 0, 0, 0, 1)

    def step(self, step, state, push, gust):
        speed = min(max(state[1] + push - 1 + gust, 0), 4)
        place = min(max(state[0] + speed - 2, 0), 12)
        return (place, speed), -0.1 * (place - 6) ** 2 - 0.3 * abs(push - 1)

    def rule(self, step, state):
        return 0 if state[0] > 6 else 2


PROBLEMS = [Stock, Queues, Heating, Battery, Market, Machine, Tracking]
