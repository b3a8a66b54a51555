"""The observer is wrong about a number that an environment is built with."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from numbers import Integral

import numpy as np

from howcome.rl_explain.errors import InputError, unknown
from howcome.rl_explain.model import Rule
from howcome.rl_explain.phrases import number, say
from howcome.rl_explain.transforms.environment import ABSENT, FACTORS, EnvChange
from howcome.rl_explain.transforms.transform import Standing
from howcome.rl_explain.worlds.gym.minigrid import is_minigrid
from howcome.rl_explain.worlds.gym.monitored import Monitored
from howcome.rl_explain.worlds.gym.mujoco import physics, physics_assignments, physics_noun
from howcome.rl_explain.worlds.gym.parameters import Constructor, constants, engines, switches
from howcome.rl_explain.worlds.gym.world import GymWorld

MAX_FOUND = 16
_POINTS_OF_A_RANGE = 7
_ENDS = ({"min", "max"}, {"low", "high"}, {"lo", "hi"}, {"lower", "upper"})
# These are for drawing and observing, or are the time limit, which has a transform of its own.
_NO_DYNAMICS = re.compile(
    r"^_|render|screen|window|fps|seed|camera|max_(episode_)?steps|frame_?skip|observation_structure",
    re.I,
)


@dataclass(frozen=True, eq=False)
class ParameterChange(EnvChange):
    """`assignments` are the attributes that follow from setting `parameter` to `value`."""

    kind = "parameter"
    before_reset = True

    parameter: str
    noun: str
    value: float
    assignments: Mapping[str, object]

    @property
    def standing(self) -> Standing:
        return Standing.NUMBER

    def alter(self, env: Monitored) -> None:
        base = env.unwrapped
        for engine, zeros in list(engines(base, self.parameter)):
            env.change(engine, self.parameter, (*[0.0] * zeros, self.value))
        for path, value in self.assignments.items():
            *holders, name = path.split(".")
            env.change(reduce(getattr, holders, base), name, value)


class Parameters:
    """An environment's numeric constructor arguments and constant attributes."""

    def __init__(self, world: GymWorld) -> None:
        self._world, self._base = world, world.simulator.env.unwrapped
        self._constructor = Constructor(self._base, world.simulator.arguments)
        self._arguments = self._constructor.numbers()
        self._physics = physics(self._base)
        self.real = {**self._physics, **world.simulator.probe.constants, **self._arguments}

    def noun(self, name: str) -> str:
        if name in self._physics:
            return physics_noun(name)
        words = re.sub(r"[_.]+", " ", name).strip().lower()
        return self._world.described.parameters.get(name) or say("parameter.noun", name=words)

    def change(self, name: str, value: float) -> ParameterChange | None:
        """None if the environment cannot be built with that value."""
        old = self.real[name]
        if isinstance(old, Integral) and value == round(value):
            value = round(value)
        assignments = self._assignments(name, value)
        if not assignments or value == old:
            return None
        # What a constructor sets up for the episode, such as a first stock, is left to `reset`.
        state = constants(self._base).keys() - self.real.keys()
        assignments = {path: new for path, new in assignments.items() if path not in state}
        noun = self.noun(name)
        words = {"noun": noun, "old": number(old), "new": number(value)}
        fact = say("parameter.fact" if abs(value) > abs(old) else "parameter.fact_high", **words)
        rule = Rule(f"{name}={value:.4g}", fact, say("parameter.without", **words), subject=name)
        ratio = value / old if old else 0
        size = round(max(ratio, 1 / ratio), 6) if ratio > 0 else ABSENT - ratio
        return ParameterChange(rule, size, name, noun, value, assignments)

    def asked(self) -> list[ParameterChange]:
        """The changes that `--vary` names."""
        changes = []
        for text in self._world.options.vary:
            name, _, span = (side.strip() for side in text.partition("="))
            if name not in self.real:
                raise unknown("parameter", name, (name for name in self.real if name[0] != "_"))
            if not (found := self._changes(name, self._range(name, span) if span else None)):
                raise InputError(
                    f"--vary {text}: {name} is {self.real[name]:g}, and {self._world.name} cannot "
                    f"be built with any other of those values. Give a range: {name}=LOW:HIGH."
                )
            changes += found
        return changes

    def all(self) -> list[ParameterChange]:
        asked = self.asked()
        named = {variation.parameter for variation in asked}
        return asked + [
            c for name in self.found() if name not in named for c in self._changes(name)
        ]

    def found(self) -> list[str]:
        if described := self._world.described.parameters:
            return [name for name in described if name in self.real]
        if is_minigrid(self._base):
            return []  # Its numbers lay out another grid, in which a plan means nothing.
        found, derived = (
            [],
            {"width", "height"} if hasattr(self._base, "mujoco_renderer") else set(),
        )
        for name in dict.fromkeys([*self._physics, *self._arguments, *self.real]):
            if self.real[name] and name not in derived and not _NO_DYNAMICS.search(name):
                found.append(name)
                derived |= set(self._assignments(name, self.real[name] * 2) or ())
            if len(found) == MAX_FOUND:
                break
        return found

    def _assignments(self, name: str, value: float) -> dict[str, object] | None:
        if name in self._physics:
            return physics_assignments(self._base, name, value)
        return self._constructor.assignments(self._base, name, value)

    def _changes(self, name: str, values: Sequence[float] | None = None) -> list[ParameterChange]:
        if values is None:
            values = [new for new in self._scaled(self.real[name]) if self._can_be(name, new)]
        changes = (self.change(name, value) for value in dict.fromkeys(values))
        return [change for change in changes if change]

    def switches(self) -> Iterator[ParameterChange]:
        """List the changes that might switch a parameter on: each flag flipped, each 0 made 1."""
        zeros = [name for name, value in self._arguments.items() if value == 0]
        flipped = {name: not value for name, value in switches(self._base).items()}
        for name, value in (flipped | dict.fromkeys(zeros, 1)).items():
            if not _NO_DYNAMICS.search(name) and (
                assignments := self._constructor.assignments(self._base, name, value)
            ):
                setting = f"{name}={str(value).lower()}"
                rule = Rule(setting, without=say("parameter.switched", setting=setting))
                yield ParameterChange(rule, 1, name, self.noun(name), value, assignments)

    def _can_be(self, name: str, value: float) -> bool:
        """Keep a guess within the range that a number may have. The user's own range is free.

        Nothing says whether 0.9 is an efficiency or a price, so no fraction is taken past the
        whole. Nor is a number taken past another that bounds it, as `min_temp` does `max_temp`.
        """
        old, words = self.real[name], _words(name)
        is_described = name in self._world.described.parameters
        if name in self._physics:
            return True
        whole = 100 if words & {"pct", "percent", "percentage"} else 1
        may_be_a_share = 0 < old < whole or (
            old == whole and not (is_described or isinstance(old, Integral))
        )
        if may_be_a_share and value > whole:
            return False
        bounds = (bound for other, bound in self.real.items() if words ^ _words(other) in _ENDS)
        return all((old - bound) * (value - bound) > 0 or old == bound for bound in bounds)

    @staticmethod
    def _scaled(old: float) -> Iterator[float]:
        for factor in FACTORS:
            for new in (old * factor, old / factor):
                yield round(new) if isinstance(old, Integral) else new
        yield 0 * old + 0

    def _range(self, name: str, span: str) -> list[float]:
        """`LOW:HIGH`, or single values separated by commas."""
        try:
            ends = [float(end) for end in re.split("[:,]", span.replace("\N{MINUS SIGN}", "-"))]
        except ValueError:
            ends = [math.nan]
        if not np.isfinite(ends).all() or (":" in span and len(ends) != 2):
            raise InputError(f"--vary takes NAME, NAME=LOW:HIGH or NAME=A,B,C; not {name}={span}.")
        if ":" not in span:
            return ends
        values = np.linspace(ends[0], ends[1], _POINTS_OF_A_RANGE)
        whole = isinstance(self.real[name], Integral) and all(end == round(end) for end in ends)
        return [float(number) for number in (values.round() if whole else values)]


def _words(name: str) -> set[str]:
    return set(re.split(r"[_.]+", name.lower()))
