"""The agent against another, or against itself under another setting, on the same seeds."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, cast

import numpy as np

from howcome.rl_explain.answer import Behaviour, FirstDifference, Threshold, Versus
from howcome.rl_explain.budget import StoppedError
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.observer.expectation import Plan
from howcome.rl_explain.question import Candidate, Rival
from howcome.rl_explain.rollouts import improvement
from howcome.rl_explain.rollouts.branch import Branch, Rollout
from howcome.rl_explain.rollouts.contrast import EPISODES, Contrast, loop_from, other_seed
from howcome.rl_explain.rollouts.controllers import controller_for
from howcome.rl_explain.rollouts.endings import ending_of
from howcome.rl_explain.rollouts.experiments import Experiments
from howcome.rl_explain.rollouts.runner import Runner
from howcome.rl_explain.rollouts.splits import best_split
from howcome.rl_explain.search.evaluation import Evaluation
from howcome.rl_explain.transforms.environment import EnvChange, TermChange
from howcome.rl_explain.worlds.gym.attributes import Numbers, numbers_in
from howcome.rl_explain.worlds.gym.world import RolloutWorld

_SCREENING_RUNS, _STEPS_FOR_A_CHANGE = 4, 20_000
_NEARLY_ALWAYS = 0.8
_CLEAR = 0.3  # how far the two shares of a split must lie apart
_MOST_MOMENTS = 400


class _Step(NamedTuple):
    """What the agent saw, whether the rival would have chosen otherwise, and by how much."""

    row: Numbers
    differs: bool
    distance: float


class VersusEvaluator:
    """Compares whole episodes of the agent with those of its rival."""

    def __init__(self, experiments: Experiments, rival: Rival) -> None:
        self._experiments, self._rival = experiments, rival
        self._own, self._runner = experiments.evaluator.own, experiments.runner
        world, budget = cast(RolloutWorld, rival.world), self._runner.budget
        controller = self._runner.controller
        if not rival.setting:
            controller = controller_for(world, rival.actor, budget)
        self.runner = Runner(world, controller, budget, self._runner.workers)
        self._theirs = self.runner.first(Branch(self._own.seed))

    @cached_property
    def contrast(self) -> Contrast:
        contrast = self._contrast(())
        contrast.sample()
        if not contrast.count:  # The time was up, and one pair is all there is.
            contrast.add(self._own, self._theirs)
        return contrast

    @cached_property
    def agent(self) -> Behaviour:
        return self._behaviour(self._own, self.contrast.first.values.mean)

    @cached_property
    def expected(self) -> Behaviour:
        return self._behaviour(self._theirs, self.contrast.second.values.mean)

    @cached_property
    def difference(self) -> FirstDifference | None:
        """None if no run has shown any difference, in actions or in return."""
        gain, step = self.contrast.gain, self._parting
        if step is None and not (
            gain.mean or gain.deviation or any(s.differs for s in self._steps)
        ):
            return None
        step = step or 0
        own, theirs = self.contrast.scores
        action, instead = self._theirs.track.actions[step], tuple(self._own.track.actions[step:])
        return FirstDifference(step + 1, action, instead, self.contrast.rating, own, theirs)

    @cached_property
    def summary(self) -> Versus:
        step, steps = self._parting, self._steps
        return Versus(
            setting=self._rival.setting,
            step=None if step is None else step + 1,
            disagreement=float(np.mean([one.differs for one in steps])) if steps else None,
            sign=self._sign(steps),
        )

    def evaluate(self, candidate: Candidate) -> Evaluation:
        """Tell whether the rival overtakes the agent, or catches up, under these changes."""
        changes = cast(tuple[EnvChange, ...], candidate)
        failed = Evaluation(changes, 0, 0, (), explains=False, helps=False, actions=())
        changed = self._contrast(changes)
        test = improvement.Test(
            self.contrast,
            changed,
            only_prices=all(isinstance(change, TermChange) for change in changes),
            was_forbidden=False,
            by_solver=False,
            on_grid=False,
            seeks_the_end=ending_of(self._runner.world, self._own) is not None,
        )
        try:
            changed.sample_until(
                lambda: test.passes() is not None, _SCREENING_RUNS, _STEPS_FOR_A_CHANGE
            )
            if test.passes():
                changed.extend(self._runner.world.options.episodes or EPISODES)
        except InputError:  # The environment breaks under this change.
            return failed
        if changed.stopped:
            raise StoppedError
        if not test.passes():
            return replace(failed, helps=test.narrows(), measured=changed.measured)
        return Evaluation(changes, 1, 0, (), True, True, (), measured=changed.measured)

    def confirmed(self, found: Evaluation) -> Evaluation:
        """Both agents are taken as they are, so there is no training to confirm anything by."""
        return found

    def _contrast(self, changes: tuple[EnvChange, ...]) -> Contrast:
        own, theirs = (
            replace(loop_from(runner.world, self._own.seed), changes=changes)
            for runner in (self._runner, self.runner)
        )
        discounted = bool(self._runner.world.options.discount)
        return Contrast(
            self._runner, own, theirs, other_seed, discounted=discounted, rival=self.runner
        )

    def _behaviour(self, run: Rollout, value: float) -> Behaviour:
        episode = self._experiments.evaluator.episode(run)
        episode = replace(episode, moment=(self._parting or 0) + 1)
        return Behaviour(tuple(run.track.actions), value, episode=episode)

    @cached_property
    def _parting(self) -> int | None:
        """The first step of the seed's episode, counted from 0, at which the actions differ."""
        pairs = zip(self._own.track.actions, self._theirs.track.actions, strict=False)
        are_alike = self._runner.world.actions.are_alike
        return next((step for step, pair in enumerate(pairs) if not are_alike(*pair)), None)

    @cached_property
    def _steps(self) -> list[_Step]:
        """Ask another agent what it would do at each step of the agent's own episodes."""
        steps: list[_Step] = []
        if self._runner.world.simulator.repeats and not self._rival.setting:
            with suppress(StoppedError):
                for run in self._experiments.recorded:
                    steps += self._asked_along(run)
        return steps

    def _asked_along(self, run: Rollout) -> Iterator[_Step]:
        actions, plan = self._runner.world.actions, Plan(tuple(run.track.actions))
        branch = Branch(run.seed, plan=plan, asks_throughout=True, until=run.steps)
        choices = self.runner.recorded(branch).track.own
        for row, own, theirs in zip(run.track.rows, run.track.actions, choices, strict=False):
            if theirs is not None:
                one, other = (numbers_in(actions.action(name)) for name in (own, theirs))
                distance = float(np.abs(one - other).sum())
                yield _Step(row, not actions.are_alike(own, theirs), distance)

    def _sign(self, steps: Sequence[_Step]) -> Threshold | None:
        """Continuous actions nearly always differ, so there the widest third is marked."""
        inputs = [one for one in self._experiments.layout.inputs if not one.is_region]
        steps = steps[:: len(steps) // _MOST_MOMENTS + 1]
        if not (steps and inputs):
            return None
        is_marked = np.array([step.differs for step in steps])
        if is_marked.mean() > _NEARLY_ALWAYS and not self._runner.world.model.actions:
            distances = np.array([step.distance for step in steps])
            is_marked = distances > np.quantile(distances, 2 / 3)
        rows = np.array([step.row for step in steps])[:, [one.position for one in inputs]]
        split = best_split(rows, is_marked)
        if split is None or split.marked - split.others < _CLEAR:
            return None
        return Threshold(inputs[split.column].name, *split[1:])
