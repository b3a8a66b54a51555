"""Which of many inputs to try first: those whose change most often turns the agent's choice."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from howcome.rl_explain.actors.controller import Situation
from howcome.rl_explain.rollouts.experiments import Experiments
from howcome.rl_explain.watchdog import Hang, beat, watchdog
from howcome.rl_explain.worlds.gym.attributes import Numbers, numbers_in
from howcome.rl_explain.worlds.gym.observations import Input

_FEW_INPUTS = 16
_MOMENTS, _MOMENTS_FOR_A_FEW = 12, 100
_SHARE_OF_TIME = 0.2


Ask = Callable[[Numbers], str | None]
"""Gives the name of the agent's action for a row, or None if its code raises."""


@contextmanager
def asking_at(experiments: Experiments, step: int) -> Iterator[tuple[Numbers, Ask]]:
    """Replay the seed's episode to a step, counted from 1, and ask about other observations."""
    world, layout, own = experiments.world, experiments.layout, experiments.evaluator.own
    with world.simulator.lent() as env, watchdog():
        env.start = world.start
        observation = env.reset(seed=own.seed)[0]
        for name in own.track.actions[: step - 1]:
            observation = env.step(world.actions.action(name))[0]

        def ask(row: Numbers) -> str | None:
            beat()
            situation = Situation(layout.with_row(observation, row), env)
            try:
                return world.actions.name(experiments.runner.controller.act([situation])[0])
            except (Exception, Hang):  # The user's code need not cope with a made-up observation.
                return None

        yield layout.row(observation), ask


def by_sensitivity(experiments: Experiments, inputs: Sequence[Input]) -> list[Input]:
    """Sort many inputs by how far the action moves when one is changed, with no episode run."""
    if len(inputs) <= _FEW_INPUTS:
        return list(inputs)
    rows, budget, actions = experiments.rows, experiments.runner.budget, experiments.world.actions
    reserve, rng = (1 - _SHARE_OF_TIME) * budget.left, np.random.default_rng(0)
    moved = dict.fromkeys(inputs, 0.0)
    with asking_at(experiments, 1) as (_, ask):
        for row, other in rows[rng.integers(len(rows), size=(_MOMENTS, 2))]:
            usual = ask(row)
            for one in inputs:
                if budget.left < reserve or budget.spent:
                    break
                changed = row.copy()
                changed[one.positions] = other[one.positions]
                if usual and (action := ask(changed)):
                    before, after = (numbers_in(actions.action(name)) for name in (usual, action))
                    moved[one] += float(np.abs(after - before).sum())
    return sorted(inputs, key=lambda one: -moved[one])


def reacted_to(experiments: Experiments, inputs: Sequence[Input], rows: Numbers) -> list[Input]:
    """List the inputs whose value from another of these observations ever turns the action."""
    rng, found = np.random.default_rng(0), list[Input]()
    with asking_at(experiments, 1) as (_, ask):
        for row, other in rows[rng.integers(len(rows), size=(_MOMENTS_FOR_A_FEW, 2))]:
            if len(found) == len(inputs) or experiments.runner.budget.spent:
                break
            usual = ask(row)
            for one in (one for one in inputs if usual and one not in found):
                changed = row.copy()
                changed[one.positions] = other[one.positions]
                if ask(changed) not in (usual, None):
                    found.append(one)
    return found
