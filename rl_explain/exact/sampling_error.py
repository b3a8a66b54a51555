"""How far the values of a model that was learnt from samples can be trusted."""

import math

import numpy as np
from numpy.typing import NDArray

from howcome.rl_explain.model.reachability import END
from howcome.rl_explain.model.world import World
from howcome.rl_explain.solver.policy_iteration import Solution

# The best of several values is biased upwards, which the wider margin allows for.
_OWN_ERRORS = 4
_ALL_ERRORS = 2
_STEPS_FOLLOWED = 200
_STATES_WEIGHED = 2000


def is_noise(world: World, real: Solution, state: int, choice: int, other: int) -> bool:
    """Tell whether chance in the samples could account for the difference between two choices."""
    graph = real.graph
    if not (world.origin and world.origin.samples) or len(graph.successor) == len(graph.action):
        return False
    samples = world.origin.samples
    values = np.where(graph.successor == END, 0, real.values[graph.successor])
    outcomes = graph.reward + graph.model.discount * values

    def tries(at: int, taken: int) -> int:
        return samples.get((graph.state(at), graph.name(taken) or ""), 0)

    def variance(at: int, taken: int) -> float:
        own = slice(*graph.first_transition[taken : taken + 2])
        spread = graph.probability[own] @ (outcomes[own] - real.q[taken]) ** 2
        return float(spread / max(tries(at, taken), 1))

    gap = abs(real.q[choice] - real.q[other])
    # An outcome as far off as any may not have come up yet.
    unseen = sum(
        (np.ptp(outcomes) / (tries(state, option) + 1)) ** 2 for option in (choice, other)
    )
    here = variance(state, choice) + variance(state, other) + unseen
    if gap < _OWN_ERRORS * math.sqrt(here):
        return True
    visits = _extra_visits(real, choice, other)
    weightiest = np.argsort(-np.abs(visits))[: min(np.count_nonzero(visits), _STATES_WEIGHED)]
    later = sum(visits[at] ** 2 * variance(at, real.policy.item(at)) for at in weightiest.tolist())
    return bool(gap < _ALL_ERRORS * math.sqrt(here + later))


def _extra_visits(real: Solution, choice: int, other: int) -> NDArray[np.float64]:
    """Give each state's discounted visits under the best play after one choice, less the other's.

    An error in the samples of a state enters the difference of the two values with this weight.
    """
    graph = real.graph
    goes_on = graph.successor != END
    taken_in = np.repeat(np.arange(len(graph.action)), np.diff(graph.first_transition))[goes_on]
    successors, chances = graph.successor[goes_on], graph.probability[goes_on]
    flow, visits = np.zeros(len(graph.action)), np.zeros(len(real.values))
    flow[choice], flow[other] = 1, -1
    for _ in range(_STEPS_FOLLOWED):
        reached = np.bincount(successors, chances * flow[taken_in], len(visits))
        if not reached.any():
            break
        visits += graph.model.discount * reached
        flow[:] = 0
        flow[real.policy] = graph.model.discount * reached
    return visits
