"""The ways in which an agent may be wired wrongly, each as the adapter that would mend it."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations
from typing import Any

import numpy as np
from gymnasium import spaces

from howcome.rl_explain.answer import DiagnosisKind
from howcome.rl_explain.phrases import listed, number, say
from howcome.rl_explain.rollouts.adapters import (
    ActionMap,
    ActionOrder,
    ActionShift,
    Adapter,
    InputMap,
    Wrap,
)
from howcome.rl_explain.rollouts.experiments import Experiments
from howcome.rl_explain.rollouts.sensitivity import by_sensitivity
from howcome.rl_explain.rollouts.spaces import written_range
from howcome.rl_explain.worlds.gym.attributes import Numbers
from howcome.rl_explain.worlds.gym.observations import Input, ObservationLayout

_DEGREES = math.degrees(1)
_COARSE = (10, _DEGREES, 1000)
_FINE = (3, 5, 10, 20, _DEGREES, 100, 255, 1000)
_ACTION_FACTORS = (2, 3, 5, 10, 100)
_MOST_ACTIONS, _MOST_PERMUTED = 6, 4
_TURNS = (2 * math.pi, 360.0)
_SHIFTS = (0.5, 1, 2)  # standard deviations of an input
_FURTHER = (0.7, 1.4, 2, 3, 4, 6)
_TEMPERATURE = re.compile(r"temp|heat|warm|therm|celsius|fahrenheit|kelvin|^t$", re.IGNORECASE)
_TEMPERATURES = {
    "fahrenheit": (5 / 9, -160 / 9),
    "celsius": (9 / 5, 32.0),
    "kelvin": (1.0, -273.15),
}
_MOST_PAIRED = 8
_UNBOUNDED = 1e6
_FEW_STEPS = 600  # in one episode for each input; then all the fine factors are screened


@dataclass(frozen=True, eq=False)
class Rewiring:
    """`change` says in words what the adapter does, and `sign` names the sentence of advice."""

    adapter: Adapter
    kind: DiagnosisKind
    sign: str
    change: str
    inputs: tuple[Input, ...] = ()

    @property
    def is_vague(self) -> bool:
        """Whether it helps under many faults, and so points to none in particular."""
        return self.sign in ("scale", "offset", "units", "signs")

    @property
    def names_a_fault(self) -> bool:
        """Whether it is more than a retuning, so that solving the task with it suggests a bug."""
        return self.sign not in ("scale", "offset", "units", "normalization")


def rewirings(experiments: Experiments, rows: Numbers) -> Iterator[Rewiring]:
    """List the candidates for these observations. The most numerous kinds come last."""
    layout = experiments.layout
    numbers = [one for one in layout.inputs if not one.is_region]
    real = [one for one in numbers if not one.is_whole and rows[:, one.position].any()]
    is_cheap = len(real) * experiments.evaluator.overall.steps.mean <= _FEW_STEPS
    sizes = _FINE if is_cheap else _COARSE
    factors = [factor for size in sizes for factor in (1 / size, size)]
    yield from _of_actions(experiments)
    if len(numbers) > 3:
        backwards = InputMap(layout, tuple(numbers), tuple(numbers[::-1]))
        yield _of_inputs(backwards, "order", say("wiring.reverse"))
    if len(real) > 1:
        yield from (_scaled(layout, real, factor) for factor in factors)
        yield replace(_scaled(layout, real, -1), sign="signs")
    yield from _as_held(experiments, real)
    yield from _normalised(experiments, real)
    yield from _wraps(layout, real[:_MOST_PAIRED], rows)
    real = by_sensitivity(experiments, real)
    yield from (_scaled(layout, [one], -1) for one in real)
    yield from _swaps(layout, numbers, 1)  # Neighbours are the likeliest to be mixed up.
    yield from (_scaled(layout, [one], factor) for one in real for factor in factors)
    for distance in range(2, len(numbers)):
        yield from _swaps(layout, numbers, distance)
    if is_cheap:
        yield from (shifted for one in numbers for shifted in _shifts(layout, one, rows))


def other_amounts(rewiring: Rewiring) -> list[Rewiring]:
    """For a factor or an offset of inputs, list further ones in the same direction."""
    adapter = rewiring.adapter
    if not isinstance(adapter, InputMap):
        return []
    layout, targets, factor, shift = adapter.layout, adapter.targets, adapter.factor, adapter.shift
    if not (isinstance(factor, int | float) and isinstance(shift, int | float)):
        return []
    if rewiring.sign == "offset":
        return [_shifted(layout, targets[0], times * shift) for times in _FURTHER]
    factors = (size if factor > 1 else 1 / size for size in _FINE if rewiring.sign == "scale")
    return [_scaled(layout, targets, other) for other in factors if other != factor]


def _of_inputs(adapter: InputMap, sign: str, change: str) -> Rewiring:
    return Rewiring(adapter, DiagnosisKind.OBSERVATION_MISMATCH, sign, change, adapter.targets)


def _normalised(experiments: Experiments, inputs: Sequence[Input]) -> Iterator[Rewiring]:
    """List the usual normalisations: by the declared range, and by mean and deviation."""
    layout, space = experiments.layout, experiments.world.simulator.env.observation_space
    positions, targets = [one.position for one in inputs], tuple(inputs)
    if not inputs:
        return
    if isinstance(space, spaces.Box):
        low, high = (bound.ravel()[positions].astype(float) for bound in (space.low, space.high))
        is_bounded = (np.abs([low, high]) < _UNBOUNDED).all() and (high > low).all()
        for first in (0, -1) if is_bounded else ():
            factor = (1 - first) / (high - low)
            adapter = InputMap(layout, targets, targets, factor, first - factor * low)
            change = say("wiring.map_inputs", target=written_range(first, 1))
            yield _of_inputs(adapter, "normalization", change)
    values = experiments.rows[:, positions]
    factor = 1 / np.where(values.std(axis=0) > 0, values.std(axis=0), 1)
    adapter = InputMap(layout, targets, targets, factor, -factor * values.mean(axis=0))
    yield _of_inputs(adapter, "offset", say("wiring.standardise"))


def _wraps(
    layout: ObservationLayout, inputs: Sequence[Input], rows: Numbers
) -> Iterator[Rewiring]:
    """List the inputs, and the differences of two, that get further than half a turn from 0."""
    pairs = [*((one, None) for one in inputs), *combinations(inputs, 2)]
    for one, around in pairs:
        offsets = rows[:, one.position] - (rows[:, around.position] if around else 0)
        passed = [turn for turn in _TURNS if np.abs(offsets).max() > turn / 2]
        for turn in passed:
            words = {"what": one.label, "half": number(turn / 2)}
            change = say("wiring.wrap", centre=around.label if around else 0, **words)
            involved = (one, around) if around else (one,)
            adapter = Wrap(layout, one, turn, around)
            yield Rewiring(adapter, DiagnosisKind.OBSERVATION_MISMATCH, "angle", change, involved)


def _shifts(layout: ObservationLayout, one: Input, rows: Numbers) -> Iterator[Rewiring]:
    """List offsets of an input. A whole number is moved by one, and a temperature converted."""
    values = rows[:, one.position]
    sizes = [1.0] if one.is_whole else [times * values.std() for times in _SHIFTS]
    yield from (_shifted(layout, one, sign * size) for size in sizes if size for sign in (1, -1))
    for scale, (factor, shift) in _TEMPERATURES.items() if _TEMPERATURE.search(one.name) else ():
        change = say(f"wiring.from_{scale}", what=one.label)
        yield _of_inputs(InputMap(layout, (one,), (one,), factor, shift), "units", change)


def _shifted(layout: ObservationLayout, one: Input, shift: float) -> Rewiring:
    shift = float(round(shift) if one.is_whole else f"{shift:.2g}")
    form = "wiring.add" if shift > 0 else "wiring.subtract"
    change = say(form, what=one.label, amount=number(abs(shift)))
    return _of_inputs(InputMap(layout, (one,), (one,), 1.0, shift), "offset", change)


def _as_held(experiments: Experiments, inputs: Sequence[Input]) -> Iterator[Rewiring]:
    """List the inputs that show an attribute in other units, each turned back into that."""
    gauges = experiments.world.simulator.probe.gauges
    for one in inputs:
        gauge = gauges.get(one.position)
        if gauge and not np.allclose([gauge.scale, gauge.offset], [1, 0], atol=1e-3):
            factor, shift = round(1 / gauge.scale, 4), round(-gauge.offset / gauge.scale, 4)
            form = "wiring.as_held" if abs(shift) < 1e-3 else "wiring.as_held.shifted"
            amounts = {"factor": number(factor), "shift": number(shift)}
            change = say(form, what=one.path, name=gauge.name, **amounts)
            adapter = InputMap(experiments.layout, (one,), (one,), gauge.scale, gauge.offset)
            yield _of_inputs(adapter, "as_held", change)


def _swaps(
    layout: ObservationLayout, inputs: Sequence[Input], distance: int
) -> Iterator[Rewiring]:
    for one, other in zip(inputs, inputs[distance:], strict=False):
        change = say("wiring.swap", one=one.label, other=other.label)
        yield _of_inputs(InputMap(layout, (one, other), (other, one)), "order", change)


def _scaled(layout: ObservationLayout, inputs: Sequence[Input], factor: float) -> Rewiring:
    adapter = InputMap(layout, tuple(inputs), tuple(inputs), factor)
    what = inputs[0].label if len(inputs) == 1 else say("wiring.all_inputs")
    return _of_inputs(adapter, "sign" if factor < 0 else "scale", _times(what, factor))


def _times(what: str, factor: float) -> str:
    if factor < 0:
        return say("wiring.negate", what=what)
    form = "wiring.multiply" if factor > 1 else "wiring.divide"
    size = max(factor, 1 / factor)
    change = say(form, what=what, factor=number(size))
    return say(f"{form}.angle", change=change) if math.isclose(size, _DEGREES) else change


def _of_actions(experiments: Experiments) -> Iterator[Rewiring]:
    space, actions = experiments.world.simulator.env.action_space, experiments.world.actions
    plain = Rewiring(Adapter(), DiagnosisKind.ACTION_SCALE, "order", "")
    if isinstance(space, spaces.Discrete):
        if not experiments.runner.controller.masked:  # Another order would get round its mask.
            for order, change in _renumberings(space, actions.name):
                yield replace(plain, adapter=order, change=change)
    elif isinstance(space, spaces.Box) and space.dtype.kind == "f":
        for adapter, sign, change in _of_a_box(space):
            yield replace(plain, adapter=adapter, sign=sign, change=change)


def _renumberings(
    space: spaces.Discrete[Any], name_of: Callable[[int], str]
) -> Iterator[tuple[Adapter, str]]:
    """List shifts by one, swaps of two actions and, of a few actions, all other orders."""
    own = range(int(space.start), int(space.start + space.n))
    if len(own) > 2:
        yield ActionShift(space, 1), say("wiring.add_one")
        yield ActionShift(space, -1), say("wiring.take_one")
    if len(own) > _MOST_ACTIONS:
        return
    label = {action: say("runs.label", label=name_of(action)) for action in own}
    for one, other in combinations(own, 2):
        names = listed([label[one], label[other]])
        yield ActionOrder({one: other, other: one}), say("wiring.swap_actions", names=names)
    for order in permutations(own) if len(own) <= _MOST_PERMUTED else ():
        moved = {action: sent for action, sent in zip(own, order, strict=True) if action != sent}
        if len(moved) > 2:
            pairs = [say("wiring.as", one=label[it], other=label[moved[it]]) for it in moved]
            yield ActionOrder(moved), say("wiring.send", pairs=listed(pairs))


def _of_a_box(space: spaces.Box) -> Iterator[tuple[ActionMap, str, str]]:
    low, high = space.low.ravel().astype(float), space.high.ravel().astype(float)
    if np.isfinite(high - low).all() and (high > low).all():
        declared = low, high
        signed, unit = ((np.full(len(low), end), np.ones(len(low))) for end in (-1.0, 0.0))
        for source, target in (
            (signed, declared),
            (unit, declared),
            (declared, signed),
            (declared, unit),
        ):
            if not np.allclose(source, target):
                factor = (target[1] - target[0]) / (source[1] - source[0])
                ranges = {"source": written_range(*source), "target": written_range(*target)}
                adapter = ActionMap(space, factor, target[0] - factor * source[0])
                yield adapter, "mapping", say("wiring.map_actions", **ranges)
    every = say("wiring.all_actions")
    for size in _ACTION_FACTORS:
        for times in (size, 1 / size):
            yield ActionMap(space, times), "scale", _times(every, times)
    for size in _ACTION_FACTORS:  # A wrapper may shrink them, and still declare the same range.
        change = say("wiring.unclipped", change=_times(every, size))
        yield ActionMap(space, size, clips=False), "scale", change
    yield ActionMap(space, -1.0), "sign", _times(every, -1)
    axes = range(len(low)) if 1 < len(low) <= _MOST_ACTIONS else range(0)
    for axis in axes:
        signs = np.where(np.arange(len(low)) == axis, -1.0, 1.0)
        yield ActionMap(space, signs), "sign", _times(f"action[{axis}]", -1)
    for one, other in combinations(axes, 2):
        order = tuple({one: other, other: one}.get(axis, axis) for axis in axes)
        change = say("wiring.swap", one=f"action[{one}]", other=f"action[{other}]")
        yield ActionMap(space, order=order), "order", change
