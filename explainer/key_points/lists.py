"""Finds the facts that are key points only together: a lead-in with its list, and steps."""

from collections.abc import Sequence
from itertools import takewhile

from howcome.explainer.key_points.placed_fact import PlacedFact

MAX_WHOLE_LIST = 8  # facts


def companions(facts: Sequence[PlacedFact]) -> dict[int, tuple[int, ...]]:
    """Map each fact that needs others to all of its group.

    A lead-in needs every item of its list. So does a numbered item, which may be one step of many,
    and an item of a short list, which would otherwise pass for all of it.
    """
    groups: dict[int, tuple[int, ...]] = {}
    for index, fact in enumerate(facts[:-1]):
        if index in groups or "\n" not in fact.text:
            continue
        items = _later_items(facts, index)
        if items:
            group = (index, *items)
            groups[index] = group
            is_short = len(group) <= MAX_WHOLE_LIST
            groups |= {it: group for it in items if is_short or facts[it].typesetting.is_numbered}
    return groups


def _later_items(facts: Sequence[PlacedFact], first: int) -> list[int]:
    """The items after the fact that holds a lead-in, which have that lead-in as their scope."""

    def is_in_list(index: int) -> bool:
        lead_in = facts[index].scope.partition(": ")[0].rstrip(":")
        is_same_section = facts[index].section == facts[first].section
        return bool(lead_in) and is_same_section and lead_in in facts[first].text

    following = takewhile(is_in_list, range(first + 1, len(facts)))
    return [index for index in following if facts[index].typesetting.is_item]
