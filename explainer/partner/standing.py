"""Where a person stands with each point, by what has happened and not by what is believed."""

from collections import Counter
from collections.abc import Collection, Mapping
from enum import StrEnum, auto

from howcome.explainer.partner.model import TopicKnowledge
from howcome.explainer.topic import Topic


class Standing(StrEnum):
    """The first three go by the last question on a fact."""

    SHOWN = auto()
    SELF_GRADED = auto()
    MISSED = auto()
    UNTESTED = auto()
    PRESUMED = auto()  # left out, since the person seemed to know it
    TO_COME = auto()


def standings(
    topic: Topic, knowledge: TopicKnowledge, presumed: Collection[str] = ()
) -> Mapping[str, Standing]:
    """Give the standing of each key point, and of any other fact that has come up."""
    found = dict.fromkeys(knowledge.facts, Standing.UNTESTED)
    stronger = (
        (Standing.PRESUMED, presumed),
        (Standing.SELF_GRADED, knowledge.self_graded),
        (Standing.SHOWN, knowledge.shown),
        (Standing.MISSED, knowledge.missed),
    )
    for standing, names in stronger:
        found.update((name, standing) for name in names if name in knowledge.facts)
    counted = (fact for fact in topic.facts if fact.key or fact.id in found)
    return {fact.id: found.get(fact.id, Standing.TO_COME) for fact in counted}


def counts(found: Mapping[str, Standing]) -> Mapping[Standing, int]:
    """Count the facts of every standing, in the order in which a summary names them."""
    tally = Counter(found.values())
    return {standing: tally[standing] for standing in Standing}
