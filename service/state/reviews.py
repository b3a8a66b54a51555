"""What a person has due for review, over all topics."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from itertools import chain, zip_longest

from howcome.explainer import Partner, Topic, TopicKnowledge


def due_facts(
    partner: Partner, topics: Mapping[str, Topic], now: datetime
) -> list[tuple[str, str]]:
    """Pairs of a topic's id and a fact's. The topics take turns, each with its most urgent first.

    A fact that has a question comes before one that can only be shown again.
    """
    queues = []
    for topic, known in _begun(partner, topics):
        asked = {question.fact for question in topic.questions}
        due = sorted(known.due(now), key=lambda fact: fact not in asked)
        queues.append([(topic.id, fact) for fact in due])
    return list(filter(None, chain.from_iterable(zip_longest(*queues))))


def next_review(partner: Partner, topics: Mapping[str, Topic]) -> datetime | None:
    times: Iterable[datetime | None] = (known.next_review for _, known in _begun(partner, topics))
    return min(filter(None, times), default=None)


def _begun(
    partner: Partner, topics: Mapping[str, Topic]
) -> Iterator[tuple[Topic, TopicKnowledge]]:
    for name, known in partner.topics.items():
        if topic := topics.get(name):
            yield topic, known.within(topic)
