"""Transforms of a world that is run: each changes a copy of the environment, not a model."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from howcome.rl_explain.model import Model, Rule
from howcome.rl_explain.phrases import number, say, steps
from howcome.rl_explain.transforms.transform import Standing, Transform
from howcome.rl_explain.worlds.gym import minigrid
from howcome.rl_explain.worlds.gym.attributes import generators
from howcome.rl_explain.worlds.gym.monitored import Monitored
from howcome.rl_explain.worlds.gym.reward_terms import Term
from howcome.rl_explain.worlds.gym.typical import Typical
from howcome.rl_explain.worlds.gym.wrappers import layers

FACTORS = (1.25, 1.5, 2, 3, 4)
"""Each is tried as a factor and as a divisor. Last, the number is set to 0."""

ABSENT = 5.0
"""The size of that last change."""


@dataclass(frozen=True, eq=False)
class EnvChange(Transform):
    """`size` orders the search: a number's factor, or 1 for a rule that is lifted."""

    before_reset: ClassVar[bool] = False
    """True if a reset may read what it changes."""

    size: float

    @abstractmethod
    def alter(self, env: Monitored) -> None:
        """Whatever outlives a reset has to be set by `env.change`, which can be undone."""

    @property
    def target(self) -> str:
        return f"{self.kind}:{self.rule.subject}"

    def apply(self, model: Model) -> Model:
        return model


@dataclass(frozen=True, eq=False)
class TermChange(EnvChange):
    kind = "reward"

    term: Term
    weight: float

    @property
    def standing(self) -> Standing:
        return Standing.NUMBER

    def alter(self, env: Monitored) -> None:
        env.change(env, "weights", {**env.weights, self.term: self.weight})


@dataclass(frozen=True, eq=False)
class MoreTime(EnvChange):
    kind = "time_limit"

    limit: int

    @property
    def standing(self) -> Standing:
        return Standing.TASK

    def alter(self, env: Monitored) -> None:
        for layer, name in _clocks(env):
            env.change(layer, name, self.limit)


@dataclass(frozen=True, eq=False)
class NoNoise(EnvChange):
    kind = "likely_outcome"

    def alter(self, env: Monitored) -> None:
        for holder, name, source in generators(env.env):
            if isinstance(source, np.random.Generator) and hasattr(holder, name):
                env.change(holder, name, Typical(source.bit_generator))


@dataclass(frozen=True, eq=False)
class LiftedRule(EnvChange):
    kind = "precondition_relaxation"

    lift: Callable[[Monitored], None]

    def alter(self, env: Monitored) -> None:
        self.lift(env)


def for_terms(terms: Sequence[Term]) -> Iterator[TermChange]:
    """List the changes to the weights of reward terms, the smallest first."""
    weights = [(size, weight) for size in FACTORS for weight in (size, 1 / size)]
    for size, weight in [*weights, (ABSENT, 0.0)]:
        for term in terms:
            noun = say("runs.term", name=term.name.replace("_", " "))
            form = "absent" if not weight else "more" if weight > 1 else "less"
            words = {"noun": noun, "factor": number(size)}
            fact, without = (
                say(f"runs.term.{form}.{part}", **words) for part in ("fact", "without")
            )
            rule = Rule(f"{term.name}*{weight:.3g}", fact, without, subject=term.name)
            yield TermChange(rule, size, term, weight)


def time_limit(env: Monitored) -> int | None:
    """Find the tightest time limit among an environment's wrappers, if it has any."""
    return min((getattr(layer, name) for layer, name in _clocks(env)), default=None)


def for_time_limit(limit: int) -> Iterator[MoreTime]:
    """List longer time limits, the smallest change first."""
    for size in FACTORS:
        longer = int(np.ceil(limit * size))
        fact = say("runs.time.fact", steps=steps(limit))
        without = say("runs.time.without", steps=steps(longer))
        yield MoreTime(Rule(str(longer), fact, without, subject="time limit"), size, longer)


def for_noise() -> NoNoise:
    """Make the change that turns each random draw into its likely value."""
    return NoNoise(Rule("noise", say("runs.noise.fact"), say("runs.noise.without")), ABSENT)


def for_mask() -> LiftedRule:
    """Make the change that lifts the action mask."""
    rule = Rule("mask", say("runs.mask.fact"), say("runs.mask.without"))
    return LiftedRule(rule, 1, lambda env: env.change(env, "obeys_mask", False))


def for_minigrid(base: Any) -> Iterator[LiftedRule]:
    """The rules that stand in the way in this episode's grid."""
    doors = [door for _, _, door in minigrid.things(base, "door")]
    present: dict[str, tuple[bool, Callable[[Monitored], None]]] = {
        "lock": (any(door.is_locked for door in doors), _unlock),
        "door": (bool(doors), lambda env: _clear(env, "door")),
        "lava": (any(minigrid.things(base, "lava")), lambda env: _clear(env, "lava")),
        "walls": (any(minigrid.things(base, "wall")), lambda env: _clear(env, "wall")),
    }
    for position, (name, (holds, lift)) in enumerate(present.items()):
        if holds:
            rule = Rule(name, say(f"minigrid.{name}.fact"), say(f"minigrid.{name}.without"))
            yield LiftedRule(rule, 1 + position / 100, lift)  # Each lifts more than the last.


def _unlock(env: Monitored) -> None:
    for _, _, door in minigrid.things(env.unwrapped, "door"):
        door.is_locked = False


def _clear(env: Monitored, kind: str) -> None:
    base: Any = env.unwrapped
    for column, row, _ in list(minigrid.things(base, kind)):
        base.grid.set(column, row, None)


def _clocks(env: Monitored) -> Iterator[tuple[object, str]]:
    """Gymnasium's time limit, and the names that environments commonly give their own."""
    for layer in layers(env):
        for name in ("_max_episode_steps", "max_episode_steps", "max_steps"):
            if isinstance(vars(layer).get(name), int):
                yield layer, name
