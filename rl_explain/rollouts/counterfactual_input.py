"""What the agent saw at one moment, and the smallest change of it that turns its choice."""

from collections.abc import Callable, Iterator

import numpy as np

from howcome.rl_explain.answer import InputChange, Observed
from howcome.rl_explain.rollouts.experiments import Experiments
from howcome.rl_explain.rollouts.sensitivity import asking_at
from howcome.rl_explain.worlds.gym.attributes import Numbers
from howcome.rl_explain.worlds.gym.observations import Input

_MOST_INPUTS = 128
_VALUES_TRIED = 24
_CHANGES_KEPT = 3


def observed_at(experiments: Experiments, step: int, expected: str | None) -> Observed | None:
    """Replay the episode to a step, counted from 1, and ask the agent about changed inputs.

    Each input is moved alone, to values that it has had. An agent with a memory is not asked,
    since its choice rests on more than this observation.
    """
    world, layout, own = experiments.world, experiments.layout, experiments.evaluator.own
    controller, inputs = experiments.runner.controller, layout.inputs
    if not (experiments.can_adapt and world.simulator.repeats):
        return None
    if len(inputs) > _MOST_INPUTS or any(one.is_region for one in inputs):
        return None
    rows = experiments.rows
    with asking_at(experiments, step) as (row, ask):

        def chooses(changed: Numbers, action: str) -> bool:
            choice = ask(changed)
            return choice is not None and world.actions.are_alike(choice, action)

        seen = {one.name: float(row[one.position]) for one in inputs}
        if not expected or controller.is_erratic or not chooses(row, own.track.actions[step - 1]):
            return Observed(step, seen)
        changes = [
            change
            for one in inputs
            if not experiments.runner.budget.spent
            for change in _nearest(one, row, rows, lambda changed: chooses(changed, expected))
        ]
    changes.sort(key=lambda change: change.deviations)
    searched = not experiments.runner.budget.spent
    return Observed(step, seen, tuple(changes[:_CHANGES_KEPT]), searched)


def _nearest(
    one: Input, row: Numbers, rows: Numbers, turns: Callable[[Numbers], bool]
) -> Iterator[InputChange]:
    column, real = rows[:, one.position], float(row[one.position])
    values = np.unique(column)
    if len(values) > _VALUES_TRIED:
        values = np.linspace(values[0], values[-1], _VALUES_TRIED)
        values = np.unique(values.round()) if one.is_whole else values
    for value in sorted(values.tolist(), key=lambda value: abs(value - real)):
        changed = row.copy()
        changed[one.position] = value
        if value != real and turns(changed):
            deviations = abs(value - real) / (float(column.std()) or 1.0)
            yield InputChange(one.index, one.name, real, value, deviations)
            return
