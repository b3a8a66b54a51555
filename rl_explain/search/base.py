"""The paper's BASE: the actor starts afresh in every candidate model."""

from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.evaluators.exact import Candidate, Evaluation, Problem
from howcome.rl_explain.search.dijkstra import SearchOptions, SearchResult, dijkstra
from howcome.rl_explain.search.runs import Runs, Trials, learner_under
from howcome.rl_explain.solver.policy_iteration import Solution
from howcome.rl_explain.training.workers.job import TrainingJob


def base(problem: Problem, scope: SearchOptions) -> SearchResult:
    afresh = Afresh(problem, scope)
    return dijkstra(problem, scope, afresh.test, afresh.prepare)


class Afresh(Trials):
    def _learning(self, candidate: Candidate, solution: Solution, learner: LearningActor) -> Runs:
        workers, learner = self._scope.workers, learner_under(candidate, learner)

        def trial(number: int) -> Evaluation:
            agent = workers.train(TrainingJob(learner, number, solution.graph), self._scope.budget)
            return self._problem.judge(candidate, solution, agent.policy)

        return Runs(
            lambda number: workers.start(TrainingJob(learner, number, solution.graph)), trial
        )
