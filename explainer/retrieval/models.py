"""The sentence models, as the explainer sees them. It works without any, though less well."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

Embed: TypeAlias = Callable[[Sequence[str]], NDArray[np.float32]]
Entail: TypeAlias = Callable[[str, Sequence[str]], NDArray[np.float32]]  # `CrossEncoders.entail`


class CrossEncoders(Protocol):
    """Models that read two texts side by side: slower than embeddings, and much surer."""

    def rerank(self, question: str, passages: Sequence[str]) -> NDArray[np.float32]:
        """The log-odds that each passage is relevant."""

    def read(self, question: str, passages: Sequence[str]) -> NDArray[np.float32]:
        """The log-odds that each holds a span that answers. They are read as one text."""

    def entail(self, claim: str, premises: Sequence[str]) -> NDArray[np.float32]:
        """A row for each premise: the chances that it contradicts the claim, and entails it."""
