"""Tells whether a fact makes sense when the text around it is left out."""

import re
from collections.abc import Sequence

from howcome.explainer.key_points.genres import is_aside
from howcome.explainer.key_points.placed_fact import PlacedFact
from howcome.explainer.key_points.prose import CLOSED_WORDS, TOKEN, is_verb, masked
from howcome.explainer.key_points.references import points_back
from howcome.explainer.language.sentences import is_finished, leans_back, sentences

MAX_ANTECEDENT_WORDS = 60
MAX_LABEL_WORDS = 3
MIN_SENTENCE_WORDS = 7  # of a paragraph without a full stop, or it is a caption or a heading


def antecedent_of(facts: Sequence[PlacedFact], index: int) -> str | None:
    """Find the sentences that a fact needs before it. Empty if it needs none.

    None if they cannot be had, because they are far back or are no plain prose.
    """
    fact = facts[index]
    is_item = fact.typesetting.is_item and bool(fact.scope)
    if index and not fact.scope and _is_label(facts[index - 1], fact):
        return f"{facts[index - 1].text}:"
    if is_item or not _depends(fact.opening):
        return ""
    if fact.scope[:1].islower():  # its scope is the rest of a sentence that a listing has parted
        return None
    needed: list[str] = []
    for earlier in reversed(facts[max(index - 2, 0) : index]):
        if earlier.section != fact.section:
            break
        for line in reversed(earlier.text.splitlines()):
            if not is_finished(line):
                return None
            for sentence in reversed(sentences(line.removeprefix("- "))):
                needed.insert(0, sentence)
                if len(" ".join(needed).split()) > MAX_ANTECEDENT_WORDS or is_aside(sentence):
                    return None
                if not _depends(sentence):
                    return " ".join(needed)
    return None if needed else ""  # at the start of a section, it can only mean the heading


def is_fragment(fact: PlacedFact) -> bool:
    """Tell whether a fact starts or ends in the middle of a sentence, or is no sentence at all."""
    is_listed = fact.typesetting.is_item or re.search(r"(?m)^ *(?:[-|]|\d+\.) ", fact.text)
    if is_listed:
        return fact.text.endswith(":") or (_starts_midway(fact) and not fact.scope)
    if _starts_midway(fact):
        return True
    if is_finished(fact.text) or fact.text.endswith(("```", "$$")):
        return False
    last = TOKEN.findall(masked(fact.sentences[-1]))
    words = [token for token in last if token.isalpha()]
    breaks_off = last[-1] in (":", ",", ";", "form") or last[-1] in CLOSED_WORDS
    is_caption = len(words) < MIN_SENTENCE_WORDS and ":" not in last
    return breaks_off or is_caption or not any(map(is_verb, words))


def _is_label(fact: PlacedFact, following: PlacedFact) -> bool:
    """Tell whether a fact is only the name that the next one describes, as in a list of states."""
    is_name = fact.size <= MAX_LABEL_WORDS and fact.text.startswith("`") and "\n" not in fact.text
    return is_name and not is_finished(fact.text) and fact.section == following.section


def _starts_midway(fact: PlacedFact) -> bool:
    if not fact.opening or fact.text.startswith(("```", "$$")):
        return not fact.text.startswith("|")
    return (fact.opening.split()[0].islower() and fact.opening[0].isalpha()) or fact.opening[
        0
    ] == "("


def _depends(sentence: str) -> bool:
    return leans_back(sentence) or points_back(sentence)
