"""Fits a lesson into the time that the person has: fewer facts, and a higher price on words."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from howcome.explainer.language.words import word_count
from howcome.explainer.lesson import TimeLimit
from howcome.explainer.planning.block_plan import BlockPlan
from howcome.explainer.topic import Fact

WORDS_A_MINUTE = 130  # with the time to think and reply
MAX_MINUTES = 600
FRAMING = 0.12  # the share of words that go to headings
CLOSING_WORDS = 50
LEAST_PATIENCE = 0.25
# Someone who is still there so long after their time was up has found more.
LAPSES_AFTER = timedelta(minutes=10)


def planned(facts: Sequence[Fact], plan: BlockPlan, minutes: float, now: datetime) -> TimeLimit:
    """Chooses the facts to tell once: the essentials first, then what most rests on."""
    minutes = min(minutes, MAX_MINUTES)
    words = round(minutes * WORDS_A_MINUTE)
    room = (words - CLOSING_WORDS) * (1 - FRAMING)
    chosen: list[str] = []
    for fact in sorted(
        facts, key=lambda it: (it.id not in plan.essentials, -plan.dependants[it.id])
    ):
        room -= word_count(fact.text)
        if room < 0 and chosen:
            break
        chosen.append(fact.id)
    return TimeLimit(words, tuple(chosen), now + timedelta(minutes=minutes))


def left_of(limit: TimeLimit | None, now: datetime, said: int = 0) -> TimeLimit | None:
    """What remains now, after so many more words. Once nothing does, no fact is left to tell."""
    if limit is None:
        return None
    seconds = limit.until.timestamp() - now.timestamp()
    if -seconds > LAPSES_AFTER.total_seconds():
        return None
    words = min(limit.words - said, round(seconds / 60 * WORDS_A_MINUTE))
    return replace(limit, words=words, facts=limit.facts if words > 0 else ())


def patience(limit: TimeLimit, untold: Sequence[Fact]) -> float:
    """The share of a fact's usual worth in words that there is time for.

    An unhurried lesson spends about as many words again as it takes to tell each fact once.
    """
    needed = sum(word_count(fact.text) for fact in untold)
    spare = limit.words - needed / (1 - FRAMING) - CLOSING_WORDS
    share = min(max(spare / (needed + 1), 0), 1)
    return LEAST_PATIENCE + (1 - LEAST_PATIENCE) * share
