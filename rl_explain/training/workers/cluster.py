"""Workers on a Ray cluster, which repeats the trainings of a node that is lost."""

import logging
import socket
from concurrent.futures import Future
from typing import Any
from urllib.parse import urlsplit

import ray
from ray.exceptions import RayError

from howcome.rl_explain.actors.algorithm import Trained
from howcome.rl_explain.budget import Budget, StoppedError
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.training.workers.job import TrainingJob, learn_packed
from howcome.rl_explain.training.workers.pool import RemotePool
from howcome.rl_explain.training.workers.task import do_packed

_RETRIES = 5
_CONNECT_SECONDS = 5


class Cluster(RemotePool):
    """Joins a running cluster and never starts one. A connection that is already open is used."""

    def __init__(self, address: str, count: int | None) -> None:
        self._address = address
        self._joined = not ray.is_initialized()
        if self._joined:
            _join(address)
        super().__init__(count or max(int(ray.cluster_resources().get("CPU", 0)), 1))
        self._task = ray.remote(max_retries=_RETRIES)(learn_packed)
        self._other_task = ray.remote(max_retries=_RETRIES)(do_packed)
        self._running: dict[Future[bytes], Any] = {}

    def _submit(self, job: TrainingJob) -> Future[bytes]:
        # As bytes, since Ray hands arrays over read-only, for which numba would compile anew.
        return self._track(self._task.remote(job.packed(), Budget()))

    def _send(self, task: bytes) -> Future[bytes]:
        return self._track(self._other_task.remote(task, Budget()))

    def _receive(self, done: Future[bytes]) -> bytes:
        del self._running[done]
        try:
            return done.result()
        except RayError as error:
            if isinstance(cause := getattr(error, "cause", None), InputError | StoppedError):
                raise cause from None
            reason = str(error).strip().splitlines()[-1]
            raise InputError(f"A run failed on the cluster {self._address}: {reason}") from error

    def _track(self, reference: Any) -> Future[bytes]:
        future: Future[bytes] = reference.future()
        self._running[future] = reference
        return future

    def _collect(self, job: TrainingJob, done: Future[bytes], budget: Budget) -> Trained:
        del self._running[done]
        try:
            return job.unpack(done.result())
        except RayError as error:
            cause = str(error).strip().splitlines()[-1]
            raise InputError(
                f"A training failed on the cluster {self._address}: {cause}"
            ) from error

    def _cancel(self, future: Future[bytes]) -> None:
        ray.cancel(self._running.pop(future))

    def close(self) -> None:
        for future in list(self._running):
            self._cancel(future)
        if self._joined:
            ray.shutdown()


def _join(address: str) -> None:
    try:
        if address != "auto":
            # Ray itself would keep trying for minutes.
            socket.create_connection(_host_and_port(address), _CONNECT_SECONDS).close()
        ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
    except (OSError, RuntimeError, RayError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"Could not join the Ray cluster {address}: {cause}") from error


def _host_and_port(address: str) -> tuple[str, int]:
    try:
        parts = urlsplit(f"//{address}")
        if parts.hostname and parts.port and parts.netloc == address:
            return parts.hostname.encode("idna").decode(), parts.port
    except ValueError:
        pass
    raise InputError(f"Give the cluster as HOST:PORT of its head, or as auto, not {address!r}.")
