"""Searches through sets of transforms: tests of a candidate, for one Dijkstra loop."""

import time
from dataclasses import replace

from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.answer import Rating, SearchReport
from howcome.rl_explain.budget import StoppedError
from howcome.rl_explain.errors import unknown
from howcome.rl_explain.evaluators.evaluator import Evaluator
from howcome.rl_explain.evaluators.exact import ExactEvaluator
from howcome.rl_explain.evaluators.problem import Problem
from howcome.rl_explain.evaluators.rollout import RolloutEvaluator
from howcome.rl_explain.search.auto import auto
from howcome.rl_explain.search.base import base
from howcome.rl_explain.search.dijkstra import SearchOptions, SearchResult, Strategy
from howcome.rl_explain.search.pre_cluster import pre_cluster
from howcome.rl_explain.search.pre_train import pre_train
from howcome.rl_explain.search.ranking import rank
from howcome.rl_explain.search.runs import control_passes
from howcome.rl_explain.search.smallest_change import smallest_change
from howcome.rl_explain.transforms.exploration import Exploration
from howcome.rl_explain.transforms.parameter import ParameterChange

_STRATEGIES: dict[str, Strategy] = {
    "auto": auto,
    "base": base,
    "pre-train": pre_train,
    "pre-cluster": pre_cluster,
}


def load_strategy(name: str) -> Strategy:
    if name not in _STRATEGIES:
        raise unknown("search", name, _STRATEGIES)
    return _STRATEGIES[name]


def run_search(evaluator: Evaluator, options: SearchOptions, strategy: str) -> SearchResult:
    """Explanations come best first. The named strategies need a solved model."""
    difference = evaluator.difference
    agent_is_worse = difference is not None and difference.rating is Rating.BETTER
    if agent_is_worse:
        # The one thing that can explain a worse choice is how it was learnt.
        changes = [each for each in options.catalogue if isinstance(each, Exploration)]
        options, strategy = replace(options, catalogue=changes, depth=1), "base"
    if not (isinstance(evaluator, ExactEvaluator) and evaluator.problem):
        return smallest_change(evaluator, options)
    problem = evaluator.problem
    result = _control(problem, options) or load_strategy(strategy)(problem, options)
    return replace(result, explanations=rank(result.explanations, problem))


def report(
    evaluator: Evaluator, options: SearchOptions, strategy: str, result: SearchResult
) -> SearchReport:
    unchecked = tuple(tuple(each.id for each in too_large) for too_large in result.unchecked)
    changes = [each for each in options.catalogue if isinstance(each, ParameterChange)]
    stopped = result.stopped or (
        isinstance(evaluator, RolloutEvaluator) and evaluator.runner.stopped
    )
    return SearchReport(
        strategy=strategy if isinstance(evaluator, ExactEvaluator) else ParameterChange.kind,
        nodes=options.budget.progress.nodes
        if isinstance(evaluator, RolloutEvaluator)
        else result.nodes,
        seconds=time.monotonic() - options.budget.began,
        complete=not (stopped or unchecked or evaluator.caveats.half_trained),
        unchecked=unchecked,
        trainings=options.budget.progress.trainings,
        stopped=stopped,
        parameters=tuple({each.parameter: each.noun for each in changes}.values()),
    )


def _control(problem: Problem, options: SearchOptions) -> SearchResult | None:
    """What keeps a learner's search from starting, if anything does."""
    if not isinstance(problem.actor, LearningActor):
        return None
    if not all(agent.finished for agent in problem.trained.values()):
        return SearchResult(stopped=True)
    try:
        passes = control_passes(problem, problem.actor, options)
    except (KeyboardInterrupt, StoppedError):
        return SearchResult(stopped=True)
    return SearchResult(seed_alone=True) if passes else None
