"""One short reply in place of several quotations, if the passages support all of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from howcome.explainer.retrieval.models import CrossEncoders
from howcome.explainer.retrieval.passages import unmarked
from howcome.explainer.retrieval.retriever import Answer, Context, Retriever
from howcome.explainer.retrieval.support import is_supported
from howcome.explainer.topic import Fact
from howcome.explainer.turn import Coverage

MAX_SPAN_LOSS = 2  # in the reader's log-odds that a text holds the answer


class Composer(Protocol):
    def compose(self, question: str, passages: Sequence[str]) -> str:
        """A reply that nobody has checked yet, or nothing. It raises nothing."""


class ComposingRetriever:
    """Changes only the wording: the passages and the coverage are the other retriever's."""

    def __init__(self, retriever: Retriever, composer: Composer, encoders: CrossEncoders) -> None:
        self._retriever = retriever
        self._composer = composer
        self._encoders = encoders

    def answer(self, question: str, context: Context) -> Answer:
        found = self._retriever.answer(question, context)
        texts = [passage.answer for passage in found.passages]
        # Code, tables, lists and pictures are better shown as they are.
        is_prose = not any("\n" in it.answer or it.fact.pictures for it in found.passages)
        if found.coverage is not Coverage.ANSWERED or len(texts) < 2 or not is_prose:
            return found
        reply = self._composer.compose(question, texts)
        return replace(found, reply=reply) if self._is_sound(reply, question, texts) else found

    def reason(self, fact: Fact) -> Answer:
        return self._retriever.reason(fact)

    def _is_sound(self, reply: str, question: str, passages: Sequence[str]) -> bool:
        """It is no longer than the passages, follows from them, and still holds the answer."""
        whole = " ".join(passages)
        if len(reply) > len(whole) or not is_supported(reply, passages, self._encoders.entail):
            return False
        own, theirs = (self._encoders.read(question, [unmarked(it)])[0] for it in (reply, whole))
        return bool(own > theirs - MAX_SPAN_LOSS)
