"""Questions on a key point that defines nothing: a series, a name, a date or a reason in it."""

import re
from collections.abc import Iterator

from howcome.explainer.key_points.genres import is_example
from howcome.explainer.key_points.prose import is_nominal, masked, plain_sentences, stems
from howcome.explainer.key_points.rules import is_general
from howcome.explainer.language.dictionary import lemmas
from howcome.explainer.language.words import any_of, words
from howcome.explainer.questions.writing.proposals import Proposal, context_for, gap_prompt, say
from howcome.explainer.questions.writing.standalone import is_clear, points_back, stem_for, tidied
from howcome.explainer.topic import Fact

MIN_CLUES = 3  # words of a stem that carry meaning
MAX_ITEM_WORDS = 4
REASON_WORDS = range(4, 26)

_SERIES = re.compile(
    rf"\b(?P<count>{any_of('counts')}) [^:\u2014,]*?(?::|\u2014| (?:are|is)"
    r"(?= [^,]* and |.*, )) ?(?P<items>[^:;()\u2014]+?)\.?$"
)
_NAME = r"[A-Z][a-z]+(?: [A-Z]\.)?(?: ?[A-Z][a-z]+){0,2}"
_PARTICULARS = (
    re.compile(
        rf"(?:ed (?:in \d+ )?by|(?:is|are) \w+ed (?:through|with)) (?P<name>{_NAME})"
        r"(?=\.?$|,? [a-z])(?!,? and)"
    ),
    re.compile(rf"^The \w+ of [^,]+ (?:is|was) (?P<name>{_NAME})\.?$"),
    re.compile(
        rf"^(?:\w+ ){{0,2}}?(?P<name>[A-Z][a-z]+ [A-Z][a-z]+) (?:\w+ly |first )?"
        rf"(?:{any_of('originating')}) "
    ),
    re.compile(
        r"\b(?:is|are|begins?|starts?|ends?|due) (?:in|on) "
        rf"(?P<date>(?:{any_of('months')}|{any_of('weekdays')})(?: \d\d?)?)\b(?!,? (?:and|or))"
    ),
    re.compile(r"\bwas \w+ed (?:in|on \w+ \w+,?) (?P<date>(?:1[1-9]|20)\d\d)\b(?![-\u2013s])"),
)


def particular_questions(fact: Fact, heading: str) -> Iterator[Proposal]:
    """Ask for a counted series, for who did something, or for when, and failing that for why."""
    sentences = plain_sentences(fact.text)
    for number, sentence in enumerate(sentences):
        if is_example(sentence):
            break
        for start, end in _spans(masked(sentence)):
            stem, answer = stem_for(fact, number, start, end), sentence[start:end]
            if len(stems(stem)) >= MIN_CLUES - 1 and stems(answer).isdisjoint(stems(stem)):
                yield Proposal(gap_prompt(stem, context_for(stem, heading, answer)), answer)
    yield from filter(None, map(_why, sentences))


def _spans(sentence: str) -> Iterator[tuple[int, int]]:
    if series := _SERIES.search(sentence):
        items = re.split(r",? and |, ", series["items"])
        is_complete = [str(len(items))] == words(series["count"])
        if is_complete and all(map(_is_short_phrase, items)):
            yield series.span("items")
    for pattern in _PARTICULARS:
        found = pattern.search(sentence)
        if found and found.lastgroup == "date":
            yield found.span("date")
        elif found and not all(map(lemmas, found["name"].split())):
            yield found.span("name")


def _is_short_phrase(item: str) -> bool:
    said = item.removeprefix("the ").split()
    return 0 < len(said) <= MAX_ITEM_WORDS and all(map(is_nominal, said))


def _why(sentence: str) -> Proposal | None:
    claim, _, reason = tidied(sentence).partition(" because ")
    claim = claim.rstrip(",")
    is_whole = len(stems(claim)) >= MIN_CLUES and not re.search(
        r"[,;:]|\b(?:whether|that|if)\b|\b(?:not|is|are|part|ly)$", claim
    )
    is_fit = len(reason.split()) in REASON_WORDS and is_clear(sentence) and is_general(sentence)
    if not (is_whole and is_fit) or points_back(claim) or sentence[0].islower():
        return None
    return Proposal(say("why", text=claim[0].upper() + claim[1:]), f"because {reason}")
