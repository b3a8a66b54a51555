"""The evaluator of worlds that are run: the real agent in the real environment."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import cast

from howcome.rl_explain.actors.pretrained.agent import is_rule
from howcome.rl_explain.answer import (
    Basis,
    Behaviour,
    Caveats,
    Episode,
    FirstDifference,
    Measured,
    PlanExtent,
    Rating,
)
from howcome.rl_explain.budget import Budget, StoppedError
from howcome.rl_explain.errors import InputError, unknown
from howcome.rl_explain.observer.expectation import Plan
from howcome.rl_explain.question import Candidate, Question
from howcome.rl_explain.rollouts import improvement
from howcome.rl_explain.rollouts.branch import Branch, Rollout, Track
from howcome.rl_explain.rollouts.changes import changes_of
from howcome.rl_explain.rollouts.contrast import EPISODES, Contrast, loop_from, other_seed
from howcome.rl_explain.rollouts.controllers import controller_for
from howcome.rl_explain.rollouts.endings import ending_of
from howcome.rl_explain.rollouts.estimates import Tally
from howcome.rl_explain.rollouts.fine_tuning import fine_tune
from howcome.rl_explain.rollouts.hindsight import MORE_STEPS, Futures
from howcome.rl_explain.rollouts.runner import Runner
from howcome.rl_explain.rollouts.spaces import outside_the_spaces
from howcome.rl_explain.search.evaluation import Evaluation
from howcome.rl_explain.training.workers.pool import Workers
from howcome.rl_explain.transforms.environment import EnvChange
from howcome.rl_explain.transforms.parameter import ParameterChange
from howcome.rl_explain.worlds.gym.hidden import Hidden
from howcome.rl_explain.worlds.gym.world import RolloutWorld

# Values on a grid are approximate, so its solver's returns are compared to within these shares.
_TIE = 0.01
_SCREENING_RUNS = 4
_EPISODES_KEPT = 200
_STEPS_FOR_A_CHANGE = 20_000


class RolloutEvaluator:
    """Both ways branch at one moment of the episode that the seed picks.

    Attributes:
        own: The agent's run of that episode.
        plan: The expectation from the moment on.
    """

    def __init__(self, question: Question, budget: Budget, workers: Workers) -> None:
        self.question = question
        self.world = world = cast(RolloutWorld, question.world)
        controller = controller_for(world, question.actor, budget)
        self.runner = Runner(world, controller, budget, workers)
        self.own = self.runner.first(Branch(world.options.seed))
        self.discounted = bool(self.runner.controller.grid_points or world.options.discount)
        """Whether ways are compared by their discounted returns."""
        at = world.options.at - 1
        if at >= self.own.steps:
            raise InputError(
                f"The episode with seed {world.options.seed} ends at step {self.own.steps}, "
                f"so it has no step {at + 1}."
            )
        self._written = cast(Plan | None, question.expectation)
        self._parting = self._first_difference(at)
        self.moment, self.plan = self._branching(at)
        self.branch = Branch(self.own.seed, tuple(self.own.track.actions[: self.moment]))
        self._futures = Futures(self.runner, self.own, self.moment, discounted=self.discounted)

    @cached_property
    def transforms(self) -> Sequence[EnvChange]:
        return changes_of(self.world)

    @cached_property
    def yours(self) -> Rollout:
        """The run of the expected way, with the luck of the seed."""
        if self._parting is None:
            return self.own
        return self.runner.first(replace(self.branch, plan=self.plan))

    @cached_property
    def contrast(self) -> Contrast:
        contrast = self._sampled()
        is_open = self._parting is not None and contrast.rating is Rating.TOO_CLOSE
        can_go_on = not (
            self.yours.forbidden or self.runner.stopped or self.world.options.episodes
        )
        if is_open and can_go_on and self._futures.basis(self.moment) is Basis.LIKE_MOMENTS:
            self._futures = Futures(
                self.runner, self.own, self.moment, discounted=self.discounted, steps=MORE_STEPS
            )
            wider = self._sampled()
            return contrast if self.runner.stopped else wider
        return contrast

    def _sampled(self) -> Contrast:
        contrast = self._contrast(())
        contrast.begin(self.own, self.yours)
        if self._parting is None:
            contrast.extend(self.world.options.episodes or EPISODES)
        elif not self.yours.forbidden:
            contrast.sample()
        return contrast

    @cached_property
    def overall(self) -> Tally:
        """The agent's episodes, from the seed upwards."""
        tally, first = Tally(self.world.terms), loop_from(self.world, self.own.seed)
        self._episodes = [self.runner.first(first) if first.env else self.own]
        tally.add(self._episodes[0])
        samples = range(1, self.world.options.episodes or EPISODES)
        with suppress(StoppedError):
            for run in self.runner.run(other_seed(first, sample) for sample in samples):
                tally.add(run)
                if len(self._episodes) < _EPISODES_KEPT:
                    self._episodes.append(run)
        return tally

    @property
    def episodes(self) -> Sequence[Rollout]:
        """The episodes of `overall`, or the first of very many."""
        _ = self.overall
        return self._episodes

    @cached_property
    def measured(self) -> Measured:
        self._check_success_key()
        if self.plan is None:
            return Measured(self.overall.measurement())
        measured = self.contrast.measured
        return Measured(measured.agent) if self.yours.forbidden else measured

    @cached_property
    def agent(self) -> Behaviour:
        value = self.contrast.first.values.mean if self.plan else self.overall.values.mean
        return Behaviour(tuple(self.own.track.actions), value, episode=self.episode(self.own))

    @cached_property
    def expected(self) -> Behaviour | None:
        if (plan := self._written) is None:
            return None
        at = self.world.options.at - 1
        taken = tuple(self.yours.track.actions[at:])
        planned = taken if plan.forever and not self.yours.forbidden else plan.actions
        reached = len(taken) if plan.forever else min(len(taken), len(plan))
        return Behaviour(
            planned or (plan.forever or "",),
            None if self.yours.forbidden else self.contrast.second.values.mean,
            plan=PlanExtent(len(plan.actions), plan.forever, reached),
            episode=self.episode(self.yours),
        )

    @cached_property
    def difference(self) -> FirstDifference | None:
        if (step := self._parting) is None:
            return None
        own, yours = self.contrast.scores
        action = replace(self.branch, plan=self.plan).planned(step) or ""
        instead = tuple(self.own.track.actions[step:])
        if self.yours.forbidden:
            return FirstDifference(step + 1, action, instead, Rating.WORSE, own, None)
        rating = Rating.TOO_CLOSE if self._hindsight else self.contrast.rating
        if self.runner.controller.grid_points and self.contrast.certain:
            if abs(yours - own) <= _TIE * abs(own):
                rating = Rating.TIE
            elif rating is Rating.WORSE and not improvement.is_far_below(yours, own):
                rating = Rating.SLIGHTLY_WORSE
        return FirstDifference(step + 1, action, instead, rating, own, yours)

    @property
    def caveats(self) -> Caveats:
        simulator, basis, hidden = self.world.simulator, Basis.SAME_MOMENT, Hidden()
        if self._parting is not None and not self.yours.forbidden:
            basis = self._hindsight or self._futures.basis(self.moment)
        if basis is not Basis.SAME_MOMENT:
            hidden = self._futures.hidden
        return Caveats(
            grid_points=self.runner.controller.grid_points,
            solver=self.runner.controller.solves,
            unrepeatable=not simulator.repeats,
            seeded=simulator.needs_seeding,
            basis=basis,
            is_rule=is_rule(self.question.actor),
            hidden=hidden.drawn or tuple(hidden.recorded),
            outside=outside_the_spaces(self.world, self.own),
        )

    def evaluate(self, candidate: Candidate) -> Evaluation:
        """`helps` tells that the gap has narrowed. Satisfaction is 1 if it has closed."""
        changes = cast(tuple[EnvChange, ...], candidate)
        try:
            return self._evaluate(changes)
        except InputError:  # The environment breaks under this change, as with a mass of 0.
            return Evaluation(candidate, 0, 0, (), explains=False, helps=False, actions=())

    def confirmed(self, found: Evaluation) -> Evaluation:
        """With what comes of training the agent further under the transforms, if it can be."""
        if not self.runner.controller.tuning_steps or self.yours.forbidden:
            return found
        changes = cast(tuple[EnvChange, ...], found.transforms)
        branch = replace(self.branch, plan=self.plan, changes=changes)
        try:
            return replace(found, tuning=fine_tune(self.runner, branch, self._agrees))
        except (StoppedError, KeyboardInterrupt):
            self.runner.stopped = True
            return found

    def episode(self, run: Rollout) -> Episode:
        track = run.track
        columns = zip(*track.numbers, strict=False)
        return Episode(
            steps=run.steps,
            ending=ending_of(self.world, run),
            series=dict(zip(self.world.series, columns, strict=False)),
            seed=run.seed,
            actions=tuple(track.actions),
            rewards=tuple(track.rewards),
            success=run.success,
            moment=self.moment + 1,
            events=dict(track.events),
            forbidden=run.forbidden,
        )

    def _evaluate(self, changes: tuple[EnvChange, ...]) -> Evaluation:
        runner, real = self.runner, self.contrast
        failed = Evaluation(changes, 0, 0, (), explains=False, helps=False, actions=())
        branch = replace(self.branch, changes=changes)
        yours = runner.recorded(replace(branch, plan=self.plan))
        if yours.forbidden or self._is_hopeless(yours):
            return failed
        own, changed = runner.recorded(branch), self._contrast(changes)
        if self._has_undone_the_action(changes, own, yours):
            return failed  # Nobody expects an action because they think that it does nothing.
        changed.begin(own, yours, like=real)
        test = improvement.Test(
            real,
            changed,
            only_prices=_same_states(own, self.own) and _same_states(yours, self.yours),
            was_forbidden=bool(self.yours.forbidden),
            by_solver=runner.controller.solves,
            on_grid=bool(runner.controller.grid_points),
            seeks_the_end=ending_of(self.world, self.own) is not None,
        )
        changed.sample_until(
            lambda: test.passes() is not None, _SCREENING_RUNS, _STEPS_FOR_A_CHANGE
        )
        if test.passes():
            changed.extend(self.world.options.episodes or EPISODES)
        if runner.stopped:
            raise StoppedError
        if not test.passes():
            return replace(failed, helps=test.narrows(), measured=changed.measured)
        agreed = self._agreed(
            runner.recorded(replace(branch, plan=self.plan, asks_throughout=True)).track
        )
        return Evaluation(
            transforms=changes,
            satisfaction=1.0,
            strict_satisfaction=sum(agreed) / max(len(agreed), 1),
            missed=(),
            explains=True,
            helps=True,
            actions=tuple(yours.track.actions),
            episode=self.episode(yours),
            measured=changed.measured,
        )

    def _has_undone_the_action(
        self, changes: tuple[EnvChange, ...], own: Rollout, yours: Rollout
    ) -> bool:
        """The states no longer differ. Or a 0 makes the ways alike, and gains yours nothing."""
        is_idle = _differ_to_no_effect(own, yours)
        if is_idle and not _differ_to_no_effect(self.own, self.yours):
            return True
        if not (is_idle or math.isclose(own.return_, yours.return_)):
            return False
        is_zeroed = any(
            isinstance(change, ParameterChange) and not change.value for change in changes
        )
        return is_zeroed and yours.return_ <= self.yours.return_

    def _is_hopeless(self, changed: Rollout) -> bool:
        """From the expected way alone, which spares a solver its work and an agent its run."""
        if self.runner.controller.grid_points:
            return changed.value <= self.yours.value
        own, yours = self.contrast.scores
        score = changed.value if self.discounted else changed.return_
        is_settled = self.contrast.certain and not (
            self.yours.forbidden or _same_states(changed, self.yours)
        )
        return is_settled and improvement.is_far_below(yours, own) and score <= yours

    def _contrast(self, changes: tuple[EnvChange, ...]) -> Contrast:
        own = replace(self.branch, changes=changes)
        yours = own if self._parting is None else replace(own, plan=self.plan)
        return self._futures.contrast(own, yours)

    @cached_property
    def _hindsight(self) -> Basis | None:
        if self.contrast.rating is not Rating.BETTER:
            return None
        try:
            return self._futures.hindsight(
                self.branch, replace(self.branch, plan=self.plan), self.yours
            )
        except StoppedError:
            return Basis.ONE_EPISODE

    def _first_difference(self, at: int) -> int | None:
        asked = Branch(0, ("",) * at, self._written)
        for step, own in enumerate(self.own.track.actions[at:], at):
            if (expected := asked.planned(step)) is None:
                break
            if not self.world.actions.are_alike(expected, own):
                return step
        return None

    def _branching(self, at: int) -> tuple[int, Plan | None]:
        """Where the run of one action begins in which the ways part, and the plan from there.

        What the agent does anyway before that is replayed, and not planned against other luck.
        """
        plan, step = self._written, self._parting
        if plan is None or step is None:
            return at, plan
        planned = Branch(0, ("",) * at, plan).planned
        earlier = range(step, at - 1, -1)
        moment = min(takewhile(lambda sample: planned(sample) == planned(step), earlier))
        return moment, Plan(plan.actions[moment - at :], plan.forever)

    def _agreed(self, track: Track) -> list[bool]:
        """For each step of the plan that came up, whether the agent would have taken it too."""
        end = None if self.plan is None or self.plan.forever else self.moment + len(self.plan)
        pairs = zip(track.actions[self.moment : end], track.own[self.moment : end], strict=True)
        return [bool(own) and self.world.actions.are_alike(e, own or "") for e, own in pairs]

    def _agrees(self, track: Track) -> bool:
        """At the first difference, and at most of the plan's steps."""
        agreed, position = self._agreed(track), (self._parting or 0) - self.moment
        return all(agreed[position : position + 1]) and 2 * sum(agreed) > len(agreed)

    def _check_success_key(self) -> None:
        key, keys = self.world.options.success, self.runner.info_keys
        if key and key not in keys:
            raise unknown("key of info for --success", key, sorted(keys))


def _differ_to_no_effect(one: Rollout, other: Rollout) -> bool:
    return _same_states(one, other) and one.track.actions != other.track.actions


def _same_states(one: Rollout, other: Rollout) -> bool:
    return one.track.sights == other.track.sights
