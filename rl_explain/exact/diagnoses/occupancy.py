"""How often a policy makes each choice, and what it therefore meets."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from howcome.rl_explain.exact.evidence import Chain
from howcome.rl_explain.model.graph import Graph
from howcome.rl_explain.model.reachability import END
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer import paths
from howcome.rl_explain.phrases import say
from howcome.rl_explain.solver.policy_iteration import Policy, Values

ENDLESS = 1e6
"""About as many steps as an episode that never ends counts for."""

Flags = NDArray[np.bool_]
Evidence = dict[str, int | float | str]


@dataclass(frozen=True, eq=False)
class Occupancy:
    """Its arrays have an entry for each state that the policy reaches."""

    chain: Chain

    @classmethod
    def of(cls, graph: Graph, policy: Policy) -> "Occupancy | None":
        """None if the policy reaches too many states."""
        chain = Chain.of(graph, policy)
        return cls(chain) if chain else None

    @cached_property
    def states(self) -> NDArray[np.int64]:
        return np.array([state for state, _ in self.chain.nodes])

    @cached_property
    def choices(self) -> NDArray[np.int64]:
        return np.array(self.chain.choices)

    @cached_property
    def visits(self) -> Values:
        return self.chain.visits(1 - 1 / ENDLESS)

    @cached_property
    def discounted(self) -> Values:
        return self.chain.visits(min(self.chain.graph.model.discount, 1 - 1 / ENDLESS))

    @cached_property
    def finishes(self) -> float:
        """The chance that the episode ever ends."""
        return self.total(self.chain.graph.successor == END)

    def mean(self, amounts: Values | Flags) -> Values:
        """What a step yields of something that is given for each of the graph's transitions."""
        return by_choice(self.chain.graph, amounts)[self.choices]

    def total(self, amounts: Values | Flags) -> float:
        """The same over a whole episode."""
        return float(self.visits @ self.mean(amounts))

    def busiest(self, world: World, weights: Values | Flags) -> Evidence:
        """The `action` with the greatest weight, and `where` it is taken, in words."""
        graph, node = self.chain.graph, int(weights.argmax())
        where = paths.in_state(world, graph.state(self.states.item(node)))
        action = graph.model.actions[graph.action[self.choices[node]]]
        return {"action": action.phrase, "where": where or say("at_the_start")}


def by_choice(graph: Graph, amounts: Values | Flags) -> Values:
    """The expectation, for each choice, of what is given for each transition."""
    return np.add.reduceat(graph.probability * amounts, graph.first_transition[:-1])
