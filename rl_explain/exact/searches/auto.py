"""The default search: screen candidates exactly, and ask the actor only about the survivors."""

from dataclasses import replace
from functools import cache, partial
from math import comb

from howcome.rl_explain.actors.optimal import Optimal
from howcome.rl_explain.exact.problem import Problem
from howcome.rl_explain.exact.searches.base import Afresh
from howcome.rl_explain.exact.searches.pruning import BoundPruning, RelevancePruning
from howcome.rl_explain.observer.expectation import Plan
from howcome.rl_explain.question import Candidate
from howcome.rl_explain.search.dijkstra import SearchOptions, SearchResult, Test, dijkstra
from howcome.rl_explain.search.evaluation import Evaluation
from howcome.rl_explain.transforms.transform import Standing

# Sets of this size or more with several changed numbers or invented rules are most of the search
# space, and fit almost any opening. Only a whole plan is tried against them, and unless they are
# few, only a certain one.
_LARGE_SET = 3
_FEW_SETS = 4_000
_FEW_STATES = 300


def auto(problem: Problem, options: SearchOptions) -> SearchResult:
    """Screen candidates with the exact solver, and ask the actor only about those that explain."""
    screen = _screen(problem, options)
    search = partial(dijkstra, baseline=problem.baseline.satisfaction)
    if isinstance(problem.actor, Optimal):
        return search(options, screen)

    confirmation = _Confirmation(problem, options, screen)
    result = search(options, confirmation.of_survivor)
    depth = max(confirmation.disagreed_at, len(confirmation.nearest.transforms))
    if result.explanations or result.stopped or not depth:
        return result
    wider = search(replace(options, depth=depth), confirmation.of_the_rest, confirmation.prepare)
    closest = filter(None, (result.closest, wider.closest))
    return replace(
        wider,
        closest=max(closest, key=lambda evaluation: evaluation.satisfaction, default=None),
        ruled_out=result.ruled_out,
        unchecked=tuple(dict.fromkeys(result.unchecked + wider.unchecked)),
    )


class _Confirmation:
    """Asks an actor about what the exact solver has found.

    Attributes:
        disagreed_at: The size of the first survivor that the actor did not bear out, or 0.
        nearest: The exact solver's closest match.
    """

    def __init__(self, problem: Problem, options: SearchOptions, screen: Test) -> None:
        self.disagreed_at = 0
        self.nearest = problem.baseline
        self._afresh = Afresh(problem, options)
        self._screen = screen
        self._asked: set[Candidate] = set()
        self._confirmed: set[frozenset[str]] = set()

    def of_survivor(self, candidate: Candidate) -> Evaluation | None:
        exact = self._screen(candidate)
        if exact is None:
            return None
        if not exact.explains:
            if exact.helps and self.nearest.satisfaction < exact.satisfaction < 1:
                self.nearest = exact
            return replace(exact, helps=False)  # Only the actor's own match may be reported.
        belief = frozenset(transform.rule.subject for transform in candidate)
        if belief in self._confirmed:
            return exact  # A later form of a belief is counted, but never shown.
        self._asked.add(candidate)
        evaluation = self._afresh.test(candidate)
        if evaluation.explains:
            self._confirmed.add(belief)
        else:
            self.disagreed_at = self.disagreed_at or len(candidate)
        return evaluation

    def of_the_rest(self, candidate: Candidate) -> Evaluation | None:
        """If the actor has disagreed, it may also bear out what the screen has passed over."""
        return self._afresh.test(candidate) if self._is_left(candidate) else None

    def prepare(self, candidate: Candidate) -> None:
        if self._is_left(candidate):
            self._afresh.prepare(candidate)

    def _is_left(self, candidate: Candidate) -> bool:
        wanted = len(candidate) <= self.disagreed_at or candidate == self.nearest.transforms
        return wanted and candidate not in self._asked


def _screen(problem: Problem, options: SearchOptions) -> Test:
    @cache
    def possible(candidate: Candidate) -> bool:
        """Whether the plan can be carried out at all, which takes no solving."""
        plan = problem.expected(candidate)
        model = problem.transformed(candidate)
        has_variants = len(model.named) < len(model.actions)
        if has_variants or not isinstance(plan, Plan):
            return True
        path = [step for step in plan.replay(model) if step.transitions]
        decisive = path[problem.pivot.step :][:1] if problem.pivot else []
        return len(path) >= len(plan) and not any(step.futile for step in decisive)

    def is_whole(candidate: Candidate) -> bool:
        """Tell whether the expectation goes on to the end of the episode."""
        *_, last = problem.expected(candidate).replay(problem.transformed(candidate))
        return bool(last.transitions and last.likeliest.ends)

    bounds, relevance = BoundPruning(problem), RelevancePruning(problem)
    few = comb(len(options.catalogue), options.depth) <= _FEW_SETS
    cheap = few and len(problem.real.graph) <= _FEW_STATES

    def test(candidate: Candidate) -> Evaluation | None:
        if relevance.escape(candidate):
            return None
        if len(candidate) > 1 and not possible(
            tuple(transform for transform in candidate if transform.enables)
        ):
            return None
        large = len(candidate) >= _LARGE_SET and not cheap
        own = bounds.own_return(candidate) if large else None
        if own is not None and bounds.beat(candidate, own):
            return None
        guesses = sum(transform.standing >= Standing.NUMBER for transform in candidate)
        if large and own is None and guesses > 1:
            return None
        if len(candidate) >= _LARGE_SET and guesses > 1 and not is_whole(candidate):
            return None
        solution = problem.solve(candidate, options.budget.deadline, bounded=True)
        evaluation = problem.judge(candidate, solution, solution.policy)
        if own is not None:
            bounds.learn(solution)
        if len(candidate) < options.depth:
            relevance.learn(evaluation, solution)
        return evaluation

    return test
