"""What a lesson's turn shows that the topic's author would want to know."""

from collections.abc import Iterator
from enum import StrEnum, auto

from howcome.explainer import Feedback, Topic, Turn
from howcome.explainer.awaiting import Mark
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


_REPLIES = {
    Mark.RIGHT: Kind.RIGHT,
    Mark.SELF_GRADED: Kind.RIGHT,
    Mark.WRONG: Kind.WRONG,
    Mark.UNANSWERED: Kind.PASSED,
}


def observe(topic: Topic, feedback: Feedback, turn: Turn) -> Iterator[Observation]:
    if turn.uncovered:
        yield _uncovered(topic, feedback.text)
    elif turn.disputed:
        yield from (Observation(topic.id, Kind.DISPUTED, name) for name in turn.disputed)
    elif attempt := turn.overruled:
        yield Observation(topic.id, Kind.OVERRULED, f"{attempt.question}\n{_normal(attempt.text)}")
    if turn.marked:
        question, mark = turn.marked
        yield Observation(topic.id, _REPLIES[mark], question)
    yield from (Observation(topic.id, Kind.LOST, name) for name in turn.lost)


def _uncovered(topic: Topic, question: str) -> Observation:
    return Observation(topic.id, Kind.UNCOVERED, _normal(question).rstrip("?!. ") + "?")


def _normal(text: str) -> str:
    return " ".join(text.casefold().split())[:MAX_QUESTION_CHARACTERS]
