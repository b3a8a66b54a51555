"""A model as arrays that the compiled kernel can read.

The code is a sequence of 64-bit words in nested blocks. A block starts with its length and all
jumps are relative, so each part is encoded once and reused by every model that shares it.

    lookup        length, offset of the root, nodes of a decision diagram
      node        a feature and a jump for each of its values; or LEAF and the result
    effect        length, feature, lookup (when), lookup (new code, or UNCHANGED)
    reward        length, amount, lookup (when)
    outcome       length, probability, ends, lookup (when), [effects], [rewards]
    action        length, [lookups that must hold], [length, lookup, outcome if not], [outcomes]
    arrival       length, ends, lookup (when), [rewards]
"""

import math
import struct
import time
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.model.conditions import AllOf, Among, Condition, Not
from howcome.rl_explain.model.effects import Effect
from howcome.rl_explain.model.features import Feature
from howcome.rl_explain.model.mdp import Action, Model, Outcome, Reward, StateEvent

LEAF = -1
UNCHANGED = -1
NO_FEATURE = -1
_WORD_BYTES = 8
_KEY_BITS = 63
_ACTIONS_AT_ONCE = 4096  # between looks at the clock

Part = TypeVar("Part")
Result = TypeVar("Result")


class Program(NamedTuple):
    """Everything the kernel knows of a model."""

    code: NDArray[np.int64]
    numbers: NDArray[np.float64]  # the same memory, for the words that are floats
    actions: NDArray[np.int64]  # rows of: offset, trigger feature and code, next other trigger
    layout: NDArray[np.int64]  # for each feature: its word, shift and mask in a packed state
    merged: NDArray[np.int64]
    members: NDArray[np.int64]
    weights: NDArray[np.float64]
    clock: int
    time_limit: int
    dead_end: float
    most_transitions: int  # out of any one state


def once(function: Callable[[Part], Result]) -> Callable[[Part], Result]:
    """Remember a function of a model's part for as long as that part lives."""
    results: WeakKeyDictionary[Part, Result] = WeakKeyDictionary()

    @wraps(function)
    def remembered(part: Part) -> Result:
        result = results.get(part)
        if result is None:
            result = results[part] = function(part)
        return result

    return remembered


def encode(model: Model, deadline: float = math.inf) -> Program:
    """The arrivals come first in the code, then the actions."""
    encoded: list[_EncodedAction] = []
    for first in range(0, len(model.actions), _ACTIONS_AT_ONCE):
        if first and time.monotonic() > deadline:
            raise TooManyStatesError(f"Time ran out while reading {len(model.actions):,} actions.")
        encoded += map(_action, model.actions[first : first + _ACTIONS_AT_ONCE])
    blocks = [_list(map(_arrival, model.arrivals)), *(each.block for each in encoded)]
    code = np.frombuffer(b"".join(blocks), dtype=np.int64)

    actions = np.empty((len(encoded), 4), dtype=np.int64)
    actions[:, 0] = np.cumsum([len(block) // _WORD_BYTES for block in blocks[:-1]])
    actions[:, 1] = [each.trigger_feature for each in encoded]
    actions[:, 2] = [each.trigger_code for each in encoded]
    changes = np.flatnonzero(np.diff(actions[:, 1:3], axis=0, append=[[NO_FEATURE - 1, 0]]).any(1))
    actions[:, 3] = 1 + changes[np.searchsorted(changes, np.arange(len(encoded)))]

    weights = model.merged.weights
    outcomes = sum(max(len(action.outcomes), 1) for action in model.actions)
    return Program(
        code=code,
        numbers=code.view(np.float64),
        actions=actions,
        layout=_layout(model.features),
        merged=np.array([feature.index for feature in model.merged.features], dtype=np.int64),
        members=np.array(list(weights), dtype=np.int64),
        weights=np.array(list(weights.values()), dtype=np.float64),
        clock=model.clock.index if model.clock else NO_FEATURE,
        time_limit=len(model.clock.values) - 1 if model.clock else 0,
        dead_end=float(model.dead_end),
        most_transitions=max(outcomes * len(weights), 1),
    )


def _layout(features: Sequence[Feature]) -> NDArray[np.int64]:
    rows = []
    word = shift = 0
    for feature in features:
        bits = (len(feature.values) - 1).bit_length()
        if shift + bits > _KEY_BITS:
            word, shift = word + 1, 0
        rows.append((word, shift, (1 << bits) - 1))
        shift += bits
    return np.array(rows, dtype=np.int64).reshape(-1, 3)


class _Diagram:
    """A decision diagram, built from its leaves to its root."""

    def __init__(self) -> None:
        self._words = array("q", [0, 0])

    def leaf(self, result: int) -> int:
        self._words.extend((LEAF, result))
        return len(self._words) - 2

    def table(
        self, features: Sequence[Feature], targets: Mapping[tuple[int, ...], int], default: int
    ) -> int:
        if not features:
            return targets.get((), default)
        branches: dict[int, dict[tuple[int, ...], int]] = defaultdict(dict)
        for row, target in targets.items():
            branches[row[0]][row[1:]] = target
        children = [default] * len(features[0].values)
        for code, rest in branches.items():
            children[code] = self.table(features[1:], rest, default)
        node = len(self._words)
        self._words.append(features[0].index)
        self._words.extend(child - node for child in children)
        return node

    def test(self, condition: Condition, yes: int, no: int) -> int:
        match condition:
            case Among(features, rows):
                return self.table(features, dict.fromkeys(rows, yes), no)
            case Not(part):
                return self.test(part, no, yes)
            case AllOf(parts):
                for part in reversed(parts):
                    yes = self.test(part, yes, no)
                return yes
        raise TypeError(f"Build conditions with where(), equals(), &, | and ~: {condition!r}")

    def block(self, root: int) -> bytes:
        self._words[0] = len(self._words)
        self._words[1] = root
        return self._words.tobytes()


def _block(*parts: bytes) -> bytes:
    body = b"".join(parts)
    return struct.pack("q", len(body) // _WORD_BYTES + 1) + body


def _list(blocks: Iterable[bytes]) -> bytes:
    return _block(*blocks)


@once
def _condition(condition: Condition) -> bytes:
    diagram = _Diagram()
    return diagram.block(diagram.test(condition, diagram.leaf(1), diagram.leaf(0)))


@once
def _effect(effect: Effect) -> bytes:
    diagram = _Diagram()
    leaves = {code: diagram.leaf(code) for code in set(effect.table.values())}
    targets = {row: leaves[code] for row, code in effect.table.items()}
    table = diagram.block(diagram.table(effect.sources, targets, diagram.leaf(UNCHANGED)))
    return _block(struct.pack("q", effect.feature.index), _condition(effect.when), table)


def _reward(reward: Reward) -> bytes:
    return _block(struct.pack("d", reward.amount), _condition(reward.when))


@once
def _outcome(outcome: Outcome) -> bytes:
    return _block(
        struct.pack("dq", outcome.probability, outcome.ends is not None),
        _condition(outcome.when),
        _list(map(_effect, outcome.effects)),
        _list(map(_reward, outcome.rewards)),
    )


def _arrival(arrival: StateEvent) -> bytes:
    rewards = _list(map(_reward, arrival.rewards))
    return _block(struct.pack("q", arrival.ends), _condition(arrival.condition), rewards)


class _EncodedAction(NamedTuple):
    """The trigger is a value without which the action cannot be chosen: a test to make first."""

    block: bytes
    trigger_feature: int
    trigger_code: int


@once
def _action(action: Action) -> _EncodedAction:
    required = [need.condition for need in action.preconditions if not need.otherwise]
    failures = [
        _block(_condition(need.condition), _outcome(need.otherwise))
        for need in action.preconditions
        if need.otherwise
    ]
    outcomes = [_outcome(outcome) for outcome in action.outcomes if outcome.probability > 0]
    block = _block(_list(map(_condition, required)), _list(failures), _list(outcomes))
    for condition in required:
        if isinstance(condition, Among) and condition.features and len(condition.rows) == 1:
            (row,) = condition.rows
            return _EncodedAction(block, condition.features[0].index, row[0])
    return _EncodedAction(block, NO_FEATURE, 0)
