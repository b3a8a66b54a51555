"""The global random generators of Python and numpy, which belong to the caller."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np


@contextmanager
def kept() -> Iterator[None]:
    """Put both generators back as they were, whoever seeds them or draws from them meanwhile."""
    python, numpy = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)


def seed(number: int) -> None:
    """Seed both generators, as a user's own loop does before an episode."""
    random.seed(number)
    np.random.seed(number % 2**32)


def fingerprint() -> int:
    """Give a number that changes whenever either generator is drawn from."""
    state = np.random.get_state(legacy=False)
    parts = (np.asarray(part).tobytes() for part in state["state"].values())
    return hash((random.getstate(), *parts, state.get("has_gauss")))
