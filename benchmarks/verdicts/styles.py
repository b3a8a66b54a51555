"""The ways in which people write the same problem as a simulator.

They differ in where chance comes from, in the observation's type and in how an episode ends.
The observation is the step and then the state.
"""

import random

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete, MultiDiscrete


class InStep(gymnasium.Env):
    """Draws from `np_random` in `step`, as Gymnasium's manual does."""

    terminates = False

    def __init__(self, problem):
        self.problem = problem
        self.action_space = Discrete(problem.actions)
        self.observation_space = Box(0, np.float32([problem.horizon, *problem.sizes]))

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.t, self.now = 0, self.problem.start
        self.prepare(seed)
        return self.observe(), {}

    def step(self, action):
        self.now, reward = self.problem.step(self.t, self.now, int(action), self.draw())
        self.t += 1
        is_over = self.t == self.problem.horizon
        ends = is_over and self.terminates, is_over and not self.terminates
        return self.observe(), reward, *ends, {}

    def observe(self):
        return np.array([self.t, *self.now], self.observation_space.dtype)

    def prepare(self, seed):
        """Do what this style does in `reset`."""

    def draw(self):
        return self.problem.noise[self.np_random.integers(len(self.problem.noise))]


class WholeNumbers(InStep):
    """Its observations fit a table, which howcome learns from samples."""

    terminates = True

    def __init__(self, problem):
        super().__init__(problem)
        self.observation_space = MultiDiscrete([problem.horizon + 1, *problem.sizes])


class InReset(InStep):
    """Draws the whole episode's noise in `reset`, from a generator that it does not keep."""

    terminates = True

    def prepare(self, seed):
        self.path = np.random.default_rng(seed).choice(self.problem.noise, self.problem.horizon)

    def draw(self):
        return int(self.path[self.t])


class GlobalNumpy(InStep):
    def draw(self):
        return self.problem.noise[np.random.randint(len(self.problem.noise))]


class PoppedFromAList(InStep):
    """Fills a list from Python's global generator in `reset`, and uses it up."""

    def prepare(self, seed):
        self.coming = random.choices(self.problem.noise, k=self.problem.horizon)

    def draw(self):
        return self.coming.pop()


class Source:
    def __init__(self, values):
        self.values, self.generator = values, random.Random(42)


class SeededOnce(InStep):
    """A part of it holds a generator that is seeded in the constructor, and never again."""

    def __init__(self, problem):
        super().__init__(problem)
        self.source = Source(problem.noise)

    def draw(self):
        return self.source.generator.choice(self.source.values)


class WindowOfAFile(InStep):
    """Reads recorded data from a random row on."""

    def __init__(self, problem):
        super().__init__(problem)
        self.data = np.random.default_rng(7).choice(problem.noise, 200_000)

    def prepare(self, seed):
        self.row = int(self.np_random.integers(len(self.data) - self.problem.horizon))

    def draw(self):
        self.row += 1
        return int(self.data[self.row - 1])


class NextDayOfAFile(WindowOfAFile):
    """Reads on where the last episode stopped."""

    row = 0

    def prepare(self, seed):
        self.row %= len(self.data) - self.problem.horizon


STYLES = [
    InStep,
    WholeNumbers,
    InReset,
    GlobalNumpy,
    PoppedFromAList,
    SeededOnce,
    WindowOfAFile,
    NextDayOfAFile,
]
