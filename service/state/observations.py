"""What a lesson's turn shows that the topic's author would want to know."""

from collections.abc import Iterator
from enum import StrEnum, auto

from howcome.explainer import Feedback, Question, Topic, Turn
from howcome.explainer.awaiting import Mark
from howcome.store.observations import Observation

MAX_QUESTION_CHARACTERS = 300


class Kind(StrEnum):
    LOST = auto()  # at a fact
    RIGHT = auto()  # these four are replies to a question
    SELF_GRADED = auto()
    WRONG = auto()
    PASSED = auto()
    # A question that the person has sent. Rows of the kind "uncovered" were kept unasked.
    UNCOVERED = "sent_question"
    DISPUTED = auto()  # a fact
    OVERRULED = auto()  # a question's id; in older rows the answer follows, and was kept unasked
    APPEAL = auto()  # a question's id, a line break, and the answer that was marked wrong


OWN_WORDS = (Kind.UNCOVERED, Kind.APPEAL)
"""The kinds that are stored only if the person agrees."""


_REPLIES = {
    Mark.RIGHT: Kind.RIGHT,
    Mark.SELF_GRADED: Kind.SELF_GRADED,
    Mark.WRONG: Kind.WRONG,
    Mark.UNANSWERED: Kind.PASSED,
    Mark.UNJUDGED: Kind.PASSED,
}


def observe(
    topic: Topic, feedback: Feedback, turn: Turn, shown: Question | None = None
) -> Iterator[Observation]:
    """List what a turn shows. `shown` is the question that was open, as it had been put."""
    if turn.uncovered:
        yield _uncovered(topic, feedback.text)
    elif turn.disputed:
        yield from (Observation(topic.id, Kind.DISPUTED, name) for name in turn.disputed)
    elif (attempt := turn.overruled) and attempt.question:
        version = _version(topic, attempt.question)
        yield Observation(topic.id, Kind.OVERRULED, attempt.question, version)
        words = f"{attempt.question}\n{_normal(attempt.text)}"
        yield Observation(topic.id, Kind.APPEAL, words, version)
    if turn.marked:
        question, mark = turn.marked
        yield Observation(topic.id, _REPLIES[mark], question, _version(topic, question, shown))
    yield from (Observation(topic.id, Kind.LOST, name) for name in turn.lost)


def _version(topic: Topic, name: str, shown: Question | None = None) -> str | None:
    question = shown if shown and shown.id == name else topic.question_by_id.get(name)
    return question.version if question else None


def _uncovered(topic: Topic, question: str) -> Observation:
    return Observation(topic.id, Kind.UNCOVERED, _normal(question).rstrip("?!. ") + "?")


def _normal(text: str) -> str:
    return " ".join(text.casefold().split())[:MAX_QUESTION_CHARACTERS]
