"""A search stays one loop that asks for agents in a fixed order, and says which it will need next.

Workers only have those ready sooner, and so cannot change the answer.
"""

import pickle
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import Future, wait
from typing import Any

from howcome.rl_explain.actors.algorithm import Trained
from howcome.rl_explain.budget import Budget, StoppedError
from howcome.rl_explain.model.graph import Graph
from howcome.rl_explain.training.workers.job import TrainingJob
from howcome.rl_explain.training.workers.task import Result, Task

_POLL_SECONDS = 0.1


class Workers:
    """The plain case: each agent is trained in this thread, when it is asked for."""

    count = 1
    is_elsewhere = False
    """Whether tasks are done in other processes."""

    def do(self, tasks: Sequence[Task[Result]], budget: Budget) -> list[Result]:
        """Their results, in order. Raises StoppedError if the deadline comes first."""
        return [task.do(budget) for task in tasks]

    def start(self, job: TrainingJob) -> None:
        """Say that an agent will be asked for."""

    def train(self, job: TrainingJob, budget: Budget) -> Trained:
        """Raises StoppedError if the deadline or Ctrl-C comes first."""
        agent = job.recall() or job.keep(self._learn(job, budget))
        if not agent.finished:
            raise StoppedError
        return agent

    def forget(self, graph: Graph) -> None:
        """Say that no more agents will be asked for in this graph."""

    def _learn(self, job: TrainingJob, budget: Budget) -> Trained:
        return job.learn(budget)


class Pool(Workers, ABC):
    """Trains `count` agents at a time, in the order in which they were started."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._started: dict[TrainingJob, Future[Any]] = {}

    @abstractmethod
    def _submit(self, job: TrainingJob) -> Future[Any]: ...

    @abstractmethod
    def _collect(self, job: TrainingJob, done: Future[Any], budget: Budget) -> Trained: ...

    @abstractmethod
    def close(self) -> None:
        """Stop whatever is still being trained."""

    def start(self, job: TrainingJob) -> None:
        if job not in self._started and not job.recall():
            self._started[job] = self._submit(job)

    def forget(self, graph: Graph) -> None:
        for job in [each for each in self._started if each.graph is graph]:
            self._cancel(self._started.pop(job))

    def _cancel(self, future: Future[Any]) -> None:
        future.cancel()

    def _learn(self, job: TrainingJob, budget: Budget) -> Trained:
        future = self._started.pop(job, None) or self._submit(job)
        budget.count_training()
        while not wait([future], _POLL_SECONDS).done:
            if budget.spent:
                raise StoppedError
            budget.report_trained(None)
        return self._collect(job, future, budget)


class RemotePool(Pool):
    """Its workers are other processes, which also take tasks."""

    is_elsewhere = True

    @abstractmethod
    def _send(self, task: bytes) -> Future[bytes]: ...

    @abstractmethod
    def _receive(self, done: Future[bytes]) -> bytes | None:
        """None if the worker was lost, and the task is to be done here."""

    def do(self, tasks: Sequence[Task[Result]], budget: Budget) -> list[Result]:
        seconds = budget.deadline - time.monotonic()
        futures = [self._send(task.packed(seconds)) for task in tasks]
        while wait(futures, _POLL_SECONDS).not_done:
            if budget.spent:
                raise StoppedError
            budget.report_trained(None)
        results = zip(tasks, map(self._receive, futures), strict=True)
        return [pickle.loads(packed) if packed else task.do(budget) for task, packed in results]
