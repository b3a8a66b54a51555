"""What the person says, as the explainer hears it."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Signal(StrEnum):
    """A kind of feedback or a way to steer. The paper has the first three."""

    NONE = auto()
    UNDERSTOOD = auto()
    NOT_UNDERSTOOD = auto()
    UNSURE = auto()
    GO_ON = auto()
    REPEAT = auto()
    MORE = auto()
    EXAMPLE = auto()
    QUESTION = auto()
    ANSWER = auto()
    QUIZ = auto()
    SKIP = auto()
    BACK = auto()
    RECAP = auto()
    PROGRESS = auto()
    KNOWN = auto()
    SHOW_ALL = auto()
    OVERVIEW = auto()
    ESSENTIALS = auto()
    STOP = auto()
    START_OVER = auto()
    DISAGREE = auto()
    HINT = auto()
    JUST_TELL = auto()
    TIME_LIMIT = auto()
    BASICS = auto()
    WAS_RIGHT = auto()
    SIMPLER = auto()
    SUMMARIZE = auto()
    EVERYTHING = auto()
    BIGGER_CHUNKS = auto()
    SMALLER_CHUNKS = auto()
    EXAM = auto()
    RETEST = auto()
    TEACH_MISSED = auto()
    RELEVANCE = auto()
    SOURCE = auto()
    BAD_QUESTION = auto()


@dataclass(frozen=True)
class GradedTest:
    """The questions that a test which counts is drawn from. An update asks all of them.

    Those that were `last_asked`, in the person's test before this one, are drawn last.
    """

    questions: tuple[str, ...]
    edition: str
    is_update: bool = False
    last_asked: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Feedback:
    """One message of the person's: its kind, and their own words.

    If it asks for a test on the whole topic, they get the `graded_test`, where there is one.
    """

    signal: Signal
    text: str = ""
    graded_test: GradedTest | None = None


@dataclass(frozen=True)
class Reply:
    """A suggested reply. Choosing it gives `Feedback(signal, label)`."""

    label: str
    signal: Signal
