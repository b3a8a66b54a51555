"""What has been observed of a person in one topic, as it is stored."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple


class Kind(StrEnum):
    """What happened. The comments say what the `value` of such evidence is."""

    TOLD = auto()  # the chance that it lands, for a learner of ordinary aptitude
    FOLLOWED = auto()  # the strength of the signal: 1 for "got it", less for "go on"
    LOST = auto()  # likewise
    DOUBTED = auto()  # likewise, for what a fact rests on that the person is lost at
    KNOWN = auto()  # "I know this already"
    RIGHT = auto()  # the chance of guessing it
    WRONG = auto()  # likewise
    EVADED = auto()  # "ok" to a question
    ESTIMATED = auto()  # a probability that comes from elsewhere
    FORGOTTEN = auto()


class Evidence(NamedTuple):
    """Feedback on several facts is about them all: "got it" claims each, "huh?" denies some."""

    kind: Kind
    facts: tuple[str, ...] = ()
    value: float = 1


@dataclass(frozen=True)
class Trace:
    """The recent evidence, oldest first, and what was believed of the person before it."""

    expertise: float
    reliability: float
    evidence: tuple[Evidence, ...] = ()
