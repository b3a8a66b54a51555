"""How an episode has ended, in words."""

from collections.abc import Iterator
from numbers import Integral, Real

import numpy as np

from howcome.rl_explain.phrases import listed, number, say
from howcome.rl_explain.rollouts.branch import Rollout, Track
from howcome.rl_explain.worlds.gym.attributes import Numbers, as_matrix, attributes
from howcome.rl_explain.worlds.gym.probing import Gauge
from howcome.rl_explain.worlds.gym.world import RolloutWorld

_MOST_TOLD = 2
_LONGEST_LABEL, _MOST_KINDS = 40, 6
_LAST_STEPS = 6
_JOLT = 4  # times the largest change in any earlier step
_NO_NEWS = ("TimeLimit.truncated", "is_success", "success", "episode")


def ending_of(world: RolloutWorld, run: Rollout) -> str | None:
    """Say how a recorded run ended, in words that follow "to"; None if its time was up."""
    described = world.described
    if not run.terminated:
        return None
    if run.success:
        return described.goal if described.has_goal or world.table else say("runs.succeed")
    labels, figures = _news(world, run.track)
    if not (labels or described.failure) and _is_horizon(world, run.steps):
        return None if run.success is None else say("runs.fail")
    event = say("runs.end") if run.success is None else described.failure or say("runs.fail")
    if labels:
        event = say("runs.ends_as", event=event, labels=listed(labels[:_MOST_TOLD]))
    figures = [*figures, *(_impact(world, run.track) or _at_their_limits(world, run.track))]
    figures = figures[:_MOST_TOLD]
    return say("runs.ends_with", event=event, figures=listed(figures)) if figures else event


def _news(world: RolloutWorld, track: Track) -> tuple[list[str], list[str]]:
    """Find what the last `info` says for the first time: flags and texts, and then numbers."""
    *earlier, last = track.infos or [{}]
    usual = world.simulator.probe.infos
    before = earlier[0] if earlier else usual[0]
    labels, figures = [], []
    for key, value in last.items():
        if key in _NO_NEWS:
            continue
        if isinstance(value, bool | np.bool_):
            labels += [_words(key)] if value and not before.get(key) else []
        elif isinstance(value, str):
            is_new = value != before.get(key) and 0 < len(value) <= _LONGEST_LABEL
            is_a_kind = len({str(info.get(key)) for info in usual}) <= _MOST_KINDS  # no date
            labels += [_words(value)] if is_new and is_a_kind else []
        elif isinstance(value, Real) and key not in before:
            figures.append(say("runs.figure", name=_words(key), value=number(float(value))))
    return [say("runs.label", label=label) for label in labels], figures


def _at_their_limits(world: RolloutWorld, track: Track) -> Iterator[str]:
    """Tell the observed numbers that have never been so high or so low, the oddest first."""
    series = as_matrix([np.array(row) for row in track.numbers])
    earlier, last = series[:-1], series[-1]
    is_record = (last > earlier.max(axis=0)) | (last < earlier.min(axis=0))
    oddness = np.abs(last - earlier.mean(axis=0)) / (series.std(axis=0) + 1e-12)
    for position in sorted(np.flatnonzero(is_record).tolist(), key=lambda at: -oddness[at]):
        name, values = _gauged(world, series, position)
        if not _is_clock(values):
            yield say("runs.figure", name=name, value=number(round(values[-1], 4)))


def _impact(world: RolloutWorld, track: Track) -> list[str]:
    """Tell a number that moved smoothly and collapsed at the end, as a speed does in a crash."""
    series = as_matrix([np.array(row) for row in track.numbers])
    if len(series) < 3 * _LAST_STEPS:
        return []
    drops = -np.diff(np.abs(series), axis=0)
    usual = np.abs(np.diff(series[:-_LAST_STEPS], axis=0)).max(axis=0)
    last = np.where(drops[-_LAST_STEPS:] > _JOLT * usual, drops[-_LAST_STEPS:], 0) * (usual > 0)
    last[:, [_is_clock(_gauged(world, series, at)[1]) for at in range(len(usual))]] = 0
    if not last.any():
        return []
    step, position = divmod(int(last.argmax()), last.shape[1])
    name, values = _gauged(world, series, position)
    before, after = (number(round(values[step - _LAST_STEPS + it], 4)) for it in (-1, 0))
    return [say("runs.impact", name=name, before=before, after=after)]


def _is_clock(values: Numbers) -> bool:
    """Tell whether a number only counts steps, perhaps starting anew as the hour of a day does.

    One that rises evenly by other amounts than 1 may be a speed, unless it goes on after a drop.
    """
    changes = np.diff(values)
    ticks = changes[changes >= 0]
    if not (
        2 * len(ticks) > len(changes) and ticks[0] and np.allclose(ticks, ticks[0], rtol=1e-3)
    ):
        return False
    return bool(np.isclose(ticks[0], 1, atol=1e-3) or (changes[:-1] < 0).any())


def _gauged(world: RolloutWorld, series: Numbers, position: int) -> tuple[str, Numbers]:
    """Give an observed number its name, and the units of the attribute that it shows."""
    gauge = Gauge(world.series[position], 1, 0)
    if not world.described.features:
        gauge = world.simulator.probe.gauges.get(position, gauge)
    return _words(gauge.name), gauge.scale * series[:, position] + gauge.offset


def _is_horizon(world: RolloutWorld, steps: int) -> bool:
    """Tell whether an episode that says `terminated` has only had its fixed number of steps."""
    probe = world.simulator.probe
    if steps < max(probe.lengths):
        return False
    values = [attribute.value for attribute in attributes(world.simulator.env)]
    sizes = [len(value) for value in values if _has_rows(value)]
    sizes += (int(value) for value in values if isinstance(value, Integral))
    return steps == probe.horizon or (steps > 2 and any(abs(size - steps) <= 1 for size in sizes))


def _has_rows(value: object) -> bool:
    return isinstance(value, list) or bool(getattr(value, "ndim", 0))


def _words(name: object) -> str:
    return str(name).strip("_").replace("_", " ")
