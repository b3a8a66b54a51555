"""The paper's PRE-TRAIN: a learner goes on from what it learnt in the parent model."""

from functools import cache

from howcome.rl_explain.actors.algorithm import Trained
from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.exact.problem import Problem
from howcome.rl_explain.exact.searches.actor_test import (
    ActorTest,
    Runs,
    actor_under,
    original,
    start_original,
)
from howcome.rl_explain.model.graph import Graph
from howcome.rl_explain.question import Candidate
from howcome.rl_explain.search.dijkstra import SearchOptions, SearchResult, dijkstra
from howcome.rl_explain.search.evaluation import Evaluation
from howcome.rl_explain.solver.policy_iteration import Solution
from howcome.rl_explain.training.warm_start import Change
from howcome.rl_explain.training.workers.job import TrainingJob

# Agents are kept for their children until they hold this many choices, some 500 MB with graphs.
_MOST_KEPT = 10_000_000


def pre_train(problem: Problem, options: SearchOptions) -> SearchResult:
    """Search with each training started from that of the parent model."""
    warm = WarmStarts(problem, options)
    return dijkstra(options, warm.test, warm.prepare, baseline=problem.baseline.satisfaction)


class WarmStarts(ActorTest):
    """Each run continues the same run of the nearest ancestor that was kept.

    An actor that does not learn has nothing to carry over, and is asked as in `base`.
    """

    def __init__(self, problem: Problem, options: SearchOptions) -> None:
        super().__init__(problem, options)
        self._kept: dict[tuple[Candidate, int], Trained] = {}
        self._room = _MOST_KEPT

    def _learning(self, candidate: Candidate, solution: Solution, actor: LearningActor) -> Runs:
        problem, options = self._problem, self._options

        @cache
        def change(old: Graph, added: Candidate) -> Change:
            between = Change.between(old, solution.graph, added)
            return between if actor_under(added, actor) is actor else between.everywhere()

        def job(number: int, before: Trained, added: Candidate) -> TrainingJob:
            own, changed = actor_under(candidate, actor), change(before.graph, added)
            return TrainingJob(own, number, solution.graph, changed, before.weights)

        def start(number: int) -> None:
            """If a nearer ancestor is kept in the meantime, this job is never asked for."""
            if ancestor := self._ancestor(candidate, number):
                options.workers.start(job(number, *ancestor))
            else:
                start_original(problem, actor, number, options)

        def evaluate(number: int) -> Evaluation:
            ancestor = self._ancestor(candidate, number)
            ancestor = ancestor or (original(problem, actor, number, options), candidate)
            agent = options.workers.train(job(number, *ancestor), options.budget)
            if len(candidate) < options.depth and len(agent.scores) <= self._room:
                self._kept[candidate, number] = agent
                self._room -= len(agent.scores)
            return problem.judge(candidate, solution, agent.policy)

        return Runs(start, evaluate)

    def _ancestor(self, candidate: Candidate, run: int) -> tuple[Trained, Candidate] | None:
        """Its agent, and the transforms that have been added since."""
        for size in range(len(candidate) - 1, 0, -1):
            if agent := self._kept.get((candidate[:size], run)):
                return agent, candidate[size:]
        agent = self._problem.trained.get(run)
        return (agent, candidate) if agent else None
