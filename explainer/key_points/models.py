"""The models that help to choose key points and to write questions. Both work without them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from howcome.explainer.retrieval.models import Embed, Entail


@dataclass(frozen=True)
class Span:
    """The characters of a passage that answer a question best.

    `margin` is the log-odds that they answer it, against there being no answer.
    """

    start: int
    end: int
    margin: float


@runtime_checkable
class SpanReader(Protocol):
    """A model for extractive question answering."""

    def find_spans(self, pairs: Sequence[tuple[str, str]]) -> list[Span]:
        """Find the best span for each pair of a question and a passage."""


@dataclass(frozen=True)
class AuthoringModels:
    """All the models that are used while a topic is read."""

    reader: SpanReader
    entail: Entail
    embed: Embed
