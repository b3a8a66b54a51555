"""Tells whether a fact makes sense when the text around it is left out."""

import re
from collections.abc import Sequence

from howcome.explainer.key_points.genres import is_aside
from howcome.explainer.key_points.placed_fact import PlacedFact
from howcome.explainer.key_points.prose import CLOSED_WORDS, TOKEN, is_verb, masked, tag
from howcome.explainer.key_points.references import points_back, points_elsewhere
from howcome.explainer.language.sentences import is_finished, leans_back, sentences

MAX_ANTECEDENT_WORDS = 60
MIN_SENTENCE_WORDS = 7  # of a paragraph without a full stop, or it is a caption or a heading


def antecedent_of(facts: Sequence[PlacedFact], index: int) -> str | None:
    """Find the sentences that a fact needs before it. Empty if it needs none.

    None if they cannot be had, because they are far back or are no plain prose.
    """
    fact = facts[index]
    is_item = fact.typesetting.is_item and bool(fact.scope)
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


def leans_on_previous(fact: PlacedFact) -> bool:
    """Tell whether the wording of a fact shows that it goes on from the one before."""
    if fact.typesetting.is_item and fact.scope:
        return False  # its scope is the lead-in of its list
    is_piece = is_fragment(fact) and not fact.text.endswith(":")
    return is_piece or _depends(fact.opening) or points_elsewhere(fact.opening)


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


def is_stray_label(facts: Sequence[PlacedFact], index: int) -> bool:
    """Tell whether a few words stand alone between sentences, as a picture's title does."""
    fact = facts[index]
    is_plain = re.fullmatch(r"[A-Z][\w ]+", fact.text) and not fact.typesetting.is_item
    follows_sentence = index > 0 and is_finished(facts[index - 1].text)
    return (
        bool(is_plain) and fact.size < MIN_SENTENCE_WORDS and follows_sentence and not fact.scope
    )


def _starts_midway(fact: PlacedFact) -> bool:
    if not fact.opening or fact.text.startswith(("```", "$$")):
        return not fact.text.startswith("|")
    first = fact.opening.split()[0]
    return first[0] in "(…" or (first.islower() and first[0].isalpha() and _is_ordinary(first))


def _is_ordinary(word: str) -> bool:
    """A program's name, such as "ripgrep", opens a sentence without a capital."""
    return not tag(word.rstrip(",").removesuffix("'s").removesuffix("\u2019s")).startswith(
        "UNKNOWN"
    )


def _depends(sentence: str) -> bool:
    return leans_back(sentence) or points_back(sentence)
