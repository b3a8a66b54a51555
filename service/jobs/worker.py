"""The process that runs long searches.

It may be killed at any time. The next one of the same name takes up the jobs that it had begun.
"""

import os
import time

from dbos import DBOS, DBOSConfig, StepOptions

from howcome.rl_explain import Progress
from howcome.service.catalogue.agents import Agents
from howcome.service.jobs.queue import APPLICATION, QUEUE, VERSION, WORKFLOW, queue_url
from howcome.service.jobs.searches import Searches
from howcome.service.setup.settings import Settings
from howcome.service.state.inquiry import Query
from howcome.service.state.turn_store import TurnStore
from howcome.store.errors import StoreError

REPORT_SECONDS = 0.5
ATTEMPTS = 5  # a search that brings its worker down must not do so for ever
# The pauses double from 1 s, so this outlasts a database that is away, locked or full for 8 min.
_WHILE_THE_STORE_FAILS = StepOptions(
    retries_allowed=True, max_attempts=10, should_retry=lambda error: isinstance(error, StoreError)
)


class _DiscardedError(Exception):
    """Nobody waits for this search any more."""


def start_working(settings: Settings, name: str) -> None:
    os.nice(10)  # on a shared machine, turns come first
    agents = Agents(settings)
    searches = Searches(TurnStore(settings), settings.patience)

    @DBOS.workflow(name=WORKFLOW, max_recovery_attempts=ATTEMPTS)
    def search(agent_name: str, plan: list[str]) -> None:
        agent, query = agents[agent_name], Query(agent_name, tuple(plan))
        job_id, reported = DBOS.workflow_id, 0.0

        def report(progress: Progress) -> None:
            nonlocal reported
            if time.monotonic() - reported < REPORT_SECONDS:
                return
            reported = time.monotonic()
            if job_id and DBOS.get_workflow_status(job_id) is None:
                raise _DiscardedError
            searches.note_progress(agent, query, progress.nodes)

        def run() -> None:
            searches.thoroughly(agent, query, report)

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
