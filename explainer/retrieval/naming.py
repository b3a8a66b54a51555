"""Finds what a message names beside its signal: a fact, or something that the person knows."""

from collections.abc import Collection, Iterable

from howcome.explainer.language.questions import clauses_of
from howcome.explainer.language.words import ABOUT_TALK, has_phrase, is_negated, keywords, words
from howcome.explainer.retrieval.index import TopicIndex
from howcome.explainer.topic import Fact


def named_fact(index: TopicIndex, text: str, prefer: Collection[str]) -> Fact | None:
    """Find the fact that feedback points at, as in "I don't get the bit about handing over"."""
    said = text.split()
    cue = next((at for at, word in enumerate(said) if has_phrase(word, "naming_cues")), len(said))
    telling = " ".join(it for it in said[cue + 1 :] if not ABOUT_TALK.issuperset(keywords(it)))
    if not any(map(index.uses_word, keywords(telling))):
        return None
    matches = index.matches(telling, prefer)
    return matches[0].passage.fact if matches else None


def familiar_names(text: str, names: Iterable[str]) -> dict[str, bool]:
    """Find the names in a text, each with whether its clause is free of a negation."""
    clauses = [words(clause) for clause in clauses_of(text)]
    return {
        name: not is_negated(clause)
        for name in names
        for clause in clauses
        if "".join(words(name)) in "".join(clause)
    }
