"""Questions on a key point that defines nothing: a series, a name or a date in it."""

import re
from collections.abc import Iterator

from howcome.explainer.key_points.genres import is_example
from howcome.explainer.key_points.prose import masked, plain_sentences, stems
from howcome.explainer.key_points.series import complete_series
from howcome.explainer.language.dictionary import lemmas
from howcome.explainer.language.words import any_of
from howcome.explainer.questions.writing.proposals import Proposal, context_for, gap_prompt
from howcome.explainer.questions.writing.standalone import stem_for
from howcome.explainer.topic import Fact

MIN_CLUES = 3  # words of a stem that carry meaning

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
    """Ask for a complete series, for who did something, or for when."""
    for number, sentence in enumerate(plain_sentences(fact.text)):
        if is_example(sentence):
            break
        for start, end in _spans(masked(sentence)):
            stem, answer = stem_for(fact, number, start, end), sentence[start:end]
            if len(stems(stem)) >= MIN_CLUES - 1 and stems(answer).isdisjoint(stems(stem)):
                yield Proposal(gap_prompt(stem, context_for(stem, heading, answer)), answer)


def _spans(sentence: str) -> Iterator[tuple[int, int]]:
    if series := complete_series(sentence):
        yield series
    for pattern in _PARTICULARS:
        found = pattern.search(sentence)
        if found and found.lastgroup == "date":
            yield found.span("date")
        elif found and not all(map(lemmas, found["name"].split())):
            yield found.span("name")
