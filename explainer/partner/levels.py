"""The only code that writes a level of understanding. Everyone else names what has happened."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from statistics import fmean

from howcome.explainer.partner.model import (
    DIGITS,
    FADED_LEVEL,
    GROUNDED_ABOVE,
    Partner,
    TopicKnowledge,
)
from howcome.explainer.topic import Topic

# The person's word is taken, but only an answer comes close to certainty.
CLAIMED_AT_LEAST = 0.78
CLAIMED_AT_MOST = 0.9
DENIED = 0.2
VERIFIED = 0.97
REVEALED = 0.76
REFUTED = 0.2


@dataclass
class Beliefs:
    """A working copy of the partner model for one topic, which a turn changes in place."""

    expertise: float
    attentiveness: float
    cooperation: float
    reliability: float
    familiar: dict[str, bool]
    _levels: dict[str, float]

    @classmethod
    def of(cls, partner: Partner, knowledge: TopicKnowledge) -> "Beliefs":
        return cls(
            expertise=knowledge.expertise,
            attentiveness=partner.attentiveness,
            cooperation=partner.cooperation,
            reliability=partner.reliability,
            familiar=dict(partner.familiar),
            _levels=dict(knowledge.facts),
        )

    @property
    def levels(self) -> Mapping[str, float]:
        """Of the facts that have been told."""
        return self._levels

    def is_grounded(self, fact: str) -> bool:
        return self._levels.get(fact, 0) > GROUNDED_ABOVE

    def told(self, fact: str, p_learn: float) -> None:
        level = self._levels.get(fact, 0)
        self.estimated(fact, max(level, min(level + (1 - level) * p_learn, CLAIMED_AT_MOST)))

    def claimed(self, fact: str, *, sure: bool) -> None:
        """A plain "got it" counts by the person's reliability."""
        level = self._levels.get(fact, 0)
        posterior = level / (level + (1 - level) * (1 - self.reliability) + 1e-9)
        bounded = min(max(posterior, CLAIMED_AT_LEAST), CLAIMED_AT_MOST)
        self.estimated(fact, max(level, CLAIMED_AT_MOST if sure else bounded))

    def doubted(self, facts: Iterable[str]) -> str:
        """At least one of them is not understood. Returns the shakiest, which takes most blame."""
        levels = {fact: min(self._levels.get(fact, 0), CLAIMED_AT_MOST) for fact in facts}
        any_missed = 1 - math.prod(levels.values())
        for fact, level in levels.items():
            self.estimated(fact, 1 - (1 - level) / any_missed)
        shakiest = min(levels, key=levels.__getitem__)
        self.estimated(shakiest, DENIED)
        return shakiest

    def answered(self, fact: str, *, right: bool) -> None:
        self.estimated(fact, VERIFIED if right else REFUTED)

    def revealed(self, fact: str) -> None:
        """The person did not know an answer, and was told it."""
        self.estimated(fact, REVEALED)

    def skipped(self, fact: str) -> None:
        """Having been told is no sign of understanding in someone who skips."""
        self.estimated(fact, min(self._levels.get(fact, 0), FADED_LEVEL))

    def recapped(self, facts: Iterable[str]) -> None:
        """A recap restores what has faded, but not what was never understood."""
        for fact in facts:
            if FADED_LEVEL <= self._levels[fact] < CLAIMED_AT_LEAST:
                self.estimated(fact, CLAIMED_AT_LEAST)

    def estimated(self, fact: str, level: float) -> None:
        """For the paper's profile, whose formulas give a level outright."""
        self._levels[fact] = round(level, DIGITS)

    def forget(self, facts: Iterable[str]) -> None:
        """They count as never told."""
        for fact in list(facts):
            self._levels.pop(fact, None)

    def applied_to(self, partner: Partner, topic: Topic, now: datetime) -> Partner:
        """The partner with these beliefs. The prior for a new topic follows those met so far."""
        checksums = {name: topic.checksums[name] for name in self._levels}
        knowledge = TopicKnowledge(round(self.expertise, DIGITS), self._levels, now, checksums)
        topics = {**partner.topics, topic.id: knowledge}
        estimates = [Partner.expertise, *(known.expertise for known in topics.values())]
        return Partner(
            expertise=round(fmean(estimates), DIGITS),
            attentiveness=round(self.attentiveness, DIGITS),
            cooperation=round(self.cooperation, DIGITS),
            reliability=round(self.reliability, DIGITS),
            familiar=self.familiar,
            topics=topics,
        )


def with_levels(partner: Partner, topic: str, levels: Mapping[str, float | None]) -> Partner:
    """Outside a lesson, as for the rules of a world. None takes a fact's level away."""
    knowledge = partner.knowledge_of(topic)
    merged = {**knowledge.facts, **levels}
    facts = {fact: level for fact, level in merged.items() if level is not None}
    return replace(partner, topics={**partner.topics, topic: replace(knowledge, facts=facts)})


def corrected(partner: Partner, topic: str, fact: str, *, known: bool) -> Partner:
    """The person has said in so many words whether they know a fact, as its text now stands."""
    before = partner.topics[topic]
    level = max(before.facts.get(fact, 0), CLAIMED_AT_MOST) if known else DENIED
    checksums = {name: each for name, each in before.checksums.items() if name != fact}
    after = replace(before, facts={**before.facts, fact: level}, checksums=checksums)
    return replace(partner, topics={**partner.topics, topic: after})
