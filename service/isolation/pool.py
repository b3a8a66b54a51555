"""Isolated processes by key, each with a queue of its own, so that one holds up no other."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from howcome.service.isolation.process import CROWD, Isolated

MAX_PROCESSES = 8
MAX_WAITING = 40  # tasks in all; well under the messages that a gateway holds
IDLE_SECONDS = 600

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
R = TypeVar("R")


class FullError(Exception):
    """There is no room for the task, or its time ran out behind others. It was not begun."""


class OverdueError(Exception):
    """The process is still at a task whose caller has given up."""


@dataclass
class _Queue(Generic[T]):
    process: Isolated[T]
    patience: float
    thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))
    tasks: set[Future[Any]] = field(default_factory=set)
    used: float = 0
    began: float | None = None

    @property
    def is_overdue(self) -> bool:
        began = self.began
        return began is not None and time.monotonic() - began >= self.patience

    def run(self, task: Callable[[T], R]) -> R:
        self.began = time.monotonic()
        try:
            return self.process.run(task, self._give_way)
        finally:
            self.began = None

    def close(self) -> None:
        self.thread.shutdown(wait=False, cancel_futures=True)
        self.process.close()

    def _give_way(self) -> None:
        if len(self.tasks) > CROWD or self.is_overdue:
            self.process.demote()


class Pool(Generic[K, T]):
    """A task outlives its caller's patience, up to its limits: what it loads serves the next."""

    def __init__(self, isolate: Callable[[K], Isolated[T]], patience: float) -> None:
        self._isolate = isolate
        self._patience = patience
        self._queues: dict[K, _Queue[T]] = {}
        self._lock = threading.Lock()

    def waiting(self, key: K) -> int:
        """The tasks that a new one would come after."""
        queue = self._queues.get(key)
        return len(queue.tasks) if queue else 0

    def run(self, key: K, task: Callable[[T], R]) -> R:
        with self._lock:
            queue = self._admitting(key)
            future = self._submit(queue, task)
        if wait([future], self._patience).done:
            return future.result()
        raise FullError if future.cancel() and not queue.is_overdue else OverdueError

    def start(self, key: K, task: Callable[[T], R]) -> Future[R]:
        """For a task that may take as long as the limits allow."""
        with self._lock:
            return self._submit(self._admitting(key), task)

    def close(self) -> None:
        with self._lock:
            while self._queues:
                self._queues.popitem()[1].close()

    def _admitting(self, key: K) -> _Queue[T]:
        if key not in self._queues:
            self._make_room()
            self._queues[key] = _Queue(self._isolate(key), self._patience)
        if self._queues[key].is_overdue:
            raise OverdueError
        # A process with an empty queue always takes one, however many wait for the others.
        if self.waiting(key) and sum(map(self.waiting, self._queues)) >= MAX_WAITING:
            raise FullError
        return self._queues[key]

    def _submit(self, queue: _Queue[T], task: Callable[[T], R]) -> Future[R]:
        future = queue.thread.submit(copy_context().run, queue.run, task)
        queue.tasks.add(future)
        future.add_done_callback(queue.tasks.discard)
        queue.used = time.monotonic()
        return future

    def _make_room(self) -> None:
        idle = [key for key, queue in self._queues.items() if not queue.tasks]
        for key in sorted(idle, key=lambda key: self._queues[key].used):
            is_old = time.monotonic() - self._queues[key].used > IDLE_SECONDS
            if is_old or len(self._queues) >= MAX_PROCESSES:
                self._queues.pop(key).close()
        if len(self._queues) >= MAX_PROCESSES:
            raise FullError
