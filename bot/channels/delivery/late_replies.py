"""The results of long searches, which reach a person without their saying anything."""

import time
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from howcome.bot.channels.gateway import Gateway
from howcome.bot.runtime.backend import Backend
from howcome.service.jobs.forgotten import discard_forgotten_jobs
from howcome.service.messages import FAILURE, Incoming, Reply
from howcome.service.setup.settings import Settings
from howcome.service.state.inquiry import SearchJob
from howcome.service.state.turn_store import TurnStore

if TYPE_CHECKING:
    from howcome.service.jobs.queue import JobQueue

POLL_SECONDS = 0.25


class LateReplies:
    """Keeps the job queue in step with the jobs that are stored with people.

    A turn stores its job in its own transaction, and so does the turn that delivers or cancels it.
    That is why a job is neither lost nor told twice, whenever a process dies.
    """

    def __init__(self, settings: Settings, backend: Backend, turn_store: TurnStore) -> None:
        self._settings = settings
        self._backend = backend
        self._turn_store = turn_store
        self._queued: set[SearchJob] = set()

    def due(self, waiting: Mapping[str, tuple[SearchJob, ...]]) -> list[Incoming]:
        """The events that deliver the jobs that have ended, of all whom this gateway serves.

        Hands in each person's first job, so that people take turns, and drops those that nobody
        waits for any more.
        """
        jobs = {job: person for person, theirs in waiting.items() for job in theirs[:1]}
        if over := self._queued.difference(jobs):
            self._queue.discard([job.id for job in over])
        self._queued = set(jobs)
        self._backend.need_worker(bool(jobs))
        discard_forgotten_jobs(self._settings, self._turn_store)
        ended = self._queue.ended(jobs) if jobs else ()
        return [Incoming(jobs[job], job.id, job.id, event="search_ended") for job in ended]

    def due_to(self, person: str) -> list[Incoming]:
        """The same, for a gateway that serves one person."""
        return self.due({person: self._turn_store.jobs(person)})

    def wait(self, gateway: Gateway, person: str) -> Iterator[Reply]:
        """Every result that the person has coming. Gives up if one cannot be delivered."""
        while True:
            for event in self.due_to(person):
                reply = gateway.send(event)
                yield reply
                if reply.intent == FAILURE:
                    return
            if not self._queued:
                return
            time.sleep(POLL_SECONDS)

    def nodes_tried(self) -> int | None:
        """By the jobs that were last seen; None if there were none."""
        return self._turn_store.nodes_tried(self._queued) if self._queued else None

    @cached_property
    def _queue(self) -> "JobQueue":
        from howcome.service.jobs.queue import JobQueue  # takes a second, and is seldom needed

        return JobQueue(self._settings)
