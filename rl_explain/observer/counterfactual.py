"""Trajectories that the agent does not take: under another belief, or straight to one action."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from howcome.rl_explain.model import State
from howcome.rl_explain.model.dynamics import step
from howcome.rl_explain.model.graph import Graph, explore
from howcome.rl_explain.model.world import World
from howcome.rl_explain.solver.policy_iteration import Policy, Solution, solve
from howcome.rl_explain.solver.trajectory import StateAction, trajectory
from howcome.rl_explain.transforms.transform import Transform

_MAX_STATES = 300_000
_PLACES_SEARCHED = 2_000


def transformed(world: World, transform: Transform) -> World:
    """Give the world with a transform applied to its model."""
    return replace(world, model=transform.apply(world.model), question="")


def started_in(world: World, state: State) -> World:
    """Give the world with another start state."""
    return replace(world, model=replace(world.model, start=state), question="")


def solved(world: World) -> Solution:
    """Solve all that can be reached from the start. Raises as `best_policy` does."""
    return solve(explore(world.model, max_states=_MAX_STATES))


def best_action(world: World, state: State, names: Sequence[str]) -> str | None:
    """The first of these that is worth most in a state. Raises as `best_trajectory` does."""
    solution = solved(started_in(world, state))
    best = None
    for choice in (solution.best_named(0, name) for name in names):
        if choice is not None and (best is None or solution.better(choice, best)):
            best = choice
    return None if best is None else solution.graph.name(best)


def best_policy(world: World, deadline: float = math.inf) -> tuple[Graph, Policy]:
    """Solve a world. Raises TooManyStatesError if it is too large to solve in passing."""
    graph = explore(world.model, max_states=_MAX_STATES, deadline=deadline, bounded=True)
    return graph, solve(graph, deadline=deadline).policy


def best_trajectory(world: World, deadline: float = math.inf) -> tuple[StateAction, ...]:
    """Follow the best policy along the likeliest outcomes. Raises as `best_policy` does."""
    return trajectory(*best_policy(world, deadline))


def approach(
    world: World, state: State, action: str, *, by_any_action: bool = False
) -> tuple[str, ...]:
    """The fewest moves to a place where the action is allowed; none if there is no such place.

    Someone who asks "why not pick her up first?" means going there too. `by_any_action` is for
    a world that has no places, and so no moves.
    """
    model = world.model
    is_free = by_any_action and not world.place
    moves = [model.named[name] for name in model.named if is_free or world.is_move(name)]
    seen = {state if is_free else world.locate(state)}
    frontier: deque[tuple[State, tuple[str, ...]]] = deque([(state, ())])
    while frontier and len(seen) < _PLACES_SEARCHED:
        state, plan = frontier.popleft()
        if step(model, state, model.named[action]).unmet is None:
            return plan
        for move in moves:
            taken = step(model, state, move)
            if taken.unmet or not taken.transitions or taken.likeliest.ends:
                continue
            reached = taken.likeliest.state
            if (place := reached if is_free else world.locate(reached)) not in seen:
                seen.add(place)
                frontier.append((reached, (*plan, move.name)))
    return ()
