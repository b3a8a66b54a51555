"""The partner model: what the explainer believes about one person."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from functools import cached_property

from howcome.explainer.partner.evidence import Kind, Trace
from howcome.explainer.partner.memory import Card, reviewed
from howcome.explainer.topic import Topic

GROUNDED_ABOVE = 0.75
LIKELY_ABOVE = 0.5
# No evidence leads higher: what was known a moment ago may slip. 0.1.0 stored a higher level for a
# right answer, and for nothing else.
CEILING = 0.96
DIGITS = 4  # of a stored number

# A shorter time, such as a night's sleep, changes no belief.
LONG_ABSENCE = timedelta(days=3)
LEAST_INTERVAL = timedelta(hours=12)  # between two reviews of a fact before an exam


@dataclass(frozen=True)
class TopicKnowledge:
    """The partner's domain model: a level of understanding for each fact introduced so far.

    Attributes:
        checksums: Those of the facts' texts as they were told.
        verified: The facts whose last question was answered right.
        trace: The evidence behind the levels. Where the two disagree, the level holds.
        faded: When time was last allowed for in the levels.
        missed: The facts whose last question was missed.
        self_graded: Those whose last question was right by the person's own account.
        exam: The day by which the person must know the topic.
    """

    expertise: float = 0.5
    facts: Mapping[str, float] = field(default_factory=dict)
    last_seen: datetime | None = None
    checksums: Mapping[str, int] = field(default_factory=dict)
    verified: tuple[str, ...] = ()
    cards: Mapping[str, Card] = field(default_factory=dict)
    trace: Trace | None = None
    faded: datetime | None = None
    missed: tuple[str, ...] = ()
    self_graded: tuple[str, ...] = ()
    exam: date | None = None

    @property
    def grounded(self) -> int:
        """How many facts count as understood."""
        return sum(level > GROUNDED_ABOVE for level in self.facts.values())

    @property
    def shown(self) -> frozenset[str]:
        """The facts whose last question was answered right."""
        verified = set(self.verified)
        return frozenset(
            fact for fact, level in self.facts.items() if fact in verified or level > CEILING
        )

    @cached_property
    def shaky(self) -> frozenset[str]:
        """The facts that were missed, or that the person was lost at and has not grasped since."""
        evidence = self.trace.evidence if self.trace else ()
        lost = {fact for kind, facts, _ in evidence if kind is Kind.LOST for fact in facts}
        unclear = {fact for fact in lost if self.facts.get(fact, 1) <= GROUNDED_ABOVE}
        return frozenset(unclear | (self.facts.keys() & self.missed)) - self.shown

    @property
    def schedule(self) -> Mapping[str, Card]:
        """Each fact's card. One that has none counts as learnt at the last turn."""
        if self.last_seen is None:
            return {}
        return {
            fact: self.cards.get(fact)
            or reviewed(None, self.last_seen, recalled=level > LIKELY_ABOVE)
            for fact, level in self.facts.items()
        }

    @property
    def next_review(self) -> datetime | None:
        return min(map(self._due_at, self.schedule.values()), default=None)

    def due(self, now: datetime) -> list[str]:
        """The facts to review, the least likely to be known first."""
        chances = {
            fact: self.facts[fact] * card.retrievability(now)
            for fact, card in self.schedule.items()
            if self._due_at(card).timestamp() <= now.timestamp()
        }
        return sorted(chances, key=chances.__getitem__)

    def within(self, topic: Topic) -> "TopicKnowledge":
        """The same knowledge, without the facts that the author has removed or changed."""
        return replace(self, facts=topic.inherited(self.facts, self.checksums))

    def absence(self, now: datetime) -> timedelta:
        """The time since the last turn, if it is long enough to matter."""
        return _long_time(self.last_seen, now)

    def at(self, now: datetime) -> "TopicKnowledge":
        """The same knowledge, with each level decayed along its card's forgetting curve."""
        since = self.faded or self.last_seen
        if since is None or not _long_time(since, now):
            return self
        cards = self.schedule
        facts = dict(self.facts)
        for fact, card in cards.items():
            kept = card.retrievability(now) / card.retrievability(since)
            facts[fact] = round(facts[fact] * kept, DIGITS)
        return replace(
            self,
            facts=facts,
            verified=tuple(sorted(self.shown)),
            cards=cards,
            trace=None,
            faded=now,
        )

    def _due_at(self, card: Card) -> datetime:
        """Before an exam, a card comes back by half-way to it, and so ever more often."""
        if self.exam is None:
            return card.due
        left = datetime.combine(self.exam, time()).astimezone() - card.reviewed
        if left < LEAST_INTERVAL:
            return card.due
        return min(card.due, card.reviewed + max(left / 2, LEAST_INTERVAL))


def _long_time(since: datetime | None, now: datetime) -> timedelta:
    passed = timedelta(seconds=now.timestamp() - since.timestamp()) if since else timedelta()
    return passed if passed >= LONG_ABSENCE else timedelta()


@dataclass(frozen=True)
class Partner:
    """One person. The defaults describe a newcomer, and every number lies between 0 and 1.

    `expertise` is the prior for a new topic. `reliability` is how far their "got it" has been
    borne out by their answers. `familiar` says which things to compare with they know.
    """

    expertise: float = 0.5
    attentiveness: float = 0.6
    cooperation: float = 0.5
    reliability: float = 0.7
    familiar: Mapping[str, bool] = field(default_factory=dict)
    topics: Mapping[str, TopicKnowledge] = field(default_factory=dict)

    def knowledge_of(self, topic: str) -> TopicKnowledge:
        return self.topics.get(topic, TopicKnowledge(self.expertise))
