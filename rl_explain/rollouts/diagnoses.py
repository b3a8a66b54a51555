"""The faults that runs can show, where there is no model to find them in."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from statistics import fmean

import numpy as np

from howcome.rl_explain.actors.controller import Controller
from howcome.rl_explain.actors.optimal import Optimal
from howcome.rl_explain.answer import Diagnosis, DiagnosisKind, Evident
from howcome.rl_explain.budget import StoppedError
from howcome.rl_explain.phrases import amount, listed, quoted, say
from howcome.rl_explain.rollouts.branch import Branch, Rollout
from howcome.rl_explain.rollouts.broken_inputs import not_a_number, stuck_inputs
from howcome.rl_explain.rollouts.changes import rule_changes
from howcome.rl_explain.rollouts.contrast import EPISODES, loop_from
from howcome.rl_explain.rollouts.estimates import Tally
from howcome.rl_explain.rollouts.evaluator import RolloutEvaluator
from howcome.rl_explain.rollouts.experiments import Experiments
from howcome.rl_explain.rollouts.future_leak import future_leak
from howcome.rl_explain.rollouts.lag import lag
from howcome.rl_explain.rollouts.masking import mask_faults
from howcome.rl_explain.rollouts.memory import lasting_memory, shared_observation
from howcome.rl_explain.rollouts.randomness import random_choices
from howcome.rl_explain.rollouts.reward_design import failure_pays, sparse_reward
from howcome.rl_explain.rollouts.reward_sign import reward_sign
from howcome.rl_explain.rollouts.spaces import action_scale
from howcome.rl_explain.rollouts.standing import does_poorly, does_well
from howcome.rl_explain.rollouts.wiring import constant_action, miswiring
from howcome.rl_explain.transforms.environment import MoreTime
from howcome.rl_explain.worlds.gym.hidden import left_behind
from howcome.rl_explain.worlds.gym.probing import Probe

_LONGEST_LOOP = 50
_LAPS = 3
_MOSTLY = 0.5
_LEVEL = 0.99
_NEARLY_ALWAYS = 0.9
_CLEAR_LEAD = 2.7
_STRIDES = 3  # of the largest that random actions take
_CLIPPED_AT = 10.0  # by VecNormalize
_FEW_TRAINING_STEPS = 10_000


def diagnose(experiments: Experiments, *, thorough: bool) -> tuple[Diagnosis, ...]:
    """Name the faults. One that accounts for a poor return comes in place of that symptom.

    Only a `thorough` check tries the agent with other inputs and actions.
    """
    evaluator = experiments.evaluator
    world, controller = evaluator.world, evaluator.runner.controller
    is_own = not (controller.solves or isinstance(evaluator.question.actor, Optimal))
    found = list(action_scale(world, controller))
    with suppress(StoppedError):
        found += _state_leak(evaluator)
        is_open = thorough and is_own and not found and not controller.lacks_normalization
        found += _normalization(evaluator)
        if is_open and (causes := _causes(experiments, lacks_statistics=bool(found))):
            return (*causes, *reward_sign(evaluator))
        if thorough:
            found += reward_sign(evaluator)
            found += future_leak(experiments)
        for check in (_time_limit, _loop, _discount):
            found += check(evaluator)
        if is_own and not found:
            found += _against_chance(experiments)
            if thorough and all(one.is_symptom for one in found):
                found = list(constant_action(experiments)) or found
        if is_open and all(one.is_symptom for one in found) and not experiments.is_brief:
            found = [*failure_pays(experiments)] or [*sparse_reward(experiments)] or found
    return tuple(found)


def _causes(experiments: Experiments, *, lacks_statistics: bool) -> list[Diagnosis]:
    """Find the first fault that runs prove. A rewiring comes last: it may make up for another."""
    if experiments.is_brief:
        return []
    clues = len(experiments.clues)
    for check in (not_a_number, random_choices, shared_observation, mask_faults, stuck_inputs):
        if found := list(check(experiments)):
            return found
    is_steady = len(experiments.clues) == clues
    if is_steady and (found := list(lasting_memory(experiments))):
        return found
    if does_well(experiments):
        return []
    controller, probe = experiments.runner.controller, experiments.world.simulator.probe
    mends = [
        mend
        for mend in miswiring(experiments)
        if not (lacks_statistics and _only_makes_up(mend, controller, probe))
    ]
    if not all(mend.is_an_amount for mend in mends):
        return mends
    # Some factor or offset helps almost any agent that overshoots, or has hardly been trained.
    is_poor = bool(mends) or does_poorly(experiments)
    found = [*lag(experiments, is_poor=is_poor or bool(experiments.improvement))]
    if is_poor and 0 < (controller.training_steps or 0) < _FEW_TRAINING_STEPS:
        evidence: dict[str, Evident] = {
            "steps": f"{controller.training_steps:,}",
            "own": experiments.evaluator.overall.returns.mean,
            "random": experiments.random.returns.mean,
        }
        found.append(Diagnosis(DiagnosisKind.UNTRAINED, "steps", evidence))
    if found:
        experiments.improvement = ""
    return found or mends


def _only_makes_up(mend: Diagnosis, controller: Controller, probe: Probe) -> bool:
    """Tell whether a factor only makes up for missing statistics, whose sign remains with it."""
    inputs, factor = mend.evidence.get("inputs"), mend.evidence.get("factor")
    if mend.sign == "units":
        return True
    if not (mend.sign == "scale" and isinstance(inputs, list) and isinstance(factor, int | float)):
        return False
    factors = np.where(np.isin(np.arange(len(probe.strides)), inputs), factor, 1)
    mended = replace(probe, strides=probe.strides * factors, starts=probe.starts * factors)
    return _was_rescaled(controller, mended)


def missing_normalization(controller: Controller, probe: Probe, runs: Tally) -> Diagnosis | None:
    """The wrapper may have scaled only the rewards, so an agent that succeeds is left alone."""
    is_lacking = controller.lacks_normalization or _was_rescaled(controller, probe)
    if is_lacking and (runs.success or 0) < _NEARLY_ALWAYS:
        return Diagnosis(DiagnosisKind.MISSING_NORMALIZATION, "checkpoint")
    return None


def _was_rescaled(controller: Controller, probe: Probe) -> bool:
    """Tell from an off-policy checkpoint's last two observations whether they were normalised.

    If not, the one that it got is a step after the original one, or else the start of an episode.
    """
    shown, original = controller.last_observations or (None, None)
    if not (isinstance(shown, np.ndarray) and isinstance(original, np.ndarray)):
        return False
    shown, original = shown[0].ravel(), original[0].ravel()
    if not len(shown) == len(original) == len(probe.strides):
        return False
    reach = _STRIDES * probe.strides + 1e-6
    from_a_start = np.abs(shown - probe.starts.mean(axis=0)) - 2 * np.ptp(probe.starts, axis=0)
    is_beyond = (np.abs(shown - original) > reach) & (from_a_start > reach)
    return bool(is_beyond[probe.strides > 0].any() and np.abs(shown).max() <= _CLIPPED_AT)


def _normalization(evaluator: RolloutEvaluator) -> Iterator[Diagnosis]:
    controller, probe = evaluator.runner.controller, evaluator.world.simulator.probe
    if found := missing_normalization(controller, probe, _tally(evaluator)):
        yield found


def _state_leak(evaluator: RolloutEvaluator) -> Iterator[Diagnosis]:
    """Show the leak by one seed, played several times in a row.

    A physics engine may keep the order of its contacts, which is no fault of the user's `reset`.
    """
    simulator, seed = evaluator.world.simulator, evaluator.own.seed
    if not (simulator.leaks and (names := left_behind(simulator.lent))):
        return
    again = loop_from(evaluator.world, seed)
    returns = [amount(evaluator.runner.first(again).return_) for _ in range(3)]
    evidence: dict[str, str | float] = {
        "attributes": quoted(names),
        "seed": seed,
        "returns": listed(returns),
    }
    yield Diagnosis(DiagnosisKind.STATE_LEAK, "run", evidence)


def _time_limit(evaluator: RolloutEvaluator) -> Iterator[Diagnosis]:
    """A way that is cut off, and that would end well in more time."""
    ways = [("run_agent", evaluator.own, Branch(evaluator.own.seed), _tally(evaluator))]
    if evaluator.difference:
        branch = replace(evaluator.branch, plan=evaluator.plan)
        ways.append(("run_expected", evaluator.yours, branch, evaluator.contrast.second))
    for sign, run, branch, tally in ways:
        if run.terminated or run.success or tally.timeouts.mean < _MOSTLY:
            continue
        longer = [
            change for change in rule_changes(evaluator.world) if isinstance(change, MoreTime)
        ]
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


def _against_chance(experiments: Experiments) -> Iterator[Diagnosis]:
    evaluator = experiments.evaluator
    if (_tally(evaluator).success or 0) >= _MOSTLY:
        return
    chance = experiments.random
    own, rewards = evaluator.overall, evaluator.own.track.rewards
    if own.returns.count < EPISODES or (own.success or 0) >= _MOSTLY:
        return
    evidence: dict[str, str | float] = {"own": own.returns.mean, "random": chance.returns.mean}
    is_quick = own.steps.interval(_LEVEL)[1] < chance.steps.interval(_LEVEL)[0]
    costs = len(rewards) > 1 and fmean(rewards[:-1]) < 0
    if own.success is not None and is_quick and costs and own.returns.mean > chance.returns.mean:
        if own.success == 0 and own.timeouts.mean == 0 and _ends_cheaply(evaluator.own, chance):
            yield Diagnosis(
                DiagnosisKind.EARLY_EXIT, "run", evidence | {"steps": round(own.steps.mean)}
            )
    elif _lead(own, chance) < _CLEAR_LEAD and (names := _hidden_settings(evaluator)):
        hidden = {"attributes": quoted(names), "success": f"{own.success:.0%}"}
        yield Diagnosis(DiagnosisKind.HIDDEN_STATE, "setting", hidden)
    elif not evaluator.runner.controller.is_code:
        if _lead(own, chance) < _CLEAR_LEAD and _is_no_better(own, chance):
            yield Diagnosis(DiagnosisKind.UNTRAINED, "run", evidence | _worst_term(own, chance))
    elif _lead(own, chance) < -_CLEAR_LEAD:  # Where luck decides, the best rule leads by little.
        yield Diagnosis(DiagnosisKind.BELOW_RANDOM, "run", evidence | _worst_term(own, chance))


def _hidden_settings(evaluator: RolloutEvaluator) -> tuple[str, ...]:
    """Name what is drawn anew for each episode and not shown, in a task that can be failed."""
    world = evaluator.world
    is_a_task = evaluator.overall.success is not None and not world.table
    return world.simulator.hidden.settings if is_a_task and world.simulator.repeats else ()


def _lead(own: Tally, chance: Tally) -> float:
    """Measure by how many standard errors the agent is ahead of random actions."""
    variance = sum(side.returns.deviation**2 / side.returns.count for side in (own, chance))
    return (own.returns.mean - chance.returns.mean) / (math.sqrt(variance) or 1e-9)


def _worst_term(own: Tally, chance: Tally) -> dict[str, str | float]:
    """Say in which term of the reward it falls furthest behind, if the reward has terms."""
    terms = own.measurement().terms_beside(chance.measurement())
    name = min(terms, key=lambda term: terms[term][0] - terms[term][1], default=None)
    if name is None or terms[name][0] >= terms[name][1]:
        return {"term": ""}
    words = {"name": name, "own": amount(terms[name][0]), "random": amount(terms[name][1])}
    return {"term": f" {say('runs.worst_term', **words)}"}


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
