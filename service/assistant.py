"""Taking a turn so that it counts once."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Self

import numpy as np

from howcome.explainer import Coverage, CrossEncoders, Embed
from howcome.service.catalogue.agents import Agents
from howcome.service.catalogue.catalogue import Catalogue
from howcome.service.catalogue.indexes import Indexes
from howcome.service.catalogue.library import Library
from howcome.service.catalogue.pictures import Pictures
from howcome.service.catalogue.sharing import is_let_in
from howcome.service.jobs.searches import Searches
from howcome.service.messages import Incoming, Reply
from howcome.service.setup.settings import Settings
from howcome.service.skills import consent
from howcome.service.skills.reminders import rescheduled
from howcome.service.skills.skill import Outcome, Request, Skill
from howcome.service.state.assignments import Assigned
from howcome.service.state.person import Awaiting
from howcome.service.state.person_store import PersonStore
from howcome.service.turn import Result, Turn
from howcome.store.people import ConflictError

if TYPE_CHECKING:
    from howcome.service.language_model.chat_model import ChatModel

OFF_TOPIC = ("out_of_scope", "nlu_fallback")


@dataclass(frozen=True)
class Assistant:
    """`dispatch` is given each turn and `work_out`, and may have it worked out elsewhere."""

    person_store: PersonStore
    catalogue: Catalogue
    searches: Searches
    seed: int | None = None
    dispatch: Callable[[Turn, Callable[[Turn], Result]], Result] | None = None

    @classmethod
    def open(
        cls,
        settings: Settings,
        embed: Embed,
        *,
        encoders: CrossEncoders | None = None,
        jobs: bool = True,
        agents: Agents | None = None,
        model: "ChatModel | None" = None,
        person_store: PersonStore | None = None,
    ) -> Self:
        """Without `jobs`, a turn waits for its search."""
        person_store = person_store or PersonStore(settings)
        pictures = Pictures(settings.drawn_pictures)
        indexes = Indexes(settings, embed)
        agents, model = agents or Agents(settings), model or _chat_model(settings)
        catalogue = Catalogue(
            Library(settings.home), indexes, agents, embed, pictures, encoders, model
        )
        searches = Searches(person_store, settings.patience if jobs else None)
        return cls(person_store, catalogue, searches, settings.seed)

    def take_turn(
        self, incoming: Incoming, intent: str, skill: Skill, confidence: float = 1
    ) -> Reply:
        """Apply a skill and store what it led to. A message seen before gets its old reply."""
        with self.catalogue.model.turn() if self.catalogue.model else nullcontext():
            while (reply := self.person_store.reply_to(incoming)) is None:
                # Another turn of this person may be stored meanwhile, perhaps this very one.
                with suppress(ConflictError):
                    self._attempt(incoming, intent, skill, confidence)
        return reply

    def awaiting(self, key: str) -> Awaiting | None:
        person, _ = self.person_store.recall(key)
        return person.awaiting

    def work_out(self, turn: Turn) -> Result:
        """Run the turn's skill. Nothing of the person is stored."""
        incoming, person = turn.incoming, turn.person
        request = Request(
            person=person.with_focus(offer=None, draft=None, pending=None),
            text=incoming.text,
            offer=person.focus.offer,
            draft=person.focus.draft,
            catalogue=self.catalogue if turn.is_let_in else self.catalogue.for_strangers(),
            searches=self.searches,
            rng=np.random.default_rng(None if self.seed is None else [self.seed, turn.number]),
            now=datetime.now(UTC),
            confidence=turn.confidence,
            is_reachable=lambda: bool(self.person_store.deliveries.last_address(incoming.person)),
            pending=person.focus.pending,
            assigned=turn.assigned,
        )
        if consent.is_given(request):
            outcome = consent.send(request)
        else:
            outcome = consent.withheld(turn.skill(request))
        reply = Reply(
            _reading(turn.intent, outcome),
            outcome.messages,
            outcome.moves,
            outcome.finished,
            coverage=outcome.coverage,
            graded=outcome.graded,
            reading=outcome.reading,
        )
        has_spoken = incoming.event is None
        after = outcome.person and rescheduled(
            outcome.person, self.catalogue.topics, request.now, has_spoken=has_spoken
        )
        return Result(reply, after, outcome.observed)

    def _attempt(self, incoming: Incoming, intent: str, skill: Skill, confidence: float) -> None:
        person, turns = self.person_store.recall(incoming.person)
        members, is_open = self.person_store.members, incoming.among_strangers
        is_trusted = is_let_in(members, incoming.person, among_strangers=is_open)
        records = self.person_store.assignments.of_person(incoming.person) if is_trusted else []
        assigned = {record.assignment.topic: Assigned.of(record) for record in records}
        turn = Turn(incoming, intent, skill, confidence, person, turns, is_trusted, assigned)
        result = self.dispatch(turn, self.work_out) if self.dispatch else self.work_out(turn)
        self.person_store.keep(incoming, result.reply, result.person, turns + 1, result.observed)


def _chat_model(settings: Settings) -> "ChatModel | None":
    if not settings.has_llm:
        return None
    from howcome.service.language_model.chat_model import ChatModel  # slow to import

    return ChatModel(settings)


def _reading(intent: str, outcome: Outcome) -> str:
    """What the message turned out to be. A question that no topic comes near may be anything."""
    if outcome.answered:
        return "answer"
    is_off_topic = intent in OFF_TOPIC and outcome.coverage is Coverage.NOT_COVERED
    return "question" if outcome.coverage and not is_off_topic else intent
