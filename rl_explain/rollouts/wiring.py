"""Is the agent wired rightly? A fault counts only if the run that mends it restores the return."""

from collections.abc import Iterator, Sequence
from itertools import tee

import numpy as np

from howcome.rl_explain.answer import Diagnosis, DiagnosisKind, Evident
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.phrases import amount, listed, number, say
from howcome.rl_explain.rollouts.adapters import InputMap
from howcome.rl_explain.rollouts.branch import Branch, Rollout
from howcome.rl_explain.rollouts.experiments import Experiments, gain, mean_return, success_rate
from howcome.rl_explain.rollouts.rewirings import Rewiring, other_factors, rewirings
from howcome.rl_explain.rollouts.runner import Runner

_NEARLY_ALWAYS = 0.9
_MOSTLY = 0.5
_MORE_SUCCESSES = 0.7
_KEPT = 0.5
"""A faulty agent has at most this share of the mended one's lead over a blind agent."""
_WORTH_CONFIRMING = 0.75  # the same share, on the few seeds of the screen
_SHARE_OF_TIME, _MOST_STEPS = 0.4, 300_000
_SHORT_EPISODE = 60
_SEMI_FINALISTS, _FINALISTS = 12, 4
_SCREENING_SEEDS, _CONFIRMING_SEEDS = 5, 15
_LEVEL = 0.995  # 98% for all the finalists together
_AS_GOOD = 0.05  # of the gain
_FAR = 6.0  # standard deviations of the training statistics


def miswiring(experiments: Experiments) -> Iterator[Diagnosis]:
    """Name the change of inputs, of actions or of sampling that mends a poor agent."""
    if not experiments.can_adapt or experiments.is_brief or _does_well(experiments):
        return
    seeds = experiments.seeds(_CONFIRMING_SEEDS, skip=_SCREENING_SEEDS)
    sampled = _sampled(experiments, seeds)
    finalists = _finalists(experiments)
    results = experiments.adapted([one.adapter for one in finalists], seeds)
    mends = [
        (rewiring, runs)
        for rewiring, runs in zip(finalists, results, strict=True)
        if _restores(experiments, runs) and _reacts(experiments, rewiring, seeds)
    ]
    mends.sort(key=lambda mend: -mean_return(mend[1]))
    if sampled and not (mends and gain(sampled, mends[0][1])[0] > 0):
        yield Diagnosis(DiagnosisKind.NEEDS_SAMPLING, "run", _returns(experiments, sampled))
    elif mends:
        yield _diagnosis(experiments, mends)
    else:
        yield from _outside_the_statistics(experiments)


def is_mend(diagnosis: Diagnosis) -> bool:
    """Tell whether `miswiring` has found this diagnosis by a run that mends the agent."""
    return diagnosis.kind is DiagnosisKind.NEEDS_SAMPLING or "change" in diagnosis.evidence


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
        experiments.seeds(_CONFIRMING_SEEDS),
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
    if best and better and gain(own, better, _LEVEL)[0] > 0:
        evidence |= _returns(experiments, better) | {"other": world.actions.phrase(best)}
        yield Diagnosis(DiagnosisKind.CONSTANT_ACTION, "other", evidence)
    elif overall.success is not None or (
        experiments.random.returns.interval()[0] > overall.returns.interval()[1]
    ):
        yield Diagnosis(DiagnosisKind.CONSTANT_ACTION, "run", evidence)


def _are_alike(runs: Sequence[Rollout], others: Sequence[Rollout]) -> bool:
    returns = [[run.return_ for run in side] for side in (runs, others)]
    return bool(np.allclose(returns[0], returns[1], rtol=0.05))


def _does_well(experiments: Experiments) -> bool:
    """Tell whether no mend could count, which spares a healthy agent the search."""
    world, overall = experiments.world, experiments.evaluator.overall
    threshold = getattr(world.simulator.env.unwrapped.spec, "reward_threshold", None)
    if threshold is not None and overall.returns.mean >= threshold:
        return True
    if (overall.success or 0) >= _NEARLY_ALWAYS:
        return True
    own = overall.returns.mean
    dearest = max(0.0, *experiments.evaluator.own.track.rewards, *world.simulator.probe.rewards)
    limit = world.origin.time_limit if world.origin else None
    probe = world.simulator.probe
    lasts_as_long = not overall.steps.deviation and overall.steps.mean >= max(probe.lengths)
    ceiling = dearest * (limit or (overall.steps.mean if lasts_as_long else world.longest_episode))
    blind = _blind(experiments, experiments.seeds(_SCREENING_SEEDS))
    return blind < own <= ceiling and own - blind > _WORTH_CONFIRMING * (ceiling - blind)


def _blind(experiments: Experiments, seeds: Sequence[int]) -> float:
    """Give the return of the better of random actions and the best constant one."""
    best = experiments.best_constant
    constant = experiments.constant(best, seeds) if best else []
    return max(experiments.random.returns.mean, mean_return(constant))


def _finalists(experiments: Experiments) -> list[Rewiring]:
    """Try all candidates on one or two seeds, and the best of them on a few more."""
    candidates, tried = tee(rewirings(experiments))
    first = experiments.seeds(1 + (experiments.evaluator.overall.steps.mean < _SHORT_EPISODE))
    adapters = (candidate.adapter for candidate in candidates)
    screened = experiments.screened(adapters, first, share=_SHARE_OF_TIME, steps=_MOST_STEPS)
    returns = {next(tried): mean_return(runs) for runs in screened}
    if next(tried, None):
        experiments.left_out.append(say("wiring.left_out", tried=len(returns)))
    as_it_is = mean_return(experiments.own(first))
    better = [candidate for candidate in returns if returns[candidate] > as_it_is]
    best = sorted(better, key=lambda candidate: -returns[candidate])[:_SEMI_FINALISTS]
    if not best:
        return []
    seeds = experiments.seeds(_SCREENING_SEEDS)
    own, blind = mean_return(experiments.own(seeds)), _blind(experiments, seeds)
    returns = _scores(experiments, best, seeds)
    leader = max(returns, key=returns.__getitem__)
    returns |= _scores(experiments, other_factors(leader), seeds)
    finalists: dict[object, Rewiring] = {}
    for candidate in sorted(returns, key=lambda candidate: -returns[candidate]):
        lead = returns[candidate] - blind
        if lead > 0 and own - blind < _WORTH_CONFIRMING * lead:
            finalists.setdefault((candidate.kind, candidate.sign, candidate.inputs), candidate)
    return list(finalists.values())[:_FINALISTS]


def _scores(
    experiments: Experiments, candidates: Sequence[Rewiring], seeds: Sequence[int]
) -> dict[Rewiring, float]:
    results = experiments.adapted([candidate.adapter for candidate in candidates], seeds)
    return dict(zip(candidates, map(mean_return, results), strict=True))


def _restores(experiments: Experiments, runs: Sequence[Rollout]) -> bool:
    """Tell whether these runs, on seeds that did not pick them, are those of a working agent.

    Crossed wires also improve a bad agent by luck, or by making it hold still. So the runs must
    clearly beat random and constant actions too, and mostly succeed if there is such a thing.
    """
    if not runs:
        return False
    seeds = [run.seed for run in runs]
    own, mended, success = experiments.own(seeds), mean_return(runs), success_rate(runs)
    if gain(own, runs, _LEVEL)[0] <= 0 or (success is not None and success < _MOSTLY):
        return False
    best = experiments.best_constant
    constant = experiments.constant(best, seeds) if best else []
    if constant and gain(constant, runs)[0] <= 0:
        return False
    if mended <= experiments.random.returns.interval(_LEVEL)[1]:
        return False
    if success is not None and success - (success_rate(own) or 0) >= _MORE_SUCCESSES:
        return True
    blind = _blind(experiments, seeds)
    return mean_return(own) - blind <= _KEPT * (mended - blind)


def _reacts(experiments: Experiments, rewiring: Rewiring, seeds: Sequence[int]) -> bool:
    """Tell whether the mended agent varies its actions. A better constant is no mend."""
    branches = (Branch(seed, adapter=rewiring.adapter) for seed in seeds[:_SCREENING_SEEDS])
    taken: set[str] = set()
    for branch in branches:
        taken.update(experiments.runner.recorded(branch).track.actions)
        if len(taken) > 1:
            return True
    return False


def _sampled(experiments: Experiments, seeds: Sequence[int]) -> list[Rollout]:
    """Give the runs in which the agent draws its actions, if it can and they mend it."""
    if not (sampler := experiments.runner.controller.sampler()):
        return []
    runner = Runner(experiments.world, sampler, experiments.runner.budget)
    few = experiments.seeds(_SCREENING_SEEDS)
    try:
        if mean_return(list(runner.run(map(Branch, few)))) <= mean_return(experiments.own(few)):
            return []
        runs = list(runner.run(map(Branch, seeds)))
    except InputError:  # Its ratings turn out to be no probabilities.
        return []
    return runs if _restores(experiments, runs) else []


def _returns(experiments: Experiments, runs: Sequence[Rollout]) -> dict[str, Evident]:
    own = mean_return(experiments.own([run.seed for run in runs]))
    return {"own": own, "mended": mean_return(runs), "episodes": len(runs)}


def _diagnosis(
    experiments: Experiments, mends: Sequence[tuple[Rewiring, list[Rollout]]]
) -> Diagnosis:
    """Of the mends that do about equally well, name first the one that touches fewest inputs."""
    _, runs = mends[0]
    own = mean_return(experiments.own([run.seed for run in runs]))
    enough = mean_return(runs) - _AS_GOOD * (mean_return(runs) - own)
    good = [mend for mend in mends if mean_return(mend[1]) >= enough]
    (best, runs), *others = sorted(good, key=lambda mend: max(len(mend[0].inputs), 1))
    rivals = [
        say("wiring.rival", change=rewiring.change, value=amount(mean_return(theirs)))
        for rewiring, theirs in others
    ]
    evidence = _returns(experiments, runs) | {"change": best.change, "rivals": ""}
    if rivals:
        evidence["rivals"] = " " + say("wiring.rivals", changes=listed(rivals, "or"))
    if isinstance(best.adapter, InputMap):
        evidence |= {"inputs": [one.index for one in best.inputs], "factor": best.adapter.factor}
    return Diagnosis(best.kind, best.sign, evidence)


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
