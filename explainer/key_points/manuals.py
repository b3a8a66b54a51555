"""What sets a software manual apart: its paragraphs hang together, and its options matter most."""

import re
from collections.abc import Sequence
from itertools import pairwise

from howcome.explainer.key_points.placed_fact import PlacedFact

CODE_SHARE = 0.4  # of the facts, from which a text is a manual
MAX_PARAGRAPH_WORDS = 110  # that are taken as one

_OPTION = re.compile(r"(?<=[\s`])--?[a-zA-Z][\w-]*(?=[\s`=])")


def is_manual(facts: Sequence[PlacedFact]) -> bool:
    """Tell whether much of a text is about code."""
    return sum("`" in fact.text for fact in facts) > CODE_SHARE * len(facts)


def paragraphs(facts: Sequence[PlacedFact]) -> dict[int, tuple[int, ...]]:
    """Map each fact to those of its paragraph, whose sentences lean on each other's code."""
    starts = [index for index, fact in enumerate(facts) if fact.typesetting.opens_paragraph]
    groups = (tuple(range(start, end)) for start, end in pairwise([*starts, len(facts)]))
    return {
        index: group
        for group in groups
        if sum(facts[member].size for member in group) <= MAX_PARAGRAPH_WORDS
        for index in group
    }


def with_new_options(facts: Sequence[PlacedFact]) -> frozenset[int]:
    """Find the facts in which an option, such as `--force`, comes up for the first time."""
    first: dict[str, int] = {}
    for index, fact in enumerate(facts):
        for option in _OPTION.findall(fact.text) if "`" in fact.text else ():
            first.setdefault(option, index)
    return frozenset(first.values())
