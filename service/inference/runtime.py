"""Runs networks in ONNX Runtime."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

MAX_THREADS = 4

_Input = TypeVar("_Input")
_Output = TypeVar("_Output")


def open_session(network: Path, threads: int = 1) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Idle threads would spin, and take the core that Rasa needs.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False  # the arena never gives back a large batch's memory
    return onnxruntime.InferenceSession(network, options)


def cores() -> int:
    return min(os.cpu_count() or 1, MAX_THREADS)


def on_all_cores(run: Callable[[_Input], _Output], inputs: Sequence[_Input]) -> list[_Output]:
    """For short texts, this is faster than to spread each one over the cores."""
    if len(inputs) <= 1:
        return list(map(run, inputs))
    with ThreadPoolExecutor(cores()) as threads:
        return list(threads.map(run, inputs))
