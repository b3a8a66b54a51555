"""Two ways, run in pairs with the same luck until their difference is clear."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from howcome.rl_explain.answer import Interval, Measured, Rating
from howcome.rl_explain.budget import StoppedError
from howcome.rl_explain.rollouts.branch import Branch, Rollout
from howcome.rl_explain.rollouts.estimates import Mean, Tally
from howcome.rl_explain.rollouts.runner import Runner
from howcome.rl_explain.worlds.gym.attributes import Numbers
from howcome.rl_explain.worlds.gym.world import RolloutWorld

EPISODES = 20
"""The fewest from which a mean is reported."""

# Each look at the data is a chance to be misled, so the early ones ask for more (Haybittle-Peto).
_EARLY_LEVEL, _LAST_LEVEL, _ONLY_LEVEL = 0.999, 0.99, 0.95
_ROUNDING = 1e-9
_RIDGE = 0.05
_MOST_STEPS = 60_000  # of one way
_MOST_EPISODES = 5_120
_FEWEST_STEPS, _PLENTY = 4_000, 160
_CARE_IN_BLAME = 4
_AGAINST_RARE_EVENTS = 640

Vary = Callable[[Branch, int], Branch]
"""The n-th sample of a branch. The 0th is the branch itself."""


def other_seed(branch: Branch, sample: int) -> Branch:
    """Give the same branch in another episode."""
    return replace(branch, seed=branch.seed + sample)


def loop_from(world: RolloutWorld, seed: int) -> Branch:
    """Give the first branch of a user's own loop, which `other_seed` goes on with.

    If episodes depend on those before them, they all get one copy of the environment.
    """
    return Branch(seed, env=world.simulator.borrow() if world.simulator.leaks else None)


class Contrast:
    """`gain` is what the second way earns more than the first, in each pair of runs.

    An `observer` is shown each run, with 0 for the first way and 1 for the second.
    If the samples are like moments of other episodes, `offsets` has a row for each, with how far
    its observation is from the first one. With a `rival`, that runs the second way.

    Attributes:
        certain: Chance has no part in either way, so one pair has told all.
    """

    def __init__(
        self,
        runner: Runner,
        first: Branch,
        second: Branch,
        vary: Vary | None = None,
        *,
        offsets: Numbers | None = None,
        discounted: bool = False,
        observer: Callable[[Rollout, int], None] | None = None,
        rival: Runner | None = None,
    ) -> None:
        self._runner, self._rival, self._branches = runner, rival, (first, second)
        self._vary, self._offsets = vary or self._other_luck, offsets
        self._most = None if offsets is None else len(offsets)
        self._gains: list[float] = []
        self._discounted, self._observer = discounted, observer
        self.first, self.second = Tally(runner.world.terms), Tally((rival or runner).world.terms)
        self.return_gain, self.value_gain = Mean(), Mean()
        self.certain = False
        self._level = _ONLY_LEVEL

    def begin(self, first: Rollout, second: Rollout, *, like: "Contrast | None" = None) -> None:
        """With the recorded runs of the two branches. `like` is the same without a change."""
        self.add(first, second)
        world = self._runner.world
        if first.track.drew or second.track.drew or self._most or not world.simulator.repeats:
            return
        if like:
            self.certain = like.certain
            return
        # Luck may have been drawn before the moment, or by a generator that is out of sight.
        with suppress(StoppedError):
            self.certain = all(
                _same(one.return_, first.return_) and _same(other.return_, second.return_)
                for one, other in self._pairs(range(1, 3))
            )

    def sample(self) -> None:
        """Double the runs until the gain is clear, or run as often as the user has asked."""
        self.sample_until(self._is_settled, EPISODES, _MOST_STEPS)
        if self.rating is Rating.BETTER:
            self._level = _EARLY_LEVEL  # Blaming the agent takes the strongest evidence.

    def _is_settled(self) -> bool:
        """A few runs miss a rare event, and a good agent pays a little to avoid just those."""
        if self.rating is Rating.TOO_CLOSE:
            return False
        is_mostly_the_same = max(Counter(self._gains).values()) > self.count / 2
        if is_mostly_the_same:
            return self.count >= _AGAINST_RARE_EVENTS
        care = _CARE_IN_BLAME if self.rating is Rating.BETTER else 1
        steps = self.count * self.first.steps.mean
        return self.count >= care * _PLENTY or steps >= care * _FEWEST_STEPS

    def sample_until(self, decided: Callable[[], bool], least: int, most_steps: int) -> None:
        if asked := self._runner.world.options.episodes:
            self.extend(asked)
            return
        count = least
        while not (self.certain or self.stopped):
            self.extend(count)
            longest = max(self.first.steps.mean, self.second.steps.mean)
            count *= 2
            affordable = max(most_steps / max(longest, 1), EPISODES)
            is_last = count > min(affordable, _MOST_EPISODES) or self.count == self._most
            self._level = _LAST_LEVEL if is_last else _EARLY_LEVEL
            if is_last or decided():
                return

    def extend(self, count: int) -> None:
        """To so many pairs in all, or as many as the time allows."""
        if self.certain:
            return
        with suppress(StoppedError):
            for pair in self._pairs(range(self.count, min(count, self._most or count))):
                self.add(*pair)

    def allow_for(self, comparisons: int) -> None:
        """Ask for more evidence, since this is one of several comparisons (Bonferroni)."""
        self._level = 1 - (1 - self._level) / comparisons

    @property
    def stopped(self) -> bool:
        """Whether the time ran out on either way."""
        return self._runner.stopped or bool(self._rival and self._rival.stopped)

    @property
    def count(self) -> int:
        return self.return_gain.count

    @property
    def gain(self) -> Mean:
        return self.value_gain if self._discounted else self.return_gain

    @property
    def scores(self) -> tuple[float, float]:
        """What each way earns, in the terms of `gain`."""
        sides = self.first, self.second
        first, second = ((e.values if self._discounted else e.returns).mean for e in sides)
        return first, second

    @property
    def interval(self) -> Interval:
        """Of the gain, and wide enough for every look that was taken."""
        return self.interval_of(self.gain)

    def interval_of(self, gain: Mean) -> Interval:
        low, high = (gain.mean, gain.mean) if self.certain else gain.interval(self._level)
        noise = _ROUNDING * max(map(abs, self.scores))
        return low - noise, high + noise

    @property
    def rating(self) -> Rating:
        """Of the second way."""
        low, high = self.interval
        if low <= 0 <= high:
            is_tie = self.certain or (self.count >= EPISODES and set(self._gains) == {0})
            return Rating.TIE if is_tie else Rating.TOO_CLOSE
        if self._turns_at_the_moment():
            return Rating.TOO_CLOSE
        return Rating.BETTER if low > 0 else Rating.WORSE

    def _turns_at_the_moment(self) -> bool:
        """Tell whether the gain's trend over like moments turns its sign at the one asked about.

        This is the regression adjustment of approximate Bayesian computation, with a ridge.
        """
        if self._offsets is None:
            return False
        gains = np.array(self._gains)
        offsets = self._offsets[: len(gains)]
        centred = offsets - offsets.mean(axis=0)
        gram = centred.T @ centred
        ridge = (_RIDGE * np.trace(gram) / max(len(gram), 1) + _ROUNDING) * np.eye(len(gram))
        slopes = np.linalg.solve(gram + ridge, centred.T @ (gains - gains.mean()))
        return bool((gains.mean() - offsets.mean(axis=0) @ slopes) * gains.mean() < 0)

    @property
    def measured(self) -> Measured:
        gain = self.return_gain
        spread = gain.interval() if gain.count > 1 else None
        return Measured(
            self.first.measurement(certain=self.certain),
            self.second.measurement(certain=self.certain),
            (gain.mean, gain.mean) if self.certain else spread,
        )

    def add(self, first: Rollout, second: Rollout) -> None:
        """Count a pair of runs."""
        if self._observer:
            self._observer(first, 0)
            self._observer(second, 1)
        self.first.add(first)
        self.second.add(second)
        self.return_gain.add(second.return_ - first.return_)
        self.value_gain.add(second.value - first.value)
        if self.count <= _MOST_EPISODES:
            self._gains.append(round(second.return_ - first.return_, 6))

    def _pairs(self, numbers: range) -> Iterator[tuple[Rollout, Rollout]]:
        first, second = self._branches
        if self._rival:
            for start in range(0, len(numbers), EPISODES):  # in turns, so that a stop loses few
                some = numbers[start : start + EPISODES]
                own = self._runner.run(self._vary(first, n) for n in some)
                yield from zip(
                    own, self._rival.run(self._vary(second, n) for n in some), strict=True
                )
            return
        ways = [first] if first is second else [first, second]
        runs = self._runner.run(self._vary(way, n) if n else way for n in numbers for way in ways)
        for run in runs:
            yield run, run if first is second else next(runs)

    def _other_luck(self, branch: Branch, sample: int) -> Branch:
        """At the start, another seed that looks the same also redraws what is hidden."""
        twin = None if branch.prefix else self._runner.world.twins.seed(sample)
        return replace(branch, luck=sample) if twin is None else replace(branch, seed=twin)


def _same(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=1e-4, abs_tol=_ROUNDING)
