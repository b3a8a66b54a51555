"""The paper's BASE: the actor starts afresh in every candidate model."""

from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.exact.problem import Problem
from howcome.rl_explain.exact.searches.actor_test import ActorTest, Runs, actor_under
from howcome.rl_explain.question import Candidate
from howcome.rl_explain.search.dijkstra import SearchOptions, SearchResult, dijkstra
from howcome.rl_explain.search.evaluation import Evaluation
from howcome.rl_explain.solver.policy_iteration import Solution
from howcome.rl_explain.training.workers.job import TrainingJob


def base(problem: Problem, options: SearchOptions) -> SearchResult:
    """Search by training the actor afresh in every candidate model."""
    afresh = Afresh(problem, options)
    return dijkstra(options, afresh.test, afresh.prepare, baseline=problem.baseline.satisfaction)


class Afresh(ActorTest):
    def _learning(self, candidate: Candidate, solution: Solution, actor: LearningActor) -> Runs:
        workers, actor = self._options.workers, actor_under(candidate, actor)

        def evaluate(number: int) -> Evaluation:
            agent = workers.train(TrainingJob(actor, number, solution.graph), self._options.budget)
            return self._problem.judge(candidate, solution, agent.policy)

        return Runs(
            lambda number: workers.start(TrainingJob(actor, number, solution.graph)), evaluate
        )
