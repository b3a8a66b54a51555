"""An agent's trajectory: where a policy leads along its likeliest outcomes."""

from typing import NamedTuple

from howcome.rl_explain.model import State
from howcome.rl_explain.model.graph import Graph
from howcome.rl_explain.model.reachability import END
from howcome.rl_explain.solver.policy_iteration import Policy


class StateAction(NamedTuple):
    state: State
    action: str


def trajectory(graph: Graph, policy: Policy, state: int = 0) -> tuple[StateAction, ...]:
    """To the end of the episode, a dead end, or the first state that comes again."""
    moves = numbered_trajectory(graph, policy, state)
    return tuple(StateAction(graph.state(number), name) for number, name in moves.items())


def can_end(graph: Graph, policy: Policy, state: int) -> bool:
    """Whether any outcomes lead the policy from a state to the end of the episode."""
    seen, pending = {state}, [state]
    while pending and END not in seen:
        choice = policy.item(pending.pop())
        first, last = graph.first_transition[choice : choice + 2].tolist()
        new = set(graph.successor[first:last].tolist()) - seen
        seen |= new
        pending += new
    return END in seen


def numbered_trajectory(graph: Graph, policy: Policy, state: int = 0) -> dict[int, str]:
    """The same, as the action in each of the graph's states, in order."""
    moves: dict[int, str] = {}
    while state != END and state not in moves:
        choice = policy.item(state)
        name = graph.name(choice)
        if name is None:
            break
        moves[state] = name
        state = graph.successor.item(graph.likeliest(choice))
    return moves
