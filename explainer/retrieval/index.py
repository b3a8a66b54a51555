"""Finds the place in a topic that a text is about, by its words and by sentence embeddings."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA
from scipy import sparse

from howcome.explainer.language.questions import asks_for_outline
from howcome.explainer.language.words import (
    ABOUT_TALK,
    FUNCTION_WORDS,
    is_negated,
    is_same_word,
    keywords,
    stem,
    words,
)
from howcome.explainer.retrieval.models import Embed
from howcome.explainer.retrieval.passages import Kind, Passage, passages_of
from howcome.explainer.retrieval.requests import wants_figure
from howcome.explainer.topic import Fact, Topic

# A passage's score is mostly its meaning, and partly the query's words in it and in its fact.
# Words that the topic never uses are the surest sign of a question that it does not cover.
MEANING_SHARE = 0.65
FOREIGN_PENALTY = 0.25
FOREIGN_END_PENALTY = 0.17  # a question tends to end on what it is about: "how do I win at poker?"
COVERED_ABOVE = 0.5
COVERED_BY_WORDS_ABOVE = 0.6
PREFERENCE = 0.1
MAX_QUERY_CHARACTERS = 400

# The first stage of answering adds BM25, and what stands around a passage, to its cosine.
BM25_SHARE = 0.7
BM25_K1 = 1.2
BM25_B = 0.5
BEFORE_SHARE = 0.2
HEADING_SHARE = 0.3

NEAR_FACTS = 8  # on either side of one
NEIGHBOURS = 3  # on either side of a passage

_NEGATED = "not"
_SYMBOL = re.compile(r"(?<!\S)[^\w\s.,?-]{1,3}(?=[?.,]?(?:\s|$))")  # as in "what does ! do?"


@dataclass(frozen=True)
class Match:
    passage: Passage
    score: float


@dataclass(frozen=True)
class Candidate:
    """A passage that may answer a question.

    Attributes:
        cosine: Of the two embeddings.
        heading_cosine: The same for the heading that it stands under.
        overlap: The share of the question's words, by their rarity, in or around the passage.
        foreign: The share of the question's words that the whole topic lacks.
        is_near: It stands around what has just been said.
    """

    passage: Passage
    row: int
    score: float
    cosine: float
    heading_cosine: float
    overlap: float
    foreign: float
    is_near: bool


@dataclass(frozen=True)
class IndexTables:
    """The part of an index that is slow to compute, and so worth keeping for a large topic.

    `pairs` holds a row (passage, word of the `vocabulary`) for each occurrence.
    """

    spellings: Sequence[str]
    vocabulary: Sequence[str]
    pairs: NDArray[np.int64]
    vectors: NDArray[np.float32] | None

    @classmethod
    def of(cls, topic: Topic, embed: Embed | None) -> "IndexTables":
        passages = passages_of(topic)
        texts = indexed_texts(topic)
        # An example may mention anything, which does not make the topic cover it.
        stated = [passage.text for passage in passages if passage.kind is not Kind.EXAMPLE]
        spellings = dict.fromkeys(word for text in stated for word in words(text))
        symbols = (symbol for text in stated for symbol in _SYMBOL.findall(text))
        vocabulary = list(dict.fromkeys([_NEGATED, *map(stem, spellings), *symbols]))
        column_of = {word: column for column, word in enumerate(vocabulary)}
        pairs = [(row, at) for row, text in enumerate(texts) for at in _columns(text, column_of)]
        table = np.array(pairs, dtype=np.int64).reshape(-1, 2)
        return cls(list(spellings), vocabulary, table, embed(texts) if embed else None)


def indexed_texts(topic: Topic) -> list[str]:
    """What the index embeds, a text for each passage."""
    return [_untitled(passage.text, topic.title) for passage in passages_of(topic)]


class TopicIndex:
    """Everything that a topic says, obligatory or not. Without `embed`, words alone decide."""

    def __init__(
        self, topic: Topic, embed: Embed | None, tables: IndexTables | None = None
    ) -> None:
        tables = tables or IndexTables.of(topic, embed)
        self._embed = embed
        self.topic = topic
        self.passages = tuple(passages_of(topic))
        self._vectors = tables.vectors
        self._spellings = tables.spellings
        self._column = {word: column for column, word in enumerate(tables.vocabulary)}

        rows, columns = tables.pairs.T
        self._occurs = _incidence(rows, columns, (len(self.passages), len(self._column)))
        self._rarity = np.log(1 + len(self.passages) / np.maximum(self._occurs.sum(axis=0), 1))
        self._norms = np.sqrt(self._occurs @ self._rarity**2) + 1e-9

        self._number_of = numbers = {name: number for number, name in enumerate(topic.fact_by_id)}
        self._fact_of = np.array([numbers[passage.fact.id] for passage in self.passages])
        shape = (len(numbers), len(self._column))
        self._occurs_in_fact = _incidence(self._fact_of[rows], columns, shape)

        lengths = np.bincount(self._occurs.indices, minlength=len(self.passages))
        relative = 1 - BM25_B + BM25_B * lengths / max(lengths.mean(), 1)
        self._saturation = (BM25_K1 + 1) / (1 + BM25_K1 * relative)
        row_of = {passage.text: row for row, passage in enumerate(self.passages)}
        headings = (row_of.get(passage.heading, row) for row, passage in enumerate(self.passages))
        self._heading_of = np.fromiter(headings, np.int64)
        titles = (passage for passage in self.passages if passage.kind is Kind.HEADING)
        self._headings = {_name(title.text): title for title in titles}
        self._headings.pop(frozenset(), None)

    def uses_word(self, word: str) -> bool:
        """Whether the topic has this word, give or take an ending or a typo."""
        return stem(self._respelled(word)) in self._column

    def matches(self, query: str, prefer: Collection[str] = (), count: int = 20) -> list[Match]:
        """The passages close enough to be about the query, best first."""
        scores = self._scores(_untitled(self.respelled(query), self.topic.title))
        found = []
        for row in np.argsort(-scores, kind="stable")[:count]:
            passage = self.passages[row]
            found.append(Match(passage, scores[row] + PREFERENCE * (passage.fact.id in prefer)))
        threshold = COVERED_ABOVE if self._embed else COVERED_BY_WORDS_ABOVE
        covered = (match for match in found if match.score > threshold)
        return sorted(covered, key=lambda match: -match.score)

    def candidates(
        self, question: str, count: int, near: Sequence[Fact] = (), near_count: int = 0
    ) -> list[Candidate]:
        """The passages likeliest to answer a question, best first, each with another answer.

        `near_count` of them are the best of those around the facts that are `near`.
        """
        query = _untitled(question, self.topic.title)
        columns, foreign = _columns(query, self._column), len(self._foreign(query))
        weights = self._rarity[columns]
        total = weights.sum() + foreign * self._rarity.max() + 1e-9
        occurs = self._occurs[:, columns].tocsr()
        cosines = self._cosines(query)
        own = cosines + BM25_SHARE * self._saturation * (occurs @ weights) / total
        scores = own + BEFORE_SHARE * np.roll(own, 1) + HEADING_SHARE * own[self._heading_of]
        found: dict[str, Candidate] = {}
        is_for_figure = wants_figure(question)
        is_near = self.are_near(near)
        ranked = np.argsort(-scores, kind="stable")
        nearby = ranked[is_near[ranked]][:near_count]
        for row in map(int, (*ranked[:1], *nearby, *ranked[: 20 * count])):
            passage = self.passages[row]
            if len(found) == count:
                break
            if passage.answer not in found and passage.kind is not Kind.HEADING:
                last = self._last_row_read_with(row) if is_for_figure else row
                around = occurs[[max(row - 1, 0), row, last, self._heading_of[row]]].toarray()
                overlap = around.any(axis=0) @ weights / total
                unknown = foreign / max(foreign + len(columns), 1)
                cosine, heading_cosine = cosines[[row, self._heading_of[row]]]
                found[passage.answer] = Candidate(
                    self.passages[last],
                    last,
                    scores[row],
                    cosine,
                    heading_cosine,
                    overlap,
                    unknown,
                    bool(is_near[row]),
                )
        return list(found.values())

    def are_near(self, facts: Sequence[Fact]) -> NDArray[np.bool_]:
        """Tell for each passage whether it stands near one of the facts, in the same section."""
        is_near = np.zeros(len(self.passages), bool)
        for fact in facts:
            number = self._number_of[fact.id]
            is_in_section = (
                self._heading_of == self._heading_of[np.argmax(self._fact_of == number)]
            )
            is_near |= is_in_section & (abs(self._fact_of - number) <= NEAR_FACTS)
        return is_near

    def in_named_section(self, question: str, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Leave out other sections' partial matches, if one section is named and has every word.

        Sections on the medical and the dental plan may differ in no more than that word.
        """
        said = set(_telling(question))
        complete = [candidate for candidate in candidates if np.isclose(candidate.overlap, 1)]
        named = {it.passage.heading for it in complete if said & _name(it.passage.heading)}
        if not named:
            return list(candidates)
        return [it for it in candidates if it.passage.heading in named or it in complete]

    def neighbours(self, row: int) -> list[Passage]:
        """Return the sentences around a passage under the same heading, the nearest first."""
        rows = range(max(row - NEIGHBOURS, 0), min(row + NEIGHBOURS + 1, len(self.passages)))
        nearest = (self.passages[near] for near in sorted(rows, key=lambda near: abs(near - row)))
        own, *others = nearest
        return [it for it in others if it.heading == own.heading and it.kind is Kind.STATEMENT]

    def heading_named(self, text: str) -> Passage | None:
        """The heading whose words are all that a text names, as in "explain the pieces"."""
        return self._headings.get(frozenset(_telling(text))) if asks_for_outline(text) else None

    def is_mainly_on(self, question: str, heading: str) -> bool:
        """Whether it names a heading whole, adds no more words than that, and none unknown."""
        named, said = _name(heading), set(_telling(question))
        return named <= said and 2 * len(named) >= len(said) > 0 and not self._foreign(question)

    def respelled(self, text: str) -> str:
        """The start of a text, with each slip of one letter mended to the topic's word."""
        start = text[:MAX_QUERY_CHARACTERS]
        return re.sub(r"\b[a-z]{5,}", lambda word: self._respelled(word[0]), start)

    def _last_row_read_with(self, row: int) -> int:
        """A short fact is quoted whole, and the figure may stand in its second sentence."""
        passage, *following = self.passages[row : row + 2]
        for second in following:
            if second.answer == passage.answer and second.readable.startswith(passage.text):
                return row + 1
        return row

    def _respelled(self, word: str) -> str:
        is_known = stem(word) in self._column or stem(word) in ABOUT_TALK
        if is_known or word in FUNCTION_WORDS or len(word) < 5:
            return word
        near = process.extractOne(word, self._spellings, scorer=OSA.distance, score_cutoff=1)
        return near[0] if near and is_same_word(word, near[0]) else word

    def _scores(self, query: str) -> NDArray[np.float64]:
        columns = _columns(query, self._column)
        unknown = self._foreign(query)
        foreign = len(unknown)
        weights = self._rarity[columns] ** 2
        total = weights.sum() + foreign * self._rarity.max() ** 2 + 1e-9
        in_passage = self._occurs[:, columns] @ weights / (self._norms * np.sqrt(total))
        in_fact = (self._occurs_in_fact[:, columns] @ weights / total)[self._fact_of]
        by_words = np.asarray((in_passage + in_fact) / 2)
        if self._embed is None or self._vectors is None:
            return by_words
        by_meaning = self._cosines(query)
        penalty = FOREIGN_PENALTY * foreign / max(foreign + len(columns), 1)
        if foreign and _telling(query)[-1] in unknown:
            penalty += FOREIGN_END_PENALTY
        return np.asarray(MEANING_SHARE * by_meaning + (1 - MEANING_SHARE) * by_words - penalty)

    def _foreign(self, query: str) -> set[str]:
        return {word for word in _telling(query) if word not in self._column}

    def _cosines(self, query: str) -> NDArray[np.float32]:
        if self._embed is None or self._vectors is None:
            return np.zeros(len(self.passages), np.float32)
        # For a large topic, `@` would start threads that spin on after the turn.
        return np.asarray(np.einsum("ij,j->i", self._vectors, self._embed([query])[0]))


def _telling(query: str) -> list[str]:
    return [word for word in keywords(query) if word not in ABOUT_TALK]


def _name(heading: str) -> frozenset[str]:
    """The words of a heading, without those of the headings above it."""
    return frozenset(_telling(heading.rpartition(": ")[2]))


def _untitled(text: str, title: str) -> str:
    """The topic's name would make any two texts on it look alike."""
    if title.lower() not in text.lower():
        return text
    name = rf"(\b(in|of|for|at) )?\b{re.escape(title)}\b"
    return re.sub(name, lambda found: "" if found[1] else "it", text, flags=re.IGNORECASE)


def _columns(text: str, column_of: Mapping[str, int]) -> list[int]:
    negation = [_NEGATED] if is_negated(words(text)) else []
    terms = {*keywords(text), *negation, *_SYMBOL.findall(text)}
    return sorted(column_of[term] for term in terms if term in column_of)


def _incidence(
    rows: NDArray[np.int64], columns: NDArray[np.int64], shape: tuple[int, int]
) -> "sparse.csc_array[np.float64]":
    counts = sparse.csc_array((np.ones(len(rows)), (rows, columns)), shape=shape)
    counts.data[:] = 1
    return counts
