"""Is the agent wired rightly? A fault counts only if the run that mends it restores the return."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import tee

import numpy as np

from howcome.rl_explain.actors.controller import Controller
from howcome.rl_explain.answer import Diagnosis, DiagnosisKind, Evident
from howcome.rl_explain.phrases import amount, listed, number, say
from howcome.rl_explain.render.diagnoses import filled
from howcome.rl_explain.rollouts.adapters import InputMap
from howcome.rl_explain.rollouts.branch import Branch, Rollout
from howcome.rl_explain.rollouts.experiments import Experiments, gain, mean_return
from howcome.rl_explain.rollouts.rewirings import Rewiring, other_amounts, rewirings
from howcome.rl_explain.rollouts.sensitivity import reacted_to
from howcome.rl_explain.rollouts.standing import (
    CONFIRMING_SEEDS,
    LEVEL,
    SCREENING_SEEDS,
    blind_return,
    does_well,
    fresh_seeds,
    improves,
    is_notable,
    restores,
    returns_of,
    solves,
)

_MOSTLY = 0.5
_SHARE_OF_TIME, _MOST_STEPS = 0.4, 300_000
_SHORT_EPISODE = 60
_SEMI_FINALISTS, _FINALISTS = 12, 4
_AS_GOOD = 0.05  # of the gain
_FAR = 6.0  # standard deviations of the training statistics
_OF_CHOOSING = (
    DiagnosisKind.NEEDS_SAMPLING,
    DiagnosisKind.COSTS_AS_SCORES,
    DiagnosisKind.SHARED_OBSERVATION,
)

_Mend = tuple[Rewiring, list[Rollout]]


def miswiring(experiments: Experiments) -> Iterator[Diagnosis]:
    """Name the change of inputs, of actions or of choosing that mends a poor agent.

    A change that only improves it is kept as a clue.
    """
    if not experiments.can_adapt or experiments.is_brief or does_well(experiments):
        return
    seeds, controller = fresh_seeds(experiments), experiments.runner.controller
    finalists = _finalists(experiments)
    results = experiments.adapted([one.adapter for one in finalists], seeds)
    helpful = [
        (rewiring, runs)
        for rewiring, runs in zip(finalists, results, strict=True)
        if improves(experiments, runs) and _reacts(experiments, rewiring, seeds)
    ]
    helpful.sort(key=lambda mend: -mean_return(mend[1]))
    mends = [mend for mend in helpful if restores(experiments, mend[1])]
    for kind, variant in (
        (DiagnosisKind.COSTS_AS_SCORES, controller.minimiser()),
        (DiagnosisKind.NEEDS_SAMPLING, controller.sampler()),
    ):
        runs = _restoring(experiments, variant, seeds) if variant else []
        if runs and not (mends and gain(runs, mends[0][1])[0] > 0):
            evidence = returns_of(experiments, runs)
            if kind is DiagnosisKind.COSTS_AS_SCORES:
                evidence["solved"] = solves(experiments, runs)
            yield Diagnosis(kind, "run", evidence)
            return
    if helpful:
        found = _diagnosis(experiments, mends or helpful)
        if mends and found.sign != "offset":  # An offset also retunes a sound input's threshold.
            yield found
            return
        experiments.improvement = filled("clue.offset" if mends else "clue.helps", found.evidence)
    yield from _outside_the_statistics(experiments)


def is_mend(diagnosis: Diagnosis) -> bool:
    """Tell whether a diagnosis was found by a run that mends how the agent acts."""
    return diagnosis.kind in _OF_CHOOSING or "change" in diagnosis.evidence


def constant_action(experiments: Experiments) -> Iterator[Diagnosis]:
    """Name an agent that always takes one action, if that fails or another would earn more."""
    world, overall = experiments.world, experiments.evaluator.overall
    if not experiments.can_adapt or (overall.success or 0) >= _MOSTLY:
        return
    action, *others = {name for run in experiments.recorded for name in run.track.actions}
    is_constant = all(world.actions.are_alike(action, other) for other in others)
    if not (is_constant and np.ptp(experiments.rows, axis=0).any()):
        return
    action, seeds = (
        experiments.evaluator.own.track.actions[0],
        experiments.seeds(CONFIRMING_SEEDS),
    )
    own, same = experiments.own(seeds), experiments.constant(action, seeds)
    if world.simulator.repeats and not (same and _are_alike(own, same)):
        return  # It does something else in the episodes that were not recorded.
    evidence: dict[str, Evident] = {
        "action": world.actions.phrase(action),
        "own": overall.returns.mean,
        "random": experiments.random.returns.mean,
    }
    best = experiments.best_constant
    better = experiments.constant(best, seeds) if best else []
    if best and better and gain(own, better, LEVEL)[0] > 0:
        evidence |= returns_of(experiments, better) | {"other": world.actions.phrase(best)}
        yield Diagnosis(DiagnosisKind.CONSTANT_ACTION, "other", evidence)
    elif overall.success is not None or (
        experiments.random.returns.interval()[0] > overall.returns.interval()[1]
    ):
        yield Diagnosis(DiagnosisKind.CONSTANT_ACTION, "run", evidence)


def _are_alike(runs: Sequence[Rollout], others: Sequence[Rollout]) -> bool:
    returns = [[run.return_ for run in side] for side in (runs, others)]
    return bool(np.allclose(returns[0], returns[1], rtol=0.05))


def _finalists(experiments: Experiments) -> list[Rewiring]:
    """Try all candidates on one or two seeds, and the best of them on a few more."""
    candidates, tried = tee(rewirings(experiments, experiments.rows))
    first = experiments.seeds(1 + (experiments.evaluator.overall.steps.mean < _SHORT_EPISODE))
    adapters = (candidate.adapter for candidate in candidates)
    screened = experiments.screened(adapters, first, share=_SHARE_OF_TIME, steps=_MOST_STEPS)
    returns = {next(tried): mean_return(runs) for runs in screened}
    if next(tried, None):
        experiments.left_out.append(say("wiring.left_out", tried=len(returns)))
    as_it_is = mean_return(experiments.own(first))
    better = [candidate for candidate in returns if returns[candidate] > as_it_is]
    best = _diverse(sorted(better, key=lambda candidate: -returns[candidate]))[:_SEMI_FINALISTS]
    if not best:
        return []
    seeds = experiments.seeds(SCREENING_SEEDS)
    own, blind = mean_return(experiments.own(seeds)), blind_return(experiments, seeds)
    returns = _scores(experiments, best, seeds)
    for sign in ("scale", "offset"):
        alike = [one for one in returns if one.sign == sign and returns[one] > own]
        if leader := max(alike, key=returns.__getitem__, default=None):
            returns |= _scores(experiments, other_amounts(leader), seeds)
    finalists: dict[object, Rewiring] = {}
    for candidate in sorted(returns, key=lambda candidate: -returns[candidate]):
        if is_notable(own, returns[candidate], blind):
            finalists.setdefault((candidate.kind, candidate.sign, candidate.inputs), candidate)
    return list(finalists.values())[:_FINALISTS]


def _diverse(ranked: Sequence[Rewiring]) -> list[Rewiring]:
    """Keep the best two amounts of each change, so that those of one do not crowd out the rest."""
    seen: Counter[object] = Counter()
    kept = []
    for candidate in ranked:
        seen[key := (candidate.kind, candidate.sign, candidate.inputs)] += 1
        if seen[key] <= 2 or not candidate.is_vague:
            kept.append(candidate)
    return kept


def _scores(
    experiments: Experiments, candidates: Sequence[Rewiring], seeds: Sequence[int]
) -> dict[Rewiring, float]:
    results = experiments.adapted([candidate.adapter for candidate in candidates], seeds)
    return dict(zip(candidates, map(mean_return, results), strict=True))


def _reacts(experiments: Experiments, rewiring: Rewiring, seeds: Sequence[int]) -> bool:
    """Tell whether the mended agent varies its actions. A better constant is no mend."""
    branches = (Branch(seed, adapter=rewiring.adapter) for seed in seeds[:SCREENING_SEEDS])
    taken: set[str] = set()
    for branch in branches:
        taken.update(experiments.runner.recorded(branch).track.actions)
        if len(taken) > 1:
            return True
    return False


def _restoring(
    experiments: Experiments, variant: Controller, seeds: Sequence[int]
) -> list[Rollout]:
    """Give the runs of a variant of the agent, if they mend it."""
    few = experiments.seeds(SCREENING_SEEDS)
    if mean_return(experiments.played_by(variant, few)) <= mean_return(experiments.own(few)):
        return []
    runs = experiments.played_by(variant, seeds)
    return runs if restores(experiments, runs) else []


def _diagnosis(experiments: Experiments, mends: Sequence[_Mend]) -> Diagnosis:
    """Of the mends that do about equally well, name first the plainest, then the narrowest."""
    _, runs = mends[0]
    own = mean_return(experiments.own([run.seed for run in runs]))
    enough = mean_return(runs) - _AS_GOOD * (mean_return(runs) - own)
    good = [mend for mend in mends if mean_return(mend[1]) >= enough]
    good.sort(key=lambda mend: (mend[0].is_vague, max(len(mend[0].inputs), 1)))
    (best, runs), *others = good
    rivals = [
        say("wiring.rival", change=rewiring.change, value=amount(mean_return(theirs)))
        for rewiring, theirs in others
    ]
    evidence = returns_of(experiments, runs) | {"change": best.change, "rivals": ""}
    if rivals:
        evidence["rivals"] = " " + say("wiring.rivals", changes=listed(rivals, "or"))
    if best.names_a_fault:
        evidence["solved"] = solves(experiments, runs) and _is_telling(experiments, best)
    if best.inputs:
        evidence["inputs"] = [one.index for one in best.inputs]
    if isinstance(best.adapter, InputMap) and isinstance(best.adapter.factor, int | float):
        evidence["factor"] = best.adapter.factor
    return Diagnosis(best.kind, best.sign, evidence)


def _is_telling(experiments: Experiments, rewiring: Rewiring) -> bool:
    """Tell whether more than the gain speaks for another order of the inputs.

    It does if the agent then makes use of two of the moved inputs, or if it reacts to none of the
    values that they have now. An agent that reads just one, and reacts to it, may have been meant
    to read it. Another input then only serves its rule better.
    """
    adapter, rows = rewiring.adapter, experiments.rows
    if not isinstance(adapter, InputMap) or adapter.sources == adapter.targets:
        return True
    targets, sources = (
        [it.position for it in side] for side in (adapter.targets, adapter.sources)
    )
    moved = rows.copy()
    moved[:, targets] = rows[:, sources]
    inputs = [one for one, it in zip(adapter.targets, adapter.sources, strict=True) if one != it]
    uses_two = len(reacted_to(experiments, inputs, moved)) > 1
    return uses_two or not reacted_to(experiments, inputs, rows)


def _outside_the_statistics(experiments: Experiments) -> Iterator[Diagnosis]:
    """Look at the starts alone, since a failing agent soon gets where it has never been."""
    moments = experiments.runner.controller.training_moments
    starts = np.array([run.track.rows[0] for run in experiments.recorded])
    if moments is None or moments[0].shape != starts.shape[1:]:
        return
    mean, deviation = moments
    distance = (np.abs(starts - mean) / deviation).min(axis=0)
    inputs = experiments.layout.inputs
    far = [one for one in inputs if not one.is_region and distance[one.position] > _FAR]
    if far:
        worst = max(far, key=lambda one: distance[one.position])
        evidence: dict[str, Evident] = {
            "inputs": [one.index for one in far],
            "name": worst.label,
            "value": number(starts[0, worst.position]),
            "mean": number(mean[worst.position]),
            "deviation": number(deviation[worst.position]),
        }
        yield Diagnosis(DiagnosisKind.OBSERVATION_MISMATCH, "statistics", evidence)
