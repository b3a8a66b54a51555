"""From a question about a world that is run to its answer."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import cast

from howcome.rl_explain.actors.pretrained.agent import PretrainedActor
from howcome.rl_explain.answer import (
    Answer,
    Belief,
    Diagnosis,
    DiagnosisKind,
    Ending,
    Importance,
    Moment,
    Variation,
    Verdict,
)
from howcome.rl_explain.budget import Budget, StoppedError
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.observer.expectation import PartialPolicy
from howcome.rl_explain.phrases import say
from howcome.rl_explain.question import Question, Rival
from howcome.rl_explain.rollouts.checkup import check_up
from howcome.rl_explain.rollouts.counterfactual_input import observed_at
from howcome.rl_explain.rollouts.decision_tree import mimic
from howcome.rl_explain.rollouts.diagnoses import diagnose
from howcome.rl_explain.rollouts.evaluator import RolloutEvaluator
from howcome.rl_explain.rollouts.experiments import Experiments
from howcome.rl_explain.rollouts.failures import count_endings
from howcome.rl_explain.rollouts.illustrated import RunsAnswer
from howcome.rl_explain.rollouts.importance import rank_inputs
from howcome.rl_explain.rollouts.lag import lag
from howcome.rl_explain.rollouts.moments import find_moments, first_question
from howcome.rl_explain.rollouts.randomness import is_random
from howcome.rl_explain.rollouts.runner import Runner
from howcome.rl_explain.rollouts.short_discount import short_discount
from howcome.rl_explain.rollouts.smallest_change import smallest_change
from howcome.rl_explain.rollouts.variations import find_variations
from howcome.rl_explain.rollouts.versus import VersusEvaluator
from howcome.rl_explain.rollouts.wiring import is_mend
from howcome.rl_explain.rollouts.wording import narrate
from howcome.rl_explain.search.dijkstra import SearchOptions, SearchResult
from howcome.rl_explain.search.verdict import decide, without_search
from howcome.rl_explain.training.workers.pool import Workers
from howcome.rl_explain.transforms.parameter import ParameterChange, Parameters
from howcome.rl_explain.worlds.gym.world import GymWorld, RolloutWorld

BUDGET = 120.0


def prepare(question: Question) -> None:
    """Refuse what this engine cannot honour, and a bad plan or `vary`, before any wait."""
    world = cast(RolloutWorld, question.world)
    if isinstance(question.expect, Mapping | PartialPolicy) or question.unaware_of:
        raise InputError(
            f"{world.name} is run and not solved, so an expectation is a plan: "
            "--expect with actions, and --at for the step at which they begin."
        )
    if question.transforms or question.distance is not len:
        raise InputError(
            f"Transforms of a model and their distance do not apply to {world.name}, which is run."
        )
    if question.search != "auto":
        raise InputError(
            f"--search {question.search} needs a solved model, and {world.name} is run. "
            "Leave the option out."
        )
    if question.rival and world.options.at > 1:
        raise InputError("A comparison is of whole episodes, so --at does not apply to it.")
    _ = world.simulator.probe  # Getting to know the environment is not charged to the budget.
    if world.options.vary:
        Parameters(world).asked()
    _ = question.expectation


def draws_at_random(question: Question, budget: Budget) -> bool:
    """Tell whether the user's own agent leaves its choice to chance, which no table can hold."""
    actor, world = question.actor, cast(GymWorld, question.world)
    controller = actor.controller if isinstance(actor, PretrainedActor) else None
    return bool(controller and is_random(Runner(world.as_run(), controller, budget)))


def answer(
    question: Question,
    budget: Budget,
    workers: Workers,
    diagnosed: Sequence[Diagnosis] = (),
    modelled: Callable[[], tuple[Diagnosis, ...]] = tuple,
) -> RunsAnswer:
    """Answer a question from runs. `diagnosed` are the faults that are known beforehand.

    `modelled` finds those that a solved model shows, if the expected way proves the better one.
    """
    evaluator = RolloutEvaluator(question, budget, workers)
    if question.rival:
        return _compare(evaluator, question.rival, budget, workers)
    experiments, observed = Experiments(evaluator), None
    if difference := evaluator.difference:  # This is quick, and the search may use all the time.
        with suppress(StoppedError):
            observed = observed_at(experiments, difference.step, difference.action)
    is_open = question.asked and without_search(evaluator.difference) is None
    # Listing the changes may build an environment for each, so it waits until they are needed.
    changes = evaluator.transforms if is_open else ()
    options = SearchOptions(changes, question.depth, budget=budget, workers=workers)
    result = smallest_change(evaluator, options) if is_open else SearchResult()
    verdict = decide(evaluator.difference, result) if question.asked else None
    agent, expected, measured = evaluator.agent, evaluator.expected, evaluator.measured
    is_overview = not (question.asked or evaluator.world.options.vary)
    faults = diagnose(experiments, thorough=is_overview)
    is_beaten = verdict is Verdict.AGENT_SUBOPTIMAL and isinstance(question.actor, PretrainedActor)
    was_stopped = evaluator.runner.stopped
    if is_beaten and not diagnosed and all(found.is_symptom for found in faults):
        causes = tuple(short_discount(evaluator)) or modelled()
        faults = causes or diagnose(experiments, thorough=True) or faults
    if verdict is Verdict.UNEXPLAINED and any(
        found.kind is DiagnosisKind.OTHER_DISCOUNT for found in faults
    ):
        verdict = Verdict.AGENT_SUBOPTIMAL  # The expected way earns more, but for that discount.
    diagnoses = [*diagnosed, *(new for new in faults if new not in diagnosed)]

    moments: tuple[Moment, ...] = ()
    variations: tuple[Variation, ...] = ()
    inputs: tuple[Importance, ...] = ()
    endings: tuple[Ending, ...] = ()
    suggested = tree = checkup = None
    if is_overview:
        with suppress(StoppedError):
            checkup = check_up(experiments, diagnoses)
        endings = count_endings(evaluator.episodes, experiments.layout)
        try:
            inputs = rank_inputs(experiments)
        except StoppedError:
            experiments.left_out.append(say("wiring.stopped"))
        if not any(map(is_mend, faults)):  # A miswired agent errs at every step.
            moments = find_moments(evaluator)
        suggested = first_question(evaluator, moments)
        with suppress(StoppedError):
            tree = None if faults else mimic(experiments)
    elif not question.asked:
        variations = find_variations(evaluator)

    is_short = was_stopped if is_beaten else evaluator.runner.stopped  # The verdict had its runs.
    result = replace(result, stopped=result.stopped or is_short)
    nouns = {one.parameter: one.noun for one in changes if isinstance(one, ParameterChange)}
    report = result.report(ParameterChange.kind, budget)
    found = Answer(
        verdict=verdict,
        text="",
        explanations=result.reported(verdict, question.distance),
        agent=agent,
        expected=expected,
        search=replace(report, parameters=tuple(nouns.values())),
        question=suggested,
        ruled_out=tuple(map(Belief.of, result.ruled_out)),
        difference=evaluator.difference,
        caveats=replace(evaluator.caveats, left_out=tuple(experiments.left_out)),
        measured=measured,
        diagnoses=tuple(diagnoses),
        moments=moments,
        variations=variations,
        inputs=inputs,
        endings=endings,
        tree=tree,
        observed=observed,
        checkup=checkup,
    )
    return RunsAnswer.of(narrate(evaluator.world, found), evaluator.world)


def _compare(
    evaluator: RolloutEvaluator, rival: Rival, budget: Budget, workers: Workers
) -> RunsAnswer:
    """Compare whole episodes. An agent that is the worse one is checked for faults."""
    experiments, question = Experiments(evaluator), evaluator.question
    versus = VersusEvaluator(experiments, rival)
    difference, summary = versus.difference, versus.summary
    is_open = without_search(difference) is None and not rival.setting
    options = SearchOptions(
        evaluator.transforms if is_open else (), question.depth, budget=budget, workers=workers
    )
    result = smallest_change(versus, options) if is_open else SearchResult()
    verdict = decide(difference, result)
    is_worse = verdict is Verdict.AGENT_SUBOPTIMAL
    # Against another setting, that setting is the cause, and a rewiring would only make up for it.
    diagnoses = diagnose(experiments, thorough=not rival.setting) if is_worse else ()
    if is_worse and rival.setting:
        with suppress(StoppedError):
            diagnoses = (*lag(experiments, is_poor=False), *diagnoses)
    observed = None
    if difference and summary.step:
        with suppress(StoppedError):
            expected = None if rival.setting else difference.action
            observed = observed_at(experiments, summary.step, expected)
    result = replace(result, stopped=result.stopped or versus.contrast.stopped)
    found = Answer(
        verdict=verdict,
        text="",
        explanations=result.reported(verdict, question.distance),
        agent=versus.agent,
        expected=versus.expected,
        search=result.report(ParameterChange.kind, budget),
        ruled_out=tuple(map(Belief.of, result.ruled_out)),
        difference=difference,
        caveats=replace(evaluator.caveats, left_out=tuple(experiments.left_out)),
        measured=versus.contrast.measured,
        diagnoses=diagnoses,
        observed=observed,
        versus=summary,
    )
    return RunsAnswer.of(narrate(evaluator.world, found), evaluator.world, versus.runner.world)
