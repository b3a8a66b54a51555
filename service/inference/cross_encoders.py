"""The three models that read two texts side by side: the reranker, the reader and entailment."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax
from tokenizers import Encoding, Tokenizer

from howcome.explainer.key_points.models import Span
from howcome.service.inference.checkpoints import ENTAILMENT, NETWORK, READER, RERANKER, TOKENIZER
from howcome.service.inference.runtime import cores, on_all_cores, open_session

# The time of a turn is in proportion to these.
MAX_PAIR_TOKENS = 96
MAX_READ_TOKENS = 192
MAX_ENTAILMENT_TOKENS = 256
MAX_SPAN_TOKENS = 40
NO_SPAN = -20.0  # the log-odds of a passage that did not fit


class LocalCrossEncoders:
    """Runs the networks in a folder that `fetch_cross_encoders` has filled."""

    def __init__(self, folder: Path) -> None:
        self._reranker = _Network(folder / RERANKER.name, MAX_PAIR_TOKENS)
        self._reader = _Network(folder / READER.name, MAX_READ_TOKENS, cores())
        self._entailment = _Network(folder / ENTAILMENT.name, MAX_ENTAILMENT_TOKENS)

    def rerank(self, question: str, passages: Sequence[str]) -> NDArray[np.float32]:
        return self._reranker.classify([(question, passage) for passage in passages])[:, 0]

    def read(self, question: str, passages: Sequence[str]) -> NDArray[np.float32]:
        """By how much each passage's best span beats the first token, which stands for none."""
        encoding = self._reader.encode(question, " ".join(passages))
        logits = self._reader.logits(encoding)
        passage_ends = list(accumulate(len(passage) + 1 for passage in passages))
        token_starts = [start for start, _ in encoding.offsets]
        passage_of = np.searchsorted(passage_ends, token_starts, side="right")
        in_text = np.array(encoding.sequence_ids) == 1
        best = [_best_span(logits[in_text & (passage_of == at)]) for at in range(len(passages))]
        return np.asarray(np.maximum(np.array(best) - logits[0].sum(), NO_SPAN), np.float32)

    def find_spans(self, pairs: Sequence[tuple[str, str]]) -> list[Span]:
        """Find the reader's best span for each pair of a question and a passage."""
        return on_all_cores(self._find_span, [self._reader.encode(*pair) for pair in pairs])

    def _find_span(self, encoding: Encoding) -> Span:
        tokens = np.flatnonzero(np.array(encoding.sequence_ids) == 1)
        if not tokens.size:
            return Span(0, 0, NO_SPAN)
        logits = self._reader.logits(encoding)
        scores = _span_scores(logits[tokens])
        first, last = np.unravel_index(scores.argmax(), scores.shape)
        offsets = encoding.offsets
        margin = float(scores.max() - logits[0].sum())
        return Span(offsets[tokens[first]][0], offsets[tokens[last]][1], margin)

    def entail(self, claim: str, premises: Sequence[str]) -> NDArray[np.float32]:
        """Give the chances that each premise contradicts and entails the claim.

        Both are 0 for a pair that is too long to be read whole.
        """
        pairs = [(premise, claim) for premise in premises]
        chances = softmax(self._entailment.classify(pairs), axis=1)[:, :2]  # without "neutral"
        is_whole = [[not self._entailment.encode(*pair).overflowing] for pair in pairs]
        return np.asarray(chances * is_whole, np.float32)


def _best_span(logits: NDArray[np.float32]) -> float:
    return float(_span_scores(logits).max(initial=-np.inf))


def _span_scores(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    """A row for each first token, and a column for each last."""
    starts, ends = logits.T
    lengths = np.arange(len(logits)) - np.arange(len(logits))[:, None]
    is_span = (lengths >= 0) & (lengths < MAX_SPAN_TOKENS)
    return np.where(is_span, starts[:, None] + ends, -np.inf)


class _Network:
    def __init__(self, folder: Path, max_tokens: int, threads: int = 1) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(max_tokens)
        self._session = open_session(folder / NETWORK, threads)

    def encode(self, first: str, second: str) -> Encoding:
        return self._tokenizer.encode(first, second)

    def logits(self, encoding: Encoding) -> NDArray[np.float32]:
        inputs = {"ids": np.array(encoding.ids), "segments": np.array(encoding.type_ids)}
        return np.asarray(self._session.run(None, inputs)[0])

    def classify(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
        return np.vstack(on_all_cores(self.logits, [self.encode(*pair) for pair in pairs]))
