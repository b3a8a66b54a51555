"""States and actions as people label them in a table."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import prod

import numpy as np

from howcome.rl_explain.actors.pretrained.agent import action_space_of, env_mapping_of
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model import Feature
from howcome.rl_explain.model.world import World

_FILLERS = {"a", "act", "action", "col", "go", "move", "p", "pi", "prob", "q", "s", "val", "value"}
_COMPASS = {"north": "up", "south": "down", "east": "right", "west": "left"}
_WHOLE = re.compile(r"(?<![\w.])-?\d+(?:\.0*)?(?![\w.])")


class Labels:
    """Finds the row and the column of a table with one row for each state."""

    def __init__(self, world: World) -> None:
        self.world, self._mapping = world, env_mapping_of(world)
        self._shape = self._mapping.shape or tuple(len(each) + 1 for each in self._mapping.bins)
        self.states, self.actions = prod(self._shape), len(world.model.actions)
        self._first_action = int(getattr(action_space_of(world), "start", 0))

    def action(self, label: str) -> int:
        """By its name or number, in a cell."""
        if (found := self._names.get(_squeezed(label))) is not None:
            return found
        if not _WHOLE.fullmatch(label):
            raise InputError(
                f"{label[:40]!r} is neither a number nor an action of {self.world.name}."
            )
        if (found := int(float(label)) - self._first_action) not in range(self.actions):
            raise InputError(f"{self.world.name} has no action {label[:40]}.")
        return found

    def columns(self, header: Sequence[str]) -> dict[int, int]:
        """For each action that a header names, its column: `Q_up`, `U`, `north`, `a3`."""
        named: dict[int, int] = {}
        numbered: dict[int, int] = {}
        for column, cell in enumerate(header):
            words = re.findall(r"[^\W\d_]+|\d+", cell.lower())
            bare = "".join(each for each in words if each not in _FILLERS)
            known = (self._names.get(each) for each in ("".join(words), bare, *words[1:][-1:]))
            if (action := next((each for each in known if each is not None), None)) is not None:
                named[action] = column
            elif bare.isdecimal():
                numbered[int(bare)] = column
        if len(numbered) == self.actions:  # They may count from 1.
            return dict(enumerate(numbered[each] for each in sorted(numbered)))
        return named

    def is_feature(self, label: str) -> bool:
        return self._feature(label) is not None

    def state(self, cells: Sequence[str], header: Sequence[str] = ()) -> int:
        """By its number, by its parts in order, or by its features under their names."""
        features, shape = self.world.model.features, self._shape
        places = [self._feature(each) for each in header]
        if len(features) > 1 and set(places) == set(range(len(features))):
            cells = [cells[places.index(each)] for each in range(len(features))]
            cells = [_coded(*pair) for pair in zip(cells, features, strict=True)]
        text = " ".join(cells).lower().replace("true", "1").replace("false", "0")
        numbers = tuple(int(float(each)) for each in _WHOLE.findall(text))
        if len(numbers) not in (1, len(shape)):
            numbers = tuple(np.ravel(np.array(self._mapping.keys.get(numbers, ()))).tolist())
        sizes = shape if len(numbers) == len(shape) else (self.states,)
        codes = np.array(numbers) - (self._mapping.first or 0 if sizes == shape and numbers else 0)
        if len(codes) != len(sizes) or ((codes < 0) | (codes >= sizes)).any():
            raise InputError(f"{text[:40]!r} is none of the {shape} states of {self.world.name}.")
        return int(np.ravel_multi_index(tuple(codes), sizes))

    def _feature(self, label: str) -> int | None:
        """`col` will do for `column`, and `player_sum` for `sum`."""
        words = re.findall(r"[a-z]+", label.lower())
        for each in self.world.model.features:
            name = _squeezed(each.name)
            if name in (_squeezed(label), *words) or (label.lower(), name) == ("col", "column"):
                return each.index
        return None

    @cached_property
    def _names(self) -> dict[str, int]:
        """An action's own name wins over a synonym, and that over a first letter."""
        own = {
            _squeezed(name): n
            for n, name in enumerate(self.world.model.named)
            if not _WHOLE.fullmatch(name)
        }
        others = {
            _squeezed(word): n
            for n, name in enumerate(self.world.model.named)
            for word in self.world.action_words.get(name, ())
            if not _WHOLE.fullmatch(word)
        }
        compass = {
            b: own[a] for pair in _COMPASS.items() for a, b in (pair, pair[::-1]) if a in own
        }
        return _initials(compass) | _initials(own) | compass | others | own


def _coded(cell: str, feature: Feature) -> str:
    """A value with a name, such as Taxi's `aboard`, as its position."""
    names = [each.lower() if isinstance(each, str) else None for each in feature.values]
    return str(names.index(cell.lower())) if cell.lower() in names else cell


def _initials(names: dict[str, int]) -> dict[str, int]:
    times = Counter(name[:1] for name in names)
    return {name[:1]: action for name, action in names.items() if times[name[:1]] == 1}


def _squeezed(label: str) -> str:
    return re.sub(r"[\W_]+", "", label.lower())
