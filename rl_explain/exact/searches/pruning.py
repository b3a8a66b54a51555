"""Refuting candidates without solving them.

A plan that runs to its end with no chance involved has a return that can be added up. A candidate
cannot explain it if another trajectory returns more there, and the winners of earlier candidates
mostly do. Changed numbers and bans leave a trajectory as it is, so one replay serves them all.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, cycle, islice

from howcome.rl_explain.exact.problem import Problem
from howcome.rl_explain.model.dynamics import Step, replay, step
from howcome.rl_explain.observer.expectation import Plan
from howcome.rl_explain.question import Candidate
from howcome.rl_explain.search.evaluation import Evaluation
from howcome.rl_explain.solver.policy_iteration import Solution
from howcome.rl_explain.solver.trajectory import StateAction, trajectory
from howcome.rl_explain.transforms.horizon import Discount, TimeLimit
from howcome.rl_explain.transforms.precondition_addition import PreconditionAddition
from howcome.rl_explain.transforms.reward import RewardChange
from howcome.rl_explain.transforms.transform import Transform

_KEEPS_STEPS = (Discount, TimeLimit, RewardChange, PreconditionAddition)
_MARGIN = 1e-6

_Sums = Mapping[str, tuple[float, float]]
"""For each reward term, the discounted sums of its amounts and of its occurrences."""


@dataclass(frozen=True, eq=False)
class _Path:
    """Certain steps, of which the last ends the episode, leads back to one of them, or neither."""

    steps: tuple[Step, ...]

    def sums(self, discount: float, limit: int | None) -> _Sums | None:
        """None if the return depends on what comes after the steps."""
        last = self.steps[-1].likeliest
        again = [n for n, step in enumerate(self.steps) if step.state == last.state]
        loop = self.steps[again[0] :] if again and not last.ends else ()
        if not (last.ends or loop or (limit and limit <= len(self.steps))):
            return None
        steps: Iterable[Step] = self.steps
        if limit:
            steps = islice(chain(steps, cycle(loop)), limit)
        sums: dict[str, tuple[float, float]] = defaultdict(lambda: (0.0, 0.0))
        for position, taken in enumerate(steps):
            weight = discount**position
            if loop and not limit and position >= again[0]:
                weight /= 1 - discount ** len(loop)
            for reward in taken.likeliest.rewards:
                amounts, count = sums[reward.name]
                sums[reward.name] = (amounts + weight * reward.amount, count + weight)
        return sums

    def breaks(self, ban: PreconditionAddition) -> bool:
        return _blocks(ban, (StateAction(step.state, step.action.name) for step in self.steps))


class BoundPruning:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._trajectories: list[tuple[str, ...]] = []
        self._path = cache(self._replay)
        self._sums = cache(_Path.sums)
        self._breaks = cache(_Path.breaks)

    def own_return(self, candidate: Candidate) -> float | None:
        """The return of the expectation, if it is a whole and certain plan here."""
        plan = self._problem.expectation
        if not isinstance(plan, Plan) or plan.forever:
            return None
        return self._value(candidate, plan.actions, whole=True)

    def beat(self, candidate: Candidate, own: float) -> bool:
        for position, other in enumerate(self._trajectories):
            value = self._value(candidate, other, whole=False)
            if value is not None and value > own + _MARGIN * abs(own) + _MARGIN:
                self._trajectories.insert(0, self._trajectories.pop(position))
                return True
        return False

    def learn(self, solution: Solution) -> None:
        actions = tuple(move.action for move in trajectory(solution.graph, solution.policy))
        if actions not in self._trajectories:
            self._trajectories.insert(0, actions)

    def _value(self, candidate: Candidate, actions: tuple[str, ...], whole: bool) -> float | None:
        """With `whole`, the actions must last until the episode ends, and no longer."""
        rules = tuple(
            transform for transform in candidate if not isinstance(transform, _KEEPS_STEPS)
        )
        path = self._path(rules, actions)
        if path is None:
            return None
        discount, limit = self._problem.world.model.discount, None
        changes: dict[str, RewardChange] = {}
        for transform in candidate:
            if isinstance(transform, PreconditionAddition) and self._breaks(path, transform):
                return None
            if isinstance(transform, RewardChange):
                changes[transform.term] = transform
            elif isinstance(transform, Discount):
                discount = transform.discount
            elif isinstance(transform, TimeLimit):
                limit = len(transform.clock.values) - 1
        ends_in_time = limit and limit > len(actions) and path.steps[-1].likeliest.ends
        if whole and limit not in (None, len(actions)) and not ends_in_time:
            return None
        sums = self._sums(path, discount, limit)
        return None if sums is None else _total(sums, changes)

    def _replay(self, rules: Candidate, actions: Sequence[str]) -> _Path | None:
        model = self._problem.transformed(rules)
        if model.clock or len(model.named) < len(model.actions):
            return None
        steps = tuple(replay(model, actions))
        certain = all(len(step.transitions) == 1 for step in steps)
        return _Path(steps) if steps and certain and len(steps) == len(actions) else None


class RelevancePruning:
    """A ban, or a dearer cost, is useless unless it falls on the agent's own trajectory.

    That trajectory keeps its return, and no other gains by the change.
    """

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._taken: dict[Candidate, tuple[StateAction, ...]] = {}
        self._terms = cache(self._terms_paid)
        self._bonuses = {term.name for term in problem.world.model.rewards() if term.amount > 0}

    def escape(self, candidate: Candidate) -> bool:
        for transform in candidate:
            others = tuple(other for other in candidate if other is not transform)
            if others in self._taken and self._misses(transform, others):
                self._taken[candidate] = self._taken[others]
                return True
        return False

    def _misses(self, transform: Transform, others: Candidate) -> bool:
        if isinstance(transform, PreconditionAddition):
            return not _blocks(transform, self._taken[others])
        if not isinstance(transform, RewardChange) or transform.term in self._bonuses:
            return False
        dearer = transform.factor >= 1 and transform.offset <= 0
        return dearer and transform.term not in self._terms(others)

    def _terms_paid(self, candidate: Candidate) -> set[str]:
        model = self._problem.transformed(candidate)
        steps = (step(model, state, model.named[name]) for state, name in self._taken[candidate])
        return {reward.name for step in steps for reward in step.likeliest.rewards}

    def learn(self, evaluation: Evaluation, solution: Solution) -> None:
        """Keep the best trajectory from the first step that was missed, if it is certain."""
        graph = solution.graph
        visits = self._problem.expected(evaluation.transforms).visits(solution)
        has_variants = len(graph.model.named) < len(graph.model.actions)
        certain = len(graph.successor) == len(graph.action)
        if (
            evaluation.missed
            and evaluation.missed[0] < len(visits)
            and certain
            and not has_variants
        ):
            state = visits[evaluation.missed[0]].state
            self._taken[evaluation.transforms] = trajectory(graph, solution.policy, state)


def _blocks(ban: PreconditionAddition, moves: Iterable[StateAction]) -> bool:
    return any(name == ban.action and not ban.condition.holds(state) for state, name in moves)


def _total(sums: _Sums, changes: Mapping[str, RewardChange]) -> float:
    return math.fsum(
        changes[term].factor * amounts + changes[term].offset * count
        if term in changes
        else amounts
        for term, (amounts, count) in sums.items()
    )
