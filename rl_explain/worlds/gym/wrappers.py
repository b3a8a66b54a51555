"""An environment as its wrappers present it."""

from collections.abc import Callable, Hashable, Sequence
from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import ActionWrapper, Env, ObservationWrapper, RewardWrapper, Space, Wrapper, spaces
from gymnasium.wrappers import (
    DelayObservation,
    NormalizeObservation,
    TimeAwareObservation,
    TimeLimit,
)

from howcome.rl_explain.errors import InputError
from howcome.rl_explain.phrases import say
from howcome.rl_explain.worlds.gym.description import Description
from howcome.rl_explain.worlds.gym.table import TransitionTable, as_key, read_table

_DIRECTIONS = {"north", "south", "east", "west", "up", "down", "left", "right"}
_REMEMBERING = (DelayObservation, NormalizeObservation, TimeAwareObservation)


class Tap(ObservationWrapper[Any, Any, Any]):
    """Remembers the observation that the innermost environment gave last.

    Attributes:
        start: Moves that environment to another state after a reset, and gives its observation.
    """

    last: Any = None
    start: Callable[[Any], Any] | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        observation, info = self.env.reset(seed=seed, **({"options": options} if options else {}))
        return self.observation(self.start(self.env) if self.start else observation), info

    def observation(self, observation: Any) -> Any:
        self.last = observation
        return observation


def layers(env: Any) -> list[Any]:
    """The environment and all that it wraps, outermost first. Old gym's are among them."""
    inner = env.env if isinstance(env, Wrapper) else vars(env).get("gym_env", vars(env).get("env"))
    is_layer = inner is not None and (isinstance(env, Wrapper) or hasattr(inner, "unwrapped"))
    return [env, *layers(inner)] if is_layer else [env]


def tapped(env: Env[Any, Any]) -> tuple[Env[Any, Any], Tap]:
    """The environment with a tap beneath all its wrappers, and that tap."""
    if not isinstance(env, Wrapper):
        env = Tap(env)
    innermost = env
    while isinstance(innermost.env, Wrapper):
        innermost = innermost.env
    if isinstance(innermost, Tap):
        return env, innermost
    innermost.env = tap = Tap(innermost.env)
    return env, tap


def env_name(env: Env[Any, Any]) -> str:
    spec = env.unwrapped.spec
    return spec.id if spec else type(layers(env)[-1]).__name__


def table_axes(space: Space[Any]) -> tuple[range, ...]:
    """The values of each part of an observation; empty unless they can index an array."""
    if isinstance(space, spaces.Tuple):
        axes = [table_axes(each) for each in space.spaces]
        return tuple(axis for each in axes for axis in each) if all(axes) else ()
    if isinstance(space, spaces.Discrete):
        return (range(int(space.start), int(space.start + space.n)),)
    if isinstance(space, spaces.MultiDiscrete):
        return tuple(map(range, space.start.ravel(), (space.start + space.nvec).ravel()))
    if isinstance(space, spaces.Box) and np.issubdtype(space.dtype, np.integer):
        ends = zip(space.low.ravel().tolist(), space.high.ravel().tolist(), strict=True)
        return tuple(range(min(low, 0), high + 1) for low, high in ends)
    return ()


class Wrapped:
    """States are told apart by the innermost observation, whatever the agent is shown."""

    def __init__(self, env: Env[Any, Any]) -> None:
        self.name = env_name(env)
        self.base_space = env.unwrapped.observation_space
        self.env, self._tap = tapped(env)
        self._layers = [each for each in reversed(layers(self.env)) if isinstance(each, Wrapper)]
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
    def has_memory(self) -> bool:
        """Whether a wrapper shows the agent more than the present state."""
        return any(
            isinstance(each, _REMEMBERING)
            or (
                not isinstance(each, ObservationWrapper)
                and each.observation_space != each.env.observation_space
            )
            for each in self._layers
        )

    def key_of(self, observation: Any) -> Hashable:
        """The state behind the observation that was just returned."""
        inner = self._tap.last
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
        return observation

    def inner_action(self, action: int) -> int:
        for layer in reversed(self._layers):
            if isinstance(layer, ActionWrapper):
                action = layer.action(action)
        return action

    def _outer_reward(self, reward: float) -> float:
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
                    [e._replace(reward=self._outer_reward(e.reward)) for e in row[a]]
                    for a in inner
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
    picks = all(isinstance(each, int | np.integer) for each in inner)
    if names and picks and inner != list(wrapped.actions) and max(inner) < len(names) != count:
        names = [names[action] for action in inner]
    if len(names) != count and wrapped.env.action_space != wrapped.env.unwrapped.action_space:
        names = []  # They are those of the actions beneath a wrapper.
    if names and len(set(names)) != count:
        raise InputError(f"{len(set(names))} actions are named, and {wrapped.name} has {count}.")
    if not names:
        sides = [each if list(directions).count(each) == 1 else None for each in directions]
        numbered = zip(wrapped.actions, sides or [None] * count, strict=True)
        names = [side or str(number) for number, side in numbered]
    phrases = given if isinstance(given, dict) else {}
    return {
        "-".join(name.lower().split()): phrases.get(name) or _phrase(name.lower())
        for name in names
    }


def _phrase(name: str) -> str:
    if name.lstrip("-").isdigit():
        return say("gym.numbered_action", number=name)
    return say("gym.go", direction=name) if name in _DIRECTIONS else name.replace("_", " ")
