"""The search in a world that is run: the smallest single change, or else two at once."""

from dataclasses import replace
from typing import Protocol

from howcome.rl_explain.question import Candidate
from howcome.rl_explain.search.dijkstra import SearchOptions, SearchResult, dijkstra
from howcome.rl_explain.search.evaluation import Evaluation
from howcome.rl_explain.transforms.environment import EnvChange

_COMBINED = 4


class Evaluator(Protocol):
    """It compares the agent with a plan, or with another agent, under changes."""

    def evaluate(self, candidate: Candidate) -> Evaluation: ...

    def confirmed(self, found: Evaluation) -> Evaluation: ...


def smallest_change(evaluator: Evaluator, options: SearchOptions) -> SearchResult:
    """Find all changes that explain at the smallest size.

    Every set would take hours to run, so only the changes that helped most are paired. Three
    changed numbers together fit almost any plan, and so explain none.
    """
    helpful: list[Evaluation] = []

    def test(candidate: Candidate) -> Evaluation | None:
        evaluation = evaluator.evaluate(candidate)
        if evaluation.helps:
            helpful.append(evaluation)
        return evaluation

    def test_several(candidate: Candidate) -> Evaluation | None:
        return evaluator.evaluate(candidate) if len(candidate) > 1 else None

    result = dijkstra(replace(options, depth=1, distance=_size), test)
    if not (result.explanations or result.stopped) and options.depth > 1:
        best = {
            evaluation.transforms[0].target: evaluation
            for evaluation in sorted(helpful, key=_gain)
        }
        catalogue = [evaluation.transforms[0] for evaluation in sorted(best.values(), key=_gain)][
            -_COMBINED:
        ]
        pairs = replace(options, catalogue=catalogue, depth=2, distance=len)
        several = dijkstra(pairs, test_several)
        result = replace(several, ruled_out=result.ruled_out)
    if not result.explanations:
        return result
    first, *others = sorted(result.explanations, key=_doubt)
    return replace(result, explanations=(evaluator.confirmed(first), *others))


def _size(candidate: Candidate) -> float:
    return sum(change.size if isinstance(change, EnvChange) else 1 for change in candidate)


def _gain(evaluation: Evaluation) -> float:
    measured = evaluation.measured
    return (
        measured.expected.return_ - measured.agent.return_ if measured and measured.expected else 0
    )


def _doubt(evaluation: Evaluation) -> tuple[int, float]:
    return sum(change.standing for change in evaluation.transforms), -_gain(evaluation)
