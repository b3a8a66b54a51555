"""A fact's scope: the lead-in of its list, and the sentence that its first words point at."""

from collections.abc import Sequence

from howcome.explainer.authoring.outline import Entry
from howcome.explainer.authoring.passages import word_count
from howcome.explainer.language.grammar import starts_with_block
from howcome.explainer.language.sentences import leans_back, sentences, without_number

MAX_SCOPE_WORDS = 60  # beyond the one sentence that is always needed
FACTS_BACK = 3


def limit_to(fact: Entry, lead_in: str) -> None:
    """Put a list's lead-in before the scope of one of its facts, unless the fact says it."""
    if not (lead_in and fact.text) or lead_in in fact.text:
        return
    scope = fact.first("scope")
    if scope is None:
        fact.add("scope", lead_in)
    elif lead_in not in scope.text:
        scope.text = f"{lead_in} {scope.text}"


def add_antecedents(facts: Sequence[Entry]) -> None:
    """Give each fact that leans on the one before it the sentences that make it clear."""
    for place, fact in enumerate(facts):
        # A fact with labels is as its author wants it, and a list's items point at its lead-in.
        is_labelled = any(child.key != "picture" for child in fact.children)
        if is_labelled or not leans_back(fact.text):
            continue
        earlier = facts[max(0, place - FACTS_BACK) : place]
        antecedent = _antecedent([sentence for it in earlier for sentence in _prose(it.text)])
        if antecedent:
            fact.add("scope", antecedent)


def _prose(text: str) -> list[str]:
    """Return the sentences before any list, code or table."""
    paragraph = without_number(text.partition("\n")[0])
    return [] if starts_with_block(paragraph) else sentences(paragraph)


def _antecedent(earlier: list[str]) -> str:
    """Go back to the nearest sentence that stands alone, and keep those between if they fit."""
    first = max((at for at, text in enumerate(earlier) if not leans_back(text)), default=0)
    chain = " ".join(earlier[first:])
    if word_count(chain) > MAX_SCOPE_WORDS:
        chain = earlier[-1]
    return f"{chain[:-1]}." if chain.endswith(":") else chain
