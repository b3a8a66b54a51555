"""Values for an agent that takes a random action with the chance `epsilon`."""

import numpy as np
from scipy.sparse import csc_array, identity
from scipy.sparse.linalg import spsolve

from howcome.rl_explain.model.graph import Graph
from howcome.rl_explain.model.reachability import END
from howcome.rl_explain.solver.policy_iteration import Policy, Values

_MOST_DISCOUNT = 1 - 1e-6
_MOST_ROUNDS = 30


def values(graph: Graph, policy: Policy, epsilon: float) -> Values:
    sizes = np.diff(graph.first_choice)
    chances = np.repeat(epsilon / sizes, sizes)
    chances[policy] += 1 - epsilon
    choices = np.repeat(np.arange(len(chances)), np.diff(graph.first_transition))
    states = np.repeat(np.arange(len(graph)), sizes)[choices]
    weights, goes_on = chances[choices] * graph.probability, graph.successor != END
    rewards = np.bincount(states, weights * graph.reward, len(graph))
    where = states[goes_on], graph.successor[goes_on]
    moves = csc_array((weights[goes_on], where), shape=(len(graph),) * 2)
    discount = min(graph.model.discount, _MOST_DISCOUNT)
    return np.atleast_1d(spsolve(csc_array(identity(len(graph)) - discount * moves), rewards))


def best_values(graph: Graph, policy: Policy, epsilon: float) -> Values:
    """By policy iteration from this policy."""
    states = np.repeat(np.arange(len(graph)), np.diff(graph.first_choice))
    for _ in range(_MOST_ROUNDS):
        found = values(graph, policy, epsilon)
        returns = graph.reward + graph.model.discount * np.append(found, 0)[graph.successor]
        q = np.add.reduceat(graph.probability * returns, graph.first_transition[:-1])
        improved = np.lexsort((-q, states))[graph.first_choice[:-1]]
        if np.allclose(q[improved], q[policy]):
            break
        policy = improved
    return found
