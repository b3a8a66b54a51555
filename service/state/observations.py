"""What a lesson's turn shows that the topic's author would want to know."""

from collections.abc import Iterator
from enum import StrEnum, auto

from howcome.explainer import Feedback, Lesson, Signal, Topic, Turn
from howcome.store.observations import Observation

MAX_QUESTION_CHARACTERS = 300


class Kind(StrEnum):
    LOST = auto()  # at a fact
    RIGHT = auto()  # these three are replies to a question
    WRONG = auto()
    PASSED = auto()
    UNCOVERED = auto()  # a question of the person's
    DISPUTED = auto()  # a fact


def observe(topic: Topic, before: Lesson, feedback: Feedback, turn: Turn) -> Iterator[Observation]:
    if turn.uncovered:
        yield _uncovered(topic, feedback.text)
    elif turn.disputed:
        yield from (Observation(topic.id, Kind.DISPUTED, name) for name in turn.disputed)
    elif turn.answered and before.question and not turn.lesson.asked_again:
        right = turn.lesson.asked.get(before.question)
        kind = Kind.PASSED if right is None else Kind.RIGHT if right else Kind.WRONG
        yield Observation(topic.id, kind, before.question)
    elif feedback.signal in (Signal.NOT_UNDERSTOOD, Signal.UNSURE) and not turn.answered:
        for name in _puzzling(topic, before, turn):
            yield Observation(topic.id, Kind.LOST, name)


def _uncovered(topic: Topic, question: str) -> Observation:
    text = " ".join(question.casefold().split())[:MAX_QUESTION_CHARACTERS]
    return Observation(topic.id, Kind.UNCOVERED, text.rstrip("?!. ") + "?")


def _puzzling(topic: Topic, before: Lesson, turn: Turn) -> list[str]:
    """The fact that the explainer took to be meant and tried again, or else those at hand."""
    retried = [
        name
        for name in turn.lesson.current[:1]
        if before.deepened.get(name) != turn.lesson.deepened.get(name)
        and (name in before.current or name in turn.lesson.reopened)
    ]
    at_hand = before.current if before.awaits_feedback else ()
    return [name for name in retried or at_hand if name in topic.block_of]
