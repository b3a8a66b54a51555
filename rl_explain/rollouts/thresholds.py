"""How an agent would fare with another threshold, if a few rules make all its choices."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from howcome.rl_explain.answer import Measurement
from howcome.rl_explain.budget import Budget, StoppedError
from howcome.rl_explain.rollouts.branch import Branch, Rollout
from howcome.rl_explain.rollouts.decision_tree import Cut, RuleSet
from howcome.rl_explain.rollouts.estimates import Tally
from howcome.rl_explain.rollouts.experiments import gain, mean_return
from howcome.rl_explain.rollouts.runner import Runner
from howcome.rl_explain.worlds.gym.world import RolloutWorld

_SHIFTS = (-0.3, -0.15, -0.05, 0.05, 0.15, 0.3)  # as shares of the range that the input has
_SCREENING_SEEDS, _CONFIRMING_SEEDS = 20, 60


@dataclass(frozen=True)
class Retuned:
    """The rules with one threshold at another `value`, beside the rules as they are."""

    cut: Cut
    value: float
    usual: Measurement
    changed: Measurement


def with_threshold(
    world: RolloutWorld, rules: RuleSet, cut: Cut, value: float, seeds: range, budget: Budget
) -> Retuned:
    """Run the rules as they are, and with one threshold moved, on the same episodes."""
    usual = _runs(world, rules, seeds, budget)
    changed = _runs(world, rules.moved(cut, value), seeds, budget)
    return _retuned(world, cut, value, usual, changed)


def better_threshold(world: RolloutWorld, rules: RuleSet, budget: Budget) -> Retuned | None:
    """Find the move of one threshold that earns most, if it also gains on other episodes."""
    first = world.options.seed
    screening = range(first, first + _SCREENING_SEEDS)
    confirming = range(screening.stop, screening.stop + _CONFIRMING_SEEDS)
    with suppress(StoppedError):
        returns = {
            move: mean_return(_runs(world, rules.moved(*move), screening, budget))
            for move in _moves(rules)
        }
        if returns:
            cut, value = max(returns, key=returns.__getitem__)
            usual = _runs(world, rules, confirming, budget)
            changed = _runs(world, rules.moved(cut, value), confirming, budget)
            if gain(usual, changed)[0] > 0:
                return _retuned(world, cut, value, usual, changed)
    return None


def _moves(rules: RuleSet) -> Iterator[tuple[Cut, float]]:
    for cut in rules.cuts:
        for shift in _SHIFTS:
            yield cut, float(f"{cut.threshold + shift * (cut.high - cut.low):.2g}")


def _runs(world: RolloutWorld, rules: RuleSet, seeds: range, budget: Budget) -> list[Rollout]:
    return list(Runner(world, rules.policy(), budget).run(map(Branch, seeds)))


def _retuned(
    world: RolloutWorld,
    cut: Cut,
    value: float,
    usual: Sequence[Rollout],
    changed: Sequence[Rollout],
) -> Retuned:
    before, after = (Tally(world.terms, runs).measurement() for runs in (usual, changed))
    return Retuned(cut, value, before, after)
