"""What a reply to a question is found to be."""

from enum import Enum, auto


class Judgement(Enum):
    RIGHT = auto()
    WRONG = auto()
    DOES_NOT_KNOW = auto()
    NO_ATTEMPT = auto()
    UNCLEAR = auto()  # not one answer to this question: several guesses, or something else
    UNSURE = auto()  # an answer that cannot be judged surely, so the person should judge it


def right_if(is_right: bool) -> Judgement:
    return Judgement.RIGHT if is_right else Judgement.WRONG
