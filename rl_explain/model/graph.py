"""A model's reachable states, as sparse arrays."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.model import reachability
from howcome.rl_explain.model.bytecode import Program, encode, once
from howcome.rl_explain.model.conditions import ALWAYS
from howcome.rl_explain.model.dynamics import PROBABILITY_TIE
from howcome.rl_explain.model.features import State
from howcome.rl_explain.model.mdp import Action, Model
from howcome.rl_explain.model.reachability import END, FREE, STATES, STUCK, TRANSITIONS, Store

MAX_STATES = 2_000_000
MAX_BYTES = 10**9
_BYTES_TO_ESTIMATE_FROM = MAX_BYTES // 10  # the first few states may be unlike the rest
# The clock and Ctrl-C are only noticed between calls of the kernel.
_STATES_PER_CALL = 4096

Scalar = TypeVar("Scalar", bound=np.generic)


@dataclass(frozen=True, eq=False)
class Graph:
    """States are numbered as they were reached, and the start is 0.

    A choice is a state with an action that can be chosen in it. State `s` has the choices from
    `first_choice[s]` up to `first_choice[s + 1]`, in the model's order, and each choice has its
    transitions by `first_transition` in the same way. `action` indexes the model's actions, or is
    STUCK; `successor` is a state, or END.

    Attributes:
        roots: The numbers of the start and of the other states that were asked for.
        whole: False if states on no best trajectory from the start were left unexpanded.
    """

    model: Model
    roots: dict[State, int]
    whole: bool
    layout: NDArray[np.int64]
    keys: NDArray[np.int64]
    first_choice: NDArray[np.int64]
    action: NDArray[np.int32]
    first_transition: NDArray[np.int64]
    successor: NDArray[np.int32]
    probability: NDArray[np.float64]
    reward: NDArray[np.float64]

    def __len__(self) -> int:
        return len(self.keys)

    def codes(self, states: int | slice | NDArray[np.int64]) -> NDArray[np.int64]:
        """The features of one state or many, along the last axis."""
        word, shift, mask = self.layout.T
        codes: NDArray[np.int64] = self.keys[states][..., word] >> shift & mask
        return codes

    def state(self, number: int) -> State:
        return tuple(self.codes(number).tolist())

    def name(self, choice: int) -> str | None:
        action = self.action[choice]
        return None if action == STUCK else self.model.actions[action].name

    def choices(self, state: int, name: str) -> list[int]:
        """The choices of that name in a state: none, one, or its variants."""
        first, last = self.first_choice[state : state + 2].tolist()
        actions = enumerate(self.action[first:last].tolist(), first)
        return [c for c, a in actions if a != STUCK and self.model.actions[a].name == name]

    def likeliest(self, choice: int) -> int:
        """The likeliest transition of a choice; on a tie the first, which is the intended one."""
        first: int = self.first_transition[choice].item()
        chances = self.probability[first : self.first_transition[choice + 1]].tolist()
        enough = max(chances) - PROBABILITY_TIE
        return next(each for each, chance in enumerate(chances, first) if chance >= enough)

    def places_in(self, other: "Graph") -> NDArray[np.int64]:
        """For each state, its number in a graph with the same features, or else FREE."""
        keys = np.concatenate([other.keys, self.keys])
        slots = np.full(2 << len(other).bit_length(), FREE, dtype=np.int32)
        places = np.empty(len(self), dtype=np.int64)
        reachability.fill_slots(slots, keys, len(other))
        reachability.look_up(slots, keys, len(other), places)
        return places


class Arrays(NamedTuple):
    """A graph, as kernels read it."""

    first_choice: NDArray[np.int64]
    first_transition: NDArray[np.int64]
    successor: NDArray[np.int32]
    probability: NDArray[np.float64]
    reward: NDArray[np.float64]
    discount: float

    @classmethod
    def of(cls, graph: Graph) -> "Arrays":
        return cls(
            graph.first_choice,
            graph.first_transition,
            graph.successor,
            graph.probability,
            graph.reward,
            graph.model.discount,
        )


def explore(
    model: Model,
    also: Sequence[State] = (),
    *,
    max_states: int = MAX_STATES,
    deadline: float = math.inf,
    bounded: bool = False,
) -> Graph:
    """List what can be reached from the start, and from the states in `also`.

    With `bounded`, a deterministic model in which every step costs is explored only as deep as a
    best trajectory can be long. `deadline` is a reading of `time.monotonic`.
    """
    program = encode(model, deadline)
    roots = {state: number for number, state in enumerate(dict.fromkeys([model.start, *also]))}
    store = _seed(program, list(roots))
    costs = _step_costs(model) if bounded and not also else None
    state, after = np.empty((2, len(model.features)), dtype=np.int64)

    done = depth = layer_start = 0
    layer_end = 1 if costs else max_states + 1
    bound = math.inf
    while done < store.counts[STATES]:
        _check_size(store, done, min(int(store.counts[STATES]), layer_end))
        store = _with_room(store, program.most_transitions)
        last = min(done + _STATES_PER_CALL, layer_end)
        done = reachability.expand(program, store, done, last, state, after)
        count = int(store.counts[STATES])
        if count > max_states:
            raise TooManyStatesError(
                f"The model is past the limit of {max_states:,} states: {count:,} were reached."
            )
        if done < count and time.monotonic() > deadline:
            raise TooManyStatesError(f"Time ran out with {count:,} states reached, and more left.")
        if costs and done == layer_end:
            least, most = costs
            depth += 1
            if END in store.successor[layer_start : store.counts[TRANSITIONS]]:
                bound = min(bound, most * (1 - model.discount**depth))
            if least * (1 - model.discount ** (depth + 1)) > bound:
                store = _with_room(store, count - done)
                reachability.strand(store, done, count, -most)
                break
            layer_start, layer_end = int(store.counts[TRANSITIONS]), count

    states, choices, transitions = store.counts.tolist()
    return Graph(
        model=model,
        roots=roots,
        whole=done == states,
        layout=program.layout,
        keys=store.keys[:states],
        first_choice=store.first_choice[: states + 1],
        action=store.action[:choices],
        first_transition=store.first_transition[: choices + 1],
        successor=store.successor[:transitions],
        probability=store.probability[:transitions],
        reward=store.reward[:transitions],
    )


@once
def _action_costs(action: Action) -> frozenset[float]:
    """What the action can cost, with 0 standing for anything but a certain cost."""
    if len(action.outcomes) > 1:
        return frozenset({0.0})
    return frozenset(
        -sum(term.amount for term in outcome.rewards)
        if all(term.when is ALWAYS for term in outcome.rewards)
        else 0.0
        for outcome in action.all_outcomes()
    )


def _step_costs(model: Model) -> tuple[float, float] | None:
    """The least and the most that a step costs, if the model is deterministic and all do."""
    if len(model.merged.weights) > 1 or any(arrival.rewards for arrival in model.arrivals):
        return None
    costs = {-model.dead_end}.union(*map(_action_costs, model.actions))
    return (min(costs), max(costs)) if min(costs) > 0 else None


def _seed(program: Program, roots: Sequence[State]) -> Store:
    word, shift, _ = program.layout.T
    keys = np.zeros((len(roots), word.max(initial=0) + 1), dtype=np.int64)
    np.add.at(keys.T, word, (np.array(roots, dtype=np.int64) << shift).T)
    zero = np.zeros(1, dtype=np.int64)
    numbers, amounts = np.empty(0, dtype=np.int32), np.empty(0)
    counts = np.array([len(roots), 0, 0], dtype=np.int64)
    return Store(counts, numbers, keys, zero, numbers, zero, numbers, amounts, amounts)


def _check_size(store: Store, done: int, due: int) -> None:
    """Refuses before the memory is taken, if the states that are `due` go on as those `done`."""
    states, choices, transitions = store.counts.tolist()
    per_state = store.keys.itemsize * store.keys.shape[1] + 16
    used = per_state * states + 12 * choices + 20 * transitions
    if done and used > _BYTES_TO_ESTIMATE_FROM and used * due > MAX_BYTES * done:
        raise TooManyStatesError(
            f"The model would pass the limit of {MAX_BYTES / 1e9:g} GB: {states:,} states were "
            f"reached, with about {transitions // done:,} transitions from each."
        )


def _with_room(store: Store, more: int) -> Store:
    """The store, enlarged if it could not take this many more states and transitions."""
    states, _, transitions = store.counts.tolist()
    if states + more >= len(store.keys):
        size = max(1 << (states + more).bit_length(), _STATES_PER_CALL)
        slots = np.full(2 * size, FREE, dtype=np.int32)
        reachability.fill_slots(slots, store.keys, states)
        store = store._replace(
            slots=slots,
            keys=_grown(store.keys, size),
            first_choice=_grown(store.first_choice, size + 1),
        )
    if transitions + more >= len(store.successor):
        size = max(2 * (transitions + more), 8 * _STATES_PER_CALL)
        store = store._replace(
            action=_grown(store.action, size),
            first_transition=_grown(store.first_transition, size + 1),
            successor=_grown(store.successor, size),
            probability=_grown(store.probability, size),
            reward=_grown(store.reward, size),
        )
    return store


def _grown(old: NDArray[Scalar], length: int) -> NDArray[Scalar]:
    new = np.empty((length, *old.shape[1:]), dtype=old.dtype)
    new[: len(old)] = old
    return new
