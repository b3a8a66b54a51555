"""Taking a why-question apart: what was wanted, what was seen, and when."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from howcome.rl_explain.model.board import Cell
from howcome.service.skills.why.reading.english import (
    AUXILIARIES,
    MOTION,
    NEGATIONS,
    any_of,
    normalised,
)

LAST = -1
"""Steps and ordinals count back from here: -2 is the last but one."""

_N = r"(\d{1,6})"
_NTH = rf"{_N}(?:st|nd|rd|th)"
_STEP_NOUN = r"(?:step|move|turn|action)"
_STEP = re.compile(
    r"\b(?:(?P<relation>after|before|at|in|on|as|for) )?(?:(?:the|its|their) )?(?:very )?(?:"
    rf"(?:time ?)?(?:step|turn|(?<=[tn] )move) (?:number )?{_N}\b(?! (?:times|steps|cells))"
    rf"|{_NTH} {_STEP_NOUN}\b"
    rf"|(?:(?<=after )|(?<=after the ))(?:1st )?{_N} {_STEP_NOUN}s?\b"
    rf"|(?:last|final) {_STEP_NOUN}\b|(?<=the )end\b)"
)
_FROM_THE_END = re.compile(
    rf"\b(?:(?:at|in|on|as) )?(?:(?:the|its|their) )?(?:(?:{_NTH} (?:to |from )?last|penultimate"
    rf"|next to last) {_STEP_NOUN}|{_N} {_STEP_NOUN}s? (?:before|from) the end)\b"
)
_CELLS = (
    re.compile(r"\brow (?P<row>\d{1,6}) (?:, |and )?col(?:umn)? (?P<column>\d{1,6})\b"),
    re.compile(r"\bcol(?:umn)? (?P<column>\d{1,6}) (?:, |and |of )?row (?P<row>\d{1,6})\b"),
    re.compile(
        r"(?:\b(?:cell|square|position) |(?<=\bat )|(?<=\bin )|(?<=\bon )|(?<=\bto )|(?<=\bfrom )"
        r"|(?<=\bvia )|(?<=\bthrough ))(?P<row>\d{1,6}) (?:, )?(?P<column>\d{1,6})\b"
    ),
)
CELL = re.compile(r"\br(\d+)c(\d+)\b")
"""A cell, once `with_cells` has made it one word."""

# Directions, and "at", in another sense.
_IDIOMS = re.compile(
    r"\b(?:all|that) right\b|\b(?:end|ends|ended|give|gave|so) up\b|\bat (?:all|least)\b"
    r"|\bright (?=(?:away|now|to|into|through)\b)|\bon earth\b"
)
_RIGHT_THEN = re.compile(r"(\S* ?)\bright (?=(?:after|before|at)\b)")
_BEFORE_A_DIRECTION = MOTION | {"not", "or", "and", "then", "the", "expected"}
_AT_START = re.compile(
    r"\b(?:(?:at|from|in) (?:the )?(?:very )?(?:start|beginning|outset)|at (?:once|1st)"
    r"|to (?:start|begin) with|(?:start|begin) (?:by|with))\b"
)
_SOON = re.compile(r"\b(?:1st|straight|directly|immediately|away)\b")
_CLAUSE_END = r"(?= (?:,|why|how come|i|instead|rather|but|(?:did|does|would|could) not)\b| ,|$)"
_MOMENT = re.compile(
    r"(?:\b(?P<relation>after|once|having|before|when|while|at|from|later)\b"
    r"|(?:^|(?<=, ))(?:in|on)\b(?=.*\b(?:why|how come|i)\b)|\b(?:in|on)(?= r\d+c\d+))"
    rf"(?P<words>.*?)(?:{_CLAUSE_END}|(?= (?:it|they) (?:should|could|would)\b))"
)
_WHY = r"\b(?:why|how come)\b"
_CONTRAST = r"\b(?:instead of|rather than|as opposed to|and not|, not|without)\b|, not\b"
_BOUNDARY = re.compile(rf"({_WHY}|{_CONTRAST}|\b(?:but|yet|because|since|so that)\b|, (?=i\b))")
_OMITTING = r"\b(?:skip|avoid|omit|forgo|ignor|refus|fail|prevent|stopped|leave out|no sense)"
_DENIAL = re.compile(rf"{any_of(NEGATIONS)}|{_OMITTING}")
_BELIEF = re.compile(
    r"\b(?:expect\w*|thought|think|assumed?|hoped?|guess|should|would|could|ought|better|sense"
    r"|(?:what|how) about)\b"
)


class Relation(Enum):
    AT = auto()
    AFTER = auto()
    BEFORE = auto()


_RELATIONS = dict.fromkeys(["after", "once", "having"], Relation.AFTER) | {
    "before": Relation.BEFORE
}


@dataclass(frozen=True)
class Moment:
    """When or where, by a `step` from 1 or back from `LAST`, or else in words: "refuelling"."""

    relation: Relation = Relation.AT
    step: int | None = None
    words: str = ""


@dataclass(frozen=True)
class WhyQuestion:
    """The parts of a question, each in the person's words.

    Attributes:
        wanted: What they expected; None if they speak only of what the agent did.
        seen: What it did and they did not expect.
        soon: They ask for something "first" or "straight away".
    """

    wanted: str | None
    seen: str
    moments: tuple[Moment, ...]
    soon: bool


def parse(sentence: str) -> WhyQuestion:
    """From a normalised sentence."""
    sentence = _IDIOMS.sub("", with_cells(sentence).replace("after that", "then"))
    sentence = _RIGHT_THEN.sub(_unless_a_direction, sentence)
    moments = [Moment(step=-int(nth or n or 2)) for nth, n in _FROM_THE_END.findall(sentence)]
    sentence = _FROM_THE_END.sub("", sentence)
    moments += [_numbered(found) for found in _STEP.finditer(sentence)]
    sentence, at_start = _AT_START.subn("", _STEP.sub("", sentence))
    sentence = " ".join(sentence.split())
    for found in _MOMENT.finditer(sentence):
        relation = _RELATIONS.get(found["relation"], Relation.AT)
        moments.append(Moment(relation, words=found["words"].strip()))
    sentence = " ".join(_MOMENT.sub("", sentence).split())
    clauses = list(_clauses(sentence))
    wanted = [words for words, is_wanted in clauses if is_wanted]
    seen = " , ".join(words for words, is_wanted in clauses if not is_wanted)
    soon = bool(at_start or _SOON.search(sentence))
    return WhyQuestion(" , ".join(wanted) if wanted else None, seen, tuple(moments), soon)


def with_cells(sentence: str) -> str:
    for pattern in _CELLS:
        sentence = pattern.sub(r"r\g<row>c\g<column>", sentence)
    return sentence


def without_start(sentence: str) -> tuple[str, Cell | None]:
    """A sentence without "starting at row 2, column 3"; and that cell."""
    found = re.search(r"\bstarting (?:at|in|from|on) r\d+c\d+", joined := with_cells(sentence))
    return (joined.replace(found[0], ""), cell_in(found[0])) if found else (sentence, None)


def cell_in(phrase: str) -> Cell | None:
    found = CELL.search(phrase)
    return (int(found[1]), int(found[2])) if found else None


def ordinal_in(phrase: str) -> int | None:
    found = re.search(rf"\b{_NTH}\b|\blast\b", phrase)
    return found and (int(found[1]) if found[1] else LAST)


def lone_number(phrase: str) -> int | None:
    """The number that is all that a normalised phrase says: "3", "the 3rd 1"."""
    number = re.fullmatch(rf"(?:the |at )?{_N}(?:st|nd|rd|th)?(?: 1)?", phrase)
    return int(number[1]) if number else None


def asks_why(text: str) -> bool:
    return bool(re.search(_WHY, normalised(text)))


def is_about_an_agent(text: str) -> bool:
    """A lesson has its own why-questions, and their "it" is no agent."""
    return bool(re.search(r"\b(?:agent|robot|bot|policy|expected)\b", text.casefold()))


def _unless_a_direction(found: re.Match[str]) -> str:
    """ "Go right after that" names a direction, and "north right after that" does not."""
    return found[0] if found[1].strip() in _BEFORE_A_DIRECTION else found[1]


def _numbered(found: re.Match[str]) -> Moment:
    number = next((int(each) for each in found.groups()[1:] if each), LAST)
    return Moment(_RELATIONS.get(found["relation"], Relation.AT), number)


def _clauses(sentence: str) -> Iterator[tuple[str, bool]]:
    """Each clause, and whether it says what was wanted."""
    # "Up twice: why not?" and "instead of east, why not north?" put the cart first.
    sentence = re.sub(rf"^(.+?) ,? ?({_WHY} not)$", r"\2 \1", sentence)
    sentence = re.sub(rf"^((?:{_CONTRAST}).*?)(?:, |(?={_WHY}))(.*)", r"\2 \1", sentence)
    first, *rest = _BOUNDARY.split(sentence)
    # "I don't see why it went east" denies the speaker's understanding, not an action.
    is_lead_in = rest and re.match(_WHY, rest[0]) and not first.strip().endswith(",")
    wanted = not is_lead_in and _is_wanted(first.strip(), asked=False)
    if not is_lead_in:
        yield first, wanted
    for boundary, words in zip(rest[::2], rest[1::2], strict=True):
        if boundary in ("because", "since", "so that"):
            continue
        if re.fullmatch(_CONTRAST, boundary):
            wanted = not wanted
        else:
            wanted = _is_wanted(words.strip(), asked=bool(re.match(_WHY, boundary)))
        yield words, wanted


def _is_wanted(clause: str, *, asked: bool) -> bool:
    """One asks after what did not happen, and believes in what one wanted. A denial turns each."""
    is_denied = len(_DENIAL.findall(clause)) % 2 == 1
    is_inverted = clause.partition(" ")[0] in AUXILIARIES
    if asked or (is_inverted and is_denied):
        return is_denied
    return is_denied != bool(_BELIEF.search(clause))
