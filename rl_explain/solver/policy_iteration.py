"""The exact solver: modified policy iteration with Gauss-Seidel sweeps, compiled."""

import math
import time
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.model.graph import Arrays, Graph
from howcome.rl_explain.model.kernel import kernel
from howcome.rl_explain.model.mdp import NO_DISCOUNT
from howcome.rl_explain.model.reachability import END, FREE
from howcome.rl_explain.solver import sweeps
from howcome.rl_explain.solver.sweeps import ANY, SMALL

Policy = NDArray[np.int64]
"""For each state of a graph, the choice that is made there."""
Values = NDArray[np.float64]

_TIE = 1e-8
_ERROR = _TIE / 10
_ROUNDING = 1e-12
_GREEDY_SWEEPS_FIRST = 3
_POLICY_SWEEPS = 24
# A model that takes less work than this is solved afresh sooner than from another's values.
_LITTLE_WORK = 12
_SWEEPS_UNDISCOUNTED = 3_000
_ENDLESS = 1e7  # steps


class EndlessError(TooManyStatesError):
    def __init__(self) -> None:
        super().__init__(
            "With a discount of 1 the return has no limit here, since the agent can go on for "
            "ever and be paid or charged for it. Give a discount below 1."
        )


@dataclass(frozen=True, eq=False)
class Solution:
    """The value of each state and of each choice, and the first of the best choices.

    Attributes:
        work: The sweeps that it took, counting each as the share of the states that moved.
    """

    graph: Graph
    values: Values
    q: Values
    policy: Policy
    work: float

    def best_named(self, state: int, name: str) -> int | None:
        """The best variant of an action in a state, if it can be chosen there."""
        best = None
        for choice in self.graph.choices(state, name):
            if best is None or self.better(choice, best):
                best = choice
        return best

    def better(self, choice: int, other: int) -> bool:
        """Whether a choice is strictly better than another, by more than rounding."""
        return _exceeds_plain(self.q.item(choice), self.q.item(other))

    def is_hopeless(self, choice: int) -> bool:
        """Whether a choice is worth just what a dead end is."""
        model = self.graph.model
        value, dead_end = self.q.item(choice), model.dead_end / (1 - model.discount)
        return not (_exceeds_plain(value, dead_end) or _exceeds_plain(dead_end, value))

    def is_best(self, state: int, choice: int) -> bool:
        return not self.better(self.policy.item(state), choice)


def solve(
    graph: Graph,
    forced: Policy | None = None,
    deadline: float = math.inf,
    *,
    like: Solution | None = None,
) -> Solution:
    """The optimal values; with `forced`, those of keeping to it wherever it is not ANY.

    `like` solves a model with the same features that differs in a few places. It only saves time.
    """
    arrays = Arrays.of(graph)
    forced = np.full(len(graph), ANY, dtype=np.int64) if forced is None else forced
    # From below, values only rise, and a certain path to the end is exact in a few sweeps.
    floor = np.full(len(graph) + 1, min(graph.reward.min(), 0) / (1 - arrays.discount))
    floor[END] = 0
    work = math.inf
    if like and like.work > _LITTLE_WORK:
        values, places = floor.copy(), graph.places_in(like.graph)
        np.copyto(values[:END], like.values[places], where=places != FREE)
        # Values that have to fall may do so slowly, so this try is limited.
        work = _iterate(arrays, forced, values, deadline, like.work)
    if work == math.inf:
        values = floor
        work = _iterate(arrays, forced, values, deadline, math.inf)

    q, policy = np.empty(len(graph.action)), np.empty_like(forced)
    _choose(arrays, forced, values, q, policy, min(_TIE, (1 - arrays.discount) / 10))
    if abs(values[0]) > _ENDLESS * np.abs(graph.reward).max():
        raise EndlessError
    return Solution(graph, values[:END], q, policy, work)


def _iterate(
    arrays: Arrays, forced: Policy, values: Values, deadline: float, most_work: float
) -> float:
    """Sweep until no value moves. Return the work, which is infinite past `most_work`."""
    rows, agenda, backups = sweeps.prepare(arrays)
    precision = max(_ERROR * (1 - arrays.discount), _ROUNDING)
    sweep, work = 0, 0.0
    while moved := sweeps.improve(arrays, rows, agenda, forced, values, precision, sweep):
        work += moved / len(forced)
        if work > most_work:
            return math.inf
        if sweep >= _GREEDY_SWEEPS_FIRST:
            count = sweeps.copy_policy(arrays, rows, agenda, backups, sweep)
            sweeps.evaluate(backups, count, values, _POLICY_SWEEPS)
            if time.monotonic() > deadline:
                raise TooManyStatesError(f"Time ran out while solving {len(forced):,} states.")
        sweep += 1
        if sweep > _SWEEPS_UNDISCOUNTED and arrays.discount == NO_DISCOUNT:
            raise EndlessError
    return work


def _exceeds_plain(value: float, other: float, tie: float = _TIE) -> bool:
    return value - other > tie * (max(abs(value), abs(other)) + SMALL)


_exceeds = kernel(_exceeds_plain)


@kernel
def _choose(
    arrays: Arrays, forced: Policy, values: Values, q: Values, policy: Policy, tie: float
) -> None:
    for state in range(len(forced)):
        best = arrays.first_choice[state]
        for choice in range(best, arrays.first_choice[state + 1]):
            total = 0.0
            for each in sweeps.span(arrays.first_transition, choice):
                later = arrays.discount * values[arrays.successor[each]]
                total += arrays.probability[each] * (arrays.reward[each] + later)
            q[choice] = total
            if _exceeds(total, q[best], tie):
                best = choice
        policy[state] = best if forced[state] == ANY else forced[state]
