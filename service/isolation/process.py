"""An object in a process of its own, which is stopped when it passes a limit."""

import multiprocessing
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from types import SimpleNamespace
from typing import Generic, Self, TypeVar, cast

import psutil

from howcome.service.isolation.remote import Call, Returned, serve
from howcome.service.setup.settings import Settings

POLL_SECONDS = 0.05
CROWD = 2  # so many waiting for one process show that the server is busy

T = TypeVar("T")
R = TypeVar("R")

# A plain fork would copy the locks that other threads hold.
_CONTEXT = multiprocessing.get_context("forkserver")


class StoppedError(Exception):
    """The process has passed a limit, or has ended by itself."""


@dataclass(frozen=True)
class Limits:
    seconds: float
    """For one task."""
    megabytes: int

    @classmethod
    def of(cls, settings: Settings, more_seconds: float = 0) -> Self:
        return cls(settings.agent_seconds + more_seconds, settings.agent_megabytes)


def preload(*modules: str) -> None:
    """Import these once for all isolated processes, which then start at once and share memory."""
    _CONTEXT.set_forkserver_preload(list(modules))


class Isolated(Generic[T]):
    """For one thread at a time. The process starts with the first task, and again if it has ended.

    `build` makes the object there. For each of `shared` it is given a proxy, whose calls are made
    here, so that a large model is in memory once. Tasks, arguments and results must pickle.
    """

    def __init__(self, build: Callable[..., T], limits: Limits, **shared: object) -> None:
        self._build = build
        self._limits = limits
        self._shared = SimpleNamespace(**shared)
        self._running: tuple[BaseProcess, Connection] | None = None

    def run(self, task: Callable[[T], R], meanwhile: Callable[[], object] = bool) -> R:
        """Raises what the task does, or `StoppedError`. If `meanwhile` raises, that stops it."""
        process, child = self._started()
        try:
            child.send(task)
            returned = self._await(process, child, meanwhile)
        except (EOFError, ConnectionError, psutil.NoSuchProcess) as error:
            self.close()
            raise StoppedError(f"its process ended with the code {process.exitcode}") from error
        except BaseException:
            self.close()
            raise
        return cast(R, returned.get())

    def demote(self) -> None:
        """Let the process use only idle cores, until it ends. Only Linux can.

        A nice process finishes its time slice first, and a turn waits for that at each of its many
        handovers. This is not the default, since on a machine that is busy with other work the
        process would starve.
        """
        if sys.platform == "linux" and (running := self._running) and running[0].pid:
            with suppress(OSError):  # it may have ended
                os.sched_setscheduler(running[0].pid, os.SCHED_IDLE, os.sched_param(0))

    def close(self) -> None:
        """Kill the process, and those that it has started. Any thread may."""
        running, self._running = self._running, None
        if running is None:
            return
        process, _ = running
        with suppress(psutil.NoSuchProcess):
            family = psutil.Process(process.pid).children(True) if process.is_alive() else []
            for each in family:
                each.kill()
        process.kill()
        process.join()

    def _started(self) -> tuple[BaseProcess, Connection]:
        if self._running is None or not self._running[0].is_alive():
            ours, theirs = _CONTEXT.Pipe()
            arguments = theirs, self._build, list(vars(self._shared)), self._limits.seconds
            process = _CONTEXT.Process(target=serve, args=arguments)
            with theirs:
                process.start()
            self._running = process, ours
        return self._running

    def _await(
        self, process: BaseProcess, child: Connection, meanwhile: Callable[[], object]
    ) -> Returned:
        limits, watched = self._limits, psutil.Process(process.pid)
        deadline = time.monotonic() + limits.seconds
        while True:
            message = child.recv() if child.poll(POLL_SECONDS) else None
            if watched.memory_info().rss > limits.megabytes * 1e6:
                raise StoppedError(f"it took more than {limits.megabytes:,} MB")
            if isinstance(message, Returned):
                return message
            if isinstance(message, Call):
                child.send(Returned.by(message.make, self._shared))
            if time.monotonic() > deadline:
                raise StoppedError(f"it took more than {limits.seconds:g} s")
            meanwhile()
