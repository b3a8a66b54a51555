"""What a policy or plan earns, term by term, and how often it ends well."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array, identity
from scipy.sparse.linalg import spsolve

from howcome.rl_explain.answer import Evidence
from howcome.rl_explain.model.dynamics import OUT_OF_TIME, Transition, step
from howcome.rl_explain.model.graph import Graph
from howcome.rl_explain.model.reachability import END, STUCK
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.expectation import Visit
from howcome.rl_explain.observer.paths import hazard
from howcome.rl_explain.phrases import say
from howcome.rl_explain.solver.policy_iteration import Policy, Values

MAX_STATES = 20_000
_ALMOST_NO_DISCOUNT = 1 - 1e-9

Node = tuple[int, int]
"""A state, and how many steps of a plan have led to it; or _OFF_PLAN."""
_OFF_PLAN = -1


@dataclass(frozen=True)
class Chain:
    """The Markov chain of following a plan along its likeliest outcomes, or else a policy."""

    graph: Graph
    nodes: list[Node]
    choices: list[int]
    moves: csc_array

    @classmethod
    def of(cls, graph: Graph, policy: Policy, plan: Sequence[Visit] = ()) -> "Chain | None":
        """None if the plan is impossible, or the chain has too many states."""
        numbers: dict[Node, int] = {(0, 0 if plan else _OFF_PLAN): 0}
        nodes, choices = list(numbers), []
        entries: list[tuple[float, int, int]] = []
        for source, (state, position) in enumerate(nodes):  # grows as it goes
            choice = policy.item(state) if position == _OFF_PLAN else plan[position].choice
            if choice is None or len(nodes) > MAX_STATES:
                return None
            choices.append(choice)
            goes_on = position != _OFF_PLAN and position + 1 < len(plan)
            for transition in range(*graph.first_transition[choice : choice + 2]):
                after = graph.successor.item(transition)
                on_plan = goes_on and after == plan[position + 1].state
                node = after, position + 1 if on_plan else _OFF_PLAN
                if after != END:
                    if node not in numbers:
                        numbers[node] = len(nodes)
                        nodes.append(node)
                    entries.append((graph.probability.item(transition), numbers[node], source))
        chances, targets, sources = np.array(entries).reshape(-1, 3).T
        where = targets.astype(np.int64), sources.astype(np.int64)
        return cls(graph, nodes, choices, csc_array((chances, where), shape=(len(nodes),) * 2))

    def visits(self, discount: float) -> Values:
        """How often each node is visited, with later visits discounted."""
        system = csc_array(identity(len(self.nodes)) - discount * self.moves)
        return np.atleast_1d(spsolve(system, self._start()))

    def visits_within(self, steps: int) -> Values:
        total, now = np.zeros(len(self.nodes)), self._start()
        for _ in range(steps):
            total += now
            now = self.moves @ now
        return total

    def _start(self) -> Values:
        return np.eye(1, len(self.nodes)).ravel()


def weigh(world: World, chain: Chain | None) -> Evidence | None:
    """Work out the chance of success and the return by reward term of a Markov chain."""
    if chain is None:
        return None
    graph, model = chain.graph, world.model
    time_limit = world.origin.time_limit if world.origin else None
    discounted = chain.visits(model.discount)
    plain = chain.visits_within(time_limit) if time_limit else chain.visits(_ALMOST_NO_DISCOUNT)
    returns: dict[str, float] = defaultdict(float)
    success = 0.0
    for node, ((state, _), choice) in enumerate(zip(chain.nodes, chain.choices, strict=True)):
        action = graph.action.item(choice)
        if action == STUCK:
            returns[say("dead_end_noun")] += discounted[node] * model.dead_end
            continue
        for transition in step(model, graph.state(state), model.actions[action]).transitions:
            success += plain[node] * transition.probability * ends_well(transition)
            for term in transition.rewards:
                returns[term.noun] += discounted[node] * transition.probability * term.amount
    terms = {noun: float(amount) for noun, amount in returns.items() if amount}
    return Evidence(min(round(float(success), 6), 1.0), terms)


def ends_well(transition: Transition) -> bool:
    """By a rule that is the point of the task: one with an event, which nobody would wish away."""
    rule = transition.ends
    return bool(rule and rule.event and not hazard(transition) and rule is not OUT_OF_TIME)
