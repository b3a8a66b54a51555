"""What an agent chooses in the states that a picture shows, and what each action is worth."""

import heapq
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from howcome.rl_explain.actors.actor import Actor
from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.model import State
from howcome.rl_explain.model.board import Cell
from howcome.rl_explain.model.dynamics import step
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.model.reachability import FREE
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer import routes
from howcome.rl_explain.observer.paths import hazard
from howcome.rl_explain.solver.policy_iteration import Policy, Solution, solve
from howcome.rl_explain.solver.trajectory import numbered_trajectory

_MOST_STATES = 300_000
_STATES_SEARCHED = 1_000


@dataclass(frozen=True)
class Decision:
    """The agent's `action` in a state, and the `value` that it gets from there.

    Attributes:
        options: Each action that can be chosen, with its value if the best play follows.
        is_best: No other action is better.
    """

    state: State
    action: str
    value: float
    options: Mapping[str, float]
    is_best: bool


@dataclass(frozen=True, eq=False)
class Survey:
    """`real` solves the world's model, and `policy` is what the actor does there."""

    world: World
    actor: Actor
    real: Solution
    policy: Policy

    @cached_property
    def steps(self) -> tuple[Decision, ...]:
        """Along the agent's trajectory."""
        numbers = numbered_trajectory(self.real.graph, self.policy)
        return tuple(filter(None, map(self._decision, numbers)))

    @cached_property
    def cells(self) -> dict[Cell, Decision]:
        """With the agent in each cell of a grid, and all else as at the start."""
        states = routes.states_by_cell(self.world)
        if len(states) < 2:
            return {}
        try:
            wider = explore(self.world.model, list(states.values()), max_states=_MOST_STATES)
        except TooManyStatesError:
            return {}
        numbers, survey = [wider.roots[each] for each in states.values()], self
        known = wider.places_in(self.real.graph)[numbers].tolist()
        if FREE in known and not isinstance(self.actor, LearningActor):
            solution = solve(wider)
            survey = Survey(self.world, self.actor, solution, self.actor.policy(solution))
        else:  # A learner knows only the states that it was trained in.
            numbers = known
        found = (survey._decision(each) if each != FREE else None for each in numbers)
        return {cell: each for cell, each in zip(states, found, strict=True) if each}

    @cached_property
    def lucky(self) -> tuple[Sequence[Decision], State] | None:
        """If it only gets on by chance: its likeliest run that ends well, and the last state."""
        graph, model = self.real.graph, self.world.model
        last = self.steps and step(model, self.steps[-1].state, model.named[self.steps[-1].action])
        if not last or last.likeliest.ends:
            return None
        seen: set[int] = set()
        queue: list[tuple[float, tuple[int, ...], State]] = [(0.0, (0,), ())]
        while queue and len(seen) < _STATES_SEARCHED:
            surprise, path, end = heapq.heappop(queue)
            if end:
                return list(filter(None, map(self._decision, path))), end
            choice = self.policy.item(path[-1])
            if path[-1] in seen or not (name := graph.name(choice)):
                continue
            seen.add(path[-1])
            onward = graph.successor[slice(*graph.first_transition[choice : choice + 2])].tolist()
            numbers = {graph.state(each): each for each in onward if each >= 0}
            for each in step(model, graph.state(path[-1]), model.named[name]).transitions:
                total = surprise - math.log(each.probability)
                if each.ends and not hazard(each):
                    heapq.heappush(queue, (total, path, each.state))
                elif not each.ends and each.state in numbers:
                    heapq.heappush(queue, (total, (*path, numbers[each.state]), ()))
        return None

    @cached_property
    def _own(self) -> Solution:
        return (
            self.real if self.policy is self.real.policy else solve(self.real.graph, self.policy)
        )

    def _decision(self, state: int) -> Decision | None:
        graph, choice = self.real.graph, self.policy.item(state)
        if (action := graph.name(choice)) is None:
            return None
        options: dict[str, float] = {}
        for each in range(*graph.first_choice[state : state + 2]):
            name = graph.name(each) or ""
            options[name] = max(self.real.q.item(each), options.get(name, -math.inf))
        value, is_best = self._own.values.item(state), self.real.is_best(state, choice)
        return Decision(graph.state(state), action, value, options, is_best)
