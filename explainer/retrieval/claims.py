"""Reads what the person's own words add to their signal: a part they name, or a claim."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import compress

import numpy as np

from howcome.explainer.language.questions import gist
from howcome.explainer.language.words import (
    ABOUT_TALK,
    FUNCTION_WORDS,
    NEGATIONS,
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
from howcome.explainer.retrieval.index import TopicIndex
from howcome.explainer.retrieval.models import CrossEncoders
from howcome.explainer.retrieval.passages import Kind, Passage
from howcome.explainer.retrieval.reranking import COSINE_WEIGHT
from howcome.explainer.topic import Fact

MIN_CLAIM_WORDS = 3
RERANKED = 8
MAX_PREMISES = 3
PREMISE_ABOVE = 2  # these two are the reranker's log-odds, with the weighted cosine added
PREMISE_WITHIN = 2
ENTAILED_ABOVE = 0.7
CONTRADICTED_ABOVE = 0.65
PLAINLY_CONTRADICTED_ABOVE = 0.95

_QUALIFIERS = NEGATIONS | word_class("qualifiers")
_NAMING = re.compile(
    r"\b(about|of|on|with|to|by|for|what|how|why|who|the|understand|get|follow|explain|repeat)\b",
    re.IGNORECASE,
)


class Claim(Enum):
    """How a statement of the person's stands to the topic."""

    SAME = auto()  # it follows one of the topic's own wordings, so it can be confirmed
    CLOSE = auto()  # no clash is visible, but embeddings cannot tell who does what to whom
    RELATED = auto()  # it is on the same matter, and neither follows nor clashes
    CLASH = auto()
    FALSE = auto()  # it follows one of the topic's misconceptions


@dataclass(frozen=True)
class Restatement:
    passage: Passage
    claim: Claim

    @property
    def fact(self) -> Fact:
        return self.passage.fact


def named_fact(index: TopicIndex, text: str, prefer: Collection[str]) -> Fact | None:
    """The fact that feedback points at, as in "I don't get the bit about handing over"."""
    cue = _NAMING.search(text)
    part = text[cue.end() :] if cue else ""
    telling = [word for word in part.split() if not ABOUT_TALK.issuperset(keywords(word))]
    if not any(map(index.uses_word, keywords(" ".join(telling)))):
        return None
    matches = index.matches(" ".join(telling), prefer)
    return matches[0].passage.fact if matches else None


def mentions(text: str, names: Iterable[str]) -> dict[str, bool]:
    """The names in a text, each with whether its clause is free of a negation."""
    clauses = [words(clause) for clause in re.split(r"[,;.]|\bbut\b", text)]
    return {
        name: not is_negated(clause)
        for name in names
        for clause in clauses
        if "".join(words(name)) in "".join(clause)
    }


def restatement(
    index: TopicIndex, encoders: CrossEncoders | None, text: str, prefer: Collection[str]
) -> Restatement | None:
    """The passage that a statement is about, and whether the two agree."""
    text = gist(text)
    if len(keywords(text)) < 2:
        return None
    # A wrong number would make a claim look as if it were about something else.
    unnumbered = " ".join(word for word in text.split() if not any(map(is_number, words(word))))
    claims = _claims(index, text, prefer) or _claims(index, unnumbered, prefer)
    said = _meaningful(text)
    for passage in claims:
        wording = _meaningful(passage.text)
        if passage.is_true and _follows(said, wording):
            return Restatement(passage, Claim.SAME)
        if not passage.is_true and len(said) == len(wording) and _follows(said, wording):
            return Restatement(passage, Claim.FALSE)
    inferred = _by_entailment(index, encoders, text) if encoders else None
    if not claims or (inferred and inferred.claim is not Claim.RELATED):
        return inferred
    if _clashes(said, claims[0]):
        return Restatement(claims[0], Claim.CLASH)
    return inferred or Restatement(claims[0], Claim.CLOSE)


def _by_entailment(index: TopicIndex, encoders: CrossEncoders, text: str) -> Restatement | None:
    """The model finds any two sentences on different things at odds, so only near ones count.

    It also takes too much for entailed, so that is never reason enough to say yes.
    """
    premises = _premises(index, encoders, text)
    if not premises:
        return None
    contradicted, entailed = encoders.entail(text, [each.readable for each in premises]).T
    if entailed.max() > ENTAILED_ABOVE and contradicted[0] < PLAINLY_CONTRADICTED_ABOVE:
        return Restatement(premises[entailed.argmax()], Claim.CLOSE)
    contradicting = compress(premises, contradicted > CONTRADICTED_ABOVE)
    clash = next(contradicting, None)
    return Restatement(clash, Claim.CLASH) if clash else Restatement(premises[0], Claim.RELATED)


def _premises(index: TopicIndex, encoders: CrossEncoders, text: str) -> list[Passage]:
    """The topic's statements on the same matter, the nearest first."""
    found = [it for it in index.candidates(text, RERANKED) if it.passage.kind is Kind.STATEMENT]
    if not found:
        return []
    relevance = encoders.rerank(text, [each.passage.titled for each in found])
    scores = relevance + [COSINE_WEIGHT * each.cosine for each in found]
    least = max(PREMISE_ABOVE, scores.max() - PREMISE_WITHIN)
    return [found[at].passage for at in np.argsort(-scores)[:MAX_PREMISES] if scores[at] > least]


def _claims(index: TopicIndex, text: str, prefer: Collection[str]) -> list[Passage]:
    passages = (match.passage for match in index.matches(text, prefer))
    return [each for each in passages if each.kind in (Kind.STATEMENT, Kind.MISCONCEPTION)]


def _meaningful(text: str) -> list[str]:
    """The words that carry a claim, with the person's "I" as the topic's "you"."""
    swapped = {"i": "you", "me": "you", "my": "your", "myself": "yourself"}
    kept = PERSONS | _QUALIFIERS | {"all", "any", "some"}
    said = (swapped.get(word) or SYNONYMS.get(stem(word), word) for word in words(text))
    return [word for word in said if word in kept or word not in FUNCTION_WORDS]


def _follows(said: Sequence[str], wording: Sequence[str]) -> bool:
    """Whether the words are the start of the wording, and the rest does not qualify them."""
    if not min(MIN_CLAIM_WORDS, len(wording)) <= len(said) <= len(wording):
        return False
    same_start = all(map(is_same_word, said, wording))
    rest = wording[len(said) :]
    return same_start and _QUALIFIERS.isdisjoint(rest) and not any(map(is_number, rest))


def _clashes(said: Sequence[str], nearest: Passage) -> bool:
    fact = nearest.fact
    stated = words(" ".join((fact.text, *fact.rewordings, *fact.details, *fact.examples)))
    numbers = {word for word in said if is_number(word)} - {"1"}
    same_polarity = is_negated(said) == is_negated(words(nearest.text))
    return not numbers.issubset(stated) or same_polarity != nearest.is_true
