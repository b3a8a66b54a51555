"""What answers this question, and how surely?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from howcome.explainer.language.questions import gist
from howcome.explainer.retrieval.index import TopicIndex
from howcome.explainer.retrieval.passages import Passage
from howcome.explainer.topic import Fact
from howcome.explainer.turn import Coverage

NEAR_TIE = 0.05


@dataclass(frozen=True)
class Context:
    """What a follow-up leans on: the facts last told, and the question that they answered."""

    facts: Sequence[Fact] = ()
    question: str = ""


@dataclass(frozen=True)
class Answer:
    """`confidence` is the chance that the passages answer the question.

    `reply` is what a language model has made of them, to be said in their place. Of two terms
    that were to be compared, the topic may leave one `undefined`. A term that was to be defined
    may be `only_used` by the passages. `is_yes_or_no` is said of the question.
    """

    coverage: Coverage
    passages: Sequence[Passage] = ()
    confidence: float = 0
    reply: str = ""
    undefined: str = ""
    only_used: str = ""
    is_yes_or_no: bool = False


class Retriever(Protocol):
    def answer(self, question: str, context: Context) -> Answer: ...

    def reason(self, fact: Fact) -> Answer:
        """Why a fact holds, from the rest of the topic."""


class MatchingRetriever:
    """Takes the closest passage by words and embeddings, for want of cross-encoders."""

    def __init__(self, index: TopicIndex) -> None:
        self._index = index

    def answer(self, question: str, context: Context) -> Answer:
        matches = self._index.matches(gist(question))
        if not matches:
            return Answer(Coverage.NOT_COVERED)
        best = matches[0]
        close = (match.passage for match in matches if best.score - match.score < NEAR_TIE)
        beside = (passage for passage in close if passage.heading == best.passage.heading)
        rivals = [passage for passage in beside if passage.fact is not best.passage.fact]
        return Answer(Coverage.ANSWERED, [best.passage, *rivals[:1]], min(best.score, 1))

    def reason(self, fact: Fact) -> Answer:
        """Likeness alone cannot tell a reason from a restatement."""
        return Answer(Coverage.NOT_COVERED)
