"""A policy that is right for other numbers of the states or of the actions."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import bdtrc

from howcome.rl_explain.actors.controller import Ratings
from howcome.rl_explain.actors.pretrained.agent import PretrainedActor, greedy
from howcome.rl_explain.answer import Diagnosis, DiagnosisKind, Evident
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.exact.diagnoses.faults import falls_short
from howcome.rl_explain.exact.diagnoses.learning import ties
from howcome.rl_explain.exact.evaluator import ExactEvaluator
from howcome.rl_explain.phrases import listed, say
from howcome.rl_explain.solver.policy_iteration import Solution, Values, solve

_MOST_STATES = 5_000
_MOST_SWAPPED, _MOST_PERMUTED = 6, 4
_REGAINED = 0.75  # of the value that the agent loses
_ERROR = 0.02

_Codes = NDArray[np.int64]
_Move = Callable[[_Codes], _Codes]


class _Rewiring(NamedTuple):
    kind: DiagnosisKind
    sign: str
    change: str
    scores: Values


def miswiring(evaluator: ExactEvaluator) -> Iterator[Diagnosis]:
    """Name a renumbering under which the agent regains its value, and is right in most states.

    It must beat every constant action too, or it may only favour an action that is mostly good.
    """
    actor, real = evaluator.question.actor, evaluator.real
    if not isinstance(actor, PretrainedActor) or len(real.graph) > _MOST_STATES:
        return
    if evaluator.scores is None:
        return
    candidates = [*_of_choices(evaluator, actor, evaluator.scores), *_of_states(actor, real)]
    own, best = evaluator.value, real.values.item(0)
    needed = min(_chance_of(real, evaluator.scores), _ERROR / len(candidates))
    chances = [(_chance_of(real, one.scores), one) for one in candidates]
    for chance, one in sorted(chances, key=lambda pair: pair[0]):
        if chance >= needed:
            return
        mended = solve(real.graph, greedy(real.graph, one.scores)).values.item(0)
        if mended - own >= _REGAINED * (best - own) and mended > _best_constant(real):
            evidence: dict[str, Evident] = {"change": one.change, "own": own, "mended": mended}
            evidence["solved"] = not falls_short(mended, real)
            yield Diagnosis(one.kind, one.sign, evidence)
            return


def _best_constant(real: Solution) -> float:
    """Give the highest value of taking one action wherever that is possible."""
    graph = real.graph
    policies = (greedy(graph, 1.0 * (graph.action == one)) for one in np.unique(graph.action))
    return max(solve(graph, policy).values.item(0) for policy in policies)


def _chance_of(real: Solution, scores: Values) -> float:
    """Give the chance that random choices are best in as many of the states as these are.

    One action everywhere proves nothing.
    """
    graph, policy = real.graph, greedy(real.graph, scores)
    firsts, sizes = graph.first_choice[:-1], np.diff(graph.first_choice)
    is_best = ties(np.repeat(real.values, sizes), real.q)
    luck = np.add.reduceat(is_best.astype(int), firsts) / sizes
    is_rated = np.maximum.reduceat(scores, firsts) > np.minimum.reduceat(scores, firsts)
    counts = is_rated & (luck < 1)
    if len(np.unique(graph.action[policy][counts])) < 2:
        return 1.0
    return float(bdtrc(is_best[policy][counts].sum() - 1, counts.sum(), luck[counts].mean()))


def _of_choices(
    evaluator: ExactEvaluator, actor: PretrainedActor, scores: Values
) -> Iterator[_Rewiring]:
    graph = evaluator.real.graph
    if not np.isin(scores, (0, 1)).all():
        yield _Rewiring(DiagnosisKind.COSTS_AS_SCORES, "model", "", -scores)
    names = [say("runs.label", label=action.name) for action in graph.model.actions]
    ratings, states = (
        actor.ratings(graph),
        np.repeat(range(len(graph)), np.diff(graph.first_choice)),
    )
    for order in _orders(len(names)):
        pairs = [
            say("wiring.as", one=names[chosen], other=names[sent])
            for sent, chosen in enumerate(order)
            if sent != chosen
        ]
        change = say("wiring.send", pairs=listed(pairs))
        reordered = ratings[:, order][states, graph.action]
        yield _Rewiring(DiagnosisKind.ACTION_SCALE, "model", change, reordered)


def _orders(count: int) -> list[list[int]]:
    own = list(range(count))
    if count <= _MOST_PERMUTED:
        return [list(order) for order in permutations(own)][1:]
    pairs = combinations(own, 2) if count <= _MOST_SWAPPED else ()
    swaps = [[{one: other, other: one}.get(n, n) for n in own] for one, other in pairs]
    return [*swaps, own[1:] + own[:1], own[-1:] + own[:-1], own[::-1]]


def _of_states(actor: PretrainedActor, real: Solution) -> Iterator[_Rewiring]:
    origin = actor.world.origin
    if not (origin and origin.shape):
        return
    first = np.array(origin.first or 0)
    for change, move in _moves(origin.shape):

        def rate(keys: Sequence[Hashable], move: _Move = move) -> Ratings:
            codes = move(np.array(keys).reshape(len(keys), -1) - first)
            moved = (codes.clip(0, np.array(origin.shape) - 1) + first).tolist()
            is_tuple = isinstance(keys[0], tuple)
            return actor.rate([tuple(key) if is_tuple else key[0] for key in moved])

        with suppress(InputError):  # The user's own code refuses such an observation.
            scores = replace(actor, rate=rate).scores(real.graph)
            yield _Rewiring(DiagnosisKind.OBSERVATION_MISMATCH, "model", change, scores)


def _moves(shape: Sequence[int]) -> Iterator[tuple[str, _Move]]:
    """List the usual slips in numbering, each as a function of a row of codes for each state."""
    whole = say("wiring.observation")
    yield say("wiring.add", what=whole, amount=1), lambda codes: codes + 1
    yield say("wiring.subtract", what=whole, amount=1), lambda codes: codes - 1
    if len(shape) == 1:
        for columns in (n for n in range(2, shape[0]) if not shape[0] % n):
            rows = shape[0] // columns
            change = say("wiring.transpose", rows=rows, columns=columns)
            yield change, partial(_transposed, rows, columns)
        return
    axes = range(len(shape))
    for one, other in combinations(axes, 2):
        order = [{one: other, other: one}.get(axis, axis) for axis in axes]
        change = say("wiring.swap", one=f"observation[{one}]", other=f"observation[{other}]")
        yield change, partial(np.take, indices=order, axis=1)
    for axis in axes:
        change = say("wiring.mirror", what=f"observation[{axis}]")
        yield change, partial(_mirrored, axis, shape[axis])


def _transposed(rows: int, columns: int, codes: _Codes) -> _Codes:
    return codes % columns * rows + codes // columns


def _mirrored(axis: int, size: int, codes: _Codes) -> _Codes:
    return np.where(np.arange(codes.shape[1]) == axis, size - 1 - codes, codes)
