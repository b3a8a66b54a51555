"""Answers a question in four steps: retrieve, rerank, read, and decide whether it is an answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import prod

import numpy as np
from numpy.typing import NDArray

from howcome.explainer.language.questions import (
    AnswerType,
    answer_type,
    as_question,
    has_personal_pronoun,
    is_follow_up,
)
from howcome.explainer.language.words import words
from howcome.explainer.retrieval.adequacy import has_figure, is_about_all, is_inadequate, supplies
from howcome.explainer.retrieval.confidence import LACKING, Evidence, confidence, threshold
from howcome.explainer.retrieval.index import NEIGHBOURS, Candidate, TopicIndex
from howcome.explainer.retrieval.lookups import Lookups
from howcome.explainer.retrieval.models import CrossEncoders
from howcome.explainer.retrieval.passages import (
    MAX_CONTEXT_WORDS,
    Kind,
    Passage,
    heading_of,
    length,
    unmarked,
    whole,
)
from howcome.explainer.retrieval.requests import term_to_define, wants_figure, word_to_define
from howcome.explainer.retrieval.retriever import Answer, Context
from howcome.explainer.retrieval.terms import is_about, mentions
from howcome.explainer.topic import Fact
from howcome.explainer.turn import Coverage

RERANKED = 12
RERANKED_NEAR = 4  # of those, from around what has just been said
RERANKED_BY_WORDS, RERANKED_IN_CONTEXT = 9, 3  # for a follow-up, which is reranked twice
READ = 3

# What is added to the reranker's log-odds, to choose the passages that are read.
COSINE_WEIGHT = 15
HEADING_WEIGHT = 5
OVERLAP_WEIGHT = 2.5
NEAR_BONUS = 2
FAR_PENALTY = 2  # for a follow-up
TAUGHT_BONUS = 3  # an exercise's solution holds for its own case alone
CODE_BONUS = 2  # for a question on how to do something
FIGURE_PENALTY = 4  # for a passage without a number, where one is asked for

NEAREST_ABOVE = 0.12
SECOND_ABOVE = 0.06
SECOND_SHARE = 0.4  # of the first passage's chance
CERTAIN_ABOVE, MAX_LAG = 0.9, 5  # beside so sure a passage, another must rank nearly as high
NO_SPAN_BELOW = -8  # the reader's log-odds
DEFINED_ABOVE = 4  # likewise
GUESSED_SECOND_SHARE = 0.2
MAX_REPLY_WORDS = 100
MAX_LEAD_UP_WORDS = 25
HEADING_CONFIDENCE = 0.5


@dataclass(frozen=True)
class Reading:
    """A passage that was read with the question."""

    passage: Passage
    row: int
    evidence: Evidence

    @property
    def chance(self) -> float:
        return confidence(self.evidence)


class RerankingRetriever:
    def __init__(self, index: TopicIndex, encoders: CrossEncoders) -> None:
        self._index = index
        self._encoders = encoders
        self._lookups = Lookups(index, encoders, lambda asked: self._search(asked, Context()))

    def answer(self, question: str, context: Context) -> Answer:
        """Look up the terms that a question is about, or else search for its answer."""
        found = self._lookups.answer(question) or self._search(question, context)
        return replace(found, is_yes_or_no=answer_type(question) is AnswerType.YES_OR_NO)

    def _search(self, question: str, context: Context) -> Answer:
        readings = sorted(self.readings(question, context), key=lambda reading: -reading.chance)
        found = self._decide(readings)
        if not found.passages and answer_type(question) is AnswerType.YES_OR_NO:
            found = _just_said(readings, context) or found
        if found.passages and all(is_inadequate(it, question) for it in found.passages):
            return self._from_neighbour(question, readings[0], found)
        if _are_rows_of_one_table(found.passages) and "are" in words(question):
            found = replace(found, passages=[whole(found.passages[0])])  # it asks for them all
        heading = self._index.heading_named(question)
        if found.coverage is Coverage.ANSWERED and not _is_passing(found, heading, question):
            return _as_definition(found, question, readings[0])
        if heading:
            return Answer(Coverage.ANSWERED, [heading], HEADING_CONFIDENCE)
        # The models can point at no yes or no, but a section answers a question on its heading.
        is_on_section = found.passages and self._index.is_mainly_on(
            question, found.passages[0].heading
        )
        if is_on_section and answer_type(question) is not AnswerType.FACTOID:
            return Answer(Coverage.ANSWERED, found.passages, HEADING_CONFIDENCE)
        return _as_definition(found, question, readings[0]) if found.passages else found

    def _from_neighbour(self, question: str, best: Reading, found: Answer) -> Answer:
        """Look beside the best match for what it lacks. Without that, the answer is unsure."""
        beside = [it for it in self._index.neighbours(best.row) if supplies(it, question)][:READ]
        if beside:
            spans = self._encoders.read(as_question(question), [it.readable for it in beside])
            neighbour = beside[int(spans.argmax())]
            gives_both = not wants_figure(question) and has_figure(neighbour.text, question)
            if gives_both or spans.max() > best.evidence.span:
                return replace(found, passages=[neighbour])
        return replace(found, coverage=Coverage.NEAREST, confidence=found.confidence * LACKING)

    def reason(self, fact: Fact) -> Answer:
        question = f"Why is it that {_start(fact.text)}?"
        candidates = self._index.candidates(question, RERANKED)
        others = [candidate for candidate in candidates if candidate.passage.fact is not fact]
        return self._decide(self._read(question, others, self._relevance(question, others)))

    def readings(self, question: str, context: Context) -> list[Reading]:
        """The few passages that may answer, each with what speaks for it."""
        asked = as_question(self._index.respelled(question))
        if context.facts and is_follow_up(question):
            return self._read(asked, *self._in_context(asked, context))
        candidates = self._index.candidates(asked, RERANKED, context.facts, RERANKED_NEAR)
        candidates = self._index.in_named_section(asked, candidates)
        candidates = [
            candidate for candidate in candidates if not is_about_all(candidate.passage, asked)
        ]
        return self._read(asked, candidates, self._relevance(asked, candidates))

    def _in_context(
        self, question: str, context: Context
    ) -> tuple[list[Candidate], NDArray[np.float32], NDArray[np.float32]]:
        """Give a follow-up's candidates, their relevance to its words, and what its context adds.

        The context can only speak for a passage, since "it" may mean the topic itself.
        """
        resolved = f"{_start(context.question or context.facts[-1].text)} {question}"
        by_context = self._index.candidates(resolved, RERANKED, context.facts, RERANKED_NEAR)
        by_words = self._index.candidates(
            question, RERANKED_BY_WORDS, context.facts, RERANKED_NEAR
        )
        # What was just said would match its own words.
        by_context = [
            candidate for candidate in by_context if candidate.passage.fact not in context.facts
        ]
        both = (*by_context[:RERANKED_IN_CONTEXT], *by_words)
        candidates = list({candidate.row: candidate for candidate in both}.values())
        if has_personal_pronoun(question):
            candidates = self._beside(context.facts, candidates) or candidates
        own, leaning = (self._relevance(text, candidates) for text in (question, resolved))
        # What was just said fits its own context best, whatever is asked next.
        was_said = np.array([candidate.passage.fact in context.facts for candidate in candidates])
        gain = np.where(was_said, 0, np.maximum(leaning - own, 0) / 2)
        return candidates, own, gain - [FAR_PENALTY * (not it.is_near) for it in candidates]

    def _beside(self, facts: Sequence[Fact], candidates: Sequence[Candidate]) -> list[Candidate]:
        """Those under the same heading as one of the facts."""
        headings = {heading_of(fact, self._index.topic) for fact in facts}
        return [candidate for candidate in candidates if candidate.passage.heading in headings]

    def _relevance(self, question: str, candidates: Sequence[Candidate]) -> NDArray[np.float32]:
        """A question in a lesson leaves the topic unsaid, and so does a passage."""
        title = self._index.topic.title
        passages = [f"{title}. {candidate.passage.titled}" for candidate in candidates]
        return self._encoders.rerank(f"{title}: {question}", passages)

    def _read(
        self,
        question: str,
        candidates: Sequence[Candidate],
        relevance: NDArray[np.float32],
        from_context: NDArray[np.float32] | float = 0,
    ) -> list[Reading]:
        if not candidates:
            return []
        wanted = answer_type(question)
        priors = [self._prior(question, wanted, candidate) for candidate in candidates]
        scores = relevance + from_context + priors
        best = np.argsort(-scores)[:READ]
        passages = [candidates[at].passage for at in best]
        spans = self._encoders.read(question, [passage.readable for passage in passages])
        return [
            Reading(
                passage,
                candidates[at].row,
                Evidence(
                    answer_type=wanted,
                    relevance=relevance[at],
                    lead=scores[at] - np.delete(scores, at).max(initial=scores[at] - 5),
                    span=span,
                    span_lead=span - spans.max(),
                    cosine=candidates[at].cosine,
                    heading_cosine=candidates[at].heading_cosine,
                    overlap=candidates[at].overlap,
                    foreign=candidates[at].foreign,
                    is_near=candidates[at].is_near,
                    is_authored=passage.kind is Kind.QUESTION,
                    is_indirect=passage.is_pointer and passage.kind is not Kind.QUESTION,
                ),
            )
            for at, passage, span in zip(best, passages, spans, strict=True)
        ]

    def _prior(self, question: str, wanted: AnswerType, candidate: Candidate) -> float:
        lacks_figure = wants_figure(question) and not has_figure(
            candidate.passage.answer, question
        )
        shows_how = wanted is AnswerType.MANNER and "`" in candidate.passage.answer
        return (
            COSINE_WEIGHT * candidate.cosine
            + HEADING_WEIGHT * candidate.heading_cosine
            + OVERLAP_WEIGHT * candidate.overlap
            + TAUGHT_BONUS * self._is_taught(candidate.passage)
            + NEAR_BONUS * candidate.is_near
            + CODE_BONUS * shows_how
            - FIGURE_PENALTY * lacks_figure
        )

    def _decide(self, readings: Sequence[Reading]) -> Answer:
        """The likeliest passage, and the next one too if it may well hold the answer instead."""
        ranked = sorted(readings, key=lambda reading: -reading.chance)
        if not ranked or ranked[0].chance < NEAREST_ABOVE:
            return Answer(Coverage.NOT_COVERED)
        best, *others = ranked
        beside = [it for it in others if it.passage.heading == best.passage.heading]
        quoted = [best, *[reading for reading in beside if self._adds_to(best, reading)][:1]]
        chance = 1 - prod(1 - reading.chance for reading in quoted)
        is_sure = chance > threshold(best.evidence)
        if not is_sure:  # The reply says that it is a guess, so a second guess misleads nobody.
            guesses = (it for it in others if self._adds_to(best, it, GUESSED_SECOND_SHARE))
            quoted = [best, *islice(guesses, 1)]
        if abs(quoted[-1].row - best.row) <= NEIGHBOURS:
            quoted.sort(key=lambda reading: reading.row)
        passages = [reading.passage for reading in quoted]
        if not (is_sure or quoted[1:]) and best.evidence.span < NO_SPAN_BELOW:
            passages += self._sequel(best)
        return Answer(Coverage.ANSWERED if is_sure else Coverage.NEAREST, passages, chance)

    def _sequel(self, best: Reading) -> list[Passage]:
        """A short sentence that is on the matter but holds no answer tends to lead up to it."""
        first, *following = self._index.passages[best.row : best.row + 2]
        is_short = length(first.answer) <= MAX_LEAD_UP_WORDS
        return [
            passage
            for passage in following
            if is_short and passage.kind is Kind.STATEMENT and passage.heading == first.heading
            if _are_distinct(first, passage)
        ]

    def _adds_to(self, best: Reading, other: Reading, share: float = SECOND_SHARE) -> bool:
        if best.evidence.span < NO_SPAN_BELOW:  # The ranking alone has chosen it.
            share = GUESSED_SECOND_SHARE
        is_as_general = self._is_taught(other.passage) >= self._is_taught(best.passage)
        return (
            other.chance > max(SECOND_ABOVE, share * best.chance)
            and (best.chance < CERTAIN_ABOVE or other.evidence.lead > -MAX_LAG)
            and _are_distinct(best.passage, other.passage)
            and (
                is_as_general or other.evidence.relevance > best.evidence.relevance + TAUGHT_BONUS
            )
        )

    def _is_taught(self, passage: Passage) -> bool:
        """A glossary's entry stands in no block, but holds as generally as what does."""
        return passage.fact.id in self._index.topic.block_of or bool(passage.fact.terms)


def _are_distinct(first: Passage, second: Passage) -> bool:
    """Tell whether neither quotes the other, and both fit into one reply."""
    is_repeat = first.answer in second.answer or second.answer in first.answer
    return not is_repeat and length(first.answer) + length(second.answer) <= MAX_REPLY_WORDS


def _are_rows_of_one_table(passages: Sequence[Passage]) -> bool:
    is_one_fact = len(passages) > 1 and passages[0].fact is passages[1].fact
    return is_one_fact and "\n|" in passages[0].answer


def _just_said(readings: Sequence[Reading], context: Context) -> Answer | None:
    """A question that nothing answers may put in doubt what was just said: "5 days, right?"."""
    for reading in readings:
        if reading.passage.fact in context.facts and reading.evidence.overlap > 0:
            return Answer(Coverage.NEAREST, [reading.passage], reading.chance)
    return None


def _as_definition(found: Answer, question: str, best: Reading) -> Answer:
    """Own up if "what is X?" has found a use of X, and nothing on what it is."""
    term = word_to_define(question)
    using = [it for it in found.passages if term and mentions(it.text, term)]
    is_said = any(is_about(it.text, term) or it.is_pointer for it in found.passages)
    is_said |= any(term_to_define(it.text.partition(": ")[0]) == term for it in using)  # a card
    if not using or is_said or best.evidence.span > DEFINED_ABOVE:
        return found
    return replace(found, coverage=Coverage.NEAREST, passages=using[:1], only_used=term)


def _is_passing(found: Answer, named: Passage | None, question: str) -> bool:
    """Tell whether "what is X?" has found a mere mention, though X has a section of its own."""
    best, term = found.passages[0], term_to_define(question)
    if named is None or best.kind is Kind.QUESTION:
        return False
    own_name = term_to_define(named.heading.rpartition(": ")[2])
    return mentions(term, own_name) and not is_about(best.readable, term)


def _start(text: str) -> str:
    return " ".join(unmarked(text).split()[:MAX_CONTEXT_WORDS]).rstrip(".")
