"""Carry what an agent has learnt over to a changed model, and relearn only what has changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import default_rng
from numpy.typing import NDArray

from howcome.rl_explain.actors.algorithm import NEW, SourceIndices, Trained, Training, Weights
from howcome.rl_explain.actors.learner import practise, with_roots
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.model.graph import Graph
from howcome.rl_explain.model.reachability import END
from howcome.rl_explain.solver.policy_iteration import Values
from howcome.rl_explain.transforms.transform import Transform

# The practice that a state in focus gets, as a share of what it gets in a whole training.
_EFFORT = 0.4
# A state's best score has moved if it changed by this share of its size.
_MOVED = 0.01
_ROUNDING = 1e-12

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Change:
    """A changed model's `graph`. In the `affected` states something is new or works otherwise."""

    graph: Graph
    sources: SourceIndices
    affected: Mask

    @classmethod
    def between(cls, old: Graph, new: Graph, transforms: Sequence[Transform]) -> "Change":
        """States are matched through the state mappings, on the features that both models have."""
        shared = min(len(old.model.features), len(new.model.features))
        old_marks = _marks(_mapped_codes(old, transforms)[:, :shared])
        new_marks = _marks(new.codes(slice(None))[:, :shared])
        states = _find(new_marks, old_marks)

        names = {name: number for number, name in enumerate(new.model.named)}
        old_names = [each.name for each in old.model.actions]
        for transform in transforms:
            old_names = list(map(transform.map_action, old_names))
        # The extra entry at the end is the one that STUCK indexes.
        old_actions = np.array([*(names.get(name, NEW) for name in old_names), len(names)])
        new_actions = np.array([*(names[each.name] for each in new.model.actions), len(names)])
        choices = _find(
            _marks(np.column_stack([states[_owners(new)], new_actions[new.action]])),
            _marks(np.column_stack([_owners(old), old_actions[old.action]])),
        )

        gap = _signatures(new, new_marks) - _signatures(old, old_marks)[choices]
        differs = (choices == NEW) | (np.abs(gap) > _ROUNDING)
        affected = np.logical_or.reduceat(differs, new.first_choice[:-1])
        affected |= np.diff(new.first_choice) != np.diff(old.first_choice)[states]
        affected |= new.model.discount != old.model.discount
        return cls(
            new, SourceIndices(choices, _find(new_actions[:-1], old_actions[:-1])), affected
        )

    def everywhere(self) -> "Change":
        return replace(self, affected=np.ones_like(self.affected))


def focused_update(training: Training, before: Weights, change: Change, budget: Budget) -> Trained:
    """Practise from the affected states, then from those that lead to one whose score moved."""
    graph = change.graph
    training.restore(before, change.sources)
    scores = training.scores()
    at_first = _best(graph, scores)
    focus = change.affected
    done = np.zeros_like(focus)
    finished = True
    while focus.any() and finished:
        starts = with_roots(graph, np.flatnonzero(focus))
        finished = practise(training, starts, _EFFORT * float(focus.mean()), budget)
        scores = training.scores()
        done |= focus
        moved = ~np.isclose(_best(graph, scores), at_first, rtol=_MOVED, atol=0)
        focus = _leading_to(graph, moved) & ~done
    return Trained(graph, scores, training.weights(), finished)


def _mapped_codes(graph: Graph, transforms: Sequence[Transform]) -> Ints:
    codes = graph.codes(slice(None))
    for transform in transforms:
        # Most transforms keep the identity, which is not worth a call for each state.
        if type(transform).map_state is not Transform.map_state:
            codes = np.array([transform.map_state(tuple(row)) for row in codes.tolist()])
    return codes


def _marks(rows: Ints) -> Ints:
    """A 64-bit hash of each row. The constant seed only fixes the hash function."""
    marks: Ints = rows @ default_rng(0).integers(2**63, size=rows.shape[1])
    return marks


def _find(wanted: Ints, among: Ints) -> Ints:
    """The first place of each wanted number, or NEW."""
    values, places = np.unique(among, return_index=True)
    nearest = np.searchsorted(values, wanted).clip(max=len(values) - 1)
    return np.where(values[nearest] == wanted, places[nearest], NEW)


def _owners(graph: Graph) -> Ints:
    return np.repeat(np.arange(len(graph)), np.diff(graph.first_choice))


def _signatures(graph: Graph, marks: Ints) -> Values:
    """For each choice, a number that changes with its successors, chances or rewards."""
    reached = np.where(graph.successor == END, np.pi, marks[graph.successor] / 2**63)
    terms = graph.probability * (reached + graph.reward)
    return np.add.reduceat(terms, graph.first_transition[:-1])


def _best(graph: Graph, scores: Values) -> Values:
    return np.maximum.reduceat(scores, graph.first_choice[:-1])


def _leading_to(graph: Graph, states: Mask) -> Mask:
    hits = states[graph.successor] & (graph.successor != END)
    leading: Mask = np.logical_or.reduceat(hits, graph.first_transition[graph.first_choice[:-1]])
    return leading
