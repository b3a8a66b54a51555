"""Attaches each fact that is no key point to the key point that it goes on about."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from howcome.explainer.key_points.genres import is_example
from howcome.explainer.key_points.prose import plain_sentences, stems
from howcome.explainer.key_points.references import points_back
from howcome.explainer.language.sentences import leans_back
from howcome.explainer.topic import Fact, Role

REACH = 12  # facts on each side, beyond which only the nearest key point is considered
DISTANCE_COST = 0.04  # for each fact in between, against the share of words in common
FORWARD_COST = 0.15  # a text goes on about what it has said, more often than it leads up to it


def attach(facts: Sequence[Fact], loose: Collection[str]) -> tuple[Fact, ...]:
    """Make a detail or an example of each fact of a section whose id is in `loose`.

    In a section without a key point, they are background.
    """
    key = [index for index, fact in enumerate(facts) if fact.key and fact.id not in loose]
    attached = list(facts)
    for index, fact in enumerate(facts):
        if fact.id not in loose:
            continue
        if not key:
            attached[index] = replace(fact, role=Role.BACKGROUND, supports="")
        elif index > 0 and _goes_on(fact, attached[index - 1]):
            attached[index] = _following(fact, attached[index - 1])
        else:
            supported = facts[_best_key_point(facts, index, key)]
            attached[index] = replace(fact, role=_role(fact), supports=supported.id)
    return tuple(attached)


def _role(fact: Fact) -> Role:
    is_listing = re.search(r"(?m)^ *```", fact.text) is not None
    if is_listing or any(map(is_example, plain_sentences(fact.text)[:1])):
        return Role.EXAMPLE
    return Role.DETAIL


def _goes_on(fact: Fact, previous: Fact) -> bool:
    if previous.role is Role.BACKGROUND:
        return False
    is_same_case = previous.role is Role.EXAMPLE and _is_same_case(fact, previous)
    leans = leans_back(fact.text) or any(map(points_back, plain_sentences(fact.text)[:1]))
    return is_same_case or leans or _role(fact) is Role.EXAMPLE


def _is_same_case(fact: Fact, example: Fact) -> bool:
    """A worked case keeps to its own people, figures and words."""
    is_particular = re.search(r"\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er|[Yy]ou|would)\b|\d", fact.text)
    return bool(is_particular and stems(fact.text) & stems(example.text))


def _following(fact: Fact, previous: Fact) -> Fact:
    role = _role(fact)
    if previous.role is Role.EXAMPLE and _is_same_case(fact, previous):
        role = Role.EXAMPLE
    # An example of a detail makes sense only after that detail.
    is_of_detail = role is Role.EXAMPLE and previous.role is Role.DETAIL
    scope = previous.text if is_of_detail and "\n" not in previous.text else ""
    supports = previous.supports or previous.id
    return replace(fact, role=role, supports=supports, scope=fact.scope or scope)


def _best_key_point(facts: Sequence[Fact], index: int, key: Sequence[int]) -> int:
    words = stems(facts[index].text)

    def fit(other: int) -> float:
        point = facts[other]
        shared = len(words & stems(point.text)) / max(len(words), 1)
        names_term = any(stems(term) <= words for term in point.terms)
        cost = DISTANCE_COST * abs(other - index) + FORWARD_COST * (other > index)
        return shared + names_term / 4 - cost

    near = [other for other in key if abs(other - index) <= REACH]
    return max(near or [min(key, key=lambda other: abs(other - index))], key=fit)
