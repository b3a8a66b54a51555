"""An environment's dynamics as a table, before any structure is found in them."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from howcome.rl_explain.errors import InputError

MAX_TABLE_STATES = 250_000


class Entry(NamedTuple):
    probability: float
    after: Hashable
    reward: float
    ends: bool


@dataclass(frozen=True)
class TransitionTable:
    """For each state, the entries of each action.

    If it was sampled, it has the `tries` of each action, and the `parts` that reward terms had in
    each reward of a state and action.
    """

    rows: Mapping[Hashable, Sequence[Sequence[Entry]]]
    tries: Mapping[Hashable, Sequence[int]] = field(default_factory=dict)
    parts: Mapping[tuple[Hashable, int, float], Sequence[float]] = field(default_factory=dict)


def read_table(table: object, actions: int) -> TransitionTable:
    """From Gymnasium's `P[state][action] = [(probability, next state, reward, terminated)]`."""
    if not isinstance(table, Mapping | list):
        raise InputError(
            f"The table P must be a dictionary or a list, not {type(table).__name__}."
        )
    if len(table) > MAX_TABLE_STATES:
        raise InputError(
            f"The table P has {len(table):,} states; the limit is {MAX_TABLE_STATES:,}."
        )
    states = table.items() if isinstance(table, Mapping) else enumerate(table)
    return TransitionTable(
        {as_key(state): _read_row(state, row, actions) for state, row in states}
    )


def as_key(observation: object) -> Hashable:
    """An observation as a plain number, or a flat tuple of them."""
    if isinstance(observation, Mapping):
        observation = [observation[name] for name in sorted(observation)]
    if hasattr(observation, "tolist"):
        observation = observation.tolist()
    if isinstance(observation, list | tuple):
        parts = map(as_key, observation)
        return tuple(
            each for part in parts for each in (part if isinstance(part, tuple) else [part])
        )
    return int(observation)  # type: ignore[call-overload, no-any-return]


def _read_row(
    state: object, row: Mapping[int, Sequence[Entry]], actions: int
) -> list[list[Entry]]:
    entries = []
    for action in range(actions):
        try:
            read = [
                Entry(float(p), as_key(s), float(r), bool(end)) for p, s, r, end in row[action]
            ]
        except (LookupError, TypeError, ValueError) as error:
            raise InputError(
                f"P[{state}][{action}] is not a list of (probability, next state, reward, "
                f"terminated): {error!r}."
            ) from None
        total = sum(entry.probability for entry in read)
        if read and abs(total - 1) > 1e-4:
            raise InputError(
                f"The probabilities in P[{state}][{action}] add up to {total:g}, not 1."
            )
        entries.append([entry for entry in read if entry.probability > 0])
    return entries
