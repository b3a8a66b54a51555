"""The verdicts. The paper always searches; we first ask whether there is anything to explain."""

from howcome.rl_explain.answer import FirstDifference, Rating, Verdict
from howcome.rl_explain.evaluators.evaluator import Evaluator
from howcome.rl_explain.search import run_search
from howcome.rl_explain.search.dijkstra import SearchOptions, SearchResult

_BY_RATING = {
    Rating.TIE: Verdict.EQUALLY_GOOD,
    Rating.TOO_CLOSE: Verdict.TOO_CLOSE,
    Rating.BETTER: Verdict.AGENT_SUBOPTIMAL,
    Rating.SLIGHTLY_WORSE: Verdict.UNEXPLAINED,
}


def without_search(difference: FirstDifference | None) -> Verdict | None:
    """The verdict that the real world alone gives, if it gives one."""
    return _BY_RATING.get(difference.rating) if difference else Verdict.AS_EXPECTED


def needs_search(evaluator: Evaluator) -> bool:
    """If not, nobody need list the transforms, which may build an environment for each."""
    searched = None, Verdict.AGENT_SUBOPTIMAL
    return evaluator.question.asked and without_search(evaluator.difference) in searched


def decide(
    evaluator: Evaluator, options: SearchOptions, strategy: str
) -> tuple[Verdict, SearchResult]:
    """The first verdict that fits, with the search that it took."""
    verdict = without_search(evaluator.difference)
    if verdict and not needs_search(evaluator):
        return verdict, SearchResult()
    result = run_search(evaluator, options, strategy)
    if result.explanations:
        return Verdict.EXPLAINED, result
    if verdict:
        return verdict, result
    return Verdict.PARTLY_EXPLAINED if result.closest else Verdict.UNEXPLAINED, result
