"""The test of a candidate with the actor itself. A learner's runs differ by chance, and vote."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from howcome.rl_explain.actors.algorithm import Trained
from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.exact.problem import Problem
from howcome.rl_explain.question import Candidate
from howcome.rl_explain.search.dijkstra import SearchOptions
from howcome.rl_explain.search.evaluation import Evaluation
from howcome.rl_explain.solver.policy_iteration import Solution
from howcome.rl_explain.training.workers.job import TrainingJob
from howcome.rl_explain.transforms.exploration import Exploration


class Runs(NamedTuple):
    """By its number: hand a run to the workers ahead of time, and get its evaluation."""

    start: Callable[[int], None]
    evaluate: Callable[[int], Evaluation]


class ActorTest(ABC):
    """An actor that does not learn is simply asked. A subclass says how a learner is trained."""

    def __init__(self, problem: Problem, options: SearchOptions) -> None:
        self._problem = problem
        self._options = options
        self._prepared: dict[Candidate, tuple[Solution, Runs]] = {}

    @abstractmethod
    def _learning(
        self, candidate: Candidate, solution: Solution, actor: LearningActor
    ) -> Runs: ...

    def runs(self, candidate: Candidate, solution: Solution) -> Runs:
        actor = self._problem.actor
        if isinstance(actor, LearningActor):
            return self._learning(candidate, solution, actor)
        evaluation = self._problem.judge(candidate, solution, actor.policy(solution))
        return Runs(lambda _: None, lambda _: evaluation)

    def prepare(self, candidate: Candidate) -> None:
        """Start the runs that a test of this candidate cannot do without."""
        actor = self._problem.actor
        with suppress(TooManyStatesError):  # The test will meet it again, and report it.
            _, runs = self._prepared[candidate] = self._open(candidate)
            for number in actor.still_needed() if isinstance(actor, LearningActor) else ():
                runs.start(number)

    def test(self, candidate: Candidate) -> Evaluation:
        actor = self._problem.actor
        if not isinstance(actor, LearningActor):
            return self._problem.evaluate(candidate, self._options.budget.deadline)
        prepared = self._prepared.pop(candidate, None)
        solution, runs = prepared or self._open(candidate)
        evaluation = vote(actor, runs)
        self._options.workers.forget(solution.graph)
        return evaluation

    def _open(self, candidate: Candidate) -> tuple[Solution, Runs]:
        solution = self._problem.solve(candidate, self._options.budget.deadline)
        return solution, self.runs(candidate, solution)


def actor_under(candidate: Candidate, actor: LearningActor) -> LearningActor:
    """Give the actor as a candidate leaves it, since one may switch its exploration off."""
    return next(
        (transform.actor for transform in candidate if isinstance(transform, Exploration)), actor
    )


def vote(actor: LearningActor, runs: Runs) -> Evaluation:
    """Try runs until a quorum explains, or no longer can. Then the best failure stands for all."""
    successes: list[Evaluation] = []
    failures: list[Evaluation] = []
    while needed := actor.still_needed(len(successes), len(failures)):
        for number in needed:
            runs.start(number)
        evaluation = runs.evaluate(needed[0])
        (successes if evaluation.explains else failures).append(evaluation)
    if len(successes) == actor.quorum:
        return successes[0]
    return max(failures, key=lambda failure: failure.satisfaction)


def start_original(
    problem: Problem, actor: LearningActor, run: int, options: SearchOptions
) -> None:
    """Have a worker begin one run of the actor in the real model, unless that is trained."""
    if run not in problem.trained:
        options.workers.start(TrainingJob(actor, run, problem.real.graph))


def original(problem: Problem, actor: LearningActor, run: int, options: SearchOptions) -> Trained:
    """The agent of a run in the real model."""
    if run not in problem.trained:
        job = TrainingJob(actor, run, problem.real.graph)
        problem.trained[run] = options.workers.train(job, options.budget)
    return problem.trained[run]


def control_passes(problem: Problem, actor: LearningActor, options: SearchOptions) -> bool:
    """Whether a quorum of runs does as expected with nothing changed but the seed."""

    def evaluate(number: int) -> Evaluation:
        other = replace(problem, policy=original(problem, actor, number, options).policy)
        return replace(other.baseline, explains=other.pivot is None)

    runs = Runs(lambda number: start_original(problem, actor, number, options), evaluate)
    return vote(actor, runs).explains
