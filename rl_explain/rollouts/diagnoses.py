"""The faults that runs can show, where there is no model to find them in."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from statistics import fmean

from howcome.rl_explain.actors.controller import Controller
from howcome.rl_explain.actors.optimal import Optimal
from howcome.rl_explain.answer import Diagnosis, DiagnosisKind
from howcome.rl_explain.budget import StoppedError
from howcome.rl_explain.rollouts.baseline import random_runs
from howcome.rl_explain.rollouts.branch import Branch, Rollout
from howcome.rl_explain.rollouts.changes import rule_changes
from howcome.rl_explain.rollouts.contrast import EPISODES
from howcome.rl_explain.rollouts.estimates import Tally
from howcome.rl_explain.rollouts.evaluator import RolloutEvaluator
from howcome.rl_explain.transforms.environment import MoreTime

_LONGEST_LOOP = 50
_LAPS = 3
_MOSTLY = 0.5
_LEVEL = 0.99
_NEARLY_ALWAYS = 0.9


def diagnose(evaluator: RolloutEvaluator) -> tuple[Diagnosis, ...]:
    """A fault that accounts for a poor return comes instead of saying that it is untrained."""
    found: list[Diagnosis] = []
    with suppress(StoppedError):
        for check in (_normalization, _time_limit, _loop, _discount):
            found += check(evaluator)
        is_solver = evaluator.runner.controller.solves or isinstance(
            evaluator.question.actor, Optimal
        )
        if not (found or is_solver):
            found += _against_chance(evaluator)
    return tuple(found)


def missing_normalization(controller: Controller, runs: Tally) -> Diagnosis | None:
    """The wrapper may have scaled only the rewards, so an agent that succeeds is left alone."""
    if controller.lacks_normalization and (runs.success or 0) < _NEARLY_ALWAYS:
        return Diagnosis(DiagnosisKind.MISSING_NORMALIZATION, "checkpoint")
    return None


def _normalization(evaluator: RolloutEvaluator) -> Iterator[Diagnosis]:
    if found := missing_normalization(evaluator.runner.controller, _tally(evaluator)):
        yield found


def _time_limit(evaluator: RolloutEvaluator) -> Iterator[Diagnosis]:
    """A way that is cut off, and that would end well in more time."""
    ways = [("run_agent", evaluator.own, Branch(evaluator.own.seed), _tally(evaluator))]
    if evaluator.difference:
        branch = replace(evaluator.branch, plan=evaluator.plan)
        ways.append(("run_expected", evaluator.yours, branch, evaluator.contrast.second))
    for sign, run, branch, tally in ways:
        if run.terminated or run.success or tally.timeouts.mean < _MOSTLY:
            continue
        longer = [each for each in rule_changes(evaluator.world) if isinstance(each, MoreTime)]
        if longer and not evaluator.runner.controller.grid_points:
            after = evaluator.runner.recorded(replace(branch, changes=(longer[-1],)))
            if after.terminated and _has_arrived(after):
                evidence = {"limit": run.steps, "steps": after.steps}
                yield Diagnosis(DiagnosisKind.TIME_LIMIT, sign, evidence)


def _loop(evaluator: RolloutEvaluator) -> Iterator[Diagnosis]:
    """Holding still is the very point of some tasks, so there has to be a goal that it misses."""
    world, own = evaluator.world, evaluator.own
    if own.terminated or own.success or _tally(evaluator).timeouts.mean < _MOSTLY:
        return
    if not (own.success is False or world.simulator.probe.pays_for_ending):
        return
    steps = list(zip(own.track.sights, own.track.actions, strict=False))
    for length in range(1, min(_LONGEST_LOOP, own.steps // _LAPS) + 1):
        breaks = (n for n in range(own.steps - length) if steps[n] != steps[n + length])
        first = max(breaks, default=-1) + 1
        if own.steps - first >= max(_LAPS * length, own.steps / 2):
            pay = sum(own.track.rewards[first : first + length])
            kind = DiagnosisKind.REWARD_LOOP if pay > 0 else DiagnosisKind.LOOP
            yield Diagnosis(kind, "run", {"step": first + 1, "length": length, "pay": float(pay)})
            return


def _discount(evaluator: RolloutEvaluator) -> Iterator[Diagnosis]:
    """The expected way earns more in all, and less as the agent counts."""
    discount = evaluator.runner.controller.discount
    if evaluator.difference and discount == evaluator.world.model.discount:
        contrast = evaluator.contrast
        plain, value = map(contrast.interval_of, (contrast.return_gain, contrast.value_gain))
        if plain[0] > 0 > value[1]:
            evidence: dict[str, str | float] = {
                "discount": f"{discount:g}",
                "loss": -contrast.value_gain.mean,
            }
            yield Diagnosis(DiagnosisKind.OTHER_DISCOUNT, "run", evidence)


def _against_chance(evaluator: RolloutEvaluator) -> Iterator[Diagnosis]:
    if (_tally(evaluator).success or 0) >= _MOSTLY:
        return
    chance = random_runs(evaluator.world, evaluator.own.seed, evaluator.runner.budget)
    own, rewards = evaluator.overall, evaluator.own.track.rewards
    if own.returns.count < EPISODES or (own.success or 0) >= _MOSTLY:
        return
    evidence = {"own": own.returns.mean, "random": chance.returns.mean}
    is_quick = own.steps.interval(_LEVEL)[1] < chance.steps.interval(_LEVEL)[0]
    costs = len(rewards) > 1 and fmean(rewards[:-1]) < 0
    if own.success is not None and is_quick and costs and own.returns.mean > chance.returns.mean:
        if own.success == 0 and own.timeouts.mean == 0 and _ends_cheaply(evaluator.own, chance):
            yield Diagnosis(
                DiagnosisKind.EARLY_EXIT, "run", evidence | {"steps": round(own.steps.mean)}
            )
    elif _is_no_better(own, chance):
        yield Diagnosis(DiagnosisKind.UNTRAINED, "run", evidence)


def _ends_cheaply(run: Rollout, chance: Tally) -> bool:
    """Failing costs less than going on for as long as random actions do."""
    *steps, last = run.track.rewards
    return last > fmean(steps) * (chance.steps.mean - run.steps)


def _is_no_better(own: Tally, chance: Tally) -> bool:
    """Its lead, at the most, is small beside the spread of random episodes."""
    if own.success is None and not chance.returns.deviation:
        return own.returns.mean < chance.returns.mean  # Perhaps there is nothing to learn.
    lead = own.returns.interval()[1] - chance.returns.mean
    return lead <= chance.returns.deviation and own.returns.mean <= chance.returns.interval()[1]


def _has_arrived(run: Rollout) -> bool:
    *earlier, last = run.track.rewards
    return last > max(0, *earlier) if run.success is None and earlier else bool(run.success)


def _tally(evaluator: RolloutEvaluator) -> Tally:
    return evaluator.contrast.first if evaluator.plan else evaluator.overall
