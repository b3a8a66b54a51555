"""Workers on this machine's cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing.synchronize import Event

from howcome.rl_explain.actors.algorithm import Trained
from howcome.rl_explain.budget import Budget, Progress, StoppedError
from howcome.rl_explain.training.workers.job import TrainingJob, learn_packed
from howcome.rl_explain.training.workers.pool import Pool, RemotePool
from howcome.rl_explain.training.workers.task import do_packed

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


class Processes(RemotePool):
    """For all other learners. If a worker dies, this process does the trainings that are left."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        context = multiprocessing.get_context("spawn")  # A fork would copy other threads' locks.
        self._closed = context.Event()
        self._executor = ProcessPoolExecutor(count, context, _begin_process, (self._closed,))

    def _submit(self, job: TrainingJob) -> Future[bytes]:
        return self._call(learn_packed, job.packed())

    def _send(self, task: bytes) -> Future[bytes]:
        return self._call(do_packed, task)

    def _receive(self, done: Future[bytes]) -> bytes | None:
        try:
            return done.result()
        except BrokenExecutor:
            return None

    def _call(self, function: Callable[[bytes, Budget], bytes], packed: bytes) -> Future[bytes]:
        try:
            return self._executor.submit(_in_process, function, packed)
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


def _in_process(function: Callable[[bytes, Budget], bytes], packed: bytes) -> bytes:
    return function(packed, _until(_closed))
