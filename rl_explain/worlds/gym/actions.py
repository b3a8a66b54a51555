"""Actions as people write them, as an environment takes them, and in a sentence."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import Space, spaces

from howcome.rl_explain.errors import InputError
from howcome.rl_explain.phrases import listed, number, say

MAX_PLAN_STEPS = 10_000

_NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?"
_STEP = re.compile(
    rf"[\s,]*(?:[(\[](?P<many>[^()\[\]]*)[)\]]|(?P<joint>{_NUMBER}(?:\+{_NUMBER})*))"
    r"(?P<star>\*(?P<times>[0-9]{0,9}))?(?=[\s,(\[]|$)"
)
_MOST_ALTERNATIVES = 6
_ALIKE = 0.02


@dataclass(frozen=True, eq=False)
class Choices:
    """A `Discrete` space. `phrases` has each action's name, in order."""

    space: "spaces.Discrete[Any]"
    phrases: Mapping[str, str]

    @cached_property
    def _names(self) -> tuple[str, ...]:
        return tuple(self.phrases)

    def name(self, action: Any) -> str:
        """An action outside the space, which an agent's library may send, is its number."""
        position = int(action) - int(self.space.start)
        return self._names[position] if 0 <= position < len(self._names) else str(int(action))

    def action(self, name: str) -> int:
        if name not in self.phrases:
            return int(name)
        return int(self.space.start) + self._names.index(name)

    def phrase(self, name: str) -> str:
        return self.phrases.get(name) or say("gym.numbered_action", number=name)

    def are_alike(self, name: str, other: str) -> bool:
        return name == other

    def alternatives(self) -> list[str]:
        """All of them, or a few that are spread evenly."""
        names = list(self.phrases)
        if len(names) <= _MOST_ALTERNATIVES + 1:
            return names
        return [names[round(n)] for n in np.linspace(0, len(names) - 1, _MOST_ALTERNATIVES)]


@dataclass(frozen=True, eq=False)
class Vectors:
    """Any other space. An action's name is its numbers, exactly: `2` or `(0.5 -1)`.

    Attributes:
        parts: A name for each number, if they have any.
    """

    space: Space[Any]
    parts: Sequence[str] = ()

    def name(self, action: Any) -> str:
        written = [
            np.format_float_positional(number, trim="-") for number in _numbers(self.space, action)
        ]
        return written[0] if len(written) == 1 else f"({' '.join(written)})"

    def action(self, name: str) -> Any:
        return _assemble(self.space, [float(number) for number in name.strip("()").split()])

    def phrase(self, name: str) -> str:
        values = [number(round(float(word), 3)) for word in name.strip("()").split()]
        if len(self.parts) == len(values):
            named = zip(self.parts, values, strict=True)
            return say(
                "runs.set", parts=listed([say("runs.to", part=p, value=v) for p, v in named])
            )
        return say("runs.apply", value=values[0] if len(values) == 1 else f"({', '.join(values)})")

    def are_alike(self, name: str, other: str) -> bool:
        """Continuous actions are, if they differ by a small share of their range."""
        if not isinstance(self.space, spaces.Box) or self.space.dtype.kind != "f":
            return name == other
        low, high = _bounds(self.space)
        reach = np.where(np.isfinite(high - low), high - low, 1)
        apart = np.abs(np.ravel(self.action(name) - self.action(other)))
        return bool((apart <= _ALIKE * reach).all())

    def alternatives(self) -> list[str]:
        """The middle of the space, and from there each end of the first few axes."""
        low, high = _bounds(self.space)
        middle = np.where(np.isfinite(low + high), (low + high) / 2, np.clip(0, low, high))
        points = [middle]
        for axis in range(min(len(middle), _MOST_ALTERNATIVES // 2)):
            for end, step in ((low[axis], -1), (high[axis], 1)):
                points.append(middle.copy())
                points[-1][axis] = end if np.isfinite(end) else middle[axis] + step
        names = (self.name(_assemble(self.space, point.tolist())) for point in points)
        return list(dict.fromkeys(names))

    def parse(self, text: str) -> tuple[tuple[str, ...], str | None]:
        """A plan such as `(0.5 -1)*10 (0 0)*`: its steps, and the action that then repeats."""
        steps: list[str] = []
        at, forever, text = 0, None, text.strip(" ,\t\r\n").replace("\N{MINUS SIGN}", "-")
        while at < len(text):
            found = _STEP.match(text, at)
            if not found or forever:
                raise InputError(
                    f"Cannot read the plan at character {at + 1}: {text[at:].strip()[:20]!r}. "
                    f"An action in {self.space} is written like {self.alternatives()[-1]}, and "
                    "only the last can repeat to the end."
                )
            name = self._checked(found["joint"] or found["many"])
            if found["star"] == "*":
                forever = name
            elif len(steps) + int(found["times"] or 1) > MAX_PLAN_STEPS:
                raise InputError(f"A plan can have at most {MAX_PLAN_STEPS:,} steps.")
            else:
                steps += [name] * int(found["times"] or 1)
            at = found.end()
        if not steps and not forever:
            raise InputError("The plan is empty. Name at least one action.")
        return tuple(steps), forever

    def _checked(self, written: str) -> str:
        """One number stands for the same in every part."""
        low, high = _bounds(self.space)
        values = np.array([float(number) for number in re.findall(_NUMBER, written)])
        values = np.repeat(values, len(low)) if len(values) == 1 else values
        slack = 1e-6 * np.abs(values)
        if (
            not re.sub(_NUMBER, "", written).strip(" ,+")
            and len(values) == len(low)
            and ((low <= values + slack) & (values - slack <= high)).all()
        ):
            action = _assemble(self.space, values.tolist())
            if np.allclose(_numbers(self.space, action), values):  # no fraction was cut off
                return self.name(action)
        raise InputError(f"The action {written[:40]!r} is not in the action space, {self.space}.")


Actions = Choices | Vectors


def _parts(space: Space[Any]) -> list[Space[Any]] | None:
    if isinstance(space, spaces.Dict):
        return list(space.spaces.values())
    return list(space.spaces) if isinstance(space, spaces.Tuple) else None


def _numbers(space: Any, action: Any) -> list[Any]:
    if (parts := _parts(space)) is None:
        return list(np.asarray(action, space.dtype).ravel())
    values = [action[key] for key in space.spaces] if isinstance(space, spaces.Dict) else action
    return [number for pair in zip(parts, values, strict=True) for number in _numbers(*pair)]


def _assemble(space: Any, numbers: list[float]) -> Any:
    """Takes what it needs from the front of the list."""
    if (parts := _parts(space)) is not None:
        built = [_assemble(part, numbers) for part in parts]
        is_dict = isinstance(space, spaces.Dict)
        return dict(zip(space.spaces, built, strict=True)) if is_dict else tuple(built)
    own = [numbers.pop(0) for _ in range(int(np.prod(space.shape)))]
    return np.array(own).astype(space.dtype).reshape(space.shape)[()]


def _bounds(space: Any) -> tuple[Any, Any]:
    if (parts := _parts(space)) is not None:
        lows, highs = zip(*map(_bounds, parts), strict=True)
        return np.concatenate(lows), np.concatenate(highs)
    if isinstance(space, spaces.Box):
        low, high = space.low, space.high
    elif isinstance(space, spaces.MultiBinary):
        low, high = np.zeros(space.shape), np.ones(space.shape)
    elif isinstance(space, spaces.Discrete | spaces.MultiDiscrete):
        count = space.n if isinstance(space, spaces.Discrete) else space.nvec
        low, high = space.start, space.start + count - 1
    else:
        raise InputError(f"Actions from {space} are not numbers, and cannot be explained.")
    return np.ravel(low).astype(np.float64), np.ravel(high).astype(np.float64)
