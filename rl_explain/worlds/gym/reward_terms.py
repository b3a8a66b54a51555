"""The terms of a reward, found among the numbers that an environment puts in `info`."""

import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from howcome.rl_explain.errors import unknown

_LIKE_A_TERM = re.compile(r"rew|cost|penalt|bonus|fee|revenue", re.IGNORECASE)
_MOST_KEYS = 64
_STEPS_FOR_EACH_KEY = 3
_ROUNDING, _NEARLY = 1e-5, 1e-3


@dataclass(frozen=True)
class Term:
    """It adds `weight` times a number in `info` to the reward. `path` leads to that number."""

    path: tuple[str, ...]
    weight: float = 1.0

    @property
    def name(self) -> str:
        return self.path[-1]

    def amount(self, info: Any) -> float:
        try:
            for key in self.path:
                info = info[key]
            return self.weight * float(info)
        except (KeyError, TypeError):  # Terms are often left out of steps that do not have them.
            return 0.0


def find_terms(
    infos: Sequence[Mapping[str, Any]], rewards: Sequence[float], named: Sequence[str] = ()
) -> tuple[Term, ...]:
    """The keys of which these rewards are a weighted sum, and besides those the `named` ones.

    A reward may have parts that `info` leaves out. Then only the keys that are called a reward
    are taken, as they are.
    """
    paths = list(dict.fromkeys(path for info in infos for path in _numbers(info)))
    given = [_path(name, paths) for name in named]
    paths.sort(key=lambda path: (path not in given, not _LIKE_A_TERM.search(" ".join(path))))
    total = np.array(rewards)
    columns = {
        path: np.array([Term(path).amount(info) for info in infos]) for path in paths[:_MOST_KEYS]
    }
    parts = {
        path: column
        for path, column in columns.items()
        if np.isfinite(column).all() and (path in given or not np.allclose(column, total))
    }
    fitted = _weights(parts, total)
    # A lone number in step with the reward, such as a count of 1 beside a cost of 1, is no term.
    weights = (fitted if len(fitted) > 1 else {}) or {
        path: 1.0 for path in parts if re.search(r"(?<![a-z])rew", " ".join(path).lower())
    }
    signs = {path: _sign(parts[path], total) for path in given if path in parts}
    return tuple(Term(path, weight) for path, weight in (signs | weights).items())


def paths_seen(infos: Sequence[Mapping[str, Any]]) -> frozenset[tuple[str, ...]]:
    """The numbers that were ever other than 0, and so could be fitted to the rewards."""
    return frozenset(path for info in infos for path in _numbers(info) if Term(path).amount(info))


def rare_terms(
    info: Mapping[str, Any], reward: float, explained: float, seen: Collection[tuple[str, ...]]
) -> dict[str, float]:
    """What the known terms leave of a step's reward, by the keys not `seen` that account for it.

    Such a key, as for a crash that random actions never met, counts only if it is named like a
    term, and if it is just what is missing, alone or with the others, as a reward or as a cost.
    """
    if math.isclose(reward, explained, rel_tol=_ROUNDING, abs_tol=_ROUNDING):
        return {}
    new = (Term(path) for path in _numbers(info) if path not in seen)
    amounts = {
        term.name: amount
        for term in new
        if _LIKE_A_TERM.search(" ".join(term.path)) and (amount := term.amount(info))
    }
    for group in (amounts, *({name: amount} for name, amount in amounts.items())):
        for sign in (1, -1):
            if math.isclose(sign * sum(group.values()), reward - explained, rel_tol=_NEARLY):
                return {name: sign * amount for name, amount in group.items()}
    return {}


def _numbers(info: Mapping[str, Any], above: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    for key, value in info.items():
        if isinstance(value, Mapping) and not above and key != "episode":
            yield from _numbers(value, (key,))
        elif isinstance(key, str) and isinstance(value, Real) and not isinstance(value, bool):
            yield (*above, key)


def _path(name: str, paths: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
    for path in paths:
        if name in (path[-1], ".".join(path)):
            return path
    raise unknown("reward term in info", name, map(".".join, paths))


def _weights(
    columns: Mapping[tuple[str, ...], NDArray[np.float64]], total: NDArray[np.float64]
) -> dict[tuple[str, ...], float]:
    """Keys are added in order, each unless the others already give it, until they fit."""
    kept: dict[tuple[str, ...], NDArray[np.float64]] = {}
    precision = _ROUNDING * max(float(np.abs(total).max()), _ROUNDING)
    for path, column in columns.items():
        matrix = np.column_stack([*kept.values(), column])
        if len(total) < _STEPS_FOR_EACH_KEY * (len(kept) + 1):
            break
        if np.linalg.matrix_rank(matrix, rtol=_ROUNDING) <= len(kept):
            continue
        kept[path] = column
        weights = np.linalg.lstsq(matrix, total)[0]
        if np.abs(matrix @ weights - total).max() <= precision:
            matters = np.abs(matrix * weights).max(axis=0) > precision
            found = zip(kept, weights, matters, strict=True)
            return {path: float(f"{weight:.5g}") for path, weight, used in found if used}
    return {}


def _sign(column: NDArray[np.float64], total: NDArray[np.float64]) -> float:
    """A cost is often given as a positive number, which the reward then falls with."""
    return -1.0 if np.dot(column - column.mean(), total - total.mean()) < 0 else 1.0
