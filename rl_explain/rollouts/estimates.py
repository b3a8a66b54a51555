"""Means and their intervals, in memory that does not grow with the number of episodes."""

import math
from collections.abc import Iterable, Sequence

from scipy.special import stdtrit

from howcome.rl_explain.answer import Interval, Measurement
from howcome.rl_explain.rollouts.branch import Rollout
from howcome.rl_explain.worlds.gym.reward_terms import Term

_FAILURES_NAMED = 5


class Mean:
    """By Welford's method."""

    def __init__(self) -> None:
        self.count = 0
        self.mean = self._sum = self._squares = 0.0

    def add(self, sample: float) -> None:
        self.count += 1
        step = sample - self.mean
        self._sum += sample
        self.mean = self._sum / self.count
        self._squares += max(step * (sample - self.mean), 0)

    @property
    def deviation(self) -> float:
        return math.sqrt(self._squares / (self.count - 1)) if self.count > 1 else 0.0

    def interval(self, level: float = 0.95) -> Interval:
        """Student's. One sample says nothing of the spread."""
        if self.count < 2:
            return -math.inf, math.inf
        half = float(stdtrit(self.count - 1, (1 + level) / 2)) * self.deviation / self.count**0.5
        return self.mean - half, self.mean + half


class Tally:
    """The runs of one way.

    Attributes:
        failures: The seeds of the first few that did not end well.
        worst: The lowest return, and the seed of the first run that had it.
        best: The same for the highest.
    """

    def __init__(self, terms: Sequence[Term], runs: Iterable[Rollout] = ()) -> None:
        self.returns, self.values, self.steps = Mean(), Mean(), Mean()
        self.timeouts, self._late_failures, self._successes = Mean(), Mean(), Mean()
        self.failures: list[int] = []
        self.worst: tuple[float, int] | None = None
        self.best: tuple[float, int] | None = None
        self._terms = {term.name: Mean() for term in terms}
        self._rare_totals: dict[str, float] = {}
        for run in runs:
            self.add(run)

    def add(self, run: Rollout) -> None:
        self.returns.add(run.return_)
        self.values.add(run.value)
        self.steps.add(run.steps)
        self.timeouts.add(not run.terminated)
        self._late_failures.add(not (run.terminated or run.success))
        for mean, amount in zip(self._terms.values(), run.terms, strict=True):
            mean.add(amount)
        for name, amount in run.rare_terms.items():
            self._rare_totals[name] = self._rare_totals.get(name, 0) + amount
        if self.worst is None or run.return_ < self.worst[0]:
            self.worst = run.return_, run.seed
        if self.best is None or run.return_ > self.best[0]:
            self.best = run.return_, run.seed
        if run.success is not None:
            self._successes.add(run.success)
        if run.success is False and len(self.failures) < _FAILURES_NAMED:
            self.failures.append(run.seed)

    @property
    def success(self) -> float | None:
        """An environment may give its key for success only when there is one."""
        known, count = self._successes, self.returns.count
        return round(known.mean * known.count) / count if known.count else None

    def measurement(self, *, certain: bool = False) -> Measurement:
        """With `certain`, chance has no part, and one run stands for all."""
        returns = self.returns
        interval = returns.interval() if returns.count > 1 else None
        terms = {name: estimate.mean for name, estimate in self._terms.items()}
        for name, total in self._rare_totals.items():
            terms[name] = terms.get(name, 0) + total / returns.count
        return Measurement(
            return_=returns.mean,
            interval=(returns.mean, returns.mean) if certain else interval,
            success=self.success,
            episodes=returns.count,
            steps=self.steps.mean,
            terms=terms,
            timeouts=self.timeouts.mean,
            late_failures=self._late_failures.mean,
            failures=tuple(dict.fromkeys(self.failures)),
            worst=self.worst,
            best=self.best,
        )
