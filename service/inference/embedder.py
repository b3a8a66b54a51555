"""Sentence embeddings from all-MiniLM-L6-v2, computed locally."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from howcome.service.inference.runtime import on_all_cores, open_session
from howcome.service.inference.sentence_model import NETWORK, TOKENIZER, fetch_sentence_model
from howcome.service.setup.settings import Settings

DIMENSIONS = 384
MAX_TOKENS = 256
BATCH_SIZE = 4  # larger ones are padded more, and fall out of the processor's cache


class Embedder:
    """Maps texts to unit vectors, one row a text. Fetches the model on first use."""

    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or fetch_sentence_model(Settings())
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._tokenizer.enable_padding()
        self._session = open_session(folder / NETWORK)
        # Every topic embeds a question that is tried on all of them.
        self._embed_one = lru_cache(maxsize=2)(lambda text: self._embed([text]))

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float32]:
        if len(texts) == 1:
            return self._embed_one(texts[0]).copy()
        vectors = np.empty((len(texts), DIMENSIONS), dtype=np.float32)
        by_length = np.argsort([len(text) for text in texts])  # so that batches need less padding
        batches = [by_length[at : at + BATCH_SIZE] for at in range(0, len(texts), BATCH_SIZE)]
        embedded = on_all_cores(self._embed, [[texts[row] for row in rows] for rows in batches])
        for rows, batch in zip(batches, embedded, strict=True):
            vectors[rows] = batch
        return vectors

    def _embed(self, texts: list[str]) -> NDArray[np.float32]:
        encodings = self._tokenizer.encode_batch(texts)
        ids = np.array([encoding.ids for encoding in encodings], dtype=np.int64)
        mask = np.array([encoding.attention_mask for encoding in encodings], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        tokens = self._session.run(None, inputs)[0]
        pooled = (tokens * mask[:, :, None]).sum(axis=1)
        return np.asarray(pooled / np.linalg.norm(pooled, axis=1, keepdims=True), np.float32)
