"""The shortest way to complete a MiniGrid mission, by breadth-first search in the real thing."""

from collections import deque
from collections.abc import Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from howcome.rl_explain.actors.controller import Controller, Situation
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.watchdog import beat
from howcome.rl_explain.worlds.gym.world import RolloutWorld
from howcome.rl_explain.worlds.gym.wrappers import Wrapped

MAX_STATES = 150_000
_DROP = 4
_MOVING = "obstacles"  # the attribute of the environments whose balls move by chance


class _Snapshot(NamedTuple):
    """Objects are compared by identity. Of them, only doors change."""

    position: tuple[int, int]
    direction: int
    carrying: Any
    cells: tuple[Any, ...]
    doors: tuple[tuple[bool, bool], ...]


class MiniGridSolver(Controller):
    """It sees the whole grid, and plans anew after a step that it did not choose."""

    solves = True
    batched = False

    def __init__(self, world: RolloutWorld) -> None:
        wrapped = Wrapped(world.simulator.env)
        self._outer = {int(wrapped.inner_action(each)): each for each in wrapped.actions}
        self._name = world.name

    @staticmethod
    def fits(world: RolloutWorld) -> bool:
        return bool(world.model.actions) and not hasattr(world.simulator.env.unwrapped, _MOVING)

    def act(self, situations: Sequence[Situation]) -> Sequence[Any]:
        (now,) = situations
        base = now.env.unwrapped
        if not now.memory or now.overruled:
            now.memory = deque(self._plan(base))
        return [self._outer[now.memory.popleft()]]

    def _plan(self, base: Any) -> list[int]:
        """Dropping things multiplies the states, and so is tried only if nothing else will do."""
        copy = deepcopy(base)
        copy.gen_obs = dict  # Observations take most of a step's time.
        doors = [cell for cell in copy.grid.grid if cell and cell.type == "door"]
        start = _snapshot(copy, doors)
        for actions in ([each for each in self._outer if each != _DROP], list(self._outer)):
            if plan := self._search(copy, doors, start, actions):
                return plan
        return [max(self._outer)] * base.max_steps  # Nothing completes the mission.

    def _search(
        self, base: Any, doors: Sequence[Any], start: _Snapshot, actions: Sequence[int]
    ) -> list[int]:
        parents: dict[_Snapshot, tuple[_Snapshot, int] | None] = {start: None}
        frontier = deque([start])
        while frontier:
            state = frontier.popleft()
            beat()
            for action in actions:
                _restore(base, doors, state)
                _, reward, terminated, _, _ = base.step(action)
                if terminated and reward > 0:
                    return [*_path(parents, state), action]
                if not terminated and (after := _snapshot(base, doors, state)) not in parents:
                    parents[after] = state, action
                    frontier.append(after)
            if len(parents) > MAX_STATES:
                raise InputError(
                    f"{self._name} has more than {MAX_STATES:,} states on the way to its goal, "
                    "which is too many for the default agent. Give your own with --agent."
                )
        return []


def _snapshot(base: Any, doors: Sequence[Any], like: _Snapshot | None = None) -> _Snapshot:
    cells = tuple(base.grid.grid)
    column, row = base.agent_pos
    return _Snapshot(
        (int(column), int(row)),
        base.agent_dir,
        base.carrying,
        like.cells if like and like.cells == cells else cells,  # shared, to save memory
        tuple((door.is_open, door.is_locked) for door in doors),
    )


def _restore(base: Any, doors: Sequence[Any], state: _Snapshot) -> None:
    base.agent_pos, base.agent_dir, base.carrying = state[:3]
    base.grid.grid, base.step_count = list(state.cells), 0
    for door, (is_open, is_locked) in zip(doors, state.doors, strict=True):
        door.is_open, door.is_locked = is_open, is_locked


def _path(parents: dict[_Snapshot, tuple[_Snapshot, int] | None], state: _Snapshot) -> list[int]:
    actions = []
    while parent := parents[state]:
        state, action = parent
        actions.append(action)
    return actions[::-1]
