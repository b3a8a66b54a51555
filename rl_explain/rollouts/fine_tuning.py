"""Would the agent itself learn to do as expected in a changed world? PRE-TRAIN, with a control."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gymnasium import Wrapper

from howcome.rl_explain.answer import Tuning
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.rollouts.branch import Branch, Track
from howcome.rl_explain.rollouts.playing import play
from howcome.rl_explain.rollouts.runner import Runner, Setting
from howcome.rl_explain.training.workers.task import Task
from howcome.rl_explain.transforms.environment import EnvChange
from howcome.rl_explain.worlds.gym.monitored import Monitored

RUNS = 3
"""All of them have to turn, and none of their controls."""


def fine_tune(runner: Runner, expected: Branch, agrees: Callable[[Track], bool]) -> Tuning:
    """Train on, with the branch's changes and without, until a pair of runs fails the test.

    Raises:
        StoppedError: If the time is up first.
    """
    asked = replace(expected, recorded=True, asks_throughout=True)
    pair = asked, replace(asked, changes=())
    helpers, runs, turned, controls = runner.helpers, 0, 0, 0
    while runs == turned - controls and runs < RUNS:
        seeds = range(runs, min(runs + max(helpers.count // 2, 1), RUNS))
        tasks = [Task(_tuned_run, runner.shared, (each, seed)) for seed in seeds for each in pair]
        for _ in tasks:
            runner.budget.count_training()
        runner.budget.report_trained(None)
        agreed = list(map(agrees, helpers.do(tasks, runner.budget)))
        for changed, control in zip(agreed[::2], agreed[1::2], strict=True):
            if runs == turned - controls:  # More workers must not change the answer.
                runs, turned, controls = runs + 1, turned + changed, controls + control
    return Tuning(runner.controller.tuning_steps, runs, turned, controls)


def _tuned_run(setting: Setting, job: tuple[Branch, int], budget: Budget) -> Track:
    (branch, seed), world = job, setting.world
    env = world.simulator.borrow()
    try:
        tuned = setting.controller.tuned(lambda: _Changed(env, branch.changes), seed, budget)
    finally:
        world.simulator.give_back(env)
    (run,) = play(world, tuned, [branch], budget)
    return run.track


class _Changed(Wrapper[Any, Any, Any, Any]):
    def __init__(self, env: Monitored, changes: tuple[EnvChange, ...]) -> None:
        super().__init__(env)
        self._monitored, self._changes = env, changes

    def reset(self, **options: Any) -> tuple[Any, dict[str, Any]]:
        env = self._monitored
        env.restore()
        for change in self._changes:
            if change.before_reset:
                change.alter(env)
        begun = env.reset(**options)
        for change in self._changes:
            if not change.before_reset:
                change.alter(env)
        return begun
