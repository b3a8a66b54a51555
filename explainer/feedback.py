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


@dataclass(frozen=True)
class Feedback:
    """One message of the person's: its kind, and their own words."""

    signal: Signal
    text: str = ""


@dataclass(frozen=True)
class Reply:
    """A suggested reply. Choosing it gives `Feedback(signal, label)`."""

    label: str
    signal: Signal
