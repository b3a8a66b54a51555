"""The paper's PRE-TRAIN: a learner goes on from what it learnt in the parent model."""

from functools import cache

from howcome.rl_explain.actors.algorithm import Trained
from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.evaluators.exact import Candidate, Evaluation, Problem
from howcome.rl_explain.model.graph import Graph
from howcome.rl_explain.search.dijkstra import SearchOptions, SearchResult, dijkstra
from howcome.rl_explain.search.runs import Runs, Trials, learner_under, original, start_original
from howcome.rl_explain.solver.policy_iteration import Solution
from howcome.rl_explain.training.warm_start import Change
from howcome.rl_explain.training.workers.job import TrainingJob

# Agents are kept for their children until they hold this many choices, some 500 MB with graphs.
_MOST_KEPT = 10_000_000


def pre_train(problem: Problem, scope: SearchOptions) -> SearchResult:
    warm = WarmStarts(problem, scope)
    return dijkstra(problem, scope, warm.test, warm.prepare)


class WarmStarts(Trials):
    """Each run continues the same run of the nearest ancestor that was kept.

    An actor that does not learn has nothing to carry over, and is asked as in `base`.
    """

    def __init__(self, problem: Problem, scope: SearchOptions) -> None:
        super().__init__(problem, scope)
        self._kept: dict[tuple[Candidate, int], Trained] = {}
        self._room = _MOST_KEPT

    def _learning(self, candidate: Candidate, solution: Solution, learner: LearningActor) -> Runs:
        problem, scope = self._problem, self._scope

        @cache
        def change(old: Graph, added: Candidate) -> Change:
            between = Change.between(old, solution.graph, added)
            return between if learner_under(added, learner) is learner else between.everywhere()

        def job(number: int, before: Trained, added: Candidate) -> TrainingJob:
            own, changed = learner_under(candidate, learner), change(before.graph, added)
            return TrainingJob(own, number, solution.graph, changed, before.weights)

        def start(number: int) -> None:
            """If a nearer ancestor is kept in the meantime, this job is never asked for."""
            if ancestor := self._ancestor(candidate, number):
                scope.workers.start(job(number, *ancestor))
            else:
                start_original(problem, learner, number, scope)

        def trial(number: int) -> Evaluation:
            ancestor = self._ancestor(candidate, number)
            ancestor = ancestor or (original(problem, learner, number, scope), candidate)
            agent = scope.workers.train(job(number, *ancestor), scope.budget)
            if len(candidate) < scope.depth and len(agent.scores) <= self._room:
                self._kept[candidate, number] = agent
                self._room -= len(agent.scores)
            return problem.judge(candidate, solution, agent.policy)

        return Runs(start, trial)

    def _ancestor(self, candidate: Candidate, run: int) -> tuple[Trained, Candidate] | None:
        """Its agent, and the transforms that have been added since."""
        for size in range(len(candidate) - 1, 0, -1):
            if agent := self._kept.get((candidate[:size], run)):
                return agent, candidate[size:]
        agent = self._problem.trained.get(run)
        return (agent, candidate) if agent else None
