"""Judges a point that the person says in their own words against the topic's sentences.

Small models take too much for entailed, and any two sentences on different things for
contradictory. So a verdict also needs the statement's words to be those of the sentence.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from howcome.explainer.language.edits import has_swapped_roles, has_word_replaced
from howcome.explainer.language.questions import gist
from howcome.explainer.language.words import (
    FUNCTION_WORDS,
    NEGATIONS,
    OPPOSITES,
    PERSONS,
    SYNONYMS,
    is_negated,
    is_number,
    is_same_word,
    keywords,
    stem,
    word_class,
    words,
)
from howcome.explainer.questions.answers.sentences import coverage, is_altered
from howcome.explainer.retrieval.index import TopicIndex
from howcome.explainer.retrieval.models import CrossEncoders, Embed
from howcome.explainer.retrieval.passages import Kind, Passage
from howcome.explainer.retrieval.reranking import COSINE_WEIGHT
from howcome.explainer.topic import Fact
from howcome.explainer.turn import Grade

MIN_CLAIM_WORDS = 3
RERANKED = 8
MAX_PREMISES = 3
PREMISE_ABOVE = 2  # these three are the reranker's log-odds, with the weighted cosine added
PREMISE_WITHIN = 2
JUST_TOLD = 3
ENTAILED_ABOVE = 0.92
MAY_BE_ENTAILED_ABOVE = 0.3
CONTRADICTED_ABOVE = 0.94
LIKELY_CONTRADICTED_ABOVE = 0.8
COVERED_TO_CONFIRM = 0.5  # these two are shares of a statement's words that its sentence has
COVERED_TO_CORRECT = 0.6

_QUALIFIERS = NEGATIONS | word_class("qualifiers")
_CONDITIONS = frozenset({"if", "unless", "except", "only"})
_DEGREES = ("more", "less", "most", "least")
_AS_TOLD = {"i": "you", "me": "you", "my": "your", "myself": "yourself", "mine": "yours"}


@dataclass(frozen=True)
class Restatement:
    """The passage that a statement is about, and how the two compare.

    `is_misconception` says that the statement is a false belief that the author has listed.
    """

    passage: Passage
    grade: Grade
    is_misconception: bool = False

    @property
    def fact(self) -> Fact:
        return self.passage.fact


def restatement(
    index: TopicIndex,
    text: str,
    just_told: Collection[str] = (),
    encoders: CrossEncoders | None = None,
    embed: Embed | None = None,
) -> Restatement | None:
    """Find what a statement is about, and grade it. None if it is about nothing in the topic."""
    text = " ".join(_AS_TOLD.get(word.lower(), word) for word in gist(text).split())
    if len(keywords(text)) < 2:
        return None
    # A wrong number would make a claim look as if it were about something else.
    unnumbered = " ".join(word for word in text.split() if not any(map(is_number, words(word))))
    matches = _matches(index, text, just_told) or _matches(index, unnumbered, just_told)
    if found := _by_wording(text, matches):
        return found
    if encoders and embed and (premises := _premises(index, encoders, text, just_told)):
        return _by_entailment(text, premises, just_told, encoders, embed)
    return Restatement(matches[0], Grade.UNSURE) if matches else None


def _matches(index: TopicIndex, text: str, prefer: Collection[str]) -> list[Passage]:
    passages = (match.passage for match in index.matches(text, prefer))
    return [it for it in passages if it.kind in (Kind.STATEMENT, Kind.MISCONCEPTION)]


def _by_wording(text: str, passages: Sequence[Passage]) -> Restatement | None:
    said = _meaningful(text)
    for passage in passages:
        wording = _meaningful(passage.text)
        if passage.is_true and _follows(said, wording):
            return Restatement(passage, Grade.RIGHT)
        if not passage.is_true and len(said) == len(wording) and _follows(said, wording):
            return Restatement(passage, Grade.WRONG, is_misconception=True)
    return None


def _by_entailment(
    text: str,
    premises: Sequence[Passage],
    just_told: Collection[str],
    encoders: CrossEncoders,
    embed: Embed,
) -> Restatement:
    contradicted, entailed = encoders.entail(text, [it.readable for it in premises]).T
    said = [word for word in dict.fromkeys(words(text)) if word not in FUNCTION_WORDS | NEGATIONS]
    best = premises[int(entailed.argmax())]
    if entailed.max() > ENTAILED_ABOVE and contradicted[0] < CONTRADICTED_ABOVE:
        is_sure = _is_faithful(text, said, best, embed)
        return Restatement(best, Grade.RIGHT if is_sure else Grade.UNSURE)
    if entailed.max() < MAY_BE_ENTAILED_ABOVE:
        for premise, chance in zip(premises, contradicted, strict=True):
            if chance > LIKELY_CONTRADICTED_ABOVE and _is_at_odds(
                text, said, premise, chance, encoders
            ):
                return Restatement(premise, Grade.WRONG)
    nearest = best if entailed.max() > MAY_BE_ENTAILED_ABOVE else premises[0]
    told = (premise for premise in (nearest, *premises) if premise.fact.id in just_told)
    return Restatement(next(told, nearest), Grade.UNSURE)


def _is_faithful(text: str, said: Sequence[str], premise: Passage, embed: Embed) -> bool:
    """Tell whether a statement keeps to the words, the roles and the conditions of a sentence."""
    source = premise.readable
    known = list(dict.fromkeys(words(f"{premise.heading} {source}")))
    covered = coverage(said, known, embed)
    ours, theirs = _amounts(text), _amounts(source)
    is_changed = (
        is_altered(known, said)
        or has_swapped_roles(source, text)
        or has_word_replaced(source, text)
        or (ours and ours != theirs)
        or (_CONDITIONS.intersection(known) and _QUALIFIERS.isdisjoint(words(text)))
    )
    return bool(covered.mean() >= COVERED_TO_CONFIRM) and not is_changed


def _is_at_odds(
    text: str, said: Sequence[str], premise: Passage, chance: float, encoders: CrossEncoders
) -> bool:
    """Tell whether a statement is on the sentence's own matter, and each rules the other out.

    If just one word or amount is changed, or a word is turned into its opposite, it is enough
    that one of the two surely does. `chance` is that of the sentence ruling out the statement.
    """
    known = words(f"{premise.heading} {premise.readable}")
    plain = [word for word in said if not (is_number(word) or word in _DEGREES)]
    new = sum(not any(_is_same(word, other) for other in known) for word in plain)
    changes = new + (not _amounts(text) <= _amounts(premise.readable))
    is_denial = is_negated(words(text)) != is_negated(words(premise.readable))
    # With a negation and another change, two sentences may well say the same.
    if new > max((1 - COVERED_TO_CORRECT) * len(said), 1) or (is_denial and changes > 1):
        return False
    is_turned = not is_denial and any(OPPOSITES.get(word) in known for word in said)
    is_plain = is_turned or changes + is_denial <= 1
    needed = MAY_BE_ENTAILED_ABOVE if is_plain else CONTRADICTED_ABOVE
    lesser, greater = sorted((chance, encoders.entail(premise.readable, [text])[0, 0]))
    return bool(lesser > needed and greater > CONTRADICTED_ABOVE)


def _premises(
    index: TopicIndex, encoders: CrossEncoders, text: str, just_told: Collection[str]
) -> list[Passage]:
    """List the topic's statements on the same matter, the nearest first."""
    found = [it for it in index.candidates(text, RERANKED) if it.passage.kind is Kind.STATEMENT]
    if not found:
        return []
    scores = encoders.rerank(text, [it.passage.titled for it in found])
    scores += [
        COSINE_WEIGHT * it.cosine + JUST_TOLD * (it.passage.fact.id in just_told) for it in found
    ]
    least = max(PREMISE_ABOVE, scores.max() - PREMISE_WITHIN)
    return [found[at].passage for at in np.argsort(-scores)[:MAX_PREMISES] if scores[at] > least]


def _amounts(text: str) -> Counter[tuple[str, str]]:
    """Pair each number with the word after it, since "4 by 4" does not vouch for "4 squares"."""
    pairs = pairwise([*keywords(text), ""])
    return Counter(pair for pair in pairs if is_number(pair[0]) and pair[0] != "1")


def _is_same(word: str, other: str) -> bool:
    return is_same_word(word, other) or SYNONYMS.get(stem(word), 0) == SYNONYMS.get(stem(other), 1)


def _meaningful(text: str) -> list[str]:
    """List the words that carry a claim."""
    kept = PERSONS | _QUALIFIERS | {"all", "any", "some"}
    said = (_AS_TOLD.get(word) or SYNONYMS.get(stem(word), word) for word in words(text))
    return [word for word in said if word in kept or word not in FUNCTION_WORDS]


def _follows(said: Sequence[str], wording: Sequence[str]) -> bool:
    """Tell whether the words are the start of the wording, and the rest does not qualify them."""
    if not min(MIN_CLAIM_WORDS, len(wording)) <= len(said) <= len(wording):
        return False
    same_start = all(map(is_same_word, said, wording))
    rest = wording[len(said) :]
    return same_start and _QUALIFIERS.isdisjoint(rest) and not any(map(is_number, rest))
