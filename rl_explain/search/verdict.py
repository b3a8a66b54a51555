"""The verdicts. The paper always searches; we first ask whether there is anything to explain."""

from howcome.rl_explain.answer import FirstDifference, Rating, Verdict
from howcome.rl_explain.search.dijkstra import SearchResult

_BY_RATING = {
    Rating.TIE: Verdict.EQUALLY_GOOD,
    Rating.TOO_CLOSE: Verdict.TOO_CLOSE,
    Rating.BETTER: Verdict.AGENT_SUBOPTIMAL,
    Rating.SLIGHTLY_WORSE: Verdict.UNEXPLAINED,
}


def without_search(difference: FirstDifference | None) -> Verdict | None:
    """The verdict that the real world alone gives, if it gives one."""
    return _BY_RATING.get(difference.rating) if difference else Verdict.AS_EXPECTED


def decide(difference: FirstDifference | None, result: SearchResult) -> Verdict:
    """Give the first verdict that fits."""
    if result.explanations:
        return Verdict.EXPLAINED
    searched = Verdict.PARTLY_EXPLAINED if result.closest else Verdict.UNEXPLAINED
    return without_search(difference) or searched
