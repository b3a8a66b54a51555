"""Running the search behind a query, with a cache that all processes share."""

import hashlib
import json
from collections.abc import Callable, Iterable
from contextlib import suppress

from pydantic import TypeAdapter, ValidationError

from howcome.rl_explain import Answer, Progress, configure_world, explain
from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.explainer import Engine
from howcome.rl_explain.observer.expectation import Plan
from howcome.service.catalogue.agents import Agent
from howcome.service.jobs.shares import JOB_SECONDS, share
from howcome.service.state.inquiry import RELEASE, Query, SearchJob
from howcome.service.state.turn_store import TurnStore
from howcome.store.searches import SearchRecord

WHOLE_TURN_SECONDS = 20  # without jobs
LEAST_SECONDS = 0.5  # of a share of a turn
CUT_SHORT_SECONDS = 600  # for which an incomplete answer is reused; load may have cut it short

_ANSWER = TypeAdapter(Answer)


class Searches:
    """A search may take `patience` seconds within a turn; a longer one is left to a job.

    With no `patience` there are no jobs, and a turn takes up to `whole_turn` seconds.
    """

    def __init__(
        self, turn_store: TurnStore, patience: float | None, whole_turn: float = WHOLE_TURN_SECONDS
    ) -> None:
        self._whole_turn = whole_turn
        self._turn_store = turn_store
        self._patience = patience

    def shared_with(self, others: int, *, has_jobs: bool) -> "Searches":
        """A person's share of the time, while so many others wait for the same process."""
        if not others:
            return self
        if self._patience is None:
            return Searches(self._turn_store, None, share(self._whole_turn, others, LEAST_SECONDS))
        return Searches(
            self._turn_store, 0 if has_jobs else share(self._patience, others, LEAST_SECONDS)
        )

    def stored(self, agent: Agent, query: Query, release: str = RELEASE) -> Answer | None:
        """Return the answer that a release has stored. A new question gets no older one's."""
        text = self._turn_store.searches.read(search_key(agent, query, release)).answer
        with suppress(ValidationError):  # What cannot be read is searched for again.
            return _ANSWER.validate_json(text) if text else None
        return None

    def nodes_tried(self, jobs: Iterable[SearchJob]) -> int:
        return self._turn_store.nodes_tried(jobs)

    def quickly(self, agent: Agent, query: Query) -> Answer | None:
        """The answer, unless it takes too long."""
        answer, records = self.stored(agent, query), self._turn_store.searches
        if answer and (
            answer.search.complete
            or not records.discard(search_key(agent, query), older_than=CUT_SHORT_SECONDS)
        ):
            return answer
        if self._patience is None:
            return self.thoroughly(agent, query, self._whole_turn)
        if not self._patience:
            return None
        with suppress(TooManyStatesError):  # also raised when the time ends before the search
            answer = _explain(agent, query, self._patience)
            if answer.search.complete or answer.search.seconds < self._patience:
                self._keep(agent, query, answer)
                return answer
        return None

    def thoroughly(
        self,
        agent: Agent,
        query: Query,
        seconds: float = JOB_SECONDS,
        progress: Callable[[Progress], None] | None = None,
    ) -> Answer:
        """Find and store the best answer that the time allows."""
        answer = _explain(agent, query, seconds, progress)
        self._keep(agent, query, answer)
        return answer

    def note_progress(self, agent: Agent, query: Query, nodes: int) -> None:
        self._turn_store.searches.write(search_key(agent, query), SearchRecord(nodes))

    def _keep(self, agent: Agent, query: Query, answer: Answer) -> None:
        record = SearchRecord(answer.search.nodes, _ANSWER.dump_json(answer).decode())
        self._turn_store.searches.write(search_key(agent, query), record)


def _explain(
    agent: Agent, query: Query, seconds: float, progress: Callable[[Progress], None] | None = None
) -> Answer:
    """Ask the engine. A what-if about a world that is run expects nothing."""
    world, steps = agent.view.world, query.plan
    if query.prolongs and agent.engine is Engine.ROLLOUTS:
        # Otherwise the two ways would be compared from where that run of one action began.
        world, steps = configure_world(world, at=query.step), steps[query.step - 1 :]
    plan = Plan(steps) if steps else None
    return explain(world, plan, agent=agent.actor, budget=seconds, progress=progress)


def search_key(agent: Agent, query: Query, release: str = RELEASE) -> str:
    """Name the record that holds a query's progress and answer."""
    step = [query.step] if query.prolongs and release == RELEASE else []
    identity = json.dumps([release, agent.name, agent.revision, query.plan, *step])
    return hashlib.sha256(identity.encode()).hexdigest()
