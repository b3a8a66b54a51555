"""What the bot believes about a person, for that person to read or take away."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from datetime import UTC, datetime

from pydantic import TypeAdapter

from howcome.explainer import Topic
from howcome.explainer.partner.standing import standings
from howcome.service.state.person import Person
from howcome.service.state.person_store import PersonStore


class UnknownPersonError(LookupError):
    """Nothing is stored under this name."""


@dataclass(frozen=True)
class TopicBeliefs:
    expertise: float
    grounded: int
    total: int
    facts: Mapping[str, float]
    shown: int  # by a right answer
    missed: int
    due: int
    next_review: str | None  # a date


@dataclass(frozen=True)
class Beliefs:
    expertise: float
    attentiveness: float
    cooperation: float
    topics: Mapping[str, TopicBeliefs]


def known_person(person_store: PersonStore, key: str) -> Person:
    """Recall a person, or raise `UnknownPersonError`."""
    person, turns = person_store.recall(key)
    if not turns:
        name = key.partition(":")[2]
        raise UnknownPersonError(f"nothing is stored about '{name}'.")
    return person


def beliefs_about(person: Person, topics: Iterable[Topic]) -> Beliefs:
    """For the rules of an agent's world, the total counts those that have come up."""
    partner = person.partner
    by_id = {topic.id: topic for topic in topics}
    begun = {}
    for key, stored in partner.topics.items():
        topic = by_id.get(key)
        known = stored.within(topic) if topic else stored
        total = len(standings(topic, known) if topic else known.facts)
        when = known.next_review if topic else None
        begun[key] = TopicBeliefs(
            known.expertise,
            known.grounded,
            total,
            known.facts,
            shown=len(known.shown),
            missed=len(known.facts.keys() & known.missed),
            due=len(known.due(datetime.now(UTC))) if topic else 0,
            next_review=when.astimezone().date().isoformat() if when else None,
        )
    return Beliefs(partner.expertise, partner.attentiveness, partner.cooperation, begun)


def export(person_store: PersonStore, key: str, topics: Iterable[Topic]) -> dict[str, object]:
    """The beliefs about a person, their whole state and what reports count, as JSON values."""
    person, _ = person_store.recall(key)
    return {
        **asdict(beliefs_about(person, topics)),
        "stored": TypeAdapter(Person).dump_python(person, mode="json"),
        "name": person_store.members.name_of(key),
        "signs_in_at": person_store.members.issuers(key),
        "assigned": [
            record.assignment.topic for record in person_store.assignments.of_person(key)
        ],
        "observed": list(map(asdict, person_store.observations.of_person(key))),
    }
