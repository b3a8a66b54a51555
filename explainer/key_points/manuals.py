"""What sets a software manual apart: its paragraphs hang together, and its options matter most."""

import re
from collections.abc import Collection, Sequence

from howcome.explainer.key_points.genres import is_example
from howcome.explainer.key_points.placed_fact import PlacedFact, paragraphs_of
from howcome.explainer.key_points.wholeness import leans_on_previous

CODE_SHARE = 0.25  # of the facts, from which a text is a manual
STRETCH = 12  # facts

_OPTION = re.compile(r"(?<=[\s`])--?[a-zA-Z][\w-]*(?=[\s`=])")


def is_manual(texts: Sequence[str]) -> bool:
    """Tell whether many of a document's facts are about code."""
    return sum("`" in text for text in texts) > CODE_SHARE * len(texts)


def threads(facts: Sequence[PlacedFact], taught: Collection[int]) -> dict[int, int]:
    """Map each fact to the last one before it that a reader should have seen.

    A manual's paragraphs build on each other's code, so it is told without holes. Only a further
    example may be passed over, and a long section is cut into stretches that start afresh.
    """
    previous: dict[int, int] = {}
    told: list[int] = []
    is_optional = False
    for paragraph in paragraphs_of(facts):
        first = facts[paragraph.start]
        is_new = not leans_on_previous(first) and not first.scope
        if told and (facts[told[0]].section != first.section or (is_new and len(told) >= STRETCH)):
            told = []
        if is_new or is_example(first.opening):
            has_shown = any("```" in facts[index].text for index in told)
            is_optional = has_shown and is_example(first.opening)
        for index in filter(taught.__contains__, paragraph):
            if told:
                previous[index] = told[-1]
            if not is_optional:
                told.append(index)
    return previous


def with_new_options(facts: Sequence[PlacedFact]) -> frozenset[int]:
    """Find the facts in which an option, such as `--force`, comes up for the first time."""
    first: dict[str, int] = {}
    for index, fact in enumerate(facts):
        for option in _OPTION.findall(fact.text) if "`" in fact.text else ():
            first.setdefault(option, index)
    return frozenset(first.values())
