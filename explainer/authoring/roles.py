"""Settles the role of every fact, so that a lesson can rely on the roles."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from howcome.explainer.key_points.support import attach
from howcome.explainer.topic import Block, Fact, Question, Role


def settled(
    blocks: Sequence[Block], unmarked: Collection[str], questions: Sequence[Question]
) -> list[Block]:
    """Make a key point of whatever is checked or required, and attach the `unmarked` facts.

    A fact that is said to support something other than a key point is attached anew.
    """
    facts = [fact for block in blocks for fact in block.facts]
    needed = {question.fact for question in questions}
    needed.update(name for fact in facts for name in fact.requires)
    key = needed | {fact.id for fact in facts if fact.key and fact.id not in unmarked}
    astray = {fact.id for fact in facts if fact.supports and fact.supports not in key}
    loose = astray.union(unmarked) - key

    def promoted(fact: Fact) -> Fact:
        if fact.id in key and not fact.key:
            return replace(fact, role=Role.KEY, supports="")
        return fact

    return [
        replace(block, facts=attach(list(map(promoted, block.facts)), loose)) for block in blocks
    ]
