"""Finds the facts that belong to a story or a worked example, by its people and its variables."""

import re
from collections.abc import Sequence

from howcome.explainer.key_points.placed_fact import PlacedFact
from howcome.explainer.key_points.prose import CODE, masked
from howcome.explainer.language.dictionary import lemmas

OPENING_WORDS = 8  # a person who comes up later only illustrates the sentence
REACH = 25  # facts, for which a variable of a listing is remembered

_NAME = re.compile(r"\b[A-Z][a-z]{2,}\b")
_PERSONAL = re.compile(r"\b(?:he|she|him|his|her)\b", re.IGNORECASE)
# A real person has a full name or a year of publication somewhere.
_CREDITED = re.compile(
    r"(?=\b([A-Z][a-z]+)(?: [A-Z]\.)? ([A-Z][a-z]+)|\b([A-Z][a-z]+),? \(?\d{4})"
)
_ASSIGNMENT = re.compile(r"^[ >]*([A-Za-z][\w.]*) *(?:<<?-|=|:=) ", re.MULTILINE)
_VARIABLE = re.compile(r"(?<![\w.$-])[A-Za-z][\w.]*(?![\w.(=])")


def facts_in_stories(facts: Sequence[PlacedFact]) -> frozenset[int]:
    """Find the facts that open with an invented person, or with an earlier listing's variable."""
    cast = _cast(facts)
    assigned_at: dict[str, int] = {}
    found = set()
    for index, fact in enumerate(facts):
        assigned = _ASSIGNMENT.findall(fact.text)
        variables = {
            name
            for code in CODE.findall(fact.opening)
            if "(" not in code
            for name in _VARIABLE.findall(code)
            if name not in assigned
        }
        is_worked = any(index - assigned_at.get(name, -REACH) < REACH for name in variables)
        first_words = " ".join(masked(fact.opening).split()[:OPENING_WORDS])
        if is_worked or not cast.isdisjoint(_NAME.findall(first_words)):
            found.add(index)
        assigned_at.update(dict.fromkeys(assigned, index))
    return frozenset(found)


def _cast(facts: Sequence[PlacedFact]) -> set[str]:
    """The names that go with "he" or "she", and that belong to nobody whom the text credits."""
    text = " ".join(fact.text for fact in facts)
    not_invented = {word.title() for word in re.findall(r"\b[a-z]+\b", text)}
    for first, last, cited in _CREDITED.findall(text):
        if first not in not_invented or not first:
            not_invented.update((first, last, cited))
    sentences = (sentence for fact in facts for sentence in fact.sentences)
    names = {name for text in filter(_PERSONAL.search, sentences) for name in _NAME.findall(text)}
    return {name for name in names - not_invented if not lemmas(name)}
