"""Taking a why-question apart, in words that are the same for every world."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from text_to_num import alpha2digit

from howcome.service.catalogue.names import mentions, words

MAX_REPEATS = 100

_COUNTS = {"twice": "2 times", "thrice": "3 times"}
_DIGITS = r"(\d{1,6})"
_STEP = re.compile(
    rf"\b(?:(?:at|in|on) (?:the |its )?)?(?:(?:step|turn) (?:number )?{_DIGITS}\b"
    rf"|(?:at|in|on) move {_DIGITS}\b|{_DIGITS}(?:st|nd|rd|th) (?:step|move|turn)\b)"
    r"(?! (?:times|steps|cells|squares))"
)
_MOMENT = re.compile(
    r"\b(?:after|when|while|later|at (?!once|all)|in row|from (?:row|there)|once it)\b"
    r".*?(?=\b(?:why|how come|i|instead of|rather than|but)\b|$)"
)
# Directions in another sense.
_IDIOMS = re.compile(
    r"\bright (?=(?:away|now|to|into|after|before)\b)|\b(?:end|ends|ended|give|gave|so) up\b"
)
# "I don't understand why it went east" denies the speaker's understanding, not an action.
_LEAD_IN = re.compile(r"^(?:(?!expect|thought|assumed).)*?\b(?:why|how come)\b(?=.)")
_INSTEAD = re.compile(r"\b(?:instead of|rather than|and not)\b")
_OMITTING = re.compile(r"\b(?:skip|avoid|omit|without|leave out|forgo)")
_BUT = re.compile(r"\b(?:but|yet)\b")
_EXPECTING = re.compile(
    r"\b(?:not|never|cannot|(?:did|does|do|is|was|has|had|could|would|should|wo|ca)n ?t"
    r"|expect\w*|thought|assumed|should|d have|i would|(?:stopped|kept|prevented) .* from)\b"
)


@dataclass(frozen=True)
class WhyQuestion:
    """The parts of a question, each in the person's words.

    Attributes:
        expected: What they expected; None if they speak only of what the agent did.
        seen: What they say that it did.
        moment: When or where, if not by the number of a `step`: "after refuelling".
    """

    expected: str | None
    seen: str
    step: int | None
    moment: str


def normalised(text: str) -> str:
    """Lower-case words, with every number in digits."""
    return " ".join(_COUNTS.get(word, word) for word in words(alpha2digit(text, "en", 0)))


def read_question(text: str) -> WhyQuestion:
    sentence = _IDIOMS.sub("", normalised(text))
    step = _STEP.search(sentence)
    sentence = _STEP.sub("", sentence)
    moment = " ".join(_MOMENT.findall(sentence))
    expected, seen = _sides(_LEAD_IN.sub("", _MOMENT.sub("", sentence)))
    return WhyQuestion(expected, seen, int(step[step.lastindex or 0]) if step else None, moment)


def lone_number(phrase: str) -> int | None:
    """The number that is all that a normalised phrase says: "3", "the 3rd 1"."""
    number = re.fullmatch(rf"(?:the |at )?{_DIGITS}(?:st|nd|rd|th)?(?: 1)?", phrase)
    return int(number[1]) if number else None


def is_about_an_agent(text: str) -> bool:
    """A lesson has its own why-questions, and their "it" is no agent."""
    return bool(re.search(r"\b(?:agent|robot|bot|policy|expected)\b", text.casefold()))


def actions_in(phrase: str, vocabulary: Mapping[str, Iterable[str]]) -> tuple[str, ...]:
    """The actions that a normalised phrase names, each as often as it says."""
    sentence = phrase.split()
    found = mentions(sentence, vocabulary)
    edges = [0, *(edge for each in found for edge in (each.start, each.end)), len(sentence)]
    between = [
        " ".join(sentence[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)
    ]
    actions: list[str] = []
    for mention, before, after in zip(found, between, between[1:], strict=False):
        actions += [mention.name] * _repeats(before, after)
    return tuple(actions)


def _sides(sentence: str) -> tuple[str | None, str]:
    first, *alternative = _INSTEAD.split(sentence, maxsplit=1)
    marker = _EXPECTING.search(first)
    if marker is None:
        return (alternative[0] if alternative else None), first
    expected, *actual = _BUT.split(first[marker.end() :], maxsplit=1)
    if _OMITTING.search(expected):  # "why not skip refuelling?" asks why it refuels
        return None, expected
    return expected, " ".join([first[: marker.start()], *actual, *alternative])


def _repeats(before: str, after: str) -> int:
    """The count in "north twice", "north 3 cells" or "three steps north"."""
    units = "times|steps?|cells?|squares?"
    counted = re.match(rf"(?:for |by )?{_DIGITS} (?:{units})\b", after) or re.search(
        rf"\b(?:go|move|drive|walk|then|and|expected) {_DIGITS}(?: (?:{units}))?(?: to the)?$",
        before,
    )
    return min(max(int(counted[1]), 1), MAX_REPEATS) if counted else 1
