"""Finds the facts that are key points only together: a lead-in with its list, and steps."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from howcome.explainer.key_points.placed_fact import PlacedFact

MAX_WHOLE_LIST = 8  # facts
MAX_PHRASE_WORDS = 20

_ORDINAL = re.compile(r"(?:First|Second|Third|Fourth|Fifth)(?:ly)?, ")


def companions(facts: Sequence[PlacedFact]) -> dict[int, tuple[int, ...]]:
    """Map each fact that needs others to all of its group.

    A lead-in needs every item of its list. So does a numbered item, which may be one step of many,
    and an item of a short list, which would otherwise pass for all of it.
    """
    groups = {index: group for group in _bare_lists(facts) for index in group}
    groups |= {index: group for group in _enumerations(facts) for index in group}
    listed: set[int] = set()
    for index, fact in enumerate(facts[:-1]):
        if index not in listed and "\n" in fact.text and (items := _later_items(facts, index)):
            group = (index, *items)
            is_short = len(group) <= MAX_WHOLE_LIST
            members = [it for it in items if is_short or facts[it].typesetting.is_numbered]
            groups |= dict.fromkeys([index, *members], group)
            listed.update(members)
    return groups


def _later_items(facts: Sequence[PlacedFact], first: int) -> list[int]:
    """The items after the fact that holds a lead-in, which have that lead-in as their scope."""

    def is_in_list(index: int) -> bool:
        lead_in = facts[index].scope.partition(": ")[0].rstrip(":")
        is_same_section = facts[index].section == facts[first].section
        return bool(lead_in) and is_same_section and lead_in in facts[first].text

    following = takewhile(is_in_list, range(first + 1, len(facts)))
    return [index for index in following if facts[index].typesetting.is_item]


def _bare_lists(facts: Sequence[PlacedFact]) -> Iterator[tuple[int, ...]]:
    """Find the short lists of brief items or of steps that have no lead-in."""

    def list_of(index: int) -> int | None:
        fact = facts[index]
        is_brief = fact.size <= MAX_PHRASE_WORDS or fact.typesetting.is_numbered
        return fact.section if fact.typesetting.is_item and is_brief else None

    for section, run in groupby(range(len(facts)), list_of):
        if section is not None and len(items := tuple(run)) <= MAX_WHOLE_LIST:
            yield items


def _enumerations(facts: Sequence[PlacedFact]) -> Iterator[tuple[int, ...]]:
    """Find the sentences of a section that count off its points: "First, ...", "Second, ..."."""
    counted = (index for index, fact in enumerate(facts) if _ORDINAL.match(fact.opening))
    for _, run in groupby(counted, lambda index: facts[index].section):
        if len(points := tuple(run)) <= MAX_WHOLE_LIST:
            yield points
