"""The test of a candidate with the actor itself. A learner's runs differ by chance, and vote."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from howcome.rl_explain.actors.algorithm import Trained
from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.evaluators.exact import Candidate, Evaluation, Problem
from howcome.rl_explain.search.dijkstra import SearchOptions
from howcome.rl_explain.solver.policy_iteration import Solution
from howcome.rl_explain.training.workers.job import TrainingJob
from howcome.rl_explain.transforms.exploration import Exploration


class Runs(NamedTuple):
    """By its number: hand a run to the workers ahead of time, and get its trial."""

    start: Callable[[int], None]
    trial: Callable[[int], Evaluation]


class Trials(ABC):
    """An actor that does not learn is simply asked. A subclass says how a learner is trained."""

    def __init__(self, problem: Problem, scope: SearchOptions) -> None:
        self._problem = problem
        self._scope = scope
        self._prepared: dict[Candidate, tuple[Solution, Runs]] = {}

    @abstractmethod
    def _learning(
        self, candidate: Candidate, solution: Solution, learner: LearningActor
    ) -> Runs: ...

    def runs(self, candidate: Candidate, solution: Solution) -> Runs:
        actor = self._problem.actor
        if isinstance(actor, LearningActor):
            return self._learning(candidate, solution, actor)
        trial = self._problem.judge(candidate, solution, actor.policy(solution))
        return Runs(lambda _: None, lambda _: trial)

    def prepare(self, candidate: Candidate) -> None:
        """Start the runs that a test of this candidate cannot do without."""
        actor = self._problem.actor
        with suppress(TooManyStatesError):  # The test will meet it again, and report it.
            _, runs = self._prepared[candidate] = self._open(candidate)
            for number in still_needed(actor, 0, 0) if isinstance(actor, LearningActor) else ():
                runs.start(number)

    def test(self, candidate: Candidate) -> Evaluation:
        prepared = self._prepared.pop(candidate, None)
        solution, runs = prepared or self._open(candidate)
        actor = self._problem.actor
        trial = vote(actor, runs) if isinstance(actor, LearningActor) else runs.trial(0)
        self._scope.workers.forget(solution.graph)
        return trial

    def _open(self, candidate: Candidate) -> tuple[Solution, Runs]:
        solution = self._problem.solve(candidate, self._scope.budget.deadline)
        return solution, self.runs(candidate, solution)


def learner_under(candidate: Candidate, learner: LearningActor) -> LearningActor:
    return next((each.learner for each in candidate if isinstance(each, Exploration)), learner)


def vote(learner: LearningActor, runs: Runs) -> Evaluation:
    """Try runs until a quorum explains, or no longer can. Then the best failure stands for all."""
    successes: list[Evaluation] = []
    failures: list[Evaluation] = []
    while needed := still_needed(learner, len(successes), len(failures)):
        for number in needed:
            runs.start(number)
        trial = runs.trial(needed[0])
        (successes if trial.explains else failures).append(trial)
    if len(successes) == learner.quorum:
        return successes[0]
    return max(failures, key=lambda each: each.satisfaction)


def still_needed(learner: LearningActor, successes: int, failures: int) -> range:
    """The next runs, as many as it takes at the least to decide a vote either way."""
    veto = len(learner.seeds) - learner.quorum + 1
    done = successes + failures
    return range(done, done + min(learner.quorum - successes, veto - failures))


def start_original(
    problem: Problem, learner: LearningActor, run: int, scope: SearchOptions
) -> None:
    if run not in problem.trained:
        scope.workers.start(TrainingJob(learner, run, problem.real.graph))


def original(problem: Problem, learner: LearningActor, run: int, scope: SearchOptions) -> Trained:
    """The agent of a run in the real model."""
    if run not in problem.trained:
        job = TrainingJob(learner, run, problem.real.graph)
        problem.trained[run] = scope.workers.train(job, scope.budget)
    return problem.trained[run]


def control_passes(problem: Problem, learner: LearningActor, scope: SearchOptions) -> bool:
    """Whether a quorum of runs does as expected with nothing changed but the seed."""

    def trial(number: int) -> Evaluation:
        other = replace(problem, policy=original(problem, learner, number, scope).policy)
        return replace(other.baseline, explains=other.pivot is None)

    runs = Runs(lambda number: start_original(problem, learner, number, scope), trial)
    return vote(learner, runs).explains
