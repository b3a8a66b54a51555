"""Workers on this machine's cores."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing.synchronize import Event

from howcome.rl_explain.actors.algorithm import Trained
from howcome.rl_explain.budget import Budget, Progress, StoppedError
from howcome.rl_explain.training.workers.job import TrainingJob, learn_packed
from howcome.rl_explain.training.workers.pool import Pool

_closed: Event  # in a worker's process


class Threads(Pool):
    """For compiled learners, which need no copy of the graph and no time to start."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self._closed = threading.Event()
        self._executor = ThreadPoolExecutor(count)

    def _submit(self, job: TrainingJob) -> Future[Trained]:
        return self._executor.submit(job.learn, _until(self._closed))

    def _collect(self, job: TrainingJob, done: Future[Trained], budget: Budget) -> Trained:
        return done.result()

    def close(self) -> None:
        self._closed.set()
        self._executor.shutdown(cancel_futures=True)


class Processes(Pool):
    """For all other learners. If a worker dies, this process does the trainings that are left."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        context = multiprocessing.get_context("spawn")  # A fork would copy other threads' locks.
        self._closed = context.Event()
        self._executor = ProcessPoolExecutor(count, context, _begin_process, (self._closed,))

    def _submit(self, job: TrainingJob) -> Future[bytes]:
        try:
            return self._executor.submit(_learn_in_process, job.packed())
        except BrokenExecutor as error:
            failed: Future[bytes] = Future()
            failed.set_exception(error)
            return failed

    def _collect(self, job: TrainingJob, done: Future[bytes], budget: Budget) -> Trained:
        try:
            return job.unpack(done.result())
        except BrokenExecutor:
            return job.learn(budget.uncounted())

    def close(self) -> None:
        self._closed.set()
        self._executor.shutdown(cancel_futures=True)


def _until(closed: threading.Event | Event) -> Budget:
    def check(_: Progress) -> None:
        if closed.is_set():
            raise StoppedError

    return Budget(listener=check)


def _begin_process(closed: Event) -> None:
    global _closed
    _closed = closed
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the search to handle.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _learn_in_process(job: bytes) -> bytes:
    return learn_packed(job, _until(_closed))
