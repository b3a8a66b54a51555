"""The partner model in words, for its person to read, correct, take away and delete."""

import uuid
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import Literal

from howcome.explainer import Block, Fact, Lesson, Topic, TopicKnowledge
from howcome.explainer.language.scope import with_scope
from howcome.explainer.partner.levels import corrected
from howcome.explainer.partner.model import GROUNDED_ABOVE
from howcome.explainer.partner.standing import Standing, counts, standings
from howcome.explainer.planning.contents import Contents
from howcome.phrases.english import capitalised
from howcome.service.catalogue.agents import Agent, Agents
from howcome.service.catalogue.library import Library
from howcome.service.catalogue.rule_levels import rules_topic
from howcome.service.catalogue.sharing import PublicOnly, is_let_in
from howcome.service.messages import Incoming, Message, Reply
from howcome.service.phrases import say
from howcome.service.reports import partners
from howcome.service.reports.rule_texts import RuleTexts
from howcome.service.setup.settings import Settings
from howcome.service.state.person import Person
from howcome.service.state.person_store import PersonStore
from howcome.store.cutoffs import CutOffError
from howcome.store.people import ConflictError

MAX_FACTS_LISTED = 500
"""Of a larger topic, only the facts that have come up are listed, and the last this many."""


@dataclass(frozen=True)
class FactState:
    id: str
    text: str
    standing: Standing
    state: Literal["understood", "told", "shaky", "new"]
    basis: Literal["shown", "claimed"] | None = None  # if it is understood
    due: bool = False


@dataclass(frozen=True)
class BlockState:
    id: str
    title: str
    grounded: int
    total: int
    covered: int
    facts: Sequence[FactState]


@dataclass(frozen=True)
class TopicState:
    id: str
    title: str
    grounded: int
    total: int
    covered: int
    counts: Mapping[Standing, int]
    blocks: Sequence[BlockState]
    shown: int
    due: int
    next_review: date | None


@dataclass(frozen=True)
class Overview:
    expertise: float
    attentiveness: float
    cooperation: float
    topics: Sequence[TopicState]


@dataclass(frozen=True)
class _Visible:
    topics: Mapping[str, Topic]
    agents: Mapping[str, Agent]


class Knowledge:
    def __init__(self, settings: Settings) -> None:
        self._person_store = PersonStore(settings)
        self._library = Library(settings.home)
        self._agents = Agents(settings)
        self._rule_texts = RuleTexts(settings)

    def overview(self, key: str) -> Overview:
        """The topics that the person has begun and that still exist, the newest first."""
        person = self._person_store.recall(key)[0]
        partner, lessons, visible = person.partner, person.lessons, self._seen_by(key)
        topics = [
            _topic_state(topic, known, lessons[name].presumed if name in lessons else ())
            for name, known in reversed(list(partner.topics.items()))
            if (topic := self._topic(visible, name, known))
        ]
        return Overview(partner.expertise, partner.attentiveness, partner.cooperation, topics)

    def correct(self, key: str, topic: str, fact: str, *, known: bool) -> bool:
        """Take the person's word for a fact. False if it is in no topic that they have begun."""
        while True:
            person, revision = self._person_store.recall(key)
            knowledge = person.partner.topics.get(topic)
            taught = self._topic(self._seen_by(key), topic, knowledge) if knowledge else None
            if taught is None or fact not in taught.block_of:
                return False
            with suppress(ConflictError):  # a turn was stored meanwhile, and must not be undone
                self._person_store.revise(
                    key, _corrected(person, topic, fact, known), revision + 1
                )
                return True

    def export(self, key: str) -> dict[str, object]:
        return partners.export(self._person_store, key, self._seen_by(key).topics.values())

    def delete(self, key: str) -> None:
        """Leaves one turn that says so, as "forget me" does, so that every open chat learns it."""
        while True:
            event = Incoming(key, uuid.uuid4().hex, "", event="forget")
            with suppress(ConflictError, CutOffError):  # by what came in the same moment
                self._person_store.keep(
                    event, Reply("forget", (Message(say("forgotten")),)), None, 0
                )
                return

    def _topic(self, visible: _Visible, name: str, known: TopicKnowledge) -> Topic | None:
        return visible.topics.get(name) or self._rules(visible.agents, name, known)

    def _seen_by(self, key: str) -> _Visible:
        topics = self._library.topics()
        if is_let_in(self._person_store.members, key):
            return _Visible(topics, self._agents)
        return _Visible(PublicOnly(topics, self._library.sharing), self._agents.public())

    def _rules(
        self, agents: Mapping[str, Agent], name: str, known: TopicKnowledge
    ) -> Topic | None:
        """Those rules of an agent's world that have come up."""
        if not name.startswith(rules_topic("")):
            return None
        if (agent := agents.get(name.removeprefix(rules_topic("")))) is None:
            return None
        texts = self._rule_texts.of(agent)
        facts = tuple(Fact(name, text) for name, text in texts.items() if name in known.facts)
        block = Block("rules", say("block_rules"), facts)
        return Topic(name, capitalised(agent.title), (block,)) if facts else None


def _topic_state(topic: Topic, known: TopicKnowledge, presumed: Collection[str]) -> TopicState:
    # A rule is worded differently from one course to another, so its checksum says nothing.
    is_world = topic.id.startswith(rules_topic(""))
    known = known if is_world else known.within(topic)
    due = set() if is_world else set(known.due(datetime.now(UTC)))
    found = standings(topic, known, presumed)
    is_small = len(found) <= MAX_FACTS_LISTED
    listed = set(found if is_small else list(known.facts)[-MAX_FACTS_LISTED:])
    sections = []
    for section in Contents(topic.blocks).every_section:
        facts = [fact for fact in section.facts if fact.id in found]
        states = [_fact_state(it, found[it.id], known, it.id in due) for it in facts]
        sections.append(
            BlockState(
                section.blocks[0].id,
                section.title,
                grounded=sum(state.state == "understood" for state in states),
                total=len(facts),
                covered=sum(state.standing is not Standing.TO_COME for state in states),
                facts=[state for state in states if state.id in listed],
            )
        )
    when, tally = None if is_world else known.next_review, counts(found)
    return TopicState(
        topic.id,
        topic.title,
        grounded=sum(section.grounded for section in sections),
        total=len(found),
        covered=len(found) - tally[Standing.TO_COME],
        counts=tally,
        blocks=[section for section in sections if section.facts],
        shown=tally[Standing.SHOWN],
        due=len(due),
        next_review=when.date() if when else None,
    )


def _fact_state(fact: Fact, standing: Standing, known: TopicKnowledge, is_due: bool) -> FactState:
    text = with_scope(fact)
    if standing is Standing.TO_COME:
        return FactState(fact.id, text, standing, "new")
    if standing is Standing.SHOWN:
        return FactState(fact.id, text, standing, "understood", "shown", is_due)
    if standing is Standing.MISSED or known.facts[fact.id] <= GROUNDED_ABOVE:
        state: Literal["shaky", "told"] = "shaky" if fact.id in known.shaky else "told"
        return FactState(fact.id, text, standing, state, due=is_due)
    return FactState(fact.id, text, standing, "understood", "claimed", is_due)


def _corrected(person: Person, topic: str, fact: str, known: bool) -> Person:
    is_new = fact not in person.partner.topics[topic].facts
    partner = corrected(person.partner, topic, fact, datetime.now(UTC), known=known)
    lessons = {
        key: _rescheduled(lesson, fact, known, is_new) if lesson.topic == topic else lesson
        for key, lesson in person.lessons.items()
    }
    return replace(person, partner=partner, lessons=lessons)


def _rescheduled(lesson: Lesson, fact: str, known: bool, is_new: bool) -> Lesson:
    """A fact that is not known comes up next, also after the lesson's end."""

    def others(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if name != fact)

    return replace(
        lesson,
        reopened=others(lesson.reopened) + (() if known else (fact,)),
        presumed=(*lesson.presumed, fact) if is_new else lesson.presumed,
        parked=others(lesson.parked),
        skipped=others(lesson.skipped),
        attempts={name: count for name, count in lesson.attempts.items() if name != fact},
        deepened={name: moves for name, moves in lesson.deepened.items() if name != fact},
    )
