"""Finds the facts without which another would be told out of context.

A writer may lean on anything that stands earlier in the paragraph, in more ways than can be
listed. So a sentence is taken to need those before it, unless there is reason to think otherwise.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, takewhile

from howcome.explainer.key_points.genres import Genre, is_aside
from howcome.explainer.key_points.lists import companions
from howcome.explainer.key_points.manuals import threads
from howcome.explainer.key_points.placed_fact import PlacedFact, paragraphs_of
from howcome.explainer.key_points.prose import CODE, masked, stems, tag
from howcome.explainer.key_points.wholeness import is_fragment, leans_on_previous
from howcome.explainer.language.dictionary import lemmas
from howcome.explainer.language.words import stem

REACH = 12  # facts, within which a name or a thing may have been introduced
MAX_CONTEXT = 48  # facts
MAX_OPENING_WORDS = 12
MAX_PARAGRAPH_WORDS = 110  # that are taken as one

_SURNAME = re.compile(r"\b[A-Z][a-z]{3,}\b(?! [A-Z])")
_DEFINITE = re.compile(r"\b[Tt]he (?=([a-z]+)\b(?!,? (?:of|that|which|who)\b))")


class Context:
    """What each fact of a document needs beside it.

    Only the facts that are `taught` can be needed. Those in `standing`, such as definitions, were
    written to be quoted. In a manual nothing stands alone: a fact needs the rest of its paragraph,
    and the thread that leads up to it. There and in a handbook, it needs its section's opening.
    """

    def __init__(
        self,
        facts: Sequence[PlacedFact],
        taught: Collection[int],
        standing: Collection[int],
        genre: Genre,
    ) -> None:
        is_manual = genre is Genre.MANUAL
        self._facts = facts
        self._openings = {} if genre is Genre.EXPOSITION else _openings(facts, taught)
        self._taught = taught
        self._standing = () if is_manual else standing
        self._threads = threads(facts, taught) if is_manual else {}
        self._companions = companions(facts)
        self._paragraphs = _short_paragraphs(facts) if is_manual else {}
        self._first_use: dict[str, int] = {}
        for index, fact in enumerate(facts):
            for word in fact.stems:
                self._first_use.setdefault(word, index)
        self._direct = {index: set(self._needs(index)) for index in taught}

    def of(self, index: int) -> frozenset[int] | None:
        """Give a fact with all that it needs. None if that is too much, or is never taught."""
        found, waiting = {index}, [index]
        while waiting:
            needed = self._direct.get(waiting.pop())
            if needed is None or len(found) > MAX_CONTEXT:
                return None
            waiting += needed - found
            found |= needed
        return frozenset(found)

    def _needs(self, index: int) -> Iterator[int]:
        fact = self._facts[index]
        group = (*self._companions.get(index, ()), *self._paragraphs.get(index, ()))
        yield from (other for other in group if other in self._taught)
        if self._runs_on(index):
            yield index + 1
        if fact.section in self._openings:
            yield self._openings[fact.section]
        yield from (other for other in self._introductions(index) if other in self._taught)
        yield from (other for other in self._own_item(index) if other in self._taught)
        if index in self._standing:
            return
        if self._is_bare_opening(index) and index + 1 in self._taught:
            yield index + 1
        if index in self._threads:
            yield self._threads[index]
        if self._is_beside(index, index - 1) and leans_on_previous(fact):
            yield index - 1
        elif not fact.typesetting.opens_paragraph:
            yield from self._earlier_in_paragraph(index)

    def _is_beside(self, index: int, other: int) -> bool:
        facts = self._facts
        return 0 <= other < len(facts) and facts[other].section == facts[index].section

    def _own_item(self, index: int) -> Iterator[int]:
        """Find the start of the item that a later sentence of a list belongs to."""
        scope = self._facts[index].scope
        if scope.endswith(":") and not self._facts[index].typesetting.is_item:
            earlier = (
                at for at in range(index - 1, index - REACH, -1) if self._is_beside(index, at)
            )
            in_list = takewhile(lambda at: self._facts[at].scope == scope, earlier)
            yield from islice((at for at in in_list if self._facts[at].typesetting.is_item), 1)

    def _runs_on(self, index: int) -> bool:
        """Tell whether a fact only announces the next, or the next is a piece of it."""
        if not self._is_beside(index, index + 1):
            return False
        fact, following = self._facts[index : index + 2]
        is_piece = is_fragment(following) and not following.text.endswith(":")
        has_announced = ":\n" in fact.text or is_fragment(fact)
        return fact.text.endswith(":") or (
            is_piece and has_announced and index + 1 in self._taught
        )

    def _is_bare_opening(self, index: int) -> bool:
        """Tell whether a section opens with a few words that only raise its matter."""
        opens = self._is_beside(index, index + 1) and not self._is_beside(index, index - 1)
        return opens and self._facts[index].size <= MAX_OPENING_WORDS

    def _earlier_in_paragraph(self, index: int) -> Iterator[int]:
        """Find the nearest sentence before a fact, passing over asides."""
        for other in range(index - 1, -1, -1):
            is_told = other in self._taught and not is_aside(self._facts[other].opening)
            if is_told:
                yield other
            if is_told or self._facts[other].typesetting.opens_paragraph:
                return

    def _introductions(self, index: int) -> Iterator[int]:
        """Find where the section brought up the code, people and things that a fact names."""
        facts, opening = self._facts, self._facts[index].opening
        earlier = [at for at in range(index - REACH, index) if self._is_beside(index, at)]
        for code in CODE.findall(opening):
            in_listing = (at for at in earlier if code.strip("`") in facts[at].text)
            first = next(in_listing, None)
            if first is not None and "```" in facts[first].text:
                yield first
        nouns = [] if index in self._standing else _DEFINITE.findall(masked(opening))
        surnames = (name for name in _SURNAME.findall(masked(opening)) if not lemmas(name.lower()))
        for word in (*(noun for noun in nouns if "NOUN" in tag(noun)), *surnames):
            first = self._first_use.get(stem(word.lower()))
            if first in earlier and stem(word.lower()) not in self._heading(index):
                yield first

    def _heading(self, index: int) -> frozenset[str]:
        return stems(self._facts[index].heading)


def _openings(facts: Sequence[PlacedFact], taught: Collection[int]) -> dict[int, int]:
    """Map each section to the first fact in it that says something."""
    openings: dict[int, int] = {}
    for index in sorted(taught):
        if not (is_aside(facts[index].opening) or is_fragment(facts[index])):
            openings.setdefault(facts[index].section, index)
    return openings


def _short_paragraphs(facts: Sequence[PlacedFact]) -> dict[int, tuple[int, ...]]:
    return {
        index: tuple(paragraph)
        for paragraph in paragraphs_of(facts)
        if sum(facts[member].size for member in paragraph) <= MAX_PARAGRAPH_WORDS
        for index in paragraph
    }
