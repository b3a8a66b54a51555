"""Long searches as durable jobs, on DBOS: the side that hands them in."""

from collections.abc import Collection

from dbos import DBOS, DBOSClient, EnqueueOptions
from sqlalchemy import URL, make_url

from howcome.service.setup.settings import Settings
from howcome.service.state.inquiry import SearchJob

APPLICATION = "howcome"
QUEUE = "searches"
WORKFLOW = "search"
# DBOS resumes only jobs of its own version, which by default is a hash of the source.
VERSION = "1"

_UNDER_WAY = {"ENQUEUED", "PENDING"}


def queue_url(settings: Settings) -> str:
    """On PostgreSQL DBOS takes a schema of its own; beside SQLite, a file of its own."""
    url = settings.database_url
    if url and make_url(url).get_backend_name() == "postgresql":
        return url
    return URL.create("sqlite", database=str(settings.home / "jobs.db")).render_as_string()


class JobQueue:
    def __init__(self, settings: Settings) -> None:
        url = queue_url(settings)
        DBOS.migrate(url)
        self._client = DBOSClient(system_database_url=url, application_name=APPLICATION)

    def ended(self, jobs: Collection[SearchJob]) -> list[SearchJob]:
        """The jobs that are over, well or badly. Any that the queue lacks is handed in."""
        known = self._client.list_workflows(
            workflow_ids=[job.id for job in jobs], load_input=False, load_output=False
        )
        status = {workflow.workflow_id: workflow.status for workflow in known}
        for job in jobs:
            if job.id not in status:
                self._enqueue(job)
        return [job for job in jobs if status.get(job.id, "ENQUEUED") not in _UNDER_WAY]

    def discard(self, ids: Collection[str]) -> None:
        """Drop jobs. If one is running, its worker notices and gives it up."""
        self._client.delete_workflows(list(ids))

    def ids(self) -> set[str]:
        known = self._client.list_workflows(load_input=False, load_output=False)
        return {workflow.workflow_id for workflow in known}

    def close(self) -> None:
        self._client.destroy()

    def _enqueue(self, job: SearchJob) -> None:
        options = EnqueueOptions(
            workflow_name=WORKFLOW, queue_name=QUEUE, workflow_id=job.id, app_version=VERSION
        )
        self._client.enqueue(options, job.query.agent_key, list(job.query.plan), job.query.step)
