"""The search that needs nothing but the `Evaluator` protocol: one transform at a time."""

from dataclasses import replace

from howcome.rl_explain.evaluators.evaluator import Candidate, Evaluation, Evaluator
from howcome.rl_explain.search.dijkstra import SearchOptions, SearchResult, dijkstra
from howcome.rl_explain.transforms.parameter import ParameterChange


def smallest_change(evaluator: Evaluator, options: SearchOptions) -> SearchResult:
    """All that explain at the smallest factor. A change that is no parameter's counts as 1."""

    def test(candidate: Candidate) -> Evaluation | None:
        evaluation = evaluator.evaluate(candidate)
        if evaluation is None:
            options.budget.count_node(len(candidate))  # It was tried, and not passed over.
        return evaluation

    return dijkstra(replace(options, depth=1, distance=_factor), test)


def _factor(candidate: Candidate) -> float:
    return sum(each.factor if isinstance(each, ParameterChange) else 1 for each in candidate)
