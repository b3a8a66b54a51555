"""What can be put between an agent and its environment, to change inputs or actions."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium import spaces

from howcome.rl_explain.worlds.gym.attributes import Numbers
from howcome.rl_explain.worlds.gym.observations import Input, ObservationLayout


class Adapter:
    """This base class passes everything on as it is."""

    def observation(self, observation: Any, memory: list[Any], seed: int) -> Any:
        """Give what the agent is shown. `memory` is the adapter's own, for one episode."""
        return observation

    def action(self, action: Any) -> Any:
        """Give what the environment is sent."""
        return action


class Copy(Adapter):
    """The agent gets an observation of its own, which the environment cannot overwrite."""

    def observation(self, observation: Any, memory: list[Any], seed: int) -> Any:
        return deepcopy(observation)


@dataclass(frozen=True, eq=False)
class InputMap(Adapter):
    """Each of the `targets` gets the value of its source, times `factor`, plus `shift`."""

    layout: ObservationLayout
    targets: tuple[Input, ...]
    sources: tuple[Input, ...]
    factor: Numbers | float = 1.0
    shift: Numbers | float = 0.0

    def observation(self, observation: Any, memory: list[Any], seed: int) -> Any:
        row = self.layout.row(observation)
        values = row[[source.position for source in self.sources]]
        row[[target.position for target in self.targets]] = self.factor * values + self.shift
        return self.layout.with_row(observation, row)


@dataclass(frozen=True, eq=False)
class Wrap(Adapter):
    """An angle is moved by whole `turn`s, to within half a turn of another input or of 0."""

    layout: ObservationLayout
    target: Input
    turn: float
    around: Input | None = None

    def observation(self, observation: Any, memory: list[Any], seed: int) -> Any:
        row = self.layout.row(observation)
        offset = row[self.target.position] - (row[self.around.position] if self.around else 0)
        row[self.target.position] -= self.turn * np.round(offset / self.turn)
        return self.layout.with_row(observation, row)


@dataclass(frozen=True, eq=False)
class Scramble(Adapter):
    """At each step, an input gets one of the `values` that it has had at other moments."""

    layout: ObservationLayout
    target: Input
    values: Numbers

    def observation(self, observation: Any, memory: list[Any], seed: int) -> Any:
        if not memory:
            memory.append(np.random.default_rng([seed, self.target.index]))
        row = self.layout.row(observation)
        row[self.target.positions] = self.values[int(memory[0].random() * len(self.values))]
        return self.layout.with_row(observation, row)


@dataclass(frozen=True, eq=False)
class Delay(Adapter):
    """An input arrives so many `steps` late."""

    layout: ObservationLayout
    target: Input
    steps: int

    def observation(self, observation: Any, memory: list[Any], seed: int) -> Any:
        row = self.layout.row(observation)
        memory[:] = [*memory[-self.steps :], row[self.target.positions]]
        row[self.target.positions] = memory[0]
        return self.layout.with_row(observation, row)


@dataclass(frozen=True, eq=False)
class ActionMap(Adapter):
    """A continuous action's numbers are put in `order`, multiplied, and shifted."""

    space: spaces.Box
    factor: Numbers | float = 1.0
    shift: Numbers | float = 0.0
    order: tuple[int, ...] = ()
    clips: bool = True

    def action(self, action: Any) -> Any:
        space, numbers = self.space, np.ravel(action)
        if self.order:
            numbers = numbers[list(self.order)]
        mapped = (numbers * self.factor + self.shift).reshape(space.shape)
        if self.clips:
            mapped = mapped.clip(space.low, space.high)
        return mapped.astype(space.dtype)


@dataclass(frozen=True, eq=False)
class ActionOrder(Adapter):
    """Some discrete actions are sent as others."""

    sent_as: Mapping[int, int]

    def action(self, action: Any) -> Any:
        return self.sent_as.get(int(action), action)


@dataclass(frozen=True, eq=False)
class ActionShift(Adapter):
    """Every discrete action is moved `by` so many places, as far as its space goes."""

    space: spaces.Discrete[Any]
    by: int

    def action(self, action: Any) -> Any:
        first = int(self.space.start)
        return min(max(int(action) + self.by, first), first + int(self.space.n) - 1)
