"""An environment as its wrappers present it."""

from collections.abc import Hashable, Sequence
from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import ActionWrapper, Env, ObservationWrapper, RewardWrapper, Wrapper, spaces
from gymnasium.wrappers import TimeLimit

from howcome.rl_explain.errors import InputError
from howcome.rl_explain.phrases import say
from howcome.rl_explain.worlds.gym.description import Description
from howcome.rl_explain.worlds.gym.table import TransitionTable, as_key, read_table

_DIRECTIONS = {"north", "south", "east", "west", "up", "down", "left", "right"}


class _Tap(ObservationWrapper[Any, Any, Any]):
    """Remembers the observation that the innermost environment gave last."""

    last: Any = None

    def observation(self, observation: Any) -> Any:
        self.last = observation
        return observation


class Wrapped:
    """States are told apart by the innermost observation, whatever the agent is shown."""

    def __init__(self, env: Env[Any, Any]) -> None:
        self.env = env
        self.name = env.spec.id if env.spec else type(env.unwrapped).__name__
        self.base_space = env.unwrapped.observation_space
        self._layers: list[Wrapper[Any, Any, Any, Any]] = []
        while isinstance(env, Wrapper):
            self._layers.insert(0, env)
            env = env.env
        self._tap: _Tap | None = None
        if self._layers:
            innermost = self._layers[0]
            self._tap = innermost if isinstance(innermost, _Tap) else _Tap(env)
            if innermost is not self._tap:
                innermost.env = self._tap
        self._examples: dict[Hashable, Any] = {}

    @property
    def actions(self) -> range:
        space = self.env.action_space
        assert isinstance(space, spaces.Discrete)
        return range(int(space.start), int(space.start + space.n))

    @property
    def time_limit(self) -> int | None:
        limits = [each._max_episode_steps for each in self._layers if isinstance(each, TimeLimit)]
        return min(limits, default=None)

    @property
    def table_shape(self) -> tuple[int, ...]:
        """Empty unless observations are whole numbers that can index an array."""
        space = self.base_space
        parts = space.spaces if isinstance(space, spaces.Tuple) else (space,)
        if isinstance(space, spaces.MultiDiscrete):
            return tuple(space.nvec.ravel().tolist())
        if isinstance(space, spaces.Box) and np.issubdtype(space.dtype, np.integer):
            return tuple((space.high.ravel() + 1).tolist())
        sizes = [int(each.n) for each in parts if isinstance(each, spaces.Discrete)]
        return tuple(sizes) if len(sizes) == len(parts) else ()

    def key_of(self, observation: Any) -> Hashable:
        """The state behind the observation that was just returned."""
        inner = self._tap.last if self._tap else observation
        key = as_key(inner)
        if key not in self._examples:
            self._examples[key] = deepcopy(inner)
        return key

    def observe(self, key: Hashable) -> Any:
        return self.shown(self._examples.get(key, key))

    def shown(self, observation: Any) -> Any:
        """An innermost observation as the agent gets it."""
        for layer in self._layers:
            if isinstance(layer, ObservationWrapper):
                observation = layer.observation(observation)
            elif layer.observation_space != layer.env.observation_space:
                raise InputError(
                    f"The wrapper {type(layer).__name__} shows the agent more than the present "
                    "state, so its choice in a state cannot be told."
                )
        return observation

    def inner_action(self, action: int) -> int:
        for layer in reversed(self._layers):
            if isinstance(layer, ActionWrapper):
                action = layer.action(action)
        return action

    def outer_reward(self, reward: float) -> float:
        for layer in self._layers:
            if isinstance(layer, RewardWrapper):
                reward = float(layer.reward(reward))
        return reward

    def table(self) -> TransitionTable | None:
        """The table `P`, if there is one, with the actions and rewards that the wrappers make."""
        base = self.env.unwrapped
        raw = getattr(base, "P", None)
        if raw is None or not isinstance(base.action_space, spaces.Discrete):
            return None
        table = read_table(raw, int(base.action_space.n))
        if not any(isinstance(each, ActionWrapper | RewardWrapper) for each in self._layers):
            return table
        inner = [int(self.inner_action(action)) for action in self.actions]
        return TransitionTable(
            {
                key: [
                    [e._replace(reward=self.outer_reward(e.reward)) for e in row[a]] for a in inner
                ]
                for key, row in table.rows.items()
            }
        )


def action_phrases(
    wrapped: Wrapped, description: Description, directions: Sequence[str | None] = ()
) -> dict[str, str]:
    """For each action's name, in order, the words that follow "to"."""
    count, given = len(wrapped.actions), description.actions
    meanings = getattr(wrapped.env.unwrapped, "get_action_meanings", None)
    names = list(given or (meanings() if callable(meanings) else ()))
    inner = [wrapped.inner_action(action) for action in wrapped.actions]
    if names and inner != list(wrapped.actions) and max(inner) < len(names) != count:
        names = [names[action] for action in inner]
    if names and len(set(names)) != count:
        raise InputError(f"{len(set(names))} actions are named, and {wrapped.name} has {count}.")
    if not names:
        sides = [each if list(directions).count(each) == 1 else None for each in directions]
        names = [side or str(number) for number, side in enumerate(sides or [None] * count)]
    phrases = given if isinstance(given, dict) else {}
    return {
        "-".join(name.lower().split()): phrases.get(name) or _phrase(name.lower())
        for name in names
    }


def _phrase(name: str) -> str:
    if name.isdigit():
        return say("gym.numbered_action", number=name)
    return say("gym.go", direction=name) if name in _DIRECTIONS else name.replace("_", " ")
