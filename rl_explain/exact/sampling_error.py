"""How far the values of a model that was learnt from samples can be trusted."""

import math

import numpy as np

from howcome.rl_explain.model.reachability import END
from howcome.rl_explain.model.world import World
from howcome.rl_explain.solver.policy_iteration import Solution

# The values of the next states have errors too, and the best of several is biased upwards.
_STANDARD_ERRORS = 4


def is_noise(world: World, real: Solution, state: int, choice: int, other: int) -> bool:
    """Whether chance in the samples could account for the difference between two choices."""
    graph = real.graph
    if not (world.origin and world.origin.samples) or len(graph.successor) == len(graph.action):
        return False
    values = np.where(graph.successor == END, 0, real.values[graph.successor])
    outcomes = graph.reward + graph.model.discount * values
    variance = 0.0
    for each in (choice, other):
        tries = world.origin.samples.get((graph.state(state), graph.name(each) or ""), 0)
        own = slice(*graph.first_transition[each : each + 2])
        spread = graph.probability[own] @ (outcomes[own] - real.q[each]) ** 2
        # An outcome as far off as any may not have come up yet.
        unseen = (np.ptp(outcomes) / (tries + 1)) ** 2
        variance += spread / max(tries, 1) + unseen
    return bool(abs(real.q[choice] - real.q[other]) < _STANDARD_ERRORS * math.sqrt(variance))
