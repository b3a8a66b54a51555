"""The child's side of an isolated process: it runs tasks, and may call its parent's objects."""

import fcntl
import math
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from multiprocessing.connection import Connection, wait
from operator import attrgetter
from typing import Any

NICENESS = 10
GRACE_SECONDS = 5  # after which the kernel ends a task that no parent is left to stop


@dataclass(frozen=True)
class Call:
    """Of a function or method that the parent shares, by its dotted name."""

    name: str
    arguments: tuple[object, ...]
    keywords: dict[str, object]

    def make(self, shared: object) -> object:
        return attrgetter(self.name)(shared)(*self.arguments, **self.keywords)


@dataclass(frozen=True)
class Returned:
    value: Any = None
    error: Exception | None = None

    @classmethod
    def by(cls, function: Callable[..., object], *arguments: object) -> "Returned":
        try:
            return cls(function(*arguments))
        except Exception as error:
            return cls(error=_portable(error))

    def get(self) -> Any:
        if self.error:
            raise self.error
        return self.value


class _Proxy:
    def __init__(self, name: str, ask: Callable[[Call], Any]) -> None:
        self._name = name
        self._ask = ask

    def __getattr__(self, name: str) -> "_Proxy":
        if name.startswith("_"):
            raise AttributeError(name)
        return _Proxy(f"{self._name}.{name}", self._ask)

    def __call__(self, *arguments: object, **keywords: object) -> Any:
        return self._ask(Call(self._name, arguments, keywords))


def serve(
    parent: Connection, build: Callable[..., object], shared: Iterable[str], seconds: float
) -> None:
    """Give each task that arrives the object that `build` makes, once, from the proxies."""
    os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    parent.poll(None)  # it has then finished writing to the sentinel, which would raise SIGIO too
    _end_with_the_parent()
    one_at_a_time = threading.Lock()

    def ask(call: Call) -> Any:
        with one_at_a_time:
            parent.send(call)
            return parent.recv().get()

    built = cache(lambda: build(**{name: _Proxy(name, ask) for name in shared}))
    with suppress(EOFError, BrokenPipeError):
        while True:
            task = parent.recv()
            signal.alarm(math.ceil(seconds) + GRACE_SECONDS)
            parent.send(Returned.by(lambda task: task(built()), task))
            signal.alarm(0)


def _end_with_the_parent() -> None:
    """Call it before any task, since one that holds the interpreter's lock keeps threads waiting.

    Linux ends even such a task, by SIGIO.
    """
    parent = multiprocessing.parent_process()
    if parent is None:
        return

    def watch(timeout: float | None) -> None:
        if wait([parent.sentinel], timeout):
            os._exit(1)

    if sys.platform == "linux":
        fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)
    watch(0)  # a parent that has ended already raises no signal
    threading.Thread(target=watch, args=[None], daemon=True).start()


def _portable(error: Exception) -> Exception:
    """Pickling drops the traceback, and the other process must not import a user's own class."""
    where = "".join(traceback.format_exception(error))
    if type(error).__module__.partition(".")[0] in ("builtins", "howcome"):
        with suppress(Exception):
            copy: Exception = pickle.loads(pickle.dumps(error))
            copy.add_note(where)
            return copy
    return RuntimeError(where)
