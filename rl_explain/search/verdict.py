"""The verdicts. The paper always searches; we first ask whether there is anything to explain."""

from dataclasses import replace

from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.answer import Verdict
from howcome.rl_explain.budget import StoppedError
from howcome.rl_explain.evaluators.exact import Problem
from howcome.rl_explain.search.base import base
from howcome.rl_explain.search.dijkstra import SearchOptions, SearchResult, Strategy
from howcome.rl_explain.search.runs import control_passes
from howcome.rl_explain.transforms.exploration import Exploration


def without_search(problem: Problem) -> Verdict | None:
    """The verdict that the real model alone gives, if it gives one."""
    if not problem.differences:
        return Verdict.AS_EXPECTED
    if problem.pivot is None:
        return Verdict.EQUALLY_GOOD
    expected = problem.pivot.expected.choice
    if expected is not None and problem.real.better(expected, problem.pivot.choice):
        return Verdict.AGENT_SUBOPTIMAL
    return None


def decide(
    problem: Problem, options: SearchOptions, strategy: Strategy
) -> tuple[Verdict, SearchResult]:
    """The first verdict that fits, with the search that it took."""
    verdict = without_search(problem)
    if verdict in (Verdict.AS_EXPECTED, Verdict.EQUALLY_GOOD):
        return verdict, SearchResult()
    held_up = _control(problem, options)
    if held_up:
        return verdict or Verdict.UNEXPLAINED, held_up
    if verdict is Verdict.AGENT_SUBOPTIMAL:
        # The one thing that can explain a worse choice is the way in which it was learnt.
        changes = [each for each in options.catalogue if isinstance(each, Exploration)]
        result = base(problem, replace(options, catalogue=changes, depth=1))
        return Verdict.EXPLAINED if result.explanations else verdict, result
    result = strategy(problem, options)
    if result.explanations:
        return Verdict.EXPLAINED, result
    return Verdict.PARTLY_EXPLAINED if result.closest else Verdict.UNEXPLAINED, result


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
