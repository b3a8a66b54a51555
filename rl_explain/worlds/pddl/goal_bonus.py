"""A reason to reach the goal, where action costs give none.

A planner must reach the goal. A discounting agent need not: if some actions are cheap or free, it
can do better by repeating those for ever.
"""

import math
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from howcome.rl_explain.model import Model, Reward
from howcome.rl_explain.model.graph import Graph, explore
from howcome.rl_explain.model.reachability import END
from howcome.rl_explain.phrases import say


def goal_bonus(model: Model, deadline: float) -> float:
    """Nothing if the goal beats idling anyway; else a round sum that outweighs its path's cost."""
    if model.arrivals[0].rewards:
        return 0
    graph = explore(model, deadline=deadline)
    cost, length = _cheapest_path(graph)
    idling = -graph.reward.max() / (1 - model.discount)
    if math.isinf(cost) or cost < idling:
        return 0
    # The half on top allows for bad luck, which the cheapest path has none of.
    needed = 1.5 * max(cost, -model.dead_end) / model.discount**length
    unit = math.pow(10, math.floor(math.log10(needed)))
    return math.ceil(needed / unit) * unit


def with_bonus(model: Model, amount: float) -> Model:
    (goal,) = model.arrivals
    bonus = Reward("goal", amount, say("pddl.reaching_goal"))
    return replace(model, arrivals=(replace(goal, rewards=(bonus,)),))


def _cheapest_path(graph: Graph) -> tuple[float, int]:
    """Its cost without discount, and its number of steps."""
    goal = len(graph)
    starts = graph.first_transition[graph.first_choice]
    targets = np.where(graph.successor == END, goal, graph.successor)
    arrays = (np.maximum(-graph.reward, 0), targets, np.append(starts, starts[-1]))
    edges = csr_array(arrays, shape=(goal + 1, goal + 1))
    costs, before, _ = dijkstra(edges, indices=[0], return_predecessors=True, min_only=True)
    length, state = 0, goal
    while state > 0:
        length, state = length + 1, before[state]
    return float(costs[goal]), length
