"""Monte Carlo tree search with chance nodes, compiled.

It departs from plain UCT in three ways, each of which removes sampling noise:

- All orders of moves that reach a state share one node.
- A chance node backs up the expected value of its two outcomes, and a state that of its best move.
- A rollout follows the default policy in expectation, in closed form, instead of drawing outcomes.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numba import njit
from numpy.typing import NDArray

from howcome.explainer.planning.block_mdp import FINAL_REWARD, BlockMDP, Settled

SIMULATIONS = 1000
EXPLORATION = 2.0
MAX_DEPTH = 64

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Planner: TypeAlias = Callable[[BlockMDP, np.random.Generator], Floats]

_GROUNDED = int(Settled.GROUNDED)
_PARKED = int(Settled.PARKED)
_SUCCESS, _FAILURE = 0, 1
_NONE = -1


class _Tree(NamedTuple):
    """Indexed by [node, action, outcome] as far as needed; action = fact * moves + move."""

    value: Floats
    action_value: Floats
    visits: Integers
    reward: Floats  # expected, of the action itself
    weight: Floats  # of the outcome's value in the action's
    outcome_value: Floats
    child: Integers


def search(mdp: BlockMDP, rng: np.random.Generator, simulations: int = SIMULATIONS) -> Floats:
    """The value of each [fact, move] in the start state; minus infinity if not available."""
    facts, moves = len(mdp.start), mdp.chance.shape[1]
    actions = (simulations + 1, facts * moves)
    outcomes = (*actions, 2)
    tree = _Tree(
        value=np.empty(simulations + 1),
        action_value=np.empty(actions),
        visits=np.empty(actions, dtype=np.int64),
        reward=np.empty(actions),
        weight=np.empty(outcomes),
        outcome_value=np.empty(outcomes),
        child=np.empty(outcomes, dtype=np.int64),
    )
    _grow(mdp, tree, rng.integers(2**62, size=facts), simulations, rng)
    return np.array(tree.action_value[0]).reshape(facts, moves)


@njit(cache=True)
def _grow(
    mdp: BlockMDP, tree: _Tree, salt: Integers, simulations: int, rng: np.random.Generator
) -> None:
    """A state's node is found by its key, the dot product of the state with the `salt`."""
    state = mdp.start.copy()
    nodes = {(state * salt).sum(): 0}
    _expand(mdp, tree, 0, state)
    path = np.empty((MAX_DEPTH, 3), dtype=np.int64)
    for _ in range(simulations):
        state[:] = mdp.start
        node = depth = 0
        known = len(nodes)
        while depth < MAX_DEPTH and len(nodes) == known:
            action = _select(tree.action_value, tree.visits, node)
            if action == _NONE:
                break
            succeeds = rng.random() < tree.weight[node, action, _SUCCESS]
            outcome = _SUCCESS if succeeds else _FAILURE
            fact, move = divmod(action, mdp.chance.shape[1])
            row = state[fact]
            state[fact] = mdp.success[row, move] if succeeds else mdp.failure[row, move]
            if tree.child[node, action, outcome] == _NONE:
                tree.child[node, action, outcome] = nodes.setdefault((state * salt).sum(), known)
            path[depth, 0], path[depth, 1], path[depth, 2] = node, action, outcome
            node = tree.child[node, action, outcome]
            depth += 1
        if len(nodes) > known:
            _expand(mdp, tree, node, state)
        _back_up(tree, path[:depth])


@njit(cache=True, error_model="numpy")
def _select(action_value: Floats, visits: Integers, node: int) -> int:
    """The action with the highest upper confidence bound, unless the state is final."""
    doubt = EXPLORATION * np.sqrt(np.log(visits[node].sum() + 2))
    best, highest = _NONE, -np.inf
    for action in range(visits.shape[1]):
        if action_value[node, action] + doubt > highest:
            bound = action_value[node, action] + doubt / np.sqrt(visits[node, action] + 1)
            if bound > highest:
                best, highest = action, bound
    return best


@njit(cache=True, error_model="numpy")
def _expand(mdp: BlockMDP, tree: _Tree, node: int, state: Integers) -> None:
    """Give the node a chance node for each move, whose outcomes are valued by rollouts."""
    tree.visits[node] = 0
    tree.child[node] = _NONE
    tree.action_value[node] = -np.inf
    still_open = (state > _PARKED).sum()
    price = still_open if mdp.waiting_costs else 1
    moves = mdp.chance.shape[1]
    for fact, row in enumerate(state):
        waiting = 0
        for other in range(len(state)):
            waiting += mdp.requires[fact, other] & (state[other] > _PARKED)
        for move in range(moves):
            chance = mdp.chance[row, move]
            if chance == 0:
                continue
            action = fact * moves + move
            cost = mdp.length[row, move] * (1 + mdp.surcharge * waiting) * price
            if mdp.failure[row, move] == row:
                # A failure that changes nothing only multiplies the cost of succeeding.
                cost, chance = cost / chance, 1.0
            value = tree.reward[node, action] = -cost
            for outcome, weight in ((_SUCCESS, chance), (_FAILURE, 1 - chance)):
                after = mdp.failure[row, move] if outcome else mdp.success[row, move]
                state[fact] = after
                prospect = _rollout(mdp, state) if weight else 0.0
                bonus = mdp.worth * (after == _GROUNDED)
                tree.weight[node, action, outcome] = weight
                tree.outcome_value[node, action, outcome] = prospect
                tree.reward[node, action] += weight * bonus
                value += weight * (bonus + prospect)
            state[fact] = row
            tree.action_value[node, action] = value
    tree.value[node] = _highest(tree.action_value, node) if still_open else FINAL_REWARD


@njit(cache=True, inline="always")
def _rollout(mdp: BlockMDP, state: Integers) -> float:
    """The expected return of settling the open facts one by one, in the default order."""
    value, elapsed = FINAL_REWARD, 0.0
    for place in range(len(state)):
        row = state[mdp.default_order[place]]
        elapsed = elapsed * mdp.waiting_costs + mdp.default_length[row]
        value += (row > _PARKED) * (mdp.worth * mdp.default_chance[row] - elapsed)
    return value


@njit(cache=True)
def _back_up(tree: _Tree, path: Integers) -> None:
    for step in range(len(path) - 1, -1, -1):
        node, action, outcome = path[step, 0], path[step, 1], path[step, 2]
        tree.visits[node, action] += 1
        tree.outcome_value[node, action, outcome] = tree.value[tree.child[node, action, outcome]]
        value = tree.reward[node, action]
        for each in (_SUCCESS, _FAILURE):
            value += tree.weight[node, action, each] * tree.outcome_value[node, action, each]
        tree.action_value[node, action] = value
        tree.value[node] = _highest(tree.action_value, node)


@njit(cache=True)
def _highest(action_value: Floats, node: int) -> float:
    highest = -np.inf
    for action in range(action_value.shape[1]):
        highest = max(highest, action_value[node, action])
    return highest
