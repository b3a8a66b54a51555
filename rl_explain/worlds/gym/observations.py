"""An observation as a row of named numbers, which can be changed and put back."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any

import numpy as np
from gymnasium import Space, spaces
from numpy.typing import NDArray

from howcome.rl_explain.phrases import say
from howcome.rl_explain.worlds.gym.attributes import Numbers
from howcome.rl_explain.worlds.gym.world import GymWorld

_REGIONS = 4  # along each side of an image
_SMALLEST_IMAGE = 256  # numbers, if it has only two axes
_NUMERIC = spaces.Box, spaces.Discrete, spaces.MultiDiscrete, spaces.MultiBinary


@dataclass(frozen=True, eq=False)
class Input:
    """One number of an observation, or one region of an image.

    Attributes:
        path: How code would index it, as in `observation[2]`.
        positions: Where its numbers are in the row.
    """

    index: int
    name: str
    path: str
    positions: NDArray[np.int64]
    is_whole: bool = False
    is_region: bool = False

    @property
    def position(self) -> int:
        return int(self.positions[0])

    @property
    def label(self) -> str:
        """Its name, followed by its path if the name does not show that."""
        return self.name if self.name in self.path else f"{self.name} ({self.path})"


class ObservationLayout:
    """Lists the inputs that an agent gets, after all wrappers. Texts are not among them."""

    def __init__(self, world: GymWorld) -> None:
        env = world.simulator.env
        self._space = env.observation_space
        self.inputs: list[Input] = []
        self.images: list[NDArray[np.int64]] = []
        """The positions of each image's numbers, with its rows and columns as the last axes."""
        leaves = list(_leaves(self._space, ()))
        size = sum(_size(space) for _, space in leaves)
        is_as_inside = size == sum(
            _size(space) for _, space in _leaves(env.unwrapped.observation_space, ())
        )
        names: dict[int, str] = {}
        if is_as_inside and not isinstance(self._space, spaces.Dict):
            gauges = world.simulator.probe.gauges
            names = {position: gauge.name.strip("_") for position, gauge in gauges.items()}
        if is_as_inside and len(world.described.features) <= size:
            names |= dict(enumerate(world.described.features))
        first = 0
        for keys, space in leaves:
            self._add(keys, space, first, names)
            first += _size(space)

    def row(self, observation: Any) -> Numbers:
        """Copy an observation's numbers into one row."""
        parts = [np.ravel(part) for part in _parts(self._space, observation)]
        return np.concatenate([np.zeros(0), *parts])

    def with_row(self, observation: Any, row: Numbers) -> Any:
        """Build an observation of the same form and types that holds these numbers."""
        return _rebuilt(self._space, observation, row, 0)[0]

    def _add(
        self, keys: Sequence[object], space: Space[Any], first: int, names: Mapping[int, str]
    ) -> None:
        shape = space.shape or ()
        stem = "observation" + "".join(f"[{key!r}]" for key in keys)
        key = ".".join(key for key in keys if isinstance(key, str))
        positions = first + np.arange(_size(space)).reshape(shape)
        if _is_image(space):
            if positions.ndim > 2 and positions.shape[-1] <= min(positions.shape[-3:-1]):
                positions = np.moveaxis(positions, -1, 0)  # Channels go first, beside any frames.
            self.images.append(positions)
            for name, part in _regions(positions):
                name = say("inputs.region_of", region=name, image=key) if key else name
                self.inputs.append(Input(len(self.inputs), name, name, part, is_region=True))
            return
        is_whole = not np.issubdtype(space.dtype, np.floating)
        for place in np.ndindex(shape):
            suffix = f"[{', '.join(map(str, place))}]" if place else ""
            unnamed = (key if positions.size == 1 else key + suffix) if key else stem + suffix
            name = names.get(int(positions[place]), unnamed)
            at = np.array([positions[place]])
            self.inputs.append(Input(len(self.inputs), name, stem + suffix, at, is_whole))


def _is_image(space: Space[Any]) -> bool:
    axes = len(space.shape or ())
    is_bytes = space.dtype == np.uint8
    return (axes > 2 and is_bytes) or (
        _size(space) >= _SMALLEST_IMAGE and (axes > 2 or (axes == 2 and is_bytes))
    )


def _regions(positions: NDArray[np.int64]) -> Iterator[tuple[str, NDArray[np.int64]]]:
    cuts = (np.unique(np.linspace(0, n, _REGIONS + 1).astype(int)) for n in positions.shape[-2:])
    for (top, bottom), (left, right) in product(*map(pairwise, cuts)):
        name = say("inputs.region", top=top, bottom=bottom - 1, left=left, right=right - 1)
        yield name, positions[..., top:bottom, left:right].ravel()


def _children(space: Space[Any]) -> list[tuple[Any, Space[Any]]]:
    if isinstance(space, spaces.Dict):
        return [(key, space[key]) for key in sorted(space.spaces)]
    return list(enumerate(space.spaces)) if isinstance(space, spaces.Tuple) else []


def _leaves(
    space: Space[Any], keys: tuple[object, ...]
) -> Iterator[tuple[tuple[object, ...], Space[Any]]]:
    if isinstance(space, _NUMERIC):
        yield keys, space
    for key, child in _children(space):
        yield from _leaves(child, (*keys, key))


def _parts(space: Space[Any], value: Any) -> Iterator[Any]:
    if isinstance(space, _NUMERIC):
        yield value
    for key, child in _children(space):
        yield from _parts(child, value[key])


def _size(space: Space[Any]) -> int:
    return int(np.prod(space.shape or ()))


def _rebuilt(space: Space[Any], value: Any, row: Numbers, first: int) -> tuple[Any, int]:
    if isinstance(space, _NUMERIC):
        like = np.asarray(value)
        part = row[first : first + like.size].reshape(like.shape).astype(like.dtype)
        return part if isinstance(value, np.ndarray) else part.tolist(), first + like.size
    if not (children := _children(space)):
        return value, first
    copy: Any = dict(value) if isinstance(space, spaces.Dict) else list(value)
    for key, child in children:
        copy[key], first = _rebuilt(child, value[key], row, first)
    return copy if isinstance(copy, dict) else tuple(copy), first
