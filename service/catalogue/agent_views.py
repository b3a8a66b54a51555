"""The world in which questions about an agent are put, for each engine that may answer them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

from howcome.rl_explain import World, configure_world
from howcome.rl_explain.explainer import Engine
from howcome.rl_explain.model.dynamics import Step
from howcome.rl_explain.worlds.gym.world import GymWorld, RolloutWorld

AFTER = ";after="
"""In an agent's `start`, it comes before the number of steps that have led to that state."""


@dataclass(frozen=True, eq=False)
class View(ABC):
    """An agent's world, as one engine sees it."""

    loaded: World

    @property
    @abstractmethod
    def world(self) -> World:
        """The one in which questions are read and answered."""

    @abstractmethod
    def started_at(self, start: str, run: Callable[[], Sequence[Step]]) -> tuple[World, int]:
        """Give the world from another start, and the steps of the usual `run` that lead there."""


class ModelView(View):
    """A start is a state, as `--state` takes it."""

    @property
    def world(self) -> World:
        return self.loaded

    def started_at(self, start: str, run: Callable[[], Sequence[Step]]) -> tuple[World, int]:
        state, _, before = start.partition(AFTER)
        world = replace(configure_world(self.loaded, state=state), steps_before=int(before or 0))
        passed = (n for n, step in enumerate(run()) if step.state == world.model.start)
        return world, next(passed, 0)


class RunsView(View):
    """A start is `seed=N` for another episode, or `vary=NAME=VALUE`."""

    @cached_property
    def world(self) -> RolloutWorld:
        return cast(GymWorld, self.loaded).as_run(same_start=True)

    def started_at(self, start: str, run: Callable[[], Sequence[Step]]) -> tuple[World, int]:
        key, _, value = start.partition("=")
        if key == "seed":
            return configure_world(self.loaded, seed=int(value)), 0
        return configure_world(self.loaded, vary=[value]), 0


VIEWS: Mapping[Engine, type[View]] = {Engine.EXACT: ModelView, Engine.ROLLOUTS: RunsView}
