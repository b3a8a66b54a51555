"""What an environment knows of the rest of an episode, and its agent cannot see.

A simulator may draw all its prices in `reset`, or read them from a file. A replay with reseeded
generators then meets the same future, and would judge the agent by hindsight.
"""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import combinations, islice
from typing import Any, NamedTuple

import numpy as np
from gymnasium import Wrapper
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from howcome.rl_explain.errors import InputError
from howcome.rl_explain.watchdog import watchdog
from howcome.rl_explain.worlds.gym.attributes import (
    Attribute,
    Numbers,
    arrays_in,
    as_matrix,
    attributes,
    numbers_in,
)
from howcome.rl_explain.worlds.gym.monitored import Monitored
from howcome.rl_explain.worlds.gym.probing import as_bytes, random_actions

Lend = Callable[[], AbstractContextManager[Monitored]]
Flags = NDArray[np.bool_]

_EPISODES, _FEWEST_EPISODES = 96, 4
_LATER = 10  # steps, after which chance may have changed what is hidden
_SOON_AFTER, _LONG_AFTER = 3, 25
_SLOW_STEP = 0.005  # seconds
_FOLLOWED = 300  # steps, to see whether an attribute makes a difference
_SECONDS = 2.0
_TRIES, _MOST_SEQUENCES = 3, 8
_FEW_NUMBERS = 4
_MOST_OBSERVED = 64
_LEFT_BY_NEIGHBOUR, _LEFT_BY_LINE = 0.25, 0.05  # of a number's spread, and of its variance
_SHORTEST_SERIES, _LONGEST_TYPED, _WINDOW = 10, 24, 6


@dataclass(frozen=True)
class Hidden:
    """What the observation leaves out, and the rest of the episode depends on.

    Attributes:
        is_drawn: Chance has already decided a part of the future.
        drawn: The attributes that hold that part, as far as they can be found.
        settings: Those of them that are a few numbers, drawn once for the episode, as a goal is.
        recorded: The attributes that hold one irregular series for all episodes, with its length.
    """

    is_drawn: bool = False
    drawn: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    recorded: Mapping[str, int] = field(default_factory=dict)


class _Snapshot(NamedTuple):
    """An episode after some steps. `held` has the numbers of each attribute, by `_by_key`."""

    seed: int
    history: bytes
    observed: Numbers
    held: dict[tuple[int, str], Numbers]


def find_hidden(lend: Lend, pace: float) -> Hidden:
    """Take the same actions in many episodes, so that only chance tells them apart.

    An attribute is hidden if it varies among them, the observation does not predict it, and
    giving it its value from another episode changes what follows. `pace` is the seconds of a step.
    """
    try:
        return _find_hidden(lend, pace)
    except InputError:  # Random actions break the environment, so assume the worst.
        return Hidden(is_drawn=True)


def _find_hidden(lend: Lend, pace: float) -> Hidden:
    affordable = int(_SECONDS / max(pace, 1e-6))
    later = _LATER if affordable > _LATER * _EPISODES / 4 else 0
    episodes = int(np.clip(affordable // (later + 1), _FEWEST_EPISODES, _EPISODES))
    experiment = _Experiment(lend, min(_FOLLOWED, max(affordable // 16, 2)))
    runs, deadline = list[list[_Snapshot]](), time.monotonic() + 2 * _SECONDS
    with watchdog():
        with lend() as env:
            for seed in range(episodes):
                runs.append(list(_snapshots(env, seed, later)))
                if len(runs) >= _FEWEST_EPISODES and time.monotonic() > deadline:
                    break
        with lend() as env:
            again = next(_snapshots(env, 0, later)).held
            series = {
                key[1]: _longest_series(value)
                for key, (holder, _, value) in _by_key(env).items()
                # A log of the episodes so far is no recorded data.
                if np.array_equal(again[key], runs[0][0].held.get(key, ()))
                and not isinstance(holder, Wrapper)
            }
        drawn, settings, shown = list[str](), list[str](), dict[tuple[int, str], Flags]()
        stages = [(0, [run[0] for run in runs]), (later, [run[1] for run in runs if run[1:]])]
        for step, snapshots in stages:
            for key, donors in _unshown(snapshots, shown):
                first = runs[0][0].held.get(key, np.zeros(0))
                if key[1] in drawn or not np.array_equal(first, again.get(key, ())):
                    continue  # What one seed does not repeat is a clock or a count of episodes.
                is_fixed = not step and _is_fixed(key, runs)
                # A rare event may show in no donor, but what is drawn and then read must matter.
                is_read = is_fixed and experiment.is_felt(key, 0, 0, [None])
                if is_read or experiment.matters(key, step, snapshots[0].seed, donors):
                    drawn.append(key[1])
                    settings += [key[1]] if is_fixed and len(first) <= _FEW_NUMBERS else []
        is_drawn = bool(drawn) or any(experiment.twins_part(*stage) for stage in stages)
    recorded = {name: length for name, length in series.items() if length and not is_drawn}
    return Hidden(is_drawn, tuple(drawn), tuple(settings), recorded)


def unobserved(lend: Lend, pace: float) -> list[str]:
    """Name the few-numbered attributes that actions change, that matter, and that are not shown.

    Each episode takes other actions here, and all are compared at one step, so no clock is named.
    """
    if pace > _SLOW_STEP:
        return []
    experiment, found = _Experiment(lend, _FOLLOWED // 4, varies=True), list[str]()
    with watchdog(), suppress(InputError):
        for step in (_SOON_AFTER, _LATER, _LONG_AFTER):
            with lend() as env:
                runs = [list(_snapshots(env, seed, step, seed)) for seed in range(_EPISODES)]
            runs = [run for run in runs if run[1:]]
            for key, donors in _unshown([run[1] for run in runs], {}):
                is_small = len(runs[0][1].held[key]) <= _FEW_NUMBERS
                is_open = is_small and key[1] not in found and not _is_fixed(key, runs)
                if is_open and experiment.matters(key, step, runs[0][1].seed, donors):
                    found.append(key[1])
    return found


def left_behind(lend: Lend) -> list[str]:
    """Name the attributes that a reset does not restore, and that matter."""
    with watchdog(), lend() as env:
        env.reset(seed=0)
        fresh = _held(env)
        _advance(env, 0, _FOLLOWED)
        env.reset(seed=0)
        used = _held(env)
        left = {
            key: attribute.value
            for key, attribute in _by_key(env).items()
            if not np.array_equal(used[key], fresh.get(key, ()))
        }
        experiment = _Experiment(lend, _FOLLOWED)
        felt = [key for key, value in left.items() if experiment.is_felt(key, 0, 0, [value])]
    return list(dict.fromkeys(name for _, name in felt))


@dataclass(frozen=True)
class _Experiment:
    """Follows an episode for up to `steps` steps, with the same luck each time.

    If it `varies`, the actions that lead up to that are drawn from each episode's own seed.
    """

    lend: Lend
    steps: int
    varies: bool = False

    def matters(self, key: tuple[int, str], step: int, seed: int, donors: Sequence[int]) -> bool:
        """Tell whether an episode goes on otherwise with this attribute from a donor's."""
        return self.is_felt(key, step, seed, self._values(key, step, donors))

    def is_felt(self, key: tuple[int, str], step: int, seed: int, values: Iterable[Any]) -> bool:
        """Tell whether an episode goes on otherwise with the attribute at one of these values."""
        usual = self._future(seed, step)
        try:
            return any(_differ(usual, self._future(seed, step, {key: value})) for value in values)
        except Exception:  # The user's object cannot be copied, or the copy breaks the episode.
            return True

    def twins_part(self, step: int, snapshots: Sequence[_Snapshot]) -> bool:
        """Tell whether episodes that have looked the same so far go on differently."""
        pairs = (pair for pair in combinations(snapshots, 2) if pair[0].history == pair[1].history)
        return any(
            _differ(self._future(one.seed, step), self._future(other.seed, step))
            for one, other in islice(pairs, _TRIES)
        )

    def _values(self, key: tuple[int, str], step: int, donors: Sequence[int]) -> Iterator[Any]:
        """The episodes before a donor are played too, since it may depend on them."""
        values = []
        with self.lend() as env:
            for seed in range(max(donors) + 1):
                _advance(env, seed, step, seed * self.varies)
                if seed in donors:
                    values.append(deepcopy(_by_key(env)[key].value))
        yield from values

    def _future(
        self, seed: int, step: int, transplants: dict[tuple[int, str], Any] | None = None
    ) -> tuple[int, float]:
        """Go on with some sequences of actions: digest the observations, and compare the returns.

        What adds the same to all returns changes no verdict. Short episodes get more sequences.
        """
        digest, returns, taken = 0, list[float](), 0
        while len(returns) < 2 or (taken < self.steps / 4 and len(returns) < _MOST_SEQUENCES):
            returns.append(0.0)
            with self.lend() as env:
                _advance(env, seed, step, seed * self.varies)
                for key, value in (transplants or {}).items():
                    holder, name, _ = _by_key(env)[key]
                    env.change(holder, name, deepcopy(value))
                env.reseed(0)
                for action in islice(random_actions(env, len(returns)), self.steps):
                    _, reward, terminated, truncated, _ = env.step(action)
                    digest = hash((digest, as_bytes(env.inner)))
                    returns[-1], taken = returns[-1] + reward, taken + 1
                    if terminated or truncated:
                        break
        return digest, sum(abs(other - returns[0]) for other in returns)


def _differ(one: tuple[int, float], other: tuple[int, float]) -> bool:
    return one[0] != other[0] or not math.isclose(one[1], other[1], rel_tol=1e-5, abs_tol=1e-4)


def _advance(env: Monitored, seed: int, steps: int, actions: int = 0) -> None:
    env.reset(seed=seed)
    for action in islice(random_actions(env, actions), steps):
        if any(env.step(action)[2:4]):
            return


def _snapshots(env: Monitored, seed: int, later: int, actions: int = 0) -> Iterator[_Snapshot]:
    """Take one after the reset, and one after `later` steps if the episode lasts so long."""
    observation = env.reset(seed=seed)[0]
    history = as_bytes(observation)
    yield _Snapshot(seed, history, numbers_in(observation, _MOST_OBSERVED), _held(env))
    for action in islice(random_actions(env, actions), later):
        observation, _, terminated, truncated, _ = env.step(action)
        history += as_bytes(observation)
        if terminated or truncated:
            return
    if later:
        yield _Snapshot(seed, history, numbers_in(observation, _MOST_OBSERVED), _held(env))


def _by_key(env: Monitored) -> dict[tuple[int, str], Attribute]:
    """Key each attribute by its name, and by how many of that name come before it."""
    keyed: dict[tuple[int, str], Attribute] = {}
    for attribute in attributes(env.env):
        if attribute.name != "P":
            keyed[sum(name == attribute.name for _, name in keyed), attribute.name] = attribute
    return keyed


def _held(env: Monitored) -> dict[tuple[int, str], Numbers]:
    return {key: numbers_in(attribute.value) for key, attribute in _by_key(env).items()}


def _unshown(
    snapshots: Sequence[_Snapshot], shown: dict[tuple[int, str], Flags]
) -> Iterator[tuple[tuple[int, str], list[int]]]:
    """Find the attributes that the observation does not predict, each with some donors' seeds.

    `shown` collects the numbers that it does predict. They are not tested again, since an angle
    that has gone round is no less visible for that.
    """
    if len(snapshots) < _FEWEST_EPISODES:
        return
    observed = as_matrix([snapshot.observed for snapshot in snapshots])
    for key in snapshots[0].held:
        held = as_matrix([snapshot.held.get(key, np.zeros(0)) for snapshot in snapshots])
        unshown = np.ptp(held, axis=0) > 0
        if key in shown and len(shown[key]) == len(unshown):
            unshown &= ~shown[key]
        if unshown.any():
            shown[key] = unshown.copy()
            shown[key][unshown] = _is_predicted(held[:, unshown], observed)
            unshown &= ~shown[key]
        differing = np.flatnonzero((held[:, unshown] != held[0, unshown]).any(axis=1))
        if len(differing):
            column = held[:, unshown.argmax()]
            rows = {*differing[:_TRIES].tolist(), int(column.argmin()), int(column.argmax())}
            yield key, [snapshots[row].seed for row in sorted(rows - {0})]


def _is_fixed(key: tuple[int, str], runs: Sequence[Sequence[_Snapshot]]) -> bool:
    """Tell whether an attribute keeps the value that `reset` gave it."""
    return all(np.array_equal(run[0].held.get(key, ()), run[-1].held.get(key, ())) for run in runs)


def _is_predicted(held: Numbers, observed: Numbers) -> Flags:
    """Test each column of `held` against the observations, in three ways.

    It may rise or fall with one observed number, be a linear function of them all, or be much the
    same in the episode with the nearest observation. An episode that repeats counts once.
    """
    observed = observed[:, np.ptp(observed, axis=0) > 0]
    _, rows = np.unique(np.hstack([observed, held]), axis=0, return_index=True)
    held, observed = held[rows], observed[rows]
    predicted = np.zeros(held.shape[1], bool)
    if not observed.size:
        return predicted
    for column in observed.T:
        order = np.argsort(column, kind="stable")
        rises, is_tie = np.diff(held[order], axis=0), np.diff(column[order]) == 0
        is_monotone = (rises >= 0).all(axis=0) | (rises <= 0).all(axis=0)
        predicted |= is_monotone & ~rises[is_tie].any(axis=0)
    observed = (observed - observed.mean(axis=0)) / observed.std(axis=0)
    centred = held - held.mean(axis=0)
    if len(rows) > 2 * (np.linalg.matrix_rank(observed) + 1):
        left = centred - observed @ np.linalg.lstsq(observed, centred)[0]
        predicted |= left.var(axis=0) < _LEFT_BY_LINE * centred.var(axis=0)
    distances = cdist(observed, observed) + np.diag(np.full(len(rows), np.inf))
    errors = np.abs(held - held[distances.argmin(axis=1)])
    spread = np.abs(centred)
    is_close = np.median(errors, axis=0) < _LEFT_BY_NEIGHBOUR * np.median(spread, axis=0)
    is_fine = np.array([len(set(column)) > len(rows) / 2 for column in held.T])
    return np.asarray(predicted | (is_close & is_fine) | ~errors.any(axis=0))


def _longest_series(value: Any) -> int:
    """Give the length of the longest irregular series in a value, or 0."""
    arrays = (array for array in arrays_in(value) if array.ndim <= 2)
    tables = (array.reshape(len(array), -1) for array in arrays if len(array) >= _SHORTEST_SERIES)
    columns = (column for table in tables for column in table.T[:16])
    return max((len(column) for column in columns if _is_irregular(column)), default=0)


def _is_irregular(series: Numbers) -> bool:
    """Tell recorded data from a smooth curve, and from a timetable that repeats or was typed."""
    series = np.nan_to_num(series[:2_000])
    if len(series) <= _LONGEST_TYPED and np.allclose(series, series.round(3), rtol=1e-6):
        return False
    windows, rises = sliding_window_view(series, _WINDOW), np.diff(series)
    if len(np.unique(windows.round(9), axis=0)) < 0.6 * len(windows):
        return False
    return bool(np.diff(rises).var() > 0.2 * rises.var() > 1e-12 * series.var())
