"""A continuous environment that can be put into any state, and stepped from there."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.random import Generator
from numpy.typing import NDArray

from howcome.rl_explain.errors import InputError, unknown
from howcome.rl_explain.model import Action, Model, Outcome, State
from howcome.rl_explain.model.env_mapping import EnvMapping
from howcome.rl_explain.model.world import World
from howcome.rl_explain.phrases import say
from howcome.rl_explain.worlds.gym.description import Description
from howcome.rl_explain.worlds.gym.wrappers import Wrapped, action_phrases

MAX_DIMENSIONS = 4
_UNBOUNDED = 1e6
_EPISODES_FOR_BOUNDS = 50

Point = NDArray[np.float64]


class Moved(NamedTuple):
    point: Point
    reward: float
    ends: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class ContinuousWorld(World):
    """Its `model` holds only the actions and the discount. The dynamics are the environment's."""

    wrapped: Wrapped
    dimensions: tuple[str, ...]
    low: Point
    high: Point
    start: Point
    goal: str
    parameters: Mapping[str, str]

    def draw(self, state: State | None = None) -> str:
        values = zip(self.dimensions, self.start, strict=True)
        return ", ".join(f"{name} {value:.4g}" for name, value in values)

    def step(self, point: Point, action: int) -> Moved:
        base: Any = self.wrapped.env.unwrapped
        base.state = point.copy()
        _, reward, ends, _, _ = base.step(self.wrapped.inner_action(self.wrapped.actions[action]))
        moved = Moved(np.array(base.state, np.float64), self.wrapped.outer_reward(reward), ends)
        if ends:
            base.reset()  # some environments remember that they have ended
        return moved

    def value_of(self, parameter: str) -> float:
        return float(getattr(self.wrapped.env.unwrapped, parameter))

    @contextmanager
    def with_parameter(self, parameter: str, value: float) -> Iterator[None]:
        base = self.wrapped.env.unwrapped
        real = getattr(base, parameter)
        setattr(base, parameter, value)
        try:
            yield
        finally:
            setattr(base, parameter, real)

    def started_at(self, text: str) -> "ContinuousWorld":
        start = self.start.copy()
        for part in text.split(","):
            name, _, value = (each.strip() for each in part.lower().partition("="))
            if name not in self.dimensions:
                raise unknown("feature", name, self.dimensions)
            index = self.dimensions.index(name)
            start[index] = _number(value)
            if not self.low[index] - 1e-6 <= start[index] <= self.high[index] + 1e-6:
                bounds = f"from {self.low[index]:.4g} to {self.high[index]:.4g}"
                raise InputError(f"The {name} must be a number {bounds}, not {value!r}.")
        return replace(self, start=start)


def continuous_world(
    wrapped: Wrapped, description: Description, rng: Generator
) -> ContinuousWorld:
    base: Any = wrapped.env.unwrapped
    space = wrapped.base_space
    size = int(np.prod(space.shape)) if isinstance(space, spaces.Box) else math.inf
    if not isinstance(space, spaces.Box) or size > MAX_DIMENSIONS:
        raise InputError(
            f"{wrapped.name} has too many dimensions, or mixed ones ({space.shape or space}). "
            f"A continuous one must observe a Box of up to {MAX_DIMENSIONS} numbers."
        )
    observation = base.reset(seed=int(rng.integers(2**31)))[0]
    state = np.asarray(getattr(base, "state", ()), np.float64)
    if state.shape != space.shape or not np.allclose(state, observation, atol=1e-5):
        raise InputError(
            f"{wrapped.name} cannot be put into a given state: that needs an attribute `state` "
            "which holds what it observes."
        )
    names = tuple(description.features) or tuple(f"feature{n + 1}" for n in range(len(state)))
    if len(names) != len(state):
        raise InputError(
            f"The description names {len(names)} features, and a state has {len(state)}."
        )
    floats = [name for name, value in vars(base).items() if isinstance(value, float) and value]
    phrases = action_phrases(wrapped, description)
    actions = tuple(Action(name, phrase, (Outcome(),)) for name, phrase in phrases.items())
    low, high = _bounds(wrapped, space, rng)
    return ContinuousWorld(
        name=wrapped.name,
        model=Model((), actions, ()),
        title=description.title or wrapped.name,
        agent_noun=description.agent,
        description=description.description,
        origin=EnvMapping(
            keys={},
            observe=lambda point: wrapped.shown(np.array(point, space.dtype)),
            space=wrapped.env.observation_space,
            shape=(),
            time_limit=wrapped.time_limit,
        ),
        wrapped=wrapped,
        dimensions=names,
        low=low,
        high=high,
        start=state,
        goal=description.goal if "goal" in description.model_fields_set else say("finish"),
        parameters={name: noun for name, noun in description.parameters.items() if name in floats}
        or {name: f"the {name.replace('_', ' ')}" for name in floats if name[0] != "_"},
    )


def _bounds(wrapped: Wrapped, space: spaces.Box, rng: Generator) -> tuple[Point, Point]:
    """The space's own; where it has none, half as much again as random episodes reach."""
    low, high = space.low.astype(np.float64), space.high.astype(np.float64)
    bounded = (low > -_UNBOUNDED) & (high < _UNBOUNDED)
    reach = np.zeros_like(low)
    base = wrapped.env.unwrapped
    for _ in range(0 if bounded.all() else _EPISODES_FOR_BOUNDS):
        base.reset()
        for action in rng.choice(wrapped.actions, size=200):
            observation, _, ends, _, _ = base.step(wrapped.inner_action(action))
            reach = np.maximum(reach, 1.5 * np.abs(observation))
            if ends:
                break
    base.reset()
    return np.where(bounded, low, -reach), np.where(bounded, high, reach)


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
