"""The ways in which an agent may be wired wrongly, each as the adapter that would mend it."""

import math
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
)
from howcome.rl_explain.rollouts.experiments import Experiments
from howcome.rl_explain.rollouts.sensitivity import by_sensitivity
from howcome.rl_explain.rollouts.spaces import written_range
from howcome.rl_explain.worlds.gym.observations import Input, ObservationLayout

_DEGREES = math.degrees(1)
_COARSE = (10, _DEGREES, 1000)
_FINE = (3, 5, 10, 20, _DEGREES, 100, 255, 1000)
_ACTION_FACTORS = (2, 3, 5, 10, 100)
_MOST_ACTIONS, _MOST_PERMUTED = 6, 4
_FEW_STEPS = 600  # in one episode for each input; then all the fine factors are screened


@dataclass(frozen=True, eq=False)
class Rewiring:
    """`change` says in words what the adapter does, and `sign` names the sentence of advice."""

    adapter: Adapter
    kind: DiagnosisKind
    sign: str
    change: str
    inputs: tuple[Input, ...] = ()


def rewirings(experiments: Experiments) -> Iterator[Rewiring]:
    """List the candidates. Those whose number grows fastest with the inputs come last."""
    layout, rows = experiments.layout, experiments.rows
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
    real = by_sensitivity(experiments, real)
    yield from (_scaled(layout, [one], -1) for one in real)
    yield from _swaps(layout, numbers, 1)  # Neighbours are the likeliest to be mixed up.
    yield from (_scaled(layout, [one], factor) for one in real for factor in factors)
    for distance in range(2, len(numbers)):
        yield from _swaps(layout, numbers, distance)


def other_factors(rewiring: Rewiring) -> list[Rewiring]:
    """For a rescaling of inputs, list the finer factors in the same direction."""
    adapter = rewiring.adapter
    if not (isinstance(adapter, InputMap) and rewiring.sign == "scale"):
        return []
    factors = (size if adapter.factor > 1 else 1 / size for size in _FINE)
    return [_scaled(adapter.layout, adapter.targets, f) for f in factors if f != adapter.factor]


def _of_inputs(adapter: InputMap, sign: str, change: str) -> Rewiring:
    return Rewiring(adapter, DiagnosisKind.OBSERVATION_MISMATCH, sign, change, adapter.targets)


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
    return say(form, what=what, factor=number(max(factor, 1 / factor)))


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
                yield adapter, "scale", say("wiring.map_actions", **ranges)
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
