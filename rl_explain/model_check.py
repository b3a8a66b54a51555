"""A model recovered from an environment is a fast guess, which runs in the real thing check."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import chdtrc

from howcome.rl_explain.actors.pretrained.agent import PretrainedActor
from howcome.rl_explain.answer import Diagnosis, DiagnosisKind, Measured, Rating
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.exact.diagnoses.faults import falls_short
from howcome.rl_explain.exact.diagnoses.occupancy import by_choice
from howcome.rl_explain.exact.evaluator import ExactEvaluator
from howcome.rl_explain.exact.evidence import Chain
from howcome.rl_explain.model.dynamics import step
from howcome.rl_explain.observer import paths
from howcome.rl_explain.observer.expectation import PartialPolicy, Plan
from howcome.rl_explain.phrases import quoted, say
from howcome.rl_explain.rollouts.branch import Branch, Rollout
from howcome.rl_explain.rollouts.contrast import EPISODES, Contrast
from howcome.rl_explain.rollouts.controllers import Lookup
from howcome.rl_explain.rollouts.diagnoses import missing_normalization
from howcome.rl_explain.rollouts.estimates import Tally
from howcome.rl_explain.rollouts.runner import Runner
from howcome.rl_explain.worlds.gym.world import GymWorld, RolloutWorld

_STEPS = 3_000  # of one way
_MOST_RUNS = 200
_SEEDS = 2_000  # tried for episodes with the same start
_SECONDS = 10.0
_UNLIKELY = 1e-6
_DIFFERENT = 0.2  # of the probability, in total variation
_CUT_OFF = 0.5
_SURE, _NEAR = 0.999, 0.1

_Outcome = tuple[Hashable, float]
"""The next observation, or None at the end, and the reward."""


@dataclass(frozen=True)
class Check:
    """`run_instead` is the world to answer from, if the model misleads."""

    measured: Measured | None = None
    run_instead: RolloutWorld | None = None
    diagnoses: tuple[Diagnosis, ...] = ()


def check(evaluator: ExactEvaluator, world: GymWorld) -> Check:
    """Run both ways from the model's start. The agent takes over off a plan's path."""
    try:
        run = world.as_run(same_start=True)
    except InputError:  # No episode starts there.
        return Check()
    budget = Budget(math.inf if world.options.episodes else _SECONDS)
    runner = Runner(run, Lookup.of(world, evaluator.real.graph, evaluator.policy), budget)
    own = Branch(run.options.seed)
    yours = _expected(evaluator, world, own)
    seen: dict[tuple[int, Hashable, str], Counter[_Outcome]] = defaultdict(Counter)

    longest_run = [0, 0]

    def count(rollout: Rollout, way: int) -> None:
        longest_run[way] = max(longest_run[way], rollout.steps)
        for key, action, entry in rollout.track.transitions:
            outcome = None if entry.ends else entry.after, round(entry.reward, 6)
            seen[way, key, world.actions.name(action)][outcome] += 1

    contrast = Contrast(runner, own, yours, observer=count)
    first = runner.first(own)
    second = first if yours is own else runner.first(yours)
    contrast.begin(first, second)
    if asked := world.options.episodes:
        contrast.extend(asked)
    elif not contrast.certain:
        graph, longest = evaluator.real.graph, max(first.steps, second.steps)
        contrast.extend(run.twins.within(min(2 * _STEPS // longest + 1, EPISODES), _SEEDS))
        if len(graph.successor) > len(graph.action):  # There is chance in the model.
            usual = max(contrast.first.steps.mean, contrast.second.steps.mean)
            contrast.extend(run.twins.within(min(int(_STEPS / usual), _MOST_RUNS), _SEEDS))
    times = _MOST_RUNS if contrast.certain else 1  # It would go so every time.
    misfits = (_misfit(world, key, name, counts, times) for (_, key, name), counts in seen.items())
    misfit = None if world.has_unmodelled_parts else next(filter(None, misfits), None)
    promised = _broken_promise(evaluator, world, contrast, longest_run[0])
    if promised is not None and not misfit:
        is_doubtful, hidden = True, world.simulator.hidden
        figures: dict[str, str | float] = {"model": promised, "real": contrast.first.returns.mean}
        if hidden.is_drawn:
            figures["attributes"] = quoted(hidden.drawn)
            misfit = Diagnosis(DiagnosisKind.HIDDEN_STATE, "return", figures)
    else:
        is_doubtful = not misfit and _is_for_runs(evaluator, world, runner)
    limit = world.origin.time_limit if world.origin else None
    can_be_run = not (
        evaluator.problem and isinstance(evaluator.problem.expectation, PartialPolicy)
    )
    misleads = misfit or _is_cut_off(evaluator, limit)
    is_possible = (
        evaluator.expected and evaluator.expected.value is not None and not second.forbidden
    )
    uses_runs = misleads or (is_doubtful and not evaluator.question.needs_a_model)
    return Check(
        contrast.measured if is_possible else Measured(contrast.measured.agent),
        run_instead=run if can_be_run and uses_runs else None,
        diagnoses=tuple(filter(None, [misfit, _normalization(evaluator, world, contrast.first)])),
    )


def _broken_promise(
    evaluator: ExactEvaluator, world: GymWorld, contrast: Contrast, longest: int
) -> float | None:
    """Give the return that a sampled model predicts, if real episodes are far from it."""
    chain, runs = evaluator.chain, contrast.first
    if not (world.is_sampled and chain and (contrast.certain or runs.returns.count >= EPISODES)):
        return None
    visits = chain.visits_within(longest) if runs.timeouts.mean else chain.visits(1 - 1e-9)
    predicted = float(visits @ by_choice(chain.graph, chain.graph.reward)[chain.choices])
    low, high = [runs.returns.mean] * 2 if contrast.certain else runs.returns.interval(_SURE)
    slack = _NEAR * max(abs(predicted), abs(runs.returns.mean))
    return None if low - slack <= predicted <= high + slack else predicted


def _is_for_runs(evaluator: ExactEvaluator, world: GymWorld, runner: Runner) -> bool:
    """Tell whether a sampled model is too rough to judge a user's own agent.

    Its values carry the error of the samples, and a discount that the user may never have meant.
    That does least harm where the task is to reach a goal.
    """
    if not (world.is_sampled and isinstance(evaluator.question.actor, PretrainedActor)):
        return False
    is_discounted = world.has_goal or world.options.discount is not None
    rating = evaluator.difference.rating if evaluator.difference else None
    if rating is Rating.TOO_CLOSE or (evaluator.problem and not is_discounted):
        return True
    loses = falls_short(evaluator.value, evaluator.real) and not evaluator.errs_within_noise
    if loses or rating is Rating.BETTER:
        return not _is_beaten(evaluator, world, runner, discounted=is_discounted)
    return not is_discounted


def _is_beaten(
    evaluator: ExactEvaluator, world: GymWorld, runner: Runner, *, discounted: bool
) -> bool:
    """Tell whether the model's best policy really earns more than the agent does."""
    graph, policy = evaluator.real.graph, evaluator.real.policy
    keys = world.origin.keys if world.origin else {}
    moves = ((keys.get(graph.state(n)), graph.name(policy.item(n))) for n in range(len(graph)))
    own = Branch(runner.world.options.seed)
    best = replace(own, policy={key: action for key, action in moves if action})
    contrast = Contrast(runner, own, best, discounted=discounted)
    contrast.begin(runner.first(own), runner.first(best))
    contrast.sample_until(lambda: contrast.rating is not Rating.TOO_CLOSE, EPISODES, 4 * _STEPS)
    return contrast.rating is Rating.BETTER


def _expected(evaluator: ExactEvaluator, world: GymWorld, own: Branch) -> Branch:
    problem, keys = evaluator.problem, world.origin.keys if world.origin else {}
    if problem is None:
        return own
    expectation = problem.expectation
    if isinstance(expectation, PartialPolicy):
        return replace(own, policy={keys[state]: action for state, action in expectation.moves})
    path = tuple(keys.get(evaluator.real.graph.state(visit.state)) for visit in problem.visits)
    goes_on = expectation.forever and len(path) > len(expectation.actions)
    plan = expectation if goes_on else Plan(expectation.actions[: len(path)])
    return replace(own, plan=plan, path=path)


def _normalization(evaluator: ExactEvaluator, world: GymWorld, runs: Tally) -> Diagnosis | None:
    actor = evaluator.question.actor
    controller = actor.controller if isinstance(actor, PretrainedActor) else None
    return missing_normalization(controller, world.simulator.probe, runs) if controller else None


def _misfit(
    world: GymWorld, key: Hashable, action: str, counts: Counter[_Outcome], times: int
) -> Diagnosis | None:
    """By a chi-squared test of these outcomes against those that the model was learnt from."""
    state, origin = world.states.get(key), world.origin
    if state is None or origin is None or not (tries := origin.samples.get((state, action))):
        return None
    chances: dict[_Outcome, float] = defaultdict(float)
    for transition in step(world.model, state, world.model.named[action]).transitions:
        chances[
            None if transition.ends else origin.keys.get(transition.state),
            round(transition.reward, 6),
        ] += transition.probability
    outcomes = list(dict.fromkeys([*counts, *chances]))
    table = np.array(
        [[times * counts[outcome], tries * chances[outcome]] for outcome in outcomes]
    ).T
    shares = table / table.sum(axis=1, keepdims=True)
    if np.abs(shares[0] - shares[1]).sum() / 2 < _DIFFERENT:
        return None
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    observed = table > 0
    statistic = 2 * (table[observed] * np.log(table[observed] / expected[observed])).sum()
    if chdtrc(len(outcomes) - 1, statistic) > _UNLIKELY:
        return None
    most = int(np.argmax(shares[0] - shares[1]))
    after, reward = outcomes[most]
    evidence = {
        "where": paths.in_state(world, state) or say("at_the_start"),
        "action": world.model.named[action].phrase,
        "outcome": say(
            "outcome.ends" if after is None else "outcome.goes_on", reward=f"{reward:g}"
        ),
        "here": f"{shares[0, most]:.0%}",
        "usually": f"{shares[1, most]:.0%}",
    }
    return Diagnosis(DiagnosisKind.HIDDEN_STATE, "history", evidence)


def _is_cut_off(evaluator: ExactEvaluator, limit: int | None) -> bool:
    """Whether one of the two ways would end, but mostly not within the time limit."""
    if not (limit and evaluator.problem and evaluator.problem.differences):
        return False
    graph, policy = evaluator.real.graph, evaluator.policy
    for chain in (Chain.of(graph, policy), Chain.of(graph, policy, evaluator.problem.visits)):
        if chain:
            ends = 1 - chain.moves.sum(axis=0)
            if ends @ (chain.visits(1 - 1e-6) - chain.visits_within(limit)) > _CUT_OFF:
                return True
    return False
