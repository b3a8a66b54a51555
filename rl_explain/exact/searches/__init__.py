"""The searches of a solved model: tests of a candidate, for one Dijkstra loop."""

from collections.abc import Callable
from dataclasses import replace

from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.answer import Rating
from howcome.rl_explain.budget import StoppedError
from howcome.rl_explain.errors import unknown
from howcome.rl_explain.exact.problem import Problem
from howcome.rl_explain.exact.searches.actor_test import control_passes
from howcome.rl_explain.exact.searches.auto import auto
from howcome.rl_explain.exact.searches.base import base
from howcome.rl_explain.exact.searches.pre_cluster import pre_cluster
from howcome.rl_explain.exact.searches.pre_train import pre_train
from howcome.rl_explain.exact.searches.ranking import rank
from howcome.rl_explain.search.dijkstra import SearchOptions, SearchResult
from howcome.rl_explain.transforms.exploration import Exploration

Strategy = Callable[[Problem, SearchOptions], SearchResult]

_STRATEGIES: dict[str, Strategy] = {
    "auto": auto,
    "base": base,
    "pre-train": pre_train,
    "pre-cluster": pre_cluster,
}


def load_strategy(name: str) -> Strategy:
    """Look a search up by its name."""
    if name not in _STRATEGIES:
        raise unknown("search", name, _STRATEGIES)
    return _STRATEGIES[name]


def run_search(problem: Problem, options: SearchOptions, strategy: str) -> SearchResult:
    """Search by the named strategy. Explanations come best first."""
    difference = problem.first_difference
    if difference and difference.rating is Rating.BETTER:
        # The one thing that can explain a worse choice is how it was learnt.
        changes = [change for change in options.catalogue if isinstance(change, Exploration)]
        options, strategy = replace(options, catalogue=changes, depth=1), "base"
    result = _control(problem, options) or load_strategy(strategy)(problem, options)
    return replace(result, explanations=rank(result.explanations, problem))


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
