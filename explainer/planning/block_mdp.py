"""The local MDP of one block.

Its state is the state of each fact, and a move changes one fact only. So the MDP is given as one
small chain of states for each fact, which a profile unfolds from its formulas, and the product of
the chains is never built.

A move costs its length. In the paper's MDP it does so for each fact that is still open, so that a
move of length 1 earns the paper's reward: grounded minus total facts afterwards, and 100 once no
fact is open.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto
from typing import Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from howcome.explainer.topic import Move


class Control(StrEnum):
    """The actions that say nothing."""

    LISTEN = auto()  # end the turn, so that the feedback is about this fact
    MOVE_ON = auto()  # from a fact that was never told, that skips it


Action: TypeAlias = Move | Control

# The columns of the tables. The paper's MDP has only the `MOVES`.
MOVES = (Move.PROVIDE, Move.REPEAT, Move.ADD, Move.EXAMPLE, Move.COMPARE)
ACTIONS: tuple[Action, ...] = (*MOVES, Move.VERIFY, Control.LISTEN, Control.MOVE_ON)
FINAL_REWARD = 100.0

State = TypeVar("State", bound=Hashable)


class Settled(IntEnum):
    """The two states in which a fact needs no more moves, and their rows in every table."""

    GROUNDED = 0
    PARKED = 1


@dataclass(frozen=True)
class Transition(Generic[State]):
    """A move that leads to `success` with `chance`, and otherwise to `failure`."""

    move: Action
    chance: float
    success: State | Settled
    failure: State | Settled
    length: float = 1.0


class BlockMDP(NamedTuple):
    """The chains as tables, indexed by [fact state] or [fact state, move].

    A tuple, because compiled code can take one as it is.
    """

    start: NDArray[np.int64]  # [fact]: its state now
    chance: NDArray[np.float64]  # 0 where the move is not available
    success: NDArray[np.int64]
    failure: NDArray[np.int64]
    length: NDArray[np.float64]
    default_length: NDArray[np.float64]  # expected, until the default policy settles the fact
    default_chance: NDArray[np.float64]  # that the default policy grounds it
    default_order: NDArray[np.int64]  # in which the default policy takes the facts
    requires: NDArray[np.bool_]  # [fact, prerequisite]
    worth: float  # the reward for grounding a fact
    surcharge: float  # added to a move's length, as a share, for each open prerequisite
    waiting_costs: bool  # whether a move's length counts once for each open fact


def build_mdp(
    start: Sequence[State],
    transitions: Callable[[State], Iterable[Transition[State]]],
    *,
    requires: Sequence[Sequence[int]] = (),
    worth: float = 1.0,
    surcharge: float = 0.0,
    waiting_costs: bool = True,
    actions: Sequence[Action] = MOVES,
) -> BlockMDP:
    """Unfold the chain of each open fact. A chain has no cycles, but a failure may stay put."""
    chains = _Chains(transitions, actions, parking_cost=worth / len(start))
    rows = np.array([chains.unfold(state) for state in start])
    tables = np.array(chains.tables).transpose(2, 0, 1).copy()
    default_length = np.array(chains.default_length)
    prerequisites = np.zeros((len(start), len(start)), dtype=np.bool_)
    for fact, earlier in enumerate(requires):
        prerequisites[fact, list(earlier)] = True
    shortest_first = np.argsort(default_length[rows], kind="stable")
    return BlockMDP(
        start=rows,
        chance=tables[0],
        success=tables[1].astype(np.int64),
        failure=tables[2].astype(np.int64),
        length=tables[3],
        default_length=default_length,
        default_chance=np.array(chains.default_chance),
        default_order=shortest_first,
        requires=prerequisites,
        worth=float(worth),
        surcharge=float(surcharge),
        waiting_costs=waiting_costs,
    )


_UNAVAILABLE = (0.0, 0, 0, 0.0)


class _Chains(Generic[State]):
    """Numbers the fact states, and solves each for the default policy: one fact at a time."""

    def __init__(
        self,
        transitions: Callable[[State], Iterable[Transition[State]]],
        actions: Sequence[Action],
        parking_cost: float,
    ) -> None:
        self._actions = actions
        self._transitions = transitions
        self._parking_cost = parking_cost
        self._rows: dict[State, int] = {}
        self.tables = [[_UNAVAILABLE] * len(actions) for _ in Settled]
        self.default_length = [0.0, 0.0]
        self.default_chance = [1.0, 0.0]

    def unfold(self, state: State | Settled) -> int:
        if isinstance(state, Settled):
            return int(state)
        if state in self._rows:
            return self._rows[state]
        row = self._rows[state] = len(self.tables)
        self.tables.append([_UNAVAILABLE] * len(self._actions))
        self.default_length.append(0.0)
        self.default_chance.append(0.0)
        prospects = [self._add(row, transition) for transition in self._transitions(state)]
        best = min(prospects, key=lambda prospect: prospect[0] - self._parking_cost * prospect[1])
        self.default_length[row], self.default_chance[row] = best
        return row

    def _add(self, row: int, transition: Transition[State]) -> tuple[float, float]:
        """Enter a move, and return the length and the chance of grounding that it leads to."""
        chance = transition.chance
        success = self.unfold(transition.success)
        failure = self.unfold(transition.failure)
        entry = (chance, success, failure, transition.length)
        self.tables[row][self._actions.index(transition.move)] = entry
        lengths, chances = self.default_length, self.default_chance
        if failure == row:
            return transition.length / chance + lengths[success], chances[success]
        return (
            transition.length + chance * lengths[success] + (1 - chance) * lengths[failure],
            chance * chances[success] + (1 - chance) * chances[failure],
        )
