"""An input that holds a value from a later step.

A window of past values looks just the same: its newest entry is its next one a step later. So
the input must either be named for the future, or foretell the very change that a step pays for.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np

from howcome.rl_explain.answer import Diagnosis, DiagnosisKind, Evident
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.observer.expectation import Plan
from howcome.rl_explain.rollouts.adapters import Delay
from howcome.rl_explain.rollouts.branch import Branch, Rollout
from howcome.rl_explain.rollouts.experiments import Experiments, gain, mean_return
from howcome.rl_explain.worlds.gym.attributes import Numbers
from howcome.rl_explain.worlds.gym.observations import Input

_FUTURE = re.compile(r"next|future|ahead|tomorrow|forecast|upcoming", re.IGNORECASE)
_FEWEST_STEPS, _MOST_STEPS = 12, 300
_MOST_INPUTS, _MOST_AHEAD = 32, 5
_CLOSE, _EXACT, _FORESEEABLE = 0.95, 0.9999, 0.6  # correlations
_STEPS_AN_INPUT = 5  # or else any inputs would fit the draws
_SEEDS, _LEVEL = 12, 0.99


def future_leak(experiments: Experiments) -> Iterator[Diagnosis]:
    """Name such an input if the agent clearly earns less when it arrives late."""
    if not (experiments.can_adapt and experiments.world.simulator.repeats):
        return
    seeds = experiments.seeds(_SEEDS)
    for early, late, steps in dict.fromkeys(_suspects(experiments)):
        (runs,) = experiments.adapted([Delay(experiments.layout, early, steps)], seeds)
        own = experiments.own(seeds)
        if runs and gain(runs, own, _LEVEL)[0] > 0:
            evidence: dict[str, Evident] = {
                "inputs": [early.index],
                "name": early.label,
                "other": late.label,
                "ahead": steps,
                "own": mean_return(own),
                "mended": mean_return(runs),
            }
            yield Diagnosis(DiagnosisKind.FUTURE_LEAK, "run", evidence)
            return


def _suspects(experiments: Experiments) -> Iterator[tuple[Input, Input, int]]:
    """List an input, another whose later value it gives away, and how many steps ahead."""
    own = experiments.recorded[0]
    if own.steps < _FEWEST_STEPS or len(experiments.layout.inputs) < 2:
        return
    alternatives = experiments.world.actions.alternatives()
    others = _constant_runs(experiments, [alternatives[0], alternatives[-1]])
    length = min(len(run.track.rows) for run in [own, *others])
    if not others or length < _FEWEST_STEPS:
        return
    rows, *other_rows = (np.array(run.track.rows[:length]) for run in [own, *others])
    is_exogenous = np.all([other == rows for other in other_rows], axis=(0, 1))
    series = {
        one: rows[:, one.position]
        for one in experiments.layout.inputs
        if not one.is_region and is_exogenous[one.position] and np.ptp(rows[:, one.position])
    }
    pays = [np.array(run.track.rewards[: length - 1]) for run in others]
    for early, late in permutations(list(series)[:_MOST_INPUTS], 2):
        ahead, now = series[early], series[late]
        change = np.diff(now)
        if not _is_chance(change):
            continue
        foretold = max(_correlation(told[:-1], change) for told in (ahead, ahead - now))
        if foretold > _CLOSE and any(_correlation(pay, change) > _CLOSE for pay in pays):
            yield early, late, 1
        elif _FUTURE.search(early.name) and not _FUTURE.search(late.name):
            for steps in range(1, _MOST_AHEAD + 1):
                if _correlation(ahead[:-steps], now[steps:]) > _EXACT:
                    yield early, late, steps
    yield from _joint_suspects(series, pays)


def _joint_suspects(
    series: dict[Input, Numbers], pays: Sequence[Numbers]
) -> Iterator[tuple[Input, Input, int]]:
    """Find a paid draw that the inputs foretell together, as a centred average lets them."""
    inputs = list(series)[:_MOST_INPUTS]
    if len(inputs) < 2 or len(pays[0]) < _STEPS_AN_INPUT * len(inputs):
        return

    def foretold(draws: Numbers, by: Sequence[Input]) -> float:
        known = np.column_stack([np.ones(len(draws)), *(series[one][:-1] for one in by)])
        return _correlation(known @ np.linalg.lstsq(known, draws)[0], draws)

    for late in inputs:
        draws = series[late][1:]
        is_paid = any(_correlation(pay, draws) > _CLOSE for pay in pays)
        if is_paid and _is_chance(draws) and foretold(draws, inputs) > _CLOSE:
            rest = {
                one: [it for it in inputs if it is not one] for one in inputs if one is not late
            }
            yield min(rest, key=lambda one: foretold(draws, rest[one])), late, 1


def _constant_runs(experiments: Experiments, actions: Sequence[str]) -> list[Rollout]:
    seed, layout = experiments.recorded[0].seed, experiments.layout
    until = min(_MOST_STEPS, experiments.recorded[0].steps)
    branches = (Branch(seed, plan=Plan((), name), layout=layout, until=until) for name in actions)
    try:
        return [experiments.runner.recorded(branch) for branch in branches]
    except InputError:  # The environment refuses such an action.
        return []


def _is_chance(change: Numbers) -> bool:
    """Tell a series that chance moves from a clock or a season, which anyone can foretell."""
    repeats = len(np.unique(change.round(6))) < len(change) / 2
    return not repeats and _correlation(change[1:], change[:-1], signed=True) < _FORESEEABLE


def _correlation(one: Numbers, other: Numbers, *, signed: bool = False) -> float:
    if not (np.ptp(one) and np.ptp(other)):
        return 0.0
    value = float(np.corrcoef(one, other)[0, 1])
    return value if signed else abs(value)
