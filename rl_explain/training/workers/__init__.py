"""Where agents are trained and run: in this thread, on several cores, or on a Ray cluster."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec

from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.training.workers.local import Processes, Threads
from howcome.rl_explain.training.workers.pool import Pool, Workers

MAX_WORKERS = 256


def check_workers(count: int | None, cluster: str | None) -> None:
    if count is not None and not 1 <= count <= MAX_WORKERS:
        raise InputError(f"The number of workers must be from 1 to {MAX_WORKERS}, not {count}.")
    if cluster is not None and not find_spec("ray"):
        raise InputError('A cluster needs an extra: pip install ".[cluster]"')


@contextmanager
def open_workers(
    actor: LearningActor | None, count: int | None, cluster: str | None, *, runs: bool = False
) -> Iterator[Workers]:
    """Nothing is started or joined unless there is a learner to train, or there are `runs`."""
    pool: Pool
    if (actor or runs) and cluster is not None:
        from howcome.rl_explain.training.workers.cluster import Cluster

        pool = Cluster(cluster, count)
    elif (actor or runs) and count and count > 1:
        is_compiled = actor and actor.algorithm.threaded and not runs
        pool = Threads(count) if is_compiled else Processes(count)
    else:
        yield Workers()
        return
    with closing(pool):
        yield pool
