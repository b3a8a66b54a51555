"""How long a fact lasts, and when to review it, by the Free Spaced Repetition Scheduler."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache

import fsrs

# The lesson itself takes the place of the scheduler's steps within a day.
_SCHEDULER = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


@dataclass(frozen=True)
class Card:
    """The memory of one fact. After a lapse, `before` is what it was, in case that was unjust."""

    stability: float
    difficulty: float
    reviewed: datetime
    due: datetime
    before: "Card | None" = None

    def retrievability(self, now: datetime) -> float:
        return _SCHEDULER.get_card_retrievability(_scheduled(self), now.astimezone(UTC))


@lru_cache(maxsize=64)
def reviewed(card: Card | None, now: datetime, *, recalled: bool) -> Card:
    """The card after a review, or a new one after a first telling."""
    now = now.astimezone(UTC)
    rating = fsrs.Rating.Good if recalled else fsrs.Rating.Again
    after, _ = _SCHEDULER.review_card(_scheduled(card) if card else fsrs.Card(0), rating, now)
    assert after.stability is not None
    assert after.difficulty is not None
    before = None if recalled or card is None else replace(card, before=None)
    return Card(round(after.stability, 3), round(after.difficulty, 3), now, after.due, before)


def _scheduled(card: Card) -> fsrs.Card:
    return fsrs.Card(
        card_id=0,  # without one, the library makes one up and sleeps
        state=fsrs.State.Review,
        stability=card.stability,
        difficulty=card.difficulty,
        due=card.due,
        last_review=card.reviewed,
    )
