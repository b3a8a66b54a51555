"""Whether a passage holds what was asked for, however close to the question it is."""

import re

from howcome.explainer.language.words import (
    ABOUT_TALK,
    any_of,
    is_number,
    keywords,
    word_class,
    words,
)
from howcome.explainer.retrieval.passages import Passage
from howcome.explainer.retrieval.requests import thing_asked_for, wants_figure

OPENING_WORDS = 10

_ONE = ("1", "single", "specific", "particular", "individual")
_DAY = re.compile(rf"(?i)\b(?:{any_of('months')}) \d\d?\b")
_AMOUNT_IN_WORDS = re.compile(r"\b(?:half|twice|dozens?|hundreds|thousands|millions|billions)\b")


def is_inadequate(passage: Passage, question: str) -> bool:
    """Tell whether it lacks the figure of "how long...?", or the match of "what is the match?".

    A figure may stand for the thing that is asked for, as "$500" does for a limit.
    """
    if has_figure(passage.answer, question):
        return False
    if wants_figure(question):
        return True
    head = _head(question)
    return bool(head) and head not in keywords(f"{passage.heading} {passage.answer}")


def is_about_all(passage: Passage, question: str) -> bool:
    """Tell whether it says how to delete all, say, where the question is how to delete one."""
    asked = set(words(question))
    if asked.isdisjoint(_ONE) or "all" in asked:
        return False
    own_heading = passage.heading.rpartition(": ")[2]
    return "all" in (*words(passage.text)[:OPENING_WORDS], *words(own_heading))


def supplies(passage: Passage, question: str) -> bool:
    """Tell whether a sentence has what an inadequate one next to it lacks."""
    if wants_figure(question):
        return has_figure(passage.text, question)
    return _head(question) in keywords(passage.text)


def has_figure(text: str, question: str) -> bool:
    """Tell whether a text gives a number that the question does not give itself."""
    said = set(words(_DAY.sub("", text))) - set(words(question))
    return any(map(is_number, said)) or _AMOUNT_IN_WORDS.search(text) is not None


def _head(question: str) -> str:
    """Return the stem of the noun in "what is the 401k match?"."""
    thing = thing_asked_for(question)
    if not word_class("prepositions").isdisjoint(words(thing)):
        return ""
    named = keywords(thing)
    return named[-1] if len(named) in (2, 3) and named[-1] not in ABOUT_TALK else ""
