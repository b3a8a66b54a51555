"""The memory of whole families of processes. It needs Linux."""

from contextlib import suppress

import psutil


def megabytes(*pids):
    """In proportional set size, which counts a page that several processes share once."""
    total = 0
    for pid in pids:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(pid)
            for process in (parent, *parent.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    total += process.memory_full_info().pss
    return total / 1e6
