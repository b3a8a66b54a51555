"""The solver's compiled sweeps, which visit only the states whose successors still move.

`values` has one more entry than there are states: the last is 0, the value of the end.
Indices are unsigned, which spares each access numba's test for a negative one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from howcome.rl_explain.model.graph import Arrays
from howcome.rl_explain.model.kernel import kernel
from howcome.rl_explain.model.reachability import END, Ints

ANY = -1
"""In a partial policy: whatever is best."""
SMALL = 1e-14
"""Precision is relative to each value, since far from a lone reward all values are tiny. It is
absolute below this size, so that an approach to zero comes to an end."""

_BLOCK = 32
_TERMS = 3
_ONE = np.uint64(1)

Floats = NDArray[np.float64]
Indices = NDArray[np.uint32]


class Rows(NamedTuple):
    """A choice is worth its `gain`, plus `weight * values[target]` for each of its transitions."""

    gain: Floats
    target: Indices
    weight: Floats


class Agenda(NamedTuple):
    """States sleep and wake in blocks. Block `b` reads `read[first[b] : first[b + 1]]`."""

    first: Indices
    read: Indices
    moved_in: Ints  # for each block, the last sweep in which it moved
    told: Floats  # for each state, its value when the block's readers were last woken
    chosen: Ints


class Backups(NamedTuple):
    """A policy as backups of one size, which run without a branch.

    A row holds a state and three targets, and a gain and three weights. A longer choice goes on
    in another row, whose first target is the sum so far.
    """

    places: Indices
    numbers: Floats


def prepare(arrays: Arrays) -> tuple[Rows, Agenda, Backups]:
    states, transitions = len(arrays.first_choice) - 1, len(arrays.successor)
    blocks = -(-states // _BLOCK)
    gain = np.empty(len(arrays.first_transition) - 1)
    rows = Rows(gain, np.empty(transitions, np.uint32), np.empty(transitions))
    agenda = Agenda(
        first=np.zeros(blocks + 1, np.uint32),
        read=np.empty(blocks + transitions, np.uint32),
        moved_in=np.full(blocks, -1, np.int64),
        told=np.empty(states),
        chosen=np.empty(states, np.int64),
    )
    _tabulate(arrays, rows)
    _link(arrays, agenda, agenda.moved_in.copy())
    shape = (states + (transitions - len(gain)) // (_TERMS - 1), 1 + _TERMS)
    return rows, agenda, Backups(np.empty(shape, np.uint32), np.empty(shape))


@kernel
def _tabulate(arrays: Arrays, rows: Rows) -> None:
    """Each choice is made until it leads elsewhere, which settles self-loops at once."""
    end = len(arrays.first_choice) - 1
    for state in range(end):
        for choice in span(arrays.first_choice, state):
            gain = stay = 0.0
            for each in span(arrays.first_transition, choice):
                successor, chance = arrays.successor[each], arrays.probability[each]
                gain += chance * arrays.reward[each]
                stay += chance if successor == state else 0.0
                rows.target[each] = end if successor in (END, state) else successor
                rows.weight[each] = arrays.discount * chance
            if stay:
                gain /= 1 - arrays.discount * stay
                for each in span(arrays.first_transition, choice):
                    rows.weight[each] /= 1 - arrays.discount * stay
            rows.gain[choice] = gain


@kernel
def _link(arrays: Arrays, agenda: Agenda, last_reader: Ints) -> None:
    states, count = len(agenda.told), 0
    for block in range(len(last_reader)):
        agenda.read[count] = last_reader[block] = block
        count += 1
        first = arrays.first_transition[arrays.first_choice[block * _BLOCK]]
        last = arrays.first_transition[arrays.first_choice[min((block + 1) * _BLOCK, states)]]
        for successor in arrays.successor[first:last]:
            read = np.uint64(block if successor == END else successor // _BLOCK)
            agenda.read[count] = read
            count += last_reader[read] != block
            last_reader[read] = block
        agenda.first[block + 1] = count


@kernel
def span(first: Ints, number: int) -> range:
    return range(np.uint64(first[np.uint64(number)]), np.uint64(first[np.uint64(number) + _ONE]))


@kernel
def _is_awake(agenda: Agenda, block: int, sweep: int) -> bool:
    each, last = agenda.first[block], agenda.first[block + 1]
    while each < last and agenda.moved_in[agenda.read[each]] < sweep - 1:
        each += 1
    return bool(each < last)


@kernel
def improve(
    arrays: Arrays,
    rows: Rows,
    agenda: Agenda,
    forced: Ints,
    values: Floats,
    precision: float,
    sweep: int,
) -> int:
    """Give each state that is awake its best choice; count the states in blocks that moved."""
    blocks, backwards, count = len(agenda.moved_in), sweep % 2 == 0, 0
    for turn in range(blocks):
        block = blocks - 1 - turn if backwards else turn
        if not _is_awake(agenda, block, sweep):
            continue
        low, high = block * _BLOCK, min((block + 1) * _BLOCK, len(forced))
        if agenda.moved_in[block] == sweep - 1:
            for state in range(low, high):
                agenda.told[state] = values[state]
        moved = False
        for place in range(low, high):
            state = low + high - 1 - place if backwards else place
            first, last = arrays.first_choice[state], arrays.first_choice[state + 1]
            if forced[state] != ANY:
                first, last = forced[state], forced[state] + 1
            best, chosen = -np.inf, np.uint64(first)
            for choice in range(np.uint64(first), np.uint64(last)):
                value = rows.gain[choice]
                for each in span(arrays.first_transition, choice):
                    value += rows.weight[each] * values[rows.target[each]]
                chosen = np.uint64(choice) if value > best else chosen
                best = value if value > best else best
            moved |= abs(best - agenda.told[state]) > precision * (abs(best) + SMALL)
            values[state], agenda.chosen[state] = best, chosen
        if moved:
            agenda.moved_in[block] = sweep
            count += high - low
    return count


@kernel
def copy_policy(arrays: Arrays, rows: Rows, agenda: Agenda, backups: Backups, sweep: int) -> int:
    """Write the choices in the blocks that have just moved, last state first; count the rows."""
    places, numbers, end, row = backups.places, backups.numbers, len(agenda.told), 0
    for block in range(len(agenda.moved_in) - 1, -1, -1):
        if agenda.moved_in[block] != sweep:
            continue
        for state in range(min((block + 1) * _BLOCK, end) - 1, block * _BLOCK - 1, -1):
            places[row, 0], numbers[row, 0], term = state, rows.gain[agenda.chosen[state]], 1
            for each in span(arrays.first_transition, agenda.chosen[state]):
                if term > _TERMS:
                    row, term = row + 1, 2
                    places[row, 0] = places[row, 1] = state
                    numbers[row, 0], numbers[row, 1] = 0.0, 1.0
                places[row, term], numbers[row, term] = rows.target[each], rows.weight[each]
                term += 1
            for unused in range(term, 1 + _TERMS):
                places[row, unused], numbers[row, unused] = end, 0.0
            row += 1
    return row


@kernel
def evaluate(backups: Backups, count: int, values: Floats, sweeps: int) -> None:
    places, numbers = backups
    for _ in range(sweeps):
        for row in range(np.uint64(count)):
            value = numbers[row, 0]
            for term in range(1, 1 + _TERMS):
                value += numbers[row, term] * values[places[row, term]]
            values[places[row, 0]] = value
