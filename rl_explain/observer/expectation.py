"""What the observer expects: the paper's anticipated policy, or a plan."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, repeat
from typing import NamedTuple

import numpy as np

from howcome.rl_explain.model import Model, State
from howcome.rl_explain.model.dynamics import Step, replay, step
from howcome.rl_explain.model.reachability import END
from howcome.rl_explain.solver.policy_iteration import Solution, solve
from howcome.rl_explain.solver.sweeps import ANY
from howcome.rl_explain.solver.trajectory import StateAction
from howcome.rl_explain.transforms.transform import Transform

MAX_STEPS = 10_000
_ENDLESS_STEPS_REPLAYED = 200


class Visit(NamedTuple):
    """An expected action in a state of a graph. `choice` is None if it is impossible there."""

    state: int
    action: str
    choice: int | None


@dataclass(frozen=True)
class Plan:
    """Actions from the start, and then `forever` one more until the end.

    A plan names no states, since someone who ignores a wall walks through states that the real
    model never reaches. In each model it visits those of its likeliest outcomes.
    """

    actions: tuple[str, ...]
    forever: str | None = None

    def __len__(self) -> int:
        return len(self.actions) + bool(self.forever)

    @property
    def states(self) -> tuple[State, ...]:
        return ()

    def mapped(self, transform: Transform) -> "Plan":
        forever = self.forever and transform.map_action(self.forever)
        return Plan(tuple(map(transform.map_action, self.actions)), forever)

    def replay(self, model: Model) -> Iterator[Step]:
        names = islice(self._names(), len(self.actions) + _ENDLESS_STEPS_REPLAYED)
        return replay(model, names)

    def visits(self, solution: Solution) -> list[Visit]:
        """Fewer than its length, if the episode ends early or a step is impossible."""
        graph = solution.graph
        visits: list[Visit] = []
        repeated: set[int] = set()
        state = 0
        for name in self._names():
            if state == END or state in repeated:
                break
            if len(visits) >= len(self.actions):
                repeated.add(state)
            choice = solution.best_named(state, name)
            visits.append(Visit(state, name, choice))
            if choice is None:
                break
            state = graph.successor.item(graph.likeliest(choice))
        return visits

    def value(self, solution: Solution) -> float | None:
        """The return of keeping to the plan while it stays on its path, and then acting best."""
        graph = solution.graph
        regret = 0.0
        for state, _, choice in reversed(self.visits(solution)):
            if choice is None:
                return None
            own = slice(*graph.first_transition[choice : choice + 2])
            on_path = graph.successor[own] == graph.successor[graph.likeliest(choice)]
            regret *= graph.model.discount * graph.probability[own][on_path].sum()
            regret += solution.values[state] - solution.q[choice]
        return float(solution.values[0] - regret)

    def _names(self) -> Iterator[str]:
        return chain(self.actions, repeat(self.forever) if self.forever else ())


@dataclass(frozen=True)
class PartialPolicy:
    """The expected action in some states."""

    moves: tuple[StateAction, ...]

    def __len__(self) -> int:
        return len(self.moves)

    @property
    def states(self) -> tuple[State, ...]:
        return tuple(move.state for move in self.moves)

    def mapped(self, transform: Transform) -> "PartialPolicy":
        moves = (
            StateAction(transform.map_state(s), transform.map_action(a)) for s, a in self.moves
        )
        return PartialPolicy(tuple(moves))

    def replay(self, model: Model) -> Iterator[Step]:
        return (step(model, state, model.named[name]) for state, name in self.moves)

    def visits(self, solution: Solution) -> list[Visit]:
        numbered = ((solution.graph.roots[state], name) for state, name in self.moves)
        return [Visit(state, name, solution.best_named(state, name)) for state, name in numbered]

    def value(self, solution: Solution) -> float | None:
        """The return of keeping to the policy where it is defined, and acting best elsewhere."""
        forced = np.full(len(solution.graph), ANY, dtype=np.int64)
        for state, _, choice in self.visits(solution):
            if choice is None:
                return None
            forced[state] = choice
        return float(solve(solution.graph, forced, like=solution).values[0])


Expectation = Plan | PartialPolicy
