"""A long search, as it runs in the worker's isolated process."""

import time
from contextlib import suppress

from howcome.rl_explain import Progress
from howcome.service.catalogue.agents import Agents
from howcome.service.jobs.searches import Searches
from howcome.service.setup.settings import Settings
from howcome.service.state.inquiry import Query
from howcome.service.state.turn_store import TurnStore
from howcome.store.errors import StoreError

REPORT_SECONDS = 0.5


class Searcher:
    def __init__(self, settings: Settings, turn_store: TurnStore) -> None:
        self._agents = Agents(settings)
        self._searches = Searches(turn_store, settings.patience)

    def search(self, query: Query, seconds: float) -> None:
        """Stores its progress, and then the answer."""
        agent, reported = self._agents[query.agent_key], 0.0

        def report(progress: Progress) -> None:
            nonlocal reported
            if time.monotonic() - reported >= REPORT_SECONDS:
                reported = time.monotonic()
                with suppress(StoreError):  # not worth the search so far
                    self._searches.note_progress(agent, query, progress.nodes)

        self._searches.thoroughly(agent, query, seconds, report)
