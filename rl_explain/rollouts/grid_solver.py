"""The best policy over a few continuous dimensions: values on a grid, and one real step ahead."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, NamedTuple, Self, cast

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from scipy.sparse import csr_array

from howcome.rl_explain.actors.controller import Controller, Situation
from howcome.rl_explain.budget import Budget, StoppedError
from howcome.rl_explain.transforms.environment import EnvChange
from howcome.rl_explain.watchdog import beat, watchdog
from howcome.rl_explain.worlds.gym.monitored import Monitored
from howcome.rl_explain.worlds.gym.world import RolloutWorld

_POINTS_AN_AXIS = {1: 401, 2: 101, 3: 25, 4: 13}
_MOST_ACTIONS = 32
_PRECISION = 1e-4
_MAX_SWEEPS = 5_000
_UNBOUNDED = 1e6
_EPISODES_FOR_BOUNDS = 50

Points = NDArray[np.float64]


class _Move(NamedTuple):
    point: Points
    reward: float
    ends: bool


class GridSolver(Controller):
    """It steps a copy of the environment, wrappers and all, from each point of a grid."""

    solves = True
    batched = False

    def __init__(
        self, world: RolloutWorld, budget: Budget, changes: Sequence[EnvChange] = ()
    ) -> None:
        self._world, self._budget, self._changes = world, budget, changes
        self._space = cast("spaces.Box", world.simulator.env.unwrapped.observation_space)
        self._size = _POINTS_AN_AXIS[len(self._space.low)]
        self._actions = [world.actions.action(name) for name in world.model.named]
        self._changed = lru_cache(maxsize=4)(lambda each: GridSolver(world, budget, each))
        self._points = self.grid_points = self._size ** len(self._space.low)

    def solved(self) -> Self:
        """Now, so that the time is not taken for that of an episode."""
        with watchdog():
            _ = self._values
        return self

    @staticmethod
    def fits(world: RolloutWorld) -> bool:
        space: Any = world.simulator.env.unwrapped.observation_space
        return (
            isinstance(space, spaces.Box)
            and math.prod(space.shape) in _POINTS_AN_AXIS
            and 0 < len(world.model.actions) <= _MOST_ACTIONS
            and world.simulator.can_copy
            and world.can_be_placed
        )

    def under(self, changes: tuple[Any, ...]) -> Controller:
        return self._changed(changes) if changes else self

    def act(self, situations: Sequence[Situation]) -> Sequence[Any]:
        return [self._best(np.array(each.env.unwrapped.state, np.float64)) for each in situations]

    def _best(self, point: Points) -> Any:
        ahead = [self._step(point, action) for action in self._actions]
        later = self._interpolation(np.array([move.point for move in ahead])) @ self._values
        discount = self._world.model.discount
        q = [m.reward + (not m.ends) * discount * v for m, v in zip(ahead, later, strict=True)]
        return self._actions[int(np.argmax(q))]

    @cached_property
    def _env(self) -> Monitored:
        env = self._world.simulator.borrow()
        env.reset(seed=0)
        for change in self._changes:
            change.alter(env)
        return env

    def _step(self, point: Points, action: Any) -> _Move:
        env = self._env
        base: Any = env.unwrapped
        base.state = point.copy()
        _, reward, ends, _, _ = env.step(action)
        move = _Move(np.array(base.state, np.float64), reward, ends)
        if ends:
            env.reset()  # Some environments remember that they have ended.
        return move

    @cached_property
    def _values(self) -> NDArray[np.float64]:
        """Value iteration, with each successor spread over the corners of its cell."""
        low, high = self._bounds
        moves: list[_Move] = []
        for point in product(*np.linspace(low, high, self._size).T):
            moves += (self._step(np.array(point), action) for action in self._actions)
            if self._changes and self._budget.spent:
                raise StoppedError
        rewards = np.array([move.reward for move in moves])
        goes_on = self._world.model.discount * ~np.array([move.ends for move in moves], bool)
        spread = self._interpolation(np.array([move.point for move in moves]))
        values = np.zeros(self._points)
        for _ in range(_MAX_SWEEPS):
            before = values
            values = (rewards + goes_on * (spread @ before)).reshape(len(values), -1).max(axis=1)
            beat()
            if np.abs(values - before).max() < _PRECISION:
                break
        return values

    @cached_property
    def _bounds(self) -> tuple[Points, Points]:
        """The space's own; where it has none, half as much again as random episodes reach."""
        low, high = self._space.low.astype(np.float64), self._space.high.astype(np.float64)
        bounded = (low > -_UNBOUNDED) & (high < _UNBOUNDED)
        reach, env, rng = np.zeros_like(low), self._env, np.random.default_rng(0)
        for seed in range(0 if bounded.all() else _EPISODES_FOR_BOUNDS):
            env.reset(seed=seed)
            for action in rng.choice(self._actions, size=200):
                ends = env.step(int(action))[2]
                reach = np.maximum(reach, 1.5 * np.abs(env.inner))
                if ends:
                    break
        env.reset(seed=0)
        reach[reach == 0] = 1
        return np.where(bounded, low, -reach), np.where(bounded, high, reach)

    def _interpolation(self, points: Points) -> csr_array:
        (low, high), size, dimensions = self._bounds, self._size, points.shape[1]
        scaled = np.clip((points - low) / (high - low), 0, 1) * (size - 1)
        cell = np.minimum(scaled.astype(np.int64), size - 2)
        corners = np.array(list(product((0, 1), repeat=dimensions)))
        offset = (scaled - cell)[:, None]
        weights = np.where(corners, offset, 1 - offset).prod(axis=2)
        columns = (cell[:, None] + corners) @ size ** np.arange(dimensions)[::-1]
        rows = np.repeat(np.arange(len(points)), len(corners))
        shape = len(points), self._points
        return csr_array((weights.ravel(), (rows, columns.ravel())), shape)
