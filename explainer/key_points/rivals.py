"""Finds the terms that are of one kind, so that a learner might take one for another."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from howcome.explainer.key_points.commands import name_of, shape_of
from howcome.explainer.key_points.prose import CODE, plain_sentences, stems, tag
from howcome.explainer.retrieval.models import Embed
from howcome.explainer.topic import Block, Fact

NEIGHBOURS = 25  # terms on each side, in the order of the document
MAX_RIVALS = 3  # of a key point
RIVAL_ABOVE = 0.56
WORDS_BASE = 0.43  # the likeness of two facts that share no word, without the embedder
SAME_BLOCK = 0.15
SAME_HEAD = 0.2
SAME_ROOT = 6  # letters with which two words start, as "aversion" and "aversive" do
DISTANCE_COST = 0.008  # for each term in between


@dataclass(frozen=True, eq=False)
class Term:
    """A term, with the key point that defines it and the id of its block."""

    text: str
    fact: Fact
    block: str

    @cached_property
    def is_code(self) -> bool:
        """Whether its fact sets it as code."""
        prose = " ".join(plain_sentences(self.fact.text))
        return any(self.text in (name_of(code), code.strip("`")) for code in CODE.findall(prose))

    @cached_property
    def form(self) -> str:
        """Terms of one form fit the same gaps."""
        if self.is_code:
            return shape_of(self.text)
        head = re.split(" of ", self.text)[0].split()[-1]
        is_adjective = "NOUN" not in tag(head) and (
            "ADJ" in tag(head) or head.endswith(("ic", "ous", "al", "ive", "ed"))
        )
        return "adjective" if is_adjective else "noun"


class Rivals:
    """The terms of a topic's key points. Without `embed`, likeness goes by shared words."""

    def __init__(self, blocks: Sequence[Block], embed: Embed | None = None) -> None:
        self.terms = [
            Term(text, fact, block.id)
            for block in blocks
            for fact in block.facts
            if fact.key
            for text in fact.terms
        ]
        self._place = {term: place for place, term in enumerate(self.terms)}
        self._embed = embed

    def of(self, term: Term) -> list[Term]:
        """List the rivals of a term, the likest first."""
        place = self._place[term]
        nearby = self.terms[max(place - NEIGHBOURS, 0) : place + NEIGHBOURS + 1]
        likeness = {
            other: self._likeness(term, other)
            for other in nearby
            if other.form == term.form and not may_be_same(term, other)
        }
        ranked = sorted(likeness, key=lambda other: -likeness[other])
        return [other for other in ranked if likeness[other] > RIVAL_ABOVE]

    def _likeness(self, term: Term, other: Term) -> float:
        first, second = self._place[term], self._place[other]
        if self._embed:
            alike = float(self._vectors[first] @ self._vectors[second]) + 0.1
        else:
            words, others = stems(term.fact.text), stems(other.fact.text)
            alike = WORDS_BASE + len(words & others) / max(len(words | others), 1)
        has_same_head = stems(term.text.split()[-1]) == stems(other.text.split()[-1])
        bonus = SAME_BLOCK * (term.block == other.block) + SAME_HEAD * has_same_head
        return alike + bonus - DISTANCE_COST * abs(first - second)

    @cached_property
    def _vectors(self) -> NDArray[np.float32]:
        """The dot product of two is the mean of their terms' and their facts' cosines."""
        assert self._embed
        names = self._embed([term.text for term in self.terms])
        texts = self._embed([" ".join(plain_sentences(term.fact.text)) for term in self.terms])
        return np.asarray(np.hstack([names, texts]) / np.sqrt(2), np.float32)


def with_rivals(blocks: Sequence[Block], rivals: Rivals) -> list[Block]:
    """Give each key point the key points of its terms' rivals, unless it has some already."""
    found: dict[str, list[str]] = defaultdict(list)
    for term in rivals.terms:
        others = (rival.fact.id for rival in rivals.of(term) if rival.fact is not term.fact)
        found[term.fact.id] += others

    def completed(fact: Fact) -> Fact:
        if fact.rivals or fact.id not in found:
            return fact
        return replace(fact, rivals=tuple(dict.fromkeys(found[fact.id]))[:MAX_RIVALS])

    return [replace(block, facts=tuple(map(completed, block.facts))) for block in blocks]


def may_be_same(term: Term, other: Term) -> bool:
    """Tell whether two terms may name one thing, as a term and its abbreviation do."""
    is_alias = _is_alias(term, other) or _is_alias(other, term)
    *modifiers, _ = term.text.casefold().split()
    has_same_modifiers = modifiers and modifiers == other.text.casefold().split()[:-1]
    first, second = term.text.split()[0].casefold(), other.text.split()[0].casefold()
    is_derived = first != second and first[:SAME_ROOT] == second[:SAME_ROOT]
    is_variant = (has_same_modifiers or is_derived) and not term.is_code
    return bool(is_alias or is_variant) or _are_nested(term.text, other.text)


def _is_alias(term: Term, other: Term) -> bool:
    """Tell whether a term's own fact gives the other as a second name for it."""
    if other.text.casefold() not in term.fact.text.casefold():  # which spares most patterns
        return False
    names = rf"(?:{re.escape(term.text)}|{re.escape(other.text)})"
    link = r"\W+(?:(?:or|also|sometimes|often|called|known|as|an?|the)\W+)*"
    alias = rf"\b{names}(?!\.|, (?!or |also )){link}{names}\b"
    return re.search(alias, term.fact.text, re.IGNORECASE) is not None


def _are_nested(term: str, other: str) -> bool:
    """Tell whether one term is a kind of the other by its name, as "borehole" is of "hole"."""
    words, others = stems(term), stems(other)
    term, other = term.casefold().removesuffix("s"), other.casefold().removesuffix("s")
    if not (words and others):
        return term == other
    is_compound = " " not in term + other and (term.endswith(other) or other.endswith(term))
    return words <= others or others <= words or is_compound
