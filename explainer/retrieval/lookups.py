"""Answers a request for a definition, a difference or an example from the topic's terms."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from howcome.explainer.language.questions import asks
from howcome.explainer.language.sentences import leans_back
from howcome.explainer.language.words import keywords
from howcome.explainer.retrieval.confidence import LACKING
from howcome.explainer.retrieval.index import TopicIndex
from howcome.explainer.retrieval.models import CrossEncoders
from howcome.explainer.retrieval.passages import Kind, Passage, length, whole
from howcome.explainer.retrieval.requests import (
    term_to_define,
    term_to_illustrate,
    terms_to_compare,
)
from howcome.explainer.retrieval.retriever import Answer
from howcome.explainer.retrieval.terms import (
    Terms,
    is_about,
    is_entry,
    is_example,
    is_named_by,
    mentions,
)
from howcome.explainer.turn import Coverage

CONFIDENCE = 0.9
MAX_RIVAL_DEFINITIONS = 4
REACH = 12  # passages after the one that names a term
MAX_TERM_WORDS = 4
MAX_EXAMPLE_WORDS = 90


class Lookups:
    """`search` answers any other question, and is asked about terms that no fact is known for."""

    def __init__(
        self, index: TopicIndex, encoders: CrossEncoders, search: Callable[[str], Answer]
    ) -> None:
        self._index = index
        self._encoders = encoders
        self._search = search
        self._terms = Terms(index.passages)

    def answer(self, question: str) -> Answer | None:
        """Return the answer, or None if the question is to be searched for like any other."""
        question = self._index.respelled(question)
        compared = terms_to_compare(question)
        if compared and all(len(term.split()) <= MAX_TERM_WORDS for term in compared):
            return self._difference(question, *self._terms.completed(*compared))
        if term := term_to_illustrate(question):
            return self._example(term) or self._searched_example(question)
        first, _, aside = question.partition(", ")  # "what's a drumlin, the teacher asked"
        term = term_to_define(first if asks(first) and not asks(aside) else question)
        definition = self._definition(term)
        if definition is None:
            return None
        explanation = [] if is_entry(definition) else self._explanation(term, definition)
        return Answer(Coverage.ANSWERED, [definition, *explanation], CONFIDENCE)

    def _explanation(self, term: str, definition: Passage) -> list[Passage]:
        """A sentence may only name a term, and leave it to a later one to say what it is."""
        if is_about(definition.text, term) or definition.text.lower().startswith(term):
            return []
        passages = self._index.passages
        place = next(at for at, it in enumerate(passages) if it.text == definition.text)
        later = [it for it in passages[place + 1 :][:REACH] if it.heading == definition.heading]
        if later and later[0].fact is definition.fact and leans_back(later[0].text):
            is_quoted = later[0].answer == definition.answer
            return [] if is_quoted else [replace(later[0], answer=later[0].text)]
        others = [it for it in later if it.kind is Kind.STATEMENT and mentions(it.text, term)]
        others = [it for it in others if it.answer != definition.answer][:MAX_RIVAL_DEFINITIONS]
        if not others:
            return []
        own, *spans = self._encoders.read(
            f"What is {term}?", [it.text for it in (definition, *others)]
        )
        return [others[int(np.argmax(spans))]] if max(spans) > max(own, 0) else []

    def _definition(self, term: str) -> Passage | None:
        """A glossary was written to define the term, and so comes before the body."""
        passages = self._terms.definitions(term)
        if entry := next(filter(is_entry, passages), None):
            return whole(entry)
        best = self._best(f"What is {term}?", passages[:MAX_RIVAL_DEFINITIONS])
        if best is None or is_about(best.text, term) or is_named_by(best.text, term):
            return best
        return self._description(term) or best

    def _difference(self, question: str, first: str, second: str) -> Answer | None:
        """Give both definitions, or else a passage that sets the two side by side."""
        found = {
            term: self._definition(term) or self._introduction(term) for term in (first, second)
        }
        if not all(found.values()):
            contrast = self._search(question)
            quoted = set(keywords(" ".join(passage.answer for passage in contrast.passages)))
            has_both = quoted.issuperset(keywords(f"{first} {second}"))
            if contrast.coverage is Coverage.ANSWERED and has_both:
                return contrast
            found = {term: found[term] or self._description(term) for term in found}
        passages = list({it.answer: it for it in found.values() if it}.values())
        lacking = [term for term, passage in found.items() if passage is None]
        if not lacking:
            return Answer(Coverage.ANSWERED, passages, CONFIDENCE)
        if passages:
            return Answer(Coverage.NEAREST, passages, CONFIDENCE / 2, undefined=lacking[0])
        return _as_guess(contrast) if contrast.passages else contrast

    def _introduction(self, term: str) -> Passage | None:
        """Nothing defines a code such as "307", but the first key point with it explains it."""
        if not any(map(str.isdigit, term)):
            return None
        using = (passage for passage in self._index.passages if mentions(passage.text, term))
        return next((passage for passage in using if passage.fact.key), None)

    def _description(self, term: str) -> Passage | None:
        """Search for a sentence that says what a term is, though no fact is known to define it."""
        found = self._search(f"What is {term}?")
        is_sure = found.coverage is Coverage.ANSWERED
        about = (passage for passage in found.passages if is_about(passage.text, term))
        return next(about, None) if is_sure else None

    def _example(self, term: str) -> Answer | None:
        """Find an example of the key point that defines the term, or else that is about it."""
        passages = self._terms.definitions(term)
        examples = [example for it in passages for example in self._terms.examples(it.fact)]
        if not examples:
            nearest = self._index.candidates(term, MAX_RIVAL_DEFINITIONS)
            passages = [it.passage for it in nearest if mentions(it.passage.text, term)]
            examples = [example for it in passages for example in self._terms.examples(it.fact)]
        if not examples:
            return self._example_in_passing(term)
        example = examples[0]
        if example.kind is Kind.EXAMPLE:  # an author's, which otherwise only leads to its fact
            example = replace(example, answer=example.fact.examples[0])
        elif length(example.fact.text) <= MAX_EXAMPLE_WORDS:
            example = whole(example)
        return Answer(Coverage.ANSWERED, [example], CONFIDENCE)

    def _example_in_passing(self, term: str) -> Answer | None:
        """Find a fact that names the term, and goes on with "for example"."""
        for first, second in pairwise(self._index.passages):
            goes_on = second.fact is first.fact and second.text.startswith("For ")
            if goes_on and is_example(second) and mentions(first.text, term):
                return Answer(Coverage.ANSWERED, [whole(second)], CONFIDENCE)
        return None

    def _searched_example(self, question: str) -> Answer:
        """What is merely about a term is no example of it."""
        found = self._search(question)
        examples = [passage for passage in found.passages if is_example(passage)]
        if examples or not found.passages:
            return replace(found, passages=examples)
        return _as_guess(found)

    def _best(self, question: str, passages: Sequence[Passage]) -> Passage | None:
        if len(passages) < 2:
            return next(iter(passages), None)
        relevance = self._encoders.rerank(question, [passage.text for passage in passages])
        return passages[int(relevance.argmax())]


def _as_guess(found: Answer) -> Answer:
    """Mark what is on the right matter, but is not the kind of answer that was asked for."""
    return replace(found, coverage=Coverage.NEAREST, confidence=found.confidence * LACKING)
