"""Stopping a user's environment or agent that does not return."""

import ctypes
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

PATIENCE = 15.0
"""Seconds that one step may take."""


class Hang(BaseException):
    """Raised inside the call that hangs. It is no `Exception`, which that code might swallow."""


_beats: dict[int, float] = {}  # for each thread that is watched, when it last got on


def beat() -> None:
    """Say that this thread is getting on."""
    if (thread := threading.get_ident()) in _beats:
        _beats[thread] = time.monotonic()


@contextmanager
def watchdog() -> Iterator[None]:
    """Raise Hang in this thread whenever there has been no `beat` for too long.

    In the main thread a signal also ends a sleep or a read. Other threads can be stopped only
    while they run Python code.
    """
    thread, done = threading.get_ident(), threading.Event()
    if thread in _beats:
        yield
        return
    _beats[thread] = time.monotonic()
    by_signal = threading.current_thread() is threading.main_thread() and hasattr(signal, "SIGURG")

    def watch() -> None:
        while not done.wait(PATIENCE / 20):
            if time.monotonic() - _beats[thread] > PATIENCE:
                _beats[thread] = time.monotonic()
                if by_signal:
                    signal.pthread_kill(thread, signal.SIGURG)
                else:
                    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
                    interrupt(ctypes.c_ulong(thread), ctypes.py_object(Hang))

    before = signal.signal(signal.SIGURG, _raise_hang) if by_signal else None
    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
        del _beats[thread]
        if by_signal:
            signal.signal(signal.SIGURG, before or signal.SIG_DFL)


def failure(error: BaseException) -> str:
    """What a user's code did, as words that follow its name."""
    if isinstance(error, Hang):
        return f"did not return within {PATIENCE:g} seconds, and was stopped"
    return f"raised {type(error).__name__}: {error}".rstrip(":. ")


def _raise_hang(*_: object) -> NoReturn:
    raise Hang
