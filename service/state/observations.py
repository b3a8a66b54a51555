"""What a lesson's turn shows that the topic's author would want to know."""

from collections.abc import Iterator
from enum import StrEnum, auto

from howcome.explainer import Feedback, Lesson, Topic, Turn
from howcome.explainer.lesson import Offer
from howcome.store.observations import Observation

MAX_QUESTION_CHARACTERS = 300


class Kind(StrEnum):
    LOST = auto()  # at a fact
    RIGHT = auto()  # these three are replies to a question
    WRONG = auto()
    PASSED = auto()
    UNCOVERED = auto()  # a question of the person's
    DISPUTED = auto()  # a fact
    OVERRULED = auto()  # a question's id, a line break, and the answer that was marked wrong


def observe(topic: Topic, before: Lesson, feedback: Feedback, turn: Turn) -> Iterator[Observation]:
    if turn.uncovered:
        yield _uncovered(topic, feedback.text)
    elif turn.disputed:
        yield from (Observation(topic.id, Kind.DISPUTED, name) for name in turn.disputed)
    elif attempt := turn.overruled:
        yield Observation(topic.id, Kind.OVERRULED, f"{attempt.question}\n{_normal(attempt.text)}")
    yield from _replies(topic, before, turn)
    yield from (Observation(topic.id, Kind.LOST, name) for name in turn.lost)


def _replies(topic: Topic, before: Lesson, turn: Turn) -> Iterator[Observation]:
    """A question counts once, by its first try. One that the person grades counts when they do."""
    after = turn.lesson
    attempt = before.attempt if before.offer is Offer.SELF_GRADE else None
    question = attempt.question if attempt else before.question
    if question is None or before.asked.get(question) is not None:
        return
    if (right := after.asked.get(question)) is not None:
        yield Observation(topic.id, Kind.RIGHT if right else Kind.WRONG, question)
    elif turn.answered and after.question != question and after.offer is not Offer.SELF_GRADE:
        yield Observation(topic.id, Kind.PASSED, question)


def _uncovered(topic: Topic, question: str) -> Observation:
    return Observation(topic.id, Kind.UNCOVERED, _normal(question).rstrip("?!. ") + "?")


def _normal(text: str) -> str:
    return " ".join(text.casefold().split())[:MAX_QUESTION_CHARACTERS]
