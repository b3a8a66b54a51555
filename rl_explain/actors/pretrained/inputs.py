"""What stood between an environment and a network in training: statistics, stacks, transposes."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import Space, spaces
from numpy.typing import NDArray

from howcome.rl_explain.actors.controller import Situation
from howcome.rl_explain.actors.pretrained.pickles import Record, read_pickle
from howcome.rl_explain.errors import InputError

_WHOLE = ""  # the key of an observation that is no dictionary
_MAX_BYTES = 200_000_000


@dataclass(frozen=True, eq=False)
class Statistics:
    """Those of `VecNormalize`: for each key, the mean and the standard deviation."""

    moments: Mapping[str, tuple[NDArray[Any], NDArray[Any]]] = field(default_factory=dict)
    clip: float = 10.0
    reward_scale: float = 1.0

    @classmethod
    def of(cls, read: Any) -> "Statistics":
        """`read(holder, name, default)` gives an attribute, and None as holder is the wrapper."""
        epsilon, running = read(None, "epsilon", 1e-8), read(None, "obs_rms", None)
        by_key = running if isinstance(running, dict) else {_WHOLE: running}
        moments = {
            key: (read(part, "mean", None), np.sqrt(read(part, "var", None) + epsilon))
            for key, part in by_key.items()
            if read(None, "norm_obs", True)
        }
        scale = 1.0
        if read(None, "norm_reward", False):
            scale = 1 / float(np.sqrt(read(read(None, "ret_rms", None), "var", None) + epsilon))
        return cls(moments, read(None, "clip_obs", 10.0), scale)

    @property
    def whole(self) -> tuple[NDArray[Any], NDArray[Any]] | None:
        """The mean and deviation of an observation that is no dictionary."""
        return self.moments.get(_WHOLE)

    def apply(self, key: str, value: Any) -> Any:
        """Statistics of another shape belong before or after a stack of frames."""
        if key not in self.moments or np.shape(value) != self.moments[key][0].shape:
            return value
        mean, deviation = self.moments[key]
        return np.clip((value - mean) / deviation, -self.clip, self.clip).astype(np.float32)


def read_statistics(path: Path) -> Statistics:
    """From `VecNormalize`'s own .pkl, which is not run; or a .json with `mean` and `var`."""
    if path.stat().st_size > _MAX_BYTES:
        raise InputError(f"The file is over the limit of {_MAX_BYTES:,} bytes.")
    if path.suffix.lower() == ".json":
        saved = json.loads(path.read_bytes())
        if not (isinstance(saved, dict) and {"mean", "var"} <= saved.keys()):
            raise InputError("Expected an object with the lists mean and var.")
        moments = np.array(saved["mean"], float), np.sqrt(np.array(saved["var"], float) + 1e-8)
        return Statistics({_WHOLE: moments}, float(saved.get("clip_obs", 10.0)))
    wrapper = read_pickle(path.read_bytes())
    if not isinstance(wrapper, Record) or wrapper.get("clip_obs") is None:
        raise InputError("This is no pickle of VecNormalize.")
    return Statistics.of(lambda holder, name, default: (holder or wrapper).get(name, default))


@dataclass(frozen=True)
class _Layout:
    """So many frames along an axis, and then perhaps the channels moved to the front."""

    frames: int = 1
    axis: int = -1
    transposed: bool = False


class Inputs:
    """Turns an environment's observations into those that a network was trained on.

    Attributes:
        fits: False if no stack or transpose leads from the one space to the other.
    """

    def __init__(
        self, space: Space[Any], trained: Space[Any], statistics: Statistics | None = None
    ) -> None:
        self.space, self.trained = space, trained
        self.has_statistics = statistics is not None
        self.statistics = statistics or Statistics()
        ours, theirs = _by_key(space), _by_key(trained)
        layouts = {key: key in ours and _layout(ours[key], space) for key, space in theirs.items()}
        self._layouts = {key: layout for key, layout in layouts.items() if layout}
        self.fits = len(self._layouts) == len(theirs)
        self.stacks = any(layout.frames > 1 for layout in self._layouts.values())
        self._is_plain = not statistics and set(self._layouts.values()) == {_Layout()}
        for key, (mean, _) in self.statistics.moments.items():
            shapes = [space[key].shape for space in (ours, theirs) if key in space]
            if self.fits and mean.shape not in shapes:
                raise InputError(
                    f"The statistics have the shape {mean.shape}; the observations are {space}."
                )

    def present(self, observation: Any, frames: dict[str, Any] | None = None) -> Any:
        """`frames` holds the episode's stacks so far, and is brought up to date."""
        if self._is_plain and _WHOLE in self._layouts:
            return observation
        frames = {} if frames is None else frames
        shown = {
            key: self._part(key, observation if key == _WHOLE else observation[key], frames)
            for key in self._layouts
        }
        return shown.get(_WHOLE, shown)

    def batch(self, situations: Sequence[Situation]) -> Any:
        for situation in situations:
            situation.memory = situation.memory or {}
        return stacked(
            [self.present(situation.observation, situation.memory) for situation in situations]
        )

    def _part(self, key: str, value: Any, frames: dict[str, Any]) -> Any:
        layout = self._layouts[key]
        shape, value = np.shape(value), self.statistics.apply(key, value)
        if layout.frames > 1:
            # As in VecFrameStack, the frames before the first are zeros.
            earlier = frames.get(key) or [np.zeros_like(value)] * layout.frames
            frames[key] = [*earlier[1:], np.array(value)]
            value = np.concatenate(frames[key], layout.axis)
        if layout.transposed:
            value = np.transpose(value, (2, 0, 1))
        return value if np.shape(value) == shape else self.statistics.apply(key, value)


def stacked(observations: list[Any]) -> Any:
    """Stack observations into a batch, key by key if they are dictionaries."""
    if isinstance(observations[0], Mapping):
        return {
            key: np.array([observation[key] for observation in observations])
            for key in observations[0]
        }
    return np.array(observations)


def _by_key(space: Space[Any]) -> Mapping[str, Any]:
    return space.spaces if isinstance(space, spaces.Dict) else {_WHOLE: space}


def _layout(ours: Any, theirs: Any) -> _Layout | None:
    if not (isinstance(ours, spaces.Box) and isinstance(theirs, spaces.Box)):
        same = ours == theirs or (
            type(ours) is type(theirs) and spaces.flatdim(ours) == spaces.flatdim(theirs)
        )
        return _Layout() if same else None
    if ours.shape == theirs.shape:
        return _Layout()
    for transposed in (False, True)[: 1 + (len(theirs.shape) == 3)]:
        shape = (*theirs.shape[1:], theirs.shape[0]) if transposed else theirs.shape
        for axis in (-1, 0) if ours.shape and len(shape) == len(ours.shape) else ():
            frames = shape[axis] // ours.shape[axis]
            low = np.repeat(ours.low, frames, axis)
            # The bounds tell a stack from another environment with twice as many numbers.
            if low.shape == shape and np.allclose(np.sort(low, None), np.sort(theirs.low, None)):
                return _Layout(frames, axis, transposed)
    return None
