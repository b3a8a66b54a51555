"""What runs show of a poor agent that may be the cause, though no run proves it."""

from collections.abc import Iterator
from contextlib import suppress
from inspect import signature

import numpy as np
from gymnasium import spaces

from howcome.rl_explain.actors.pretrained.agent import PretrainedActor
from howcome.rl_explain.answer import Evident
from howcome.rl_explain.phrases import listed, percent, quoted
from howcome.rl_explain.rollouts.experiments import Experiments, mean_return, success_rate
from howcome.rl_explain.rollouts.reward_design import paid_failures
from howcome.rl_explain.rollouts.standing import (
    NEARLY_ALWAYS,
    SCREENING_SEEDS,
    fresh_seeds,
    improves,
    returns_of,
)
from howcome.rl_explain.transforms.parameter import ParameterChange, Parameters
from howcome.rl_explain.worlds.gym.attributes import as_matrix, numbers_in
from howcome.rl_explain.worlds.gym.hidden import unobserved

Clue = tuple[str, dict[str, Evident]]
"""The name of a sentence, and its evidence."""

_MOST_INPUTS, _NAMED = 32, 3
_OFTEN, _MOSTLY, _NEARLY_ALL = 0.3, 0.6, 0.8  # of its steps
_MOST_STEPS = 40_000  # of all the changed settings together
_JUMP = 0.8  # of the range of an input


def telling_clues(experiments: Experiments) -> Iterator[Clue]:
    """List the clues that are seldom seen in a sound task."""
    if experiments.can_adapt:
        yield from _bins(experiments)
        yield from _dead_inputs(experiments)
    yield from _other_setting(experiments, to_default=True)


def weak_clues(experiments: Experiments) -> Iterator[Clue]:
    """List those that hold of many a sound task too."""
    if paid := paid_failures(experiments):
        yield "paid_to_fail", paid
    yield from _unobserved(experiments)
    yield from _clipped_inputs(experiments) if experiments.can_adapt else ()
    yield from _other_setting(experiments, to_default=False)
    yield from _saturation(experiments)


def _bins(experiments: Experiments) -> Iterator[Clue]:
    """A table over continuous numbers may lump much together, or be blank where it gets to."""
    actor, rows = experiments.evaluator.question.actor, experiments.rows
    if not (isinstance(actor, PretrainedActor) and len(actor.edges)):
        return
    blank = (np.ptp(actor.rate(list(map(tuple, rows))), axis=1) == 0).mean()
    if blank >= _OFTEN:
        yield "blank", {"share": percent(blank)}
    for one, edges in zip(experiments.layout.inputs, actor.edges, strict=False):
        values = rows[:, one.position]
        bins = np.digitize(values, edges)
        inside = values[bins == np.bincount(bins).argmax()]
        if len(inside) >= _MOSTLY * len(values) and np.ptp(inside) > _OFTEN * np.ptp(values):
            words: dict[str, Evident] = {"name": one.label, "bins": len(edges) + 1}
            ends = {"low": float(inside.min()), "high": float(inside.max())}
            yield "bins", words | ends | {"share": percent(len(inside) / len(values))}
            return


def _dead_inputs(experiments: Experiments) -> Iterator[Clue]:
    """An input has one value in all of its own episodes, and in those of random actions."""
    inputs, rows = experiments.layout.inputs, experiments.rows
    probe = experiments.world.simulator.probe
    if len(inputs) > _MOST_INPUTS or len(probe.strides) != rows.shape[1]:
        return
    moves = np.ptp(rows, axis=0) + probe.strides + np.ptp(probe.starts, axis=0)
    dead = [one for one in inputs if not moves[one.positions].any()]
    if 0 < len(dead) <= _NAMED:
        values = listed([f"{rows[0, one.position]:g}" for one in dead])
        yield "dead", {"names": listed([one.label for one in dead]), "values": values}


def _clipped_inputs(experiments: Experiments) -> Iterator[Clue]:
    """An input that takes many values often sits at the largest, or jumps across its range."""
    for one in experiments.layout.inputs[:_MOST_INPUTS]:
        values = experiments.rows[:, one.position]
        if one.is_region or len(np.unique(values)) < 1 / _OFTEN**2:
            continue
        for end in filter(None, (float(values.min()), float(values.max()))):
            if (share := (values == end).mean()) >= _OFTEN:
                yield "clipped", {"name": one.label, "value": end, "share": percent(share)}
                return
        for run in experiments.recorded:
            series = np.array(run.track.rows)[:, one.position]
            strides = np.abs(np.diff(series, prepend=series[0]))
            at, width = int(strides.argmax()), np.ptp(values)
            is_whole_range = strides[at] > _JUMP * width > 0
            is_rare = ((strides > (1 - _JUMP) * width) == (strides > _JUMP * width)).all()
            if is_whole_range and is_rare and np.median(strides) > 0:
                ends = {"before": float(series[at - 1]), "after": float(series[at])}
                yield "jump", {"name": one.label, **ends}
                return


def _unobserved(experiments: Experiments) -> Iterator[Clue]:
    simulator = experiments.world.simulator
    if not simulator.repeats or any(one.is_region for one in experiments.layout.inputs):
        return
    if names := [*simulator.hidden.settings, *unobserved(simulator.lent, simulator.probe.pace)]:
        yield "unobserved", {"attributes": quoted(list(dict.fromkeys(names)))}


def _other_setting(experiments: Experiments, *, to_default: bool) -> Iterator[Clue]:
    """The agent works with one of the environment's settings at its default, or switched off."""
    few, own = experiments.seeds(SCREENING_SEEDS), experiments.evaluator.overall
    affordable = int(_MOST_STEPS / (SCREENING_SEEDS * own.steps.mean))
    tried = []
    changes = [change for change, is_default in _settings(experiments) if is_default == to_default]
    for change in changes[:affordable]:
        runs = experiments.changed(change, few)
        only_prices = all(
            np.array_equal(run.last, usual.last)
            for run, usual in zip(runs, experiments.own(few), strict=False)
        )
        if not only_prices and (to_default or (success_rate(runs) or 0) >= NEARLY_ALWAYS):
            tried.append((mean_return(runs), change))
    for _, change in sorted(tried, key=lambda found: -found[0])[:2]:
        if improves(experiments, runs := experiments.changed(change, fresh_seeds(experiments))):
            evidence = returns_of(experiments, runs) | {"belief": change.rule.without}
            yield "default" if to_default else "setting", evidence
            return


def _settings(experiments: Experiments) -> Iterator[tuple[ParameterChange, bool]]:
    """List changes of the constructor's arguments, and whether each is back to its default."""
    parameters, base = Parameters(experiments.world), experiments.world.simulator.env.unwrapped
    arguments = {}
    with suppress(TypeError, ValueError):  # A built-in class may have no signature.
        arguments = dict(signature(type(base)).parameters)
    for switch in parameters.switches():
        if switch.parameter in arguments and isinstance(switch.value, bool):
            yield switch, switch.value == arguments[switch.parameter].default
    for name in sorted(parameters.real.keys() & arguments.keys()):
        default = arguments[name].default
        is_changed = isinstance(default, int | float) and default != parameters.real[name]
        if change := parameters.change(name, default if is_changed else 0):
            yield change, is_changed


def _saturation(experiments: Experiments) -> Iterator[Clue]:
    space, actions = experiments.world.simulator.env.action_space, experiments.world.actions
    if not isinstance(space, spaces.Box):
        return
    names = [name for run in experiments.recorded for name in run.track.actions]
    sent = as_matrix([numbers_in(actions.action(name)) for name in names])
    slack = 0.01 * np.nan_to_num((space.high - space.low).ravel(), posinf=0)
    at_a_bound = (sent <= space.low.ravel() + slack) | (sent >= space.high.ravel() - slack)
    if at_a_bound.mean() >= _NEARLY_ALL:
        yield "saturated", {"share": percent(at_a_bound.mean())}
