"""The best policy in a continuous world: values on a grid, and a look one real step ahead."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from howcome.rl_explain.observer.expectation import Plan
from howcome.rl_explain.worlds.gym.continuous import ContinuousWorld, Point

_POINTS_AN_AXIS = {1: 401, 2: 101, 3: 25, 4: 13}
_PRECISION = 1e-4
_MAX_SWEEPS = 5_000
_STEPS_WITHOUT_LIMIT = 1_000

Controller = Callable[[Point], int]
ActionValues = Callable[[Point], NDArray[np.float64]]


@dataclass(frozen=True)
class Run:
    actions: tuple[str, ...]
    points: NDArray[np.float64]
    value: float
    ends: bool


def grid_points(world: ContinuousWorld) -> int:
    return int(_POINTS_AN_AXIS[len(world.start)] ** len(world.start))


def solve_grid(world: ContinuousWorld) -> ActionValues:
    """Value iteration, with each successor spread over the corners of its cell."""
    size, discount = _POINTS_AN_AXIS[len(world.start)], world.model.discount
    actions = range(len(world.model.actions))
    axes = np.linspace(world.low, world.high, size).T
    moves = [world.step(np.array(point), action) for point in product(*axes) for action in actions]
    rewards = np.array([move.reward for move in moves])
    goes_on = discount * ~np.array([move.ends for move in moves], dtype=bool)
    spread = _interpolation(world, np.array([move.point for move in moves]))
    values = np.zeros(grid_points(world))
    for _ in range(_MAX_SWEEPS):
        before = values
        values = (rewards + goes_on * (spread @ before)).reshape(-1, len(actions)).max(axis=1)
        if np.abs(values - before).max() < _PRECISION:
            break

    def action_values(point: Point) -> NDArray[np.float64]:
        ahead = [world.step(point, action) for action in actions]
        later = _interpolation(world, np.array([move.point for move in ahead])) @ values
        q = [
            move.reward + (not move.ends) * discount * each
            for move, each in zip(ahead, later, strict=True)
        ]
        return np.array(q)

    return action_values


def run(world: ContinuousWorld, controller: Controller, plan: Plan | None = None) -> Run:
    """One episode in the real environment: the plan while it lasts, then the controller."""
    names = list(world.model.named)
    limit = (world.origin and world.origin.time_limit) or _STEPS_WITHOUT_LIMIT
    points, actions, value, ends = [world.start], list[str](), 0.0, False
    while len(actions) < limit and not ends:
        planned = plan and (plan.actions[len(actions) :] or (plan.forever,))[0]
        action = names.index(planned) if planned else controller(points[-1])
        point, reward, ends = world.step(points[-1], action)
        value += world.model.discount ** len(actions) * reward
        points.append(point)
        actions.append(names[action])
    return Run(tuple(actions), np.array(points), float(value), bool(ends))


def _interpolation(world: ContinuousWorld, points: NDArray[np.float64]) -> csr_array:
    dimensions = len(world.start)
    size = _POINTS_AN_AXIS[dimensions]
    scaled = np.clip((points - world.low) / (world.high - world.low), 0, 1) * (size - 1)
    cell = np.minimum(scaled.astype(np.int64), size - 2)
    corners = np.array(list(product((0, 1), repeat=dimensions)))
    offset = (scaled - cell)[:, None]
    weights = np.where(corners, offset, 1 - offset).prod(axis=2)
    columns = (cell[:, None] + corners) @ size ** np.arange(dimensions)[::-1]
    rows = np.repeat(np.arange(len(points)), len(corners))
    return csr_array((weights.ravel(), (rows, columns.ravel())), (len(points), size**dimensions))
