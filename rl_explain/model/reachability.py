"""The compiled breadth-first expansion of a model's states. `dynamics` is its plain twin.

`at` is always an offset into the code, whose blocks `bytecode` describes.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from howcome.rl_explain.model.bytecode import LEAF, NO_FEATURE, UNCHANGED, Program
from howcome.rl_explain.model.kernel import kernel

END = -1
"""The successor of a transition that ends the episode."""
STUCK = -1
"""The action of a state in which none can be chosen."""
FREE = -1
STATES, CHOICES, TRANSITIONS = range(3)
_WORDS_PER_CALL = 1 << 20  # of successors' keys; the clock is only read between calls

Ints = NDArray[np.int64]


class Store(NamedTuple):
    """A graph under construction. `Graph` describes the arrays."""

    counts: Ints  # of STATES, CHOICES and TRANSITIONS
    slots: NDArray[np.int32]  # an open hash table of states
    keys: Ints
    first_choice: Ints
    action: NDArray[np.int32]
    first_transition: Ints
    successor: NDArray[np.int32]
    probability: NDArray[np.float64]
    reward: NDArray[np.float64]


@kernel
def _lookup(code: Ints, at: int, state: Ints) -> int:
    at += code[at + 1]
    while code[at] != LEAF:
        at += code[at + 1 + state[code[at]]]
    return int(code[at + 1])


@kernel
def _pay(code: Ints, numbers: NDArray[np.float64], rewards: int, state: Ints) -> float:
    total = 0.0
    at = rewards + 1
    while at < rewards + code[rewards]:
        if _lookup(code, at + 2, state):
            total += numbers[at + 1]
        at += code[at]
    return total


@kernel
def _slot(slots: NDArray[np.int32], keys: Ints, number: int) -> int:
    """The slot that holds a state with the key of state `number`, or else a free one for it."""
    mixed = np.uint64(0)
    for word in range(keys.shape[1]):
        mixed = (mixed ^ np.uint64(keys[number, word])) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(32)
    slot = np.int64(mixed >> np.uint64(1)) & (len(slots) - 1)
    while slots[slot] != FREE:
        word = 0
        while word < keys.shape[1] and keys[slots[slot], word] == keys[number, word]:
            word += 1
        if word == keys.shape[1]:
            break
        slot = (slot + 1) & (len(slots) - 1)
    return int(slot)


@kernel
def fill_slots(slots: NDArray[np.int32], keys: Ints, count: int) -> None:
    for number in range(count):
        slots[_slot(slots, keys, number)] = number


@kernel
def look_up(slots: NDArray[np.int32], keys: Ints, first: int, found: Ints) -> None:
    """For the keys from `first` on, the states in the slots that have the same, or FREE."""
    for number in range(len(found)):
        found[number] = slots[_slot(slots, keys, first + number)]


@kernel
def _write(layout: Ints, keys: Ints, number: int, feature: int, value: int) -> None:
    word, shift, mask = layout[feature, 0], layout[feature, 1], layout[feature, 2]
    keys[number, word] = keys[number, word] & ~(mask << shift) | (value << shift)


@kernel
def _add_transition(
    program: Program, store: Store, source: int, outcome: int, state: Ints, after: Ints
) -> None:
    """`after` is room for the successor. It equals `state` on entry and on return."""
    code, layout, keys = program.code, program.layout, store.keys
    new = store.counts[STATES]
    for word in range(keys.shape[1]):
        keys[new, word] = keys[source, word]

    effects = outcome + 3 + code[outcome + 3]
    rewards = effects + code[effects]
    at = effects + 1
    while at < rewards:
        if _lookup(code, at + 2, state):
            value = _lookup(code, at + 2 + code[at + 2], state)
            if value != UNCHANGED:
                after[code[at + 1]] = value
                _write(layout, keys, new, code[at + 1], value)
        at += code[at]
    out_of_time = False
    if program.clock != NO_FEATURE:
        after[program.clock] += 1
        _write(layout, keys, new, program.clock, after[program.clock])
        out_of_time = after[program.clock] == program.time_limit
    for column in range(len(program.merged)):
        _write(layout, keys, new, program.merged[column], program.members[0, column])

    reward = _pay(code, program.numbers, rewards, state)
    ends = code[outcome + 2]
    at = 1
    while not ends and at < code[0]:
        if _lookup(code, at + 2, after):
            reward += _pay(code, program.numbers, at + 2 + code[at + 2], after)
            ends = code[at + 1]
            break
        at += code[at]
    at = effects + 1
    while at < rewards:
        after[code[at + 1]] = state[code[at + 1]]
        at += code[at]
    if program.clock != NO_FEATURE:
        after[program.clock] = state[program.clock]

    successor = END
    if not (ends or out_of_time):
        slot = _slot(store.slots, keys, new)
        if store.slots[slot] == FREE:
            store.slots[slot] = new
            store.counts[STATES] += 1
        successor = store.slots[slot]
    transition = store.counts[TRANSITIONS]
    store.successor[transition] = successor
    store.probability[transition] = program.numbers[outcome + 1]
    store.reward[transition] = reward
    store.counts[TRANSITIONS] += 1


@kernel
def _outcomes(code: Ints, action: int, state: Ints) -> tuple[int, int]:
    """The stretch of code with the outcomes of trying an action; empty if it cannot be chosen."""
    failures = action + 1 + code[action + 1]
    outcomes = failures + code[failures]
    at = action + 2
    while at < failures:
        if not _lookup(code, at, state):
            return 0, 0
        at += code[at]
    at = failures + 1
    while at < outcomes:
        if not _lookup(code, at + 1, state):
            return at + 1 + code[at + 1], at + code[at]
        at += code[at]
    return outcomes + 1, outcomes + code[outcomes]


@kernel
def _scale(probability: NDArray[np.float64], first: int, last: int, weight: float) -> None:
    total = 0.0
    for transition in range(first, last):
        total += probability[transition]
    if total != weight:
        for transition in range(first, last):
            probability[transition] *= weight / total


@kernel
def _close_choice(store: Store, action: int) -> None:
    store.action[store.counts[CHOICES]] = action
    store.counts[CHOICES] += 1
    store.first_transition[store.counts[CHOICES]] = store.counts[TRANSITIONS]


@kernel
def strand(store: Store, first: int, last: int, reward: float) -> None:
    """Leave these states with nothing to do but stay, at this reward a step."""
    for source in range(first, last):
        transition = store.counts[TRANSITIONS]
        store.successor[transition] = source
        store.probability[transition] = 1.0
        store.reward[transition] = reward
        store.counts[TRANSITIONS] += 1
        _close_choice(store, STUCK)
        store.first_choice[source + 1] = store.counts[CHOICES]


@kernel
def expand(program: Program, store: Store, first: int, last: int, state: Ints, after: Ints) -> int:
    """Expand states from `first`, up to `last` or while there is room; return the next one."""
    code, layout, counts = program.code, program.layout, store.counts
    enough = counts[TRANSITIONS] + 1 + _WORDS_PER_CALL // store.keys.shape[1]
    for source in range(first, last):
        if (
            source == counts[STATES]
            or counts[TRANSITIONS] >= enough
            or counts[STATES] + program.most_transitions >= len(store.keys)
            or counts[TRANSITIONS] + program.most_transitions >= len(store.successor)
        ):
            return source
        for feature in range(len(state)):
            word = store.keys[source, layout[feature, 0]]
            state[feature] = after[feature] = word >> layout[feature, 1] & layout[feature, 2]

        following = 0
        while following < len(program.actions):
            action, following = following, following + 1
            trigger = program.actions[action, 1]
            missing = trigger != NO_FEATURE and state[trigger] != program.actions[action, 2]
            if missing and len(program.weights) == 1:
                following = program.actions[action, 3]
                continue
            opened = counts[TRANSITIONS]
            for member in range(len(program.weights)):
                for column in range(len(program.merged)):
                    feature = program.merged[column]
                    state[feature] = after[feature] = program.members[member, column]
                begun = counts[TRANSITIONS]
                at, stop = _outcomes(code, program.actions[action, 0], state)
                while at < stop:
                    if _lookup(code, at + 3, state):
                        _add_transition(program, store, source, at, state, after)
                    at += code[at]
                _scale(store.probability, begun, counts[TRANSITIONS], program.weights[member])
            if counts[TRANSITIONS] > opened:
                _scale(store.probability, opened, counts[TRANSITIONS], 1.0)
                _close_choice(store, action)

        store.first_choice[source + 1] = counts[CHOICES]
        if counts[CHOICES] == store.first_choice[source]:
            strand(store, source, source + 1, program.dead_end)
    return last
