"""The only code that writes a level of understanding. Everyone else names what has happened."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from statistics import fmean

from howcome.explainer.partner.evidence import Evidence, Kind, Trace
from howcome.explainer.partner.memory import reviewed
from howcome.explainer.partner.model import (
    CEILING,
    DIGITS,
    GROUNDED_ABOVE,
    LIKELY_ABOVE,
    Partner,
    TopicKnowledge,
)
from howcome.explainer.partner.tracing import Tracer
from howcome.explainer.topic import Topic

# What a person's own tick, or its removal, sets a level to.
TICKED = 0.9
UNTICKED = 0.2


class Beliefs:
    """A working copy of the partner model for one topic, which a turn changes in place."""

    def __init__(self, partner: Partner, knowledge: TopicKnowledge) -> None:
        self.expertise = knowledge.expertise
        self.attentiveness = partner.attentiveness
        self.cooperation = partner.cooperation
        self.reliability = partner.reliability
        self.familiar = dict(partner.familiar)
        self.exam = knowledge.exam
        self._faded = knowledge.faded
        self._levels = dict(knowledge.facts)
        self._verified = {*knowledge.verified, *knowledge.shown} & self._levels.keys()
        self._missed = self._levels.keys() & knowledge.missed
        self._self_graded = self._levels.keys() & knowledge.self_graded
        self._cards = dict(knowledge.schedule)
        self._recalled: dict[str, bool] = {}
        self._tracer = Tracer(knowledge.trace or Trace(self.expertise, self.reliability))
        for fact, probability in self._tracer.probabilities().items():
            if fact not in self._levels:
                self._tracer.add(Evidence(Kind.FORGOTTEN, (fact,)))
            elif abs(CEILING * probability - self._levels[fact]) > 0.001:
                self._anchor(fact)

    @property
    def levels(self) -> Mapping[str, float]:
        """Of the facts that have come up."""
        return self._levels

    @property
    def aptitude(self) -> float:
        """How many tellings to an ordinary learner one telling to this person is worth."""
        return self._tracer.aptitude

    @property
    def prior_knowledge(self) -> float:
        """The probability that the person knew a fact before the lesson."""
        return self._tracer.prior_knowledge

    @property
    def reliability_variance(self) -> float:
        return self._tracer.reliability_variance

    def chance(self, fact: str) -> float:
        """The probability that a fact has been learnt. For one that has not come up, the prior."""
        level = self._levels.get(fact)
        return self._tracer.prior_knowledge if level is None else min(level / CEILING, 1)

    def is_grounded(self, fact: str) -> bool:
        return self._levels.get(fact, 0) > GROUNDED_ABOVE

    def is_shown(self, fact: str) -> bool:
        return fact in self._verified

    def is_missed(self, fact: str) -> bool:
        return fact in self._missed

    def observe(self, kind: Kind, facts: Sequence[str] = (), value: float = 1) -> None:
        """Take in evidence, which may move the level of any fact, and the person's traits."""
        for fact in facts:
            if fact in self._levels and fact not in self._tracer:
                self._anchor(fact)
        self._tracer.add(Evidence(kind, tuple(facts), round(value, 3)))
        self._tracer = self._tracer.shortened()
        for fact, probability in self._tracer.probabilities().items():
            self._levels[fact] = round(CEILING * probability, DIGITS)
        self.expertise, self.reliability = self._tracer.expertise, self._tracer.reliability

    def tested(self, fact: str, *, recalled: bool, verified: bool) -> None:
        """Schedule a fact's next review. Only an answer that was graded right verifies it."""
        self._recalled[fact] = recalled
        if not recalled:
            self._untest(fact)
            self._missed.add(fact)
        elif verified or fact not in self._verified:
            self._untest(fact)
            (self._verified if verified else self._self_graded).add(fact)

    def overruled(self, fact: str) -> None:
        """The last wrong answer on a fact was none."""
        self._tracer = self._tracer.without_wrong_answers(fact)
        if (card := self._cards.get(fact)) and card.before:
            self._cards[fact] = card.before

    def skipped(self, fact: str) -> None:
        """Having been told is no sign of understanding in someone who skips."""
        self.estimated(fact, min(self._levels.get(fact, 0), LIKELY_ABOVE))

    def estimated(self, fact: str, level: float) -> None:
        """Give a level outright, as the paper's formulas do."""
        self._levels[fact] = round(level, DIGITS)
        if fact in self._tracer:
            self._anchor(fact)

    def forget(self, facts: Iterable[str]) -> None:
        """They count as never told."""
        names = list(facts)
        if traced := tuple(fact for fact in names if fact in self._tracer):
            self._tracer.add(Evidence(Kind.FORGOTTEN, traced))
        for fact in names:
            self._levels.pop(fact, None)
            self._cards.pop(fact, None)
            self._untest(fact)

    def knowledge(self, topic: Topic, now: datetime) -> TopicKnowledge:
        """What is believed now. A fact's first telling counts as its first review."""
        cards = dict(self._cards)
        for fact in (*(name for name in self._levels if name not in cards), *self._recalled):
            recalled = self._recalled.get(fact, self._levels.get(fact, 0) > LIKELY_ABOVE)
            cards[fact] = reviewed(self._cards.get(fact), now, recalled=recalled)
        return TopicKnowledge(
            expertise=round(self.expertise, DIGITS),
            facts=self._levels,
            last_seen=now,
            checksums={name: topic.checksums[name] for name in self._levels},
            verified=tuple(sorted(self._verified)),
            cards=cards,
            trace=self._tracer.trace(),
            faded=self._faded or now,
            missed=tuple(sorted(self._missed)),
            self_graded=tuple(sorted(self._self_graded)),
            exam=self.exam,
        )

    def applied_to(self, partner: Partner, topic: Topic, now: datetime) -> Partner:
        """The partner with these beliefs. The prior for a new topic follows those met so far."""
        topics = {**partner.topics, topic.id: self.knowledge(topic, now)}
        estimates = [Partner.expertise, *(known.expertise for known in topics.values())]
        return Partner(
            expertise=round(fmean(estimates), DIGITS),
            attentiveness=round(self.attentiveness, DIGITS),
            cooperation=round(self.cooperation, DIGITS),
            reliability=round(self.reliability, DIGITS),
            familiar=self.familiar,
            topics=topics,
        )

    def _untest(self, fact: str) -> None:
        for results in (self._verified, self._self_graded, self._missed):
            results.discard(fact)

    def _anchor(self, fact: str) -> None:
        self._tracer.add(Evidence(Kind.ESTIMATED, (fact,), round(self.chance(fact), DIGITS)))


def with_levels(partner: Partner, topic: str, levels: Mapping[str, float | None]) -> Partner:
    """Outside a lesson, as for the rules of a world. None takes a fact's level away."""
    knowledge = partner.knowledge_of(topic)
    merged = {**knowledge.facts, **levels}
    facts = {fact: level for fact, level in merged.items() if level is not None}
    return replace(partner, topics={**partner.topics, topic: replace(knowledge, facts=facts)})


def corrected(partner: Partner, topic: str, fact: str, now: datetime, *, known: bool) -> Partner:
    """The person has said in so many words whether they know a fact, as its text now stands.

    One that they do not know is due for review at once.
    """
    before = partner.topics[topic]
    level = max(before.facts.get(fact, 0), TICKED) if known else UNTICKED
    card = reviewed(before.schedule.get(fact), now, recalled=known)
    missed = tuple(name for name in before.missed if name != fact)
    after = replace(
        before,
        missed=missed if known else (*missed, fact),
        facts={**before.facts, fact: level},
        checksums={name: checksum for name, checksum in before.checksums.items() if name != fact},
        verified=tuple(name for name in before.verified if known or name != fact),
        cards={**before.cards, fact: card if known else replace(card, due=card.reviewed)},
    )
    return replace(partner, topics={**partner.topics, topic: after})
