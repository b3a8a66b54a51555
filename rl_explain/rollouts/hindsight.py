"""Comparing two ways by no more than the agent could know.

Where the environment has already drawn a part of the future, reseeding it changes too little. The
two ways are then compared at the most similar moments of other episodes. These are chosen by the
observation alone, so no way that is tried at them can beat an optimal agent on average.
"""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from howcome.rl_explain.answer import Basis, Rating
from howcome.rl_explain.budget import StoppedError
from howcome.rl_explain.rollouts.baseline import random_run
from howcome.rl_explain.rollouts.branch import Branch, Rollout, Track
from howcome.rl_explain.rollouts.contrast import Contrast
from howcome.rl_explain.rollouts.endings import ending_of
from howcome.rl_explain.rollouts.runner import Runner
from howcome.rl_explain.worlds.gym.actions import Choices
from howcome.rl_explain.worlds.gym.attributes import Numbers, as_matrix, attributes, numbers_in
from howcome.rl_explain.worlds.gym.hidden import Hidden
from howcome.rl_explain.worlds.gym.monitored import Monitored

STEPS, MORE_STEPS = 30_000, 200_000
"""Those taken in search of like moments: at first, and if these cannot tell."""

_STEPS_FOR_A_RESET = 10
_MOST_COPIES = 300
_FEWEST, _ENOUGH_ALIKE = 10, 80
_EARLY_STEPS = 8
_NEAREST = 1 / 3  # of the episodes
_SHARE_OF_TIME = 1 / 3
_LARGE_BYTES = 100_000


class _Moment(NamedTuple):
    """A step of an episode, counted from 0. `env` is as it was before the episode, if it leaks."""

    seed: int
    track: Track
    step: int
    env: Monitored | None = None

    def branch(self, way: Branch) -> Branch:
        prefix = tuple(self.track.actions[: self.step])
        return replace(way, seed=self.seed, prefix=prefix, env=self.env and _copy(self.env))


class _Like(NamedTuple):
    """`offsets` has a row for the moment that is asked about, and then one for each other."""

    moments: list[_Moment]
    offsets: Numbers


class Futures:
    """Makes the contrasts at moments of the episode `own`, up to its step `until`."""

    def __init__(
        self, runner: Runner, own: Rollout, until: int, *, discounted: bool, steps: int = STEPS
    ) -> None:
        self._runner, self._own, self._until = runner, own, until
        self._discounted, self._steps = discounted, steps
        self._like: dict[int, _Like] = {}

    @cached_property
    def hidden(self) -> Hidden:
        """A solver of ours sees the whole state, and without repeats there is no replay."""
        simulator = self._runner.world.simulator
        is_exempt = self._runner.controller.solves or not simulator.repeats
        return Hidden() if is_exempt else simulator.hidden

    def basis(self, step: int) -> Basis:
        """Tell what a contrast at this step, counted from 0, is averaged over."""
        world = self._runner.world
        has_twins = step == 0 and world.table and not world.simulator.leaks
        if has_twins or not self.hidden.is_drawn:
            return Basis.SAME_MOMENT
        return Basis.LIKE_MOMENTS if self._like_moments(step).moments else Basis.ONE_EPISODE

    def contrast(self, own: Branch, yours: Branch) -> Contrast:
        """Set up the comparison of two branches from the same moment."""
        step = len(own.prefix)
        if own is yours or self.basis(step) is Basis.SAME_MOMENT:
            return Contrast(self._runner, own, yours, discounted=self._discounted)
        return self._over(self._like_moments(step), own, yours)

    def hindsight(self, own: Branch, yours: Branch, run: Rollout) -> Basis | None:
        """Find what a way that earns more, as in this `run`, may owe that to and no agent sees.

        Recorded data has no other episode to turn to, so the way has to earn more at like steps
        of this one. Late in an episode, it has to earn more at like steps that are early too.
        """
        step, plan = len(own.prefix), yours.plan
        longest = max(self.hidden.recorded.values(), default=0)
        if longest >= self._own.steps / 2 > 1 and not self._runner.world.table:
            apart = len(plan) if plan and not plan.forever else self._own.steps
            steps = (at for at in range(step % apart, self._own.steps, apart) if at != step)
            like = self._nearest(
                step, [_Moment(self._own.seed, self._own.track, at) for at in steps]
            )
            return None if self._is_better_at(like, own, yours) else Basis.ONE_EPISODE
        if 2 * step >= self._own.steps and self._ends_unseen(run):
            early = np.unique(np.linspace(0, self._own.steps // 3, _EARLY_STEPS, dtype=int))
            like = self._nearest(step, [m for at in early.tolist() for m in self._moments_at(at)])
            if like.moments and not self._is_better_at(like, own, yours):
                return Basis.NEAR_THE_END
        return None

    def _ends_unseen(self, run: Rollout) -> bool:
        """Tell whether time ends both ways, and no observed number tells the time."""
        world, own = self._runner.world, self._own
        if ending_of(world, own) or run.steps != own.steps or not world.simulator.repeats:
            return False
        other = random_run(world, own.seed + 1, self._runner.budget)
        ours, theirs = (as_matrix(one.track.observed[: other.steps]) for one in (own, other))
        if ours.shape != theirs.shape:
            return False
        clocks = as_matrix(own.track.observed[:-1])[:, (ours == theirs).all(axis=0)]
        return not clocks.size or len(np.unique(clocks, axis=0)) < own.steps

    def _is_better_at(self, like: _Like, own: Branch, yours: Branch) -> bool:
        """Leave out the moment that was asked about, which is known to favour your way."""
        if not like.moments:
            return False
        first, *rest = like.moments
        contrast = self._over(
            _Like(rest, like.offsets[1:]), first.branch(own), first.branch(yours)
        )
        contrast.sample()
        return contrast.rating is Rating.BETTER

    def _over(self, like: _Like, own: Branch, yours: Branch) -> Contrast:
        return Contrast(
            self._runner,
            own,
            yours,
            lambda way, sample: like.moments[sample - 1].branch(way),
            offsets=like.offsets,
            discounted=self._discounted,
        )

    def _like_moments(self, step: int) -> _Like:
        if step not in self._like:
            self._like[step] = self._nearest(step, self._moments_at(step))
        return self._like[step]

    def _moments_at(self, step: int) -> list[_Moment]:
        reached = (episode for episode in self._episodes if len(episode.track.actions) > step)
        return [episode._replace(step=step) for episode in reached]

    def _nearest(self, step: int, moments: list[_Moment]) -> _Like:
        """Choose those at which the agent acts alike and sees much the same, nearest first."""
        actions, own = self._runner.world.actions, self._own.track
        most = int(_NEAREST * len(moments))
        if isinstance(actions, Choices):
            moments = [one for one in moments if one.track.actions[one.step] == own.actions[step]]
        rows = [
            np.append(track.observed[at], numbers_in(actions.action(track.actions[at])))
            for track, at in [(own, step), *((one.track, one.step) for one in moments)]
        ]
        seen = as_matrix(rows)
        offsets = (seen - seen[0]) / (seen.std(axis=0) + 1e-12)
        distances = np.linalg.norm(offsets[1:], axis=1)
        same = int((distances == 0).sum())
        order = np.argsort(distances, kind="stable")[: same if same >= _ENOUGH_ALIKE else most]
        order = order if len(order) >= _FEWEST else order[:0]
        return _Like([moments[at] for at in order], offsets[np.append(0, order + 1)])

    @cached_property
    def _episodes(self) -> list[_Moment]:
        """Run the agent from the next seeds, for no more than a part of the time that is left."""
        runner, episodes = self._runner, list[_Moment]()
        simulator = runner.world.simulator
        affordable = _SHARE_OF_TIME * runner.budget.left / simulator.probe.pace
        count = int(min(self._steps, affordable) / (self._until + _STEPS_FOR_A_RESET))
        seeds = range(self._own.seed + 1, self._own.seed + 1 + count)
        with suppress(StoppedError):
            if simulator.leaks:
                episodes.extend(self._in_one_loop(seeds[:_MOST_COPIES]))
            elif count >= _FEWEST / _NEAREST:
                branches = (Branch(seed, recorded=True, until=self._until + 1) for seed in seeds)
                episodes.extend(_Moment(run.seed, run.track, 0) for run in runner.run(branches))
        return episodes

    def _in_one_loop(self, seeds: range) -> Iterator[_Moment]:
        """Play whole episodes in one environment, and keep a copy of it from before each."""
        with self._runner.world.simulator.lent() as env:
            self._runner.recorded(Branch(self._own.seed, env=env))
            for seed in seeds[: self._steps // self._own.steps]:
                try:
                    before = _copy(env)
                except Exception:  # It holds a file, or an object of a C library.
                    return
                yield _Moment(seed, self._runner.recorded(Branch(seed, env=env)).track, 0, before)


def _copy(env: Monitored) -> Monitored:
    """Copy an environment, but not its large tables of data."""
    values = (attribute.value for attribute in attributes(env.env))
    shared: dict[int, Any] = {
        id(value): value
        for value in values
        if hasattr(type(value), "__array__") and 8 * np.size(value) > _LARGE_BYTES
    }
    return deepcopy(env, shared)
