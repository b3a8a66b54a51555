"""The partner model: what the explainer believes about one person."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from howcome.explainer.topic import Topic

GROUNDED_ABOVE = 0.75
DIGITS = 4  # of a stored number

# A shorter break, such as a night's sleep, changes no belief.
LONG_ABSENCE = timedelta(days=3)
HALF_LIFE = timedelta(days=21)
FADED_LEVEL = 0.5


@dataclass(frozen=True)
class TopicKnowledge:
    """The partner's domain model: a level of understanding for each fact introduced so far.

    `checksums` are those of the facts' texts as they were told.
    """

    expertise: float = 0.5
    facts: Mapping[str, float] = field(default_factory=dict)
    last_seen: datetime | None = None
    checksums: Mapping[str, int] = field(default_factory=dict)

    @property
    def grounded(self) -> int:
        """How many facts count as understood."""
        return sum(level > GROUNDED_ABOVE for level in self.facts.values())

    def within(self, topic: Topic) -> "TopicKnowledge":
        """The same knowledge, without the facts that the author has removed or changed."""
        return replace(self, facts=topic.inherited(self.facts, self.checksums))

    def absence(self, now: datetime) -> timedelta:
        """The time since the last turn, if it is long enough to matter."""
        if self.last_seen is None:
            return timedelta()
        away = timedelta(seconds=now.timestamp() - self.last_seen.timestamp())
        return away if away >= LONG_ABSENCE else timedelta()

    def at(self, now: datetime) -> "TopicKnowledge":
        """The same knowledge, with confidence decayed over a long absence."""
        away = self.absence(now)
        if not away:
            return self
        kept = 0.5 ** (away / HALF_LIFE)
        facts = {
            fact: min(level, round(FADED_LEVEL + (level - FADED_LEVEL) * kept, DIGITS))
            for fact, level in self.facts.items()
        }
        return replace(self, facts=facts)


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
