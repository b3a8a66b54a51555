"""What the explainer says and decides in one turn."""

from dataclasses import dataclass
from enum import StrEnum, auto

from howcome.explainer.awaiting import Attempt, Mark, Quiz
from howcome.explainer.feedback import Reply
from howcome.explainer.lesson import Lesson
from howcome.explainer.partner.model import Partner
from howcome.explainer.topic import Move, Picture


class Coverage(StrEnum):
    """How far the topic answers a question."""

    ANSWERED = auto()
    NEAREST = auto()  # a related fact was given, and said to be no answer
    NOT_COVERED = auto()


class Grade(StrEnum):
    RIGHT = auto()
    WRONG = auto()
    UNSURE = auto()


@dataclass(frozen=True)
class Utterance:
    """One chat message, in Markdown. A fact's second picture comes with no text."""

    text: str
    picture: Picture | None = None


@dataclass(frozen=True)
class Step:
    """A move made on a fact."""

    fact: str
    move: Move


@dataclass(frozen=True)
class Turn:
    """The explainer's reply, with the partner and lesson to pass to the next turn.

    Attributes:
        finished: True only on the turn that ends the lesson.
        answered: The person's text was taken as the answer to an open question.
        uncovered: It was a question that the topic has no answer to.
        coverage: None unless it was a question. `confidence` is the chance that it was answered.
        graded: None unless it was an attempt at an open question.
        disputed: The facts that it said are wrong.
        overruled: The answer that it said was right after all.
        lost: The facts that it was taken to be lost at.
        marked: The id of the question whose first try it was, and the mark for that.
        began_graded_test: A test that counts has begun.
        graded_test: The test that counts, on the turn that settles its last question.
    """

    partner: Partner
    lesson: Lesson
    utterances: tuple[Utterance, ...]
    replies: tuple[Reply, ...]
    moves: tuple[Step, ...]
    finished: bool = False
    answered: bool = False
    uncovered: bool = False
    coverage: Coverage | None = None
    confidence: float = 0
    graded: Grade | None = None
    disputed: tuple[str, ...] = ()
    overruled: Attempt | None = None
    lost: tuple[str, ...] = ()
    marked: tuple[str, Mark] | None = None
    began_graded_test: bool = False
    graded_test: Quiz | None = None
