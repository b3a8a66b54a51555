"""Why an agent gets less than it could: what it never learnt, or what it learnt instead."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from howcome.rl_explain.answer import Diagnosis, DiagnosisKind
from howcome.rl_explain.exact.diagnoses.occupancy import ENDLESS, Evidence, Flags, Occupancy
from howcome.rl_explain.model.graph import Graph
from howcome.rl_explain.model.reachability import END
from howcome.rl_explain.model.world import World
from howcome.rl_explain.phrases import percent
from howcome.rl_explain.solver import random_steps
from howcome.rl_explain.solver.policy_iteration import Policy, Solution, Values, solve

_DISCOUNTS = (0.999, 0.99, 0.98, 0.95, 0.9, 0.85, 0.8, 0.7, 0.6, 0.5, 0.3, 0.1)
_EPSILONS = (0.05, 0.1, 0.2, 0.3)
_AGREEMENT = 0.95
_MISFIT = 0.05  # of the size of its values
_CLIPPED_MUCH = 2.0
_WASTE = 10  # steps in vain for each step that the best policy takes
_FEWEST_STATES = 12  # to tell a policy from a random one
_MOST_STATES = 30_000  # to solve again and again


@dataclass(frozen=True, eq=False)
class Shortfall:
    """An agent that gets notably less than the `real` solution. `ratings` are of each choice."""

    world: World
    real: Solution
    policy: Policy
    ratings: Values | None
    own: Occupancy
    best: Occupancy

    def untrained(self) -> Iterator[Diagnosis]:
        """Its ratings are still all alike where it loses, or on the way that it has missed."""
        blank, own, best = self._blank, self.own, self.best
        counts = {"blank": int(blank.sum()), "states": int(self._matters.sum())}
        lost = own.discounted * self._regret[own.states]
        missed = best.visits * blank[best.states]
        if blank.any() and counts["blank"] == counts["states"]:
            yield Diagnosis(DiagnosisKind.UNTRAINED, "blank")
        elif lost @ blank[own.states] > lost.sum() / 2:
            at = own.busiest(self.world, lost * blank[own.states])
            yield Diagnosis(DiagnosisKind.UNTRAINED, "part", {**counts, **at})
        elif missed.max() >= 1 / 2:
            at = best.busiest(self.world, missed >= 1 / 2)
            yield Diagnosis(DiagnosisKind.UNTRAINED, "unexplored", {**counts, **at})
        else:
            yield from self._no_better_than_chance()

    def other_discount(self) -> Iterator[Diagnosis]:
        """Under another discount its choices are the best ones, and strictly so where it loses."""
        if len(self.real.graph) > _MOST_STATES or self._blank[self.own.states].all():
            return
        real, fitted = self.real.graph.model.discount, self._fitted_discount(self.real.graph)
        if not fitted and self._blank[self.best.states].mean() > 1 / 2:
            return  # It has never seen the later reward that it seems not to care for.
        nearest = sorted(_DISCOUNTS, key=lambda discount: abs(discount - real))
        # Values pin the discount down. Choices alone do so only if they agree everywhere.
        for discount in [fitted] if fitted else nearest:
            if discount != real and self._is_best_under(discount, everywhere=not fitted):
                sign, evidence = "values" if fitted else "choices", {"own": discount, "real": real}
                yield Diagnosis(DiagnosisKind.OTHER_DISCOUNT, sign, evidence)
                return

    def terminal_value(self) -> Iterator[Diagnosis]:
        """It loses by an ending that it rates far above what that ending pays."""
        graph, own = self.real.graph, self.own
        if self.ratings is None or not self._has_values:
            return
        lost = (
            own.discounted * self._regret[own.states] * (own.mean(graph.successor == END) > 0.99)
        )
        at = int(lost.argmax())
        rating, pays = self.ratings.item(own.choices[at]), own.mean(graph.reward).item(at)
        is_inflated = rating > max(self.real.values.item(own.states[at]), pays + abs(pays))
        if lost[at] > 0 and is_inflated:
            evidence = {**own.busiest(self.world, lost), "rating": rating, "pays": pays}
            yield Diagnosis(DiagnosisKind.TERMINAL_VALUE, "rating", evidence)

    def clipped_rewards(self) -> Iterator[Diagnosis]:
        """Its choices are the best ones if rewards are clipped to 1, and its values fit that."""
        graph = self.real.graph
        largest = float(graph.reward[np.abs(graph.reward).argmax()])
        if not self._has_values or len(graph) > _MOST_STATES or abs(largest) <= _CLIPPED_MUCH:
            return
        clipped = replace(graph, reward=graph.reward.clip(-1, 1))
        fits = self._fitted_discount(clipped) and not self._fitted_discount(graph)
        if fits and self._is_best_in(clipped, everywhere=False):
            yield Diagnosis(DiagnosisKind.OTHER_REWARD, "clipped", {"largest": largest})

    def exploration(self) -> Iterator[Diagnosis]:
        """With some random steps, it beats the best policy, and does nearly as well as any."""
        graph = self.real.graph
        if len(graph) > _MOST_STATES or self.own.finishes < self.best.finishes / 2:
            return
        for epsilon in _EPSILONS:
            own, greedy = (
                random_steps.values(graph, policy, epsilon).item(0)
                for policy in (self.policy, self.real.policy)
            )
            if own > greedy:
                most = random_steps.best_values(graph, self.policy, epsilon).item(0)
                if own - greedy > (most - greedy) / 2:
                    evidence: Evidence = {"own": own, "greedy": greedy}
                    evidence["epsilon"] = percent(epsilon)
                    yield Diagnosis(DiagnosisKind.EXPLORATION, "safer", evidence)
                    return

    def loop(self) -> Iterator[Diagnosis]:
        """It keeps coming back to states from which it could do better."""
        own = self.own
        in_vain = own.visits * (self._regret[own.states] > 0)
        if in_vain.sum() > _WASTE * self.best.visits.sum() and in_vain.max() > _WASTE:
            evidence: Evidence = {
                **own.busiest(self.world, in_vain),
                "chance": percent(1 - own.finishes),
                "own": round(own.visits.sum()),
                "best": round(self.best.visits.sum()),
            }
            share = own.visits.sum() / ENDLESS
            sign = "always" if share > 0.99 else "often" if share > 0.01 else "slow"
            yield Diagnosis(DiagnosisKind.LOOP, sign, evidence)

    @cached_property
    def _has_values(self) -> bool:
        """Whether its ratings can be Q-values, unlike bare choices or probabilities."""
        if self.ratings is None or not np.isfinite(self.ratings).all():
            return False
        sums = np.add.reduceat(self.ratings, self.real.graph.first_choice[:-1])
        return not (self.ratings.min() >= 0 and sums.max() <= 1 + 1e-6)

    @cached_property
    def _regret(self) -> Values:
        return _regret(self.real, self.policy)

    @cached_property
    def _matters(self) -> Flags:
        """The states in which some choice is worse than another."""
        worst = np.minimum.reduceat(self.real.q, self.real.graph.first_choice[:-1])
        return ~ties(self.real.values, worst)

    @cached_property
    def _blank(self) -> Flags:
        if self.ratings is None:
            return np.zeros_like(self._matters)
        firsts = self.real.graph.first_choice[:-1]
        most, least = (
            extreme.reduceat(self.ratings, firsts) for extreme in (np.maximum, np.minimum)
        )
        return np.asarray(self._matters & (most == least))

    def _no_better_than_chance(self) -> Iterator[Diagnosis]:
        graph, matters = self.real.graph, self._matters
        sizes = np.diff(graph.first_choice)
        is_best = ties(np.repeat(self.real.values, sizes), self.real.q)
        luck = (np.add.reduceat(is_best.astype(int), graph.first_choice[:-1]) / sizes)[matters]
        hits = int(is_best[self.policy][matters].sum())
        varies = len(np.unique(graph.action[self.policy][matters])) > 1
        spread = np.sqrt(luck @ (1 - luck))
        if varies and len(luck) >= _FEWEST_STATES and abs(hits - luck.sum()) < 2 * spread:
            evidence = {"hits": hits, "states": len(luck), "luck": round(luck.sum())}
            yield Diagnosis(DiagnosisKind.UNTRAINED, "chance", evidence)

    def _fitted_discount(self, graph: Graph) -> float | None:
        """The one by which its ratings best obey Bellman's equation on its way, if they do."""
        if self.ratings is None:
            return None
        own = self.own
        values = np.append(self.ratings[self.policy], 0)
        if not np.isfinite(values).all():
            return None
        later, now = own.mean(values[graph.successor]), values[own.states]
        rest = now - own.mean(graph.reward)
        weights = own.discounted * ~self._blank[own.states]
        if not (scale := weights @ later**2):
            return None
        discount = float(weights @ (later * rest) / scale)
        misfit = weights @ (rest - discount * later) ** 2
        is_close = misfit <= _MISFIT**2 * (weights @ now**2)
        return min(round(discount, 2), max(_DISCOUNTS)) if is_close and discount >= 0.01 else None

    def _is_best_under(self, discount: float, *, everywhere: bool) -> bool:
        graph = self.real.graph
        other = replace(graph, model=replace(graph.model, discount=discount))
        return self._is_best_in(other, everywhere=everywhere)

    def _is_best_in(self, graph: Graph, *, everywhere: bool) -> bool:
        own, other = self.own, solve(graph)
        agrees, lost = _regret(other, self.policy) == 0, own.discounted * self._regret[own.states]
        turned = agrees & (_regret(other, self.real.policy) > 0)
        if everywhere and (agrees & ~self._blank).sum() < _AGREEMENT * (~self._blank).sum():
            return False
        return bool(lost @ turned[own.states] > lost.sum() * 3 / 4)


def _regret(solution: Solution, policy: Policy) -> Values:
    own = solution.q[policy]
    return np.where(ties(solution.values, own), 0, solution.values - own)


def ties(values: Values, others: Values) -> Flags:
    """Tell which values are equal but for rounding."""
    return np.isclose(values, others, rtol=1e-8, atol=1e-12)
