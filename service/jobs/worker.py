"""The process that runs long searches.

It may be killed at any time. The next one of the same name takes up the jobs that it had begun.
"""

import time
from functools import partial
from operator import methodcaller
from typing import TYPE_CHECKING

from dbos import DBOS, DBOSConfig, StepOptions

from howcome.service.isolation.process import CROWD, Isolated, Limits
from howcome.service.jobs.queue import APPLICATION, QUEUE, VERSION, WORKFLOW, queue_url
from howcome.service.jobs.shares import JOB_SECONDS, job_seconds
from howcome.service.setup.settings import Settings
from howcome.service.state.inquiry import STARTED_AT, Query
from howcome.service.state.turn_store import TurnStore
from howcome.store.errors import StoreError

if TYPE_CHECKING:
    from howcome.service.jobs.job import Searcher

LOOK_SECONDS = 0.5  # between looks at whether a job is still wanted
ATTEMPTS = 5  # a search that brings its worker down must not do so for ever
# The pauses double from 1 s, so this outlasts a database that is away, locked or full for 8 min.
_WHILE_THE_STORE_FAILS = StepOptions(
    retries_allowed=True, max_attempts=10, should_retry=lambda error: isinstance(error, StoreError)
)


class _DiscardedError(Exception):
    """Nobody waits for this search any more."""


class _Worker:
    """Each search runs in an isolated process, which is kept for the next on the same agent."""

    def __init__(self, settings: Settings) -> None:
        build, limits = partial(_searcher, settings), Limits.of(settings, JOB_SECONDS)
        self._process = Isolated(build, limits, turn_store=TurnStore(settings))
        self._agent = ""
        self._looked = 0.0

    def search(self, job_id: str, query: Query) -> None:
        if (agent := query.agent.partition(STARTED_AT)[0]) != self._agent:
            self._process.close()
            self._agent = agent
        status = DBOS.get_workflow_status(job_id)
        interruptions = ((status and status.recovery_attempts) or 1) - 1
        task = methodcaller("search", query, job_seconds(_waiting(), interruptions))
        self._process.run(task, partial(self._look, job_id, gives_way=not interruptions))

    def _look(self, job_id: str, *, gives_way: bool) -> None:
        """A job that was interrupted keeps its priority: it has few tries left to starve in."""
        if time.monotonic() - self._looked >= LOOK_SECONDS:
            self._looked = time.monotonic()
            if DBOS.get_workflow_status(job_id) is None:
                raise _DiscardedError
            if gives_way and _waiting() >= CROWD:
                self._process.demote()


def _waiting() -> int:
    return len(DBOS.list_queued_workflows(status="ENQUEUED", load_input=False))


def _searcher(settings: Settings, turn_store: TurnStore) -> "Searcher":
    from howcome.service.jobs.job import Searcher  # only the child needs the engines

    return Searcher(settings, turn_store)


def start_working(settings: Settings, name: str) -> None:
    worker = _Worker(settings)

    @DBOS.workflow(name=WORKFLOW, max_recovery_attempts=ATTEMPTS)
    def search(agent_key: str, plan: list[str], step: int = 1) -> None:
        job_id, query = DBOS.workflow_id or "", Query(agent_key, tuple(plan), step)

        def run() -> None:
            worker.search(job_id, query)

        # One step, since DBOS would otherwise record each look at the status for a replay.
        DBOS.run_step(_WHILE_THE_STORE_FAILS, run)

    config = DBOSConfig(
        name=APPLICATION,
        system_database_url=queue_url(settings),
        application_version=VERSION,
        executor_id=name,
    )
    DBOS(config=config)
    DBOS.launch()
    DBOS.register_queue(QUEUE, worker_concurrency=1, polling_interval_sec=0.2)
