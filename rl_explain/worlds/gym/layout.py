"""The features of an environment's states, and which of them say where the agent is."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any

import numpy as np
from gymnasium import Env, spaces

from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model import Feature, State
from howcome.rl_explain.worlds.gym.description import Description
from howcome.rl_explain.worlds.gym.table import TransitionTable

Change = tuple[int, ...]
Decode = Callable[[Any], tuple[int, ...]]

_STEPS = {(-1, 0), (1, 0), (0, -1), (0, 1)}


@dataclass(frozen=True)
class Layout:
    """`changes` holds what each action most often does to the features."""

    features: tuple[Feature, ...]
    states: Mapping[Hashable, State]
    changes: tuple[Change, ...]
    place: tuple[Feature, ...]


def find_layout(env: Env[Any, Any], table: TransitionTable, description: Description) -> Layout:
    keys = {*table.rows, *(e.after for row in table.rows.values() for each in row for e in each)}
    decode = _decoder(env, table, description, next(iter(keys)))
    try:
        values = {key: decode(key) for key in keys}
    except (ValueError, TypeError, IndexError) as error:
        raise InputError(f"The features cannot describe every state: {error}.") from None
    if len(set(values.values())) < len(values):
        raise InputError("The method decode gives the same features for two states.")
    columns = [range(min(*each, 0), max(each) + 1) for each in zip(*values.values(), strict=True)]
    states = {key: _codes(each, columns) for key, each in values.items()}
    changes = _usual_changes(table, states)
    place = _place(changes)
    features = _features(env, description, columns, place)
    return Layout(features, states, changes, tuple(features[index] for index in place))


def change(state: State, after: State) -> Change:
    return tuple(new - old for old, new in zip(state, after, strict=True))


def _codes(values: Sequence[int], columns: Sequence[range]) -> State:
    return tuple(value - column.start for value, column in zip(values, columns, strict=True))


def _decoder(
    env: Env[Any, Any], table: TransitionTable, description: Description, key: Hashable
) -> Decode:
    if isinstance(key, tuple):
        return tuple
    decode = getattr(env.unwrapped, "decode", None)
    if isinstance(description.features, dict) or not callable(decode):
        shape = _described_shape(description) or _grid_shape(table)
        return (lambda number: _unravelled(number, shape)) if shape else (lambda number: (number,))
    return lambda number: tuple(int(each) for each in decode(number))


def _unravelled(number: int, shape: Sequence[int]) -> tuple[int, ...]:
    if not 0 <= number < prod(shape):
        raise ValueError(f"they make {prod(shape)} states, and there is a state {number}")
    codes = []
    for size in reversed(shape):
        number, code = divmod(number, size)
        codes.append(code)
    return tuple(reversed(codes))


def _described_shape(description: Description) -> tuple[int, ...]:
    sizes = description.features.values() if isinstance(description.features, dict) else ()
    return tuple(size if isinstance(size, int) else len(size) for size in sizes)


def _grid_shape(table: TransitionTable) -> tuple[int, ...]:
    """States that are numbered row by row show it: actions add or take 1, or the width."""
    steps = [
        (key, entry.after)
        for key, row in table.rows.items()
        for entries in row
        for entry in entries
        if isinstance(key, int) and isinstance(entry.after, int)
    ]
    jumps = Counter(after - key for key, after in steps if after != key)
    commonest = {jump for jump, _ in jumps.most_common(4)}
    width = max(commonest, default=0)
    if width < 2 or commonest != {1, -1, width, -width} or min(map(min, steps)) < 0:
        return ()
    if sum(jumps[each] for each in commonest) < jumps.total() / 2:  # as a gambler's stakes do
        return ()
    return max(map(max, steps)) // width + 1, width


def _usual_changes(table: TransitionTable, states: Mapping[Hashable, State]) -> tuple[Change, ...]:
    actions = len(next(iter(table.rows.values())))
    weights: list[dict[Change, float]] = [defaultdict(float) for _ in range(actions)]
    for key, row in table.rows.items():
        for action, entries in enumerate(row):
            for entry in entries:
                if entry.after != key:
                    moved = change(states[key], states[entry.after])
                    weights[action][moved] += entry.probability
    nothing = (0,) * len(next(iter(states.values())))
    return tuple(_intended(each) if each else nothing for each in weights)


def _intended(weights: Mapping[Change, float]) -> Change:
    """The commonest change. Where slips are as common, the one that lies between the others."""
    most = max(weights.values())
    common = [moved for moved, weight in weights.items() if weight >= 0.6 * most]
    middle = np.sum(common, axis=0)
    return (
        max(common, key=lambda moved: float(np.dot(moved, middle)))
        if len(common) == 3
        else max(common, key=weights.__getitem__)
    )


def _place(changes: Sequence[Change]) -> tuple[int, ...]:
    """Two features that actions move one step in all four directions."""
    width = len(changes[0])
    for first in range(width):
        for second in range(first + 1, width):
            if {(each[first], each[second]) for each in changes} >= _STEPS:
                return first, second
    return ()


def _features(
    env: Env[Any, Any], description: Description, columns: Sequence[range], place: Sequence[int]
) -> tuple[Feature, ...]:
    names = list(description.features) or _own_names(env, len(columns), place)
    if len(names) != len(columns):
        raise InputError(
            f"The description names {len(names)} features, and a state has {len(columns)}."
        )
    labels = description.features if isinstance(description.features, dict) else {}
    features = []
    for index, (name, column) in enumerate(zip(names, columns, strict=True)):
        values = labels.get(name)
        named = isinstance(values, tuple) and len(values) >= len(column)
        features.append(
            Feature(index, name, values if named and isinstance(values, tuple) else tuple(column))
        )
    return tuple(features)


def _own_names(env: Env[Any, Any], count: int, place: Sequence[int]) -> list[str]:
    space = env.unwrapped.observation_space
    names = ["state"] if count == 1 else [f"feature{number}" for number in range(1, count + 1)]
    if isinstance(space, spaces.Dict):
        sizes = {key: int(prod(space[key].shape or ())) for key in sorted(space.keys())}
        parts = [
            f"{key}{n + 1}" if size > 1 else key
            for key, size in sizes.items()
            for n in range(size)
        ]
        names = parts if len(parts) == count else names
    for index, name in zip(place, ("row", "column"), strict=False):
        if names[index][-1].isdigit():
            names[index] = name
    return names
