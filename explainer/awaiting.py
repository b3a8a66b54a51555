"""What a lesson waits for, and the side trips that it can be on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Literal, TypeAlias

from howcome.explainer.topic import Question


class Offer(StrEnum):
    """Something the explainer has proposed, which a plain yes or no may now answer."""

    COMPARISONS = auto()
    ANOTHER_WAY = auto()
    RECAP = auto()
    TEACH_MISSED = auto()
    MORE_TODAY = auto()


@dataclass(frozen=True)
class Attempt:
    """The person's last try at a fact, which they may grade themselves.

    `question` is None if they were only asked whether they still know it.
    """

    fact: str
    question: str | None = None
    text: str = ""


@dataclass(frozen=True)
class AwaitsFeedback:
    """A reaction to the facts under discussion."""

    kind: Literal["feedback"] = "feedback"


@dataclass(frozen=True)
class AwaitsAnswer:
    """The answer to a question.

    Attributes:
        shown: The question as it was put, which a new edition of the topic cannot change.
        was_urged: Whether the person has been asked once already to give a real answer.
    """

    question: str
    shown: Question | None = None
    hints: int = 0
    was_urged: bool = False
    kind: Literal["answer"] = "answer"


@dataclass(frozen=True)
class AwaitsSelfGrade:
    """Whether the person had the answer that they have just been shown."""

    attempt: Attempt
    kind: Literal["self_grade"] = "self_grade"


@dataclass(frozen=True)
class AwaitsDecision:
    """A yes or no to an offer."""

    offer: Offer
    kind: Literal["decision"] = "decision"


Awaited: TypeAlias = AwaitsFeedback | AwaitsAnswer | AwaitsSelfGrade | AwaitsDecision | None


class Mark(StrEnum):
    """How a question was settled, by the first try."""

    RIGHT = auto()
    SELF_GRADED = auto()  # right, by the person's own account
    WRONG = auto()
    UNANSWERED = auto()
    UNJUDGED = auto()  # in a test that counts, where the person may not judge it instead

    @property
    def is_right(self) -> bool:
        return self in (Mark.RIGHT, Mark.SELF_GRADED)


@dataclass(frozen=True)
class Review:
    """One fact is up for review. After it, the lesson waits again for what it `resumes`."""

    resumes: Awaited = None
    kind: Literal["review"] = "review"


@dataclass(frozen=True)
class Quiz:
    """A test: its questions in order, and the marks of those that are settled.

    A test that counts has the `edition` that it was drawn from. One that `is_update` asks only
    what has changed since a pass. Its `spares` stand in for questions whose answers cannot be
    judged, and it has asked so many `second_questions` for that reason, and `left_out` so many.
    """

    questions: tuple[str, ...]
    marks: Mapping[str, Mark] = field(default_factory=dict)
    kind: Literal["quiz"] = "quiz"
    edition: str = ""
    is_update: bool = False
    spares: tuple[str, ...] = ()
    second_questions: int = 0
    left_out: int = 0

    @property
    def is_graded(self) -> bool:
        """Whether the test counts towards a pass."""
        return bool(self.edition)


@dataclass(frozen=True)
class Revision:
    """The facts that were missed are taught again, and then tested. So many have been `told`."""

    facts: tuple[str, ...]
    told: int = 0
    kind: Literal["revision"] = "revision"


SideTrip: TypeAlias = Review | Quiz | Revision
