"""Seeds whose episodes begin with the same observation, and may differ in what is hidden."""

import math

from howcome.rl_explain.worlds.gym.monitored import Start
from howcome.rl_explain.worlds.gym.probing import as_bytes
from howcome.rl_explain.worlds.gym.simulator import Simulator

_MOST_KEPT = 10_000


class Twins:
    """Finds them as they are asked for, and gives up after `patience` seeds in a row.

    The dealer's hidden card is dealt at the reset. Runs that all kept it would judge a choice by
    what the player cannot know.
    """

    def __init__(
        self, simulator: Simulator, seed: int, start: Start | None, patience: int
    ) -> None:
        self._simulator, self._start, self._patience = simulator, start, patience
        self._seeds = [seed]

    def seed(self, number: int) -> int | None:
        """The 0th is the original. None if there are not so many."""
        if number >= len(self._seeds) and self._patience and number < _MOST_KEPT:
            self._search(number + 1, math.inf)
        return self._seeds[number] if number < len(self._seeds) else None

    def within(self, count: int, tries: int) -> int:
        """How many of so many it finds among that many seeds."""
        self._search(count, self._seeds[0] + tries)
        return min(len(self._seeds), count)

    def _search(self, count: int, last: float) -> None:
        env = self._simulator.borrow()
        env.start = self._start

        def sight(seed: int) -> bytes:
            env.reset(seed=seed)
            return as_bytes(env.inner)

        try:
            wanted = sight(self._seeds[0])
            while len(self._seeds) < count and self._seeds[-1] < last:
                tried = range(self._seeds[-1] + 1, self._seeds[-1] + 1 + self._patience)
                found = next((seed for seed in tried if sight(seed) == wanted), None)
                if found is None:
                    self._patience = 0
                    return
                self._seeds.append(found)
        finally:
            self._simulator.give_back(env)
