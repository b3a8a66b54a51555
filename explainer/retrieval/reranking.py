"""Answers a question in four steps: retrieve, rerank, read, and decide whether it is an answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from howcome.explainer.language.questions import as_question, is_follow_up, is_polar
from howcome.explainer.retrieval.confidence import Evidence, confidence
from howcome.explainer.retrieval.index import Candidate, TopicIndex
from howcome.explainer.retrieval.models import CrossEncoders
from howcome.explainer.retrieval.passages import Kind, Passage, unmarked
from howcome.explainer.retrieval.retriever import Answer, Context
from howcome.explainer.topic import Fact
from howcome.explainer.turn import Coverage

RERANKED = 8
RERANKED_TWICE = 3  # for a follow-up, this many by its own words and as many by its context
READ = 3
FIRST_STAGE_WEIGHT = 3
MAX_CONTEXT_WORDS = 25

ANSWERED_ABOVE = 0.5
NEAREST_ABOVE = 0.1
SECOND_ABOVE = 0.2
MAX_REPLY_WORDS = 80


@dataclass(frozen=True)
class Reading:
    """A passage that was read with the question."""

    passage: Passage
    evidence: Evidence


class RerankingRetriever:
    def __init__(self, index: TopicIndex, encoders: CrossEncoders) -> None:
        self._index = index
        self._encoders = encoders

    def answer(self, question: str, context: Context) -> Answer:
        found = decide(self.readings(question, context))
        heading = self._index.heading_named(question)
        if heading and found.coverage is not Coverage.ANSWERED:
            return Answer(Coverage.ANSWERED, [heading], ANSWERED_ABOVE)
        return found

    def reason(self, fact: Fact) -> Answer:
        question = f"Why is it that {_start(fact.text)}?"
        candidates = self._index.candidates(question, RERANKED)
        others = [each for each in candidates if each.passage.fact is not fact]
        return decide(self._read(question, others, self._relevance(question, others)))

    def readings(self, question: str, context: Context) -> list[Reading]:
        """The few passages that may answer, each with what speaks for it."""
        asked = as_question(self._index.respelled(question))
        if context.facts and is_follow_up(question):
            return self._read(asked, *self._in_context(asked, context))
        candidates = self._index.candidates(asked, RERANKED)
        return self._read(asked, candidates, self._relevance(asked, candidates))

    def _in_context(
        self, question: str, context: Context
    ) -> tuple[list[Candidate], NDArray[np.float32]]:
        """The context can only speak for a passage, since "it" may mean the topic itself."""
        resolved = f"{_start(context.question or context.facts[-1].text)} {question}"
        both = (self._index.candidates(text, RERANKED_TWICE) for text in (resolved, question))
        candidates = list({each.row: each for found in both for each in found}.values())
        own, leaning = (self._relevance(text, candidates) for text in (question, resolved))
        # What was just said fits its own context best, whatever is asked next.
        was_said = np.array([each.passage.fact in context.facts for each in candidates])
        return candidates, np.where(was_said, own, np.maximum(own, (own + leaning) / 2))

    def _relevance(self, question: str, candidates: Sequence[Candidate]) -> NDArray[np.float32]:
        return self._encoders.rerank(question, [_titled(each.passage) for each in candidates])

    def _read(
        self, question: str, candidates: Sequence[Candidate], relevance: NDArray[np.float32]
    ) -> list[Reading]:
        if not candidates:
            return []
        scores = relevance + FIRST_STAGE_WEIGHT * np.array([each.score for each in candidates])
        best = np.argsort(-scores)[:READ]
        spans = self._encoders.read(question, [_readable(candidates[at].passage) for at in best])
        return [
            Reading(
                candidates[at].passage,
                Evidence(
                    relevance=relevance[at],
                    lead=scores[at] - np.delete(scores, at).max(initial=scores[at] - 5),
                    span=span,
                    span_lead=span - spans.max(),
                    cosine=candidates[at].cosine,
                    overlap=candidates[at].overlap,
                    foreign=candidates[at].foreign,
                    is_polar=is_polar(question),
                    is_authored=candidates[at].passage.kind is Kind.QUESTION,
                    is_taught=candidates[at].passage.fact.id in self._index.topic.block_of,
                ),
            )
            for at, span in zip(best, spans, strict=True)
        ]


def decide(readings: Sequence[Reading]) -> Answer:
    """The likeliest passage, and the next one too if it may well hold the answer instead."""
    chances = ((confidence(each.evidence), each.passage) for each in readings)
    ranked = sorted(chances, key=lambda pair: -pair[0])
    if not ranked or ranked[0][0] < NEAREST_ABOVE:
        return Answer(Coverage.NOT_COVERED)
    (chance, best), *others = ranked
    for other_chance, other in others[:1]:
        is_new = other.answer not in best.answer and best.answer not in other.answer
        fits = len(f"{best.answer} {other.answer}".split()) <= MAX_REPLY_WORDS
        if is_new and fits and other_chance > SECOND_ABOVE:
            return _answer([best, other], 1 - (1 - chance) * (1 - other_chance))
    return _answer([best], chance)


def _answer(passages: Sequence[Passage], chance: float) -> Answer:
    answer = Answer(Coverage.ANSWERED, passages, chance)
    return answer if chance > ANSWERED_ABOVE else replace(answer, coverage=Coverage.NEAREST)


def _readable(passage: Passage) -> str:
    if passage.kind is not Kind.STATEMENT:
        return unmarked(passage.answer)
    is_brief = len(passage.before.split()) <= MAX_CONTEXT_WORDS
    return f"{passage.before} {passage.text}".strip() if is_brief else passage.text


def _titled(passage: Passage) -> str:
    pointer = f"{passage.text} " if passage.kind in (Kind.QUESTION, Kind.EXAMPLE) else ""
    return f"{passage.heading}: {pointer}{_readable(passage)}"


def _start(text: str) -> str:
    return " ".join(unmarked(text).split()[:MAX_CONTEXT_WORDS]).rstrip(".")
