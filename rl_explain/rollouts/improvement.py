"""Whether a change of a world that is run has made the expected way right."""

from dataclasses import dataclass

from howcome.rl_explain.rollouts.contrast import Contrast

NEAR = 0.1
"""A return within this share of another is near it."""

_LEFT_OVER = 0.2  # of a wide gap, for it to count as closed
_FEWER_SUCCESSES = 0.25
_CLEARLY_NOT = 0.8


def is_far_below(value: float, best: float) -> bool:
    """Tell whether a return is clearly below the best one. NaN is."""
    return not value >= best - NEAR * abs(best)


@dataclass(frozen=True)
class Test:
    """The expected way has to overtake the agent's, or to catch up from far behind.

    It is not enough that the change has ruined the agent's way too.

    Attributes:
        only_prices: Both ways pass through the same states as before.
        by_solver: The agent is the best one in the changed world, so a tie with it is enough.
        on_grid: Its values are approximate, and so is a tie.
        seeks_the_end: The agent's own way ends the episode before its time is up.
    """

    real: Contrast
    changed: Contrast
    only_prices: bool
    was_forbidden: bool
    by_solver: bool
    on_grid: bool
    seeks_the_end: bool

    def passes(self) -> bool | None:
        """None while the runs cannot tell."""
        low, high = self.changed.interval
        if low > self._needed() and (self.changed.count > 1 or self.changed.certain):
            return self._works()
        # Giving up too soon loses a reason at worst, and so needs less proof than naming one.
        hopeless = self.changed.gain.interval(_CLEARLY_NOT)[1] <= self._needed()
        return False if high <= self._needed() or hopeless or not self._works() else None

    def narrows(self) -> bool:
        return self.changed.gain.mean > self.real.gain.mean * (1 - NEAR) and self._works()

    def _needed(self) -> float:
        """What the gain has to exceed."""
        own, _ = self.changed.scores
        rounding = 1e-6 * max(abs(own), 1e-3)
        if self.on_grid:
            return -NEAR * abs(own) - rounding
        if self._was_far and not (self.only_prices or self.by_solver):
            return _LEFT_OVER * self.real.gain.mean
        takes_a_tie = self.by_solver or self.was_forbidden or self.only_prices
        return -rounding if takes_a_tie else rounding

    def _works(self) -> bool:
        before, after = self.real.first.success, self.changed.second.success
        if before is not None and (after or 0) < before - _FEWER_SUCCESSES:
            return False
        if self._only_ends_sooner():
            return False
        if self.only_prices or self.was_forbidden or self.on_grid or not self._was_far:
            return True
        own, yours = self.real.scores
        return self.changed.scores[1] >= own - _LEFT_OVER * (own - yours)

    def _only_ends_sooner(self) -> bool:
        """Tell whether the change cuts an episode short, and so stops its costs or its gains."""
        real, changed = self.real, self.changed
        cut_short = [
            after
            for before, after in ((real.first, changed.first), (real.second, changed.second))
            if after.steps.mean < (1 - NEAR) * before.steps.mean
        ]
        return any(
            not self.seeks_the_end if way.success is None else way.success < 1 / 2
            for way in cut_short
        )

    @property
    def _was_far(self) -> bool:
        own, yours = self.real.scores
        return is_far_below(yours, own)
