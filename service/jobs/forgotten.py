"""Clearing the job queue after a person has been forgotten.

The transaction that forgets them notes that this is to do, so it is done whichever process dies.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import DBAPIError

from howcome.service.setup.settings import Settings
from howcome.service.state.turn_store import TurnStore
from howcome.store.errors import StoreError

LOCK_SECONDS = 30


def discard_forgotten_jobs(settings: Settings, turn_store: TurnStore) -> None:
    if forgettings := turn_store.cutoffs.with_jobs_left():
        try:
            _discard_unawaited(settings, turn_store)
        except (DBAPIError, sqlite3.Error) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise StoreError(f"Cannot use the job queue's database: {cause}.") from error
        turn_store.cutoffs.note_jobs_gone(forgettings)


def _discard_unawaited(settings: Settings, turn_store: TurnStore) -> None:
    """A job does not name its person, so all go that nobody waits for."""
    from howcome.service.jobs.queue import JobQueue, queue_url  # takes a second

    url = make_url(queue_url(settings))
    file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
    if file and not file.exists():
        return
    with closing(JobQueue(settings)) as queue:
        # The queue first: a job is stored with its person before it is handed in.
        queued = queue.ids()
        awaited = {job.id for jobs in turn_store.waiting("").values() for job in jobs}
        queue.discard(queued - awaited)
    if file:  # not every build of SQLite overwrites what is deleted
        with closing(sqlite3.connect(file, timeout=LOCK_SECONDS)) as connection:
            connection.execute("VACUUM")
