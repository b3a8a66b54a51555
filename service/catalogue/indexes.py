"""The cache of indexes, so that `topic add` pays for the embeddings and no turn does."""

import hashlib
import json
import zipfile
from collections.abc import Mapping, Sequence
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from howcome.explainer import Embed, Topic
from howcome.explainer.retrieval.index import IndexTables, indexed_texts
from howcome.service.setup.settings import Settings
from howcome.service.setup.whole_file import whole_file

# Besides the topic, an index depends on how these files read a text.
_RECIPE = ("retrieval/index.py", "language/words.py", "language/lexicon.yaml")

_Arrays = Mapping[str, NDArray[Any]]


class Indexes:
    def __init__(self, settings: Settings, embed: Embed | None) -> None:
        # Homes that share a cache may each have another topic under one name.
        owner = _digest(str(settings.home), str(settings.sentence_model))
        self._folder = settings.cache / "indexes" / owner
        self._embed = embed

    def tables(self, topic: Topic) -> IndexTables:
        """From the cache, or else made and kept. After an edit, only new texts are embedded."""
        if self._embed is None:
            return IndexTables.of(topic, None)
        texts = indexed_texts(topic)
        explainer = files("howcome.explainer")
        recipe = (explainer.joinpath(name).read_text("utf-8") for name in _RECIPE)
        examples = (text for fact in topic.fact_by_id.values() for text in fact.examples)
        digest = _digest(topic.title, *recipe, *texts, *examples)
        kept = self._read(topic.id)
        if kept and kept["digest"] == digest:
            spellings, vocabulary = json.loads(kept["words"].tobytes())
            return IndexTables(spellings, vocabulary, kept["pairs"], kept["vectors"])
        tables = IndexTables.of(topic, partial(_embed_new, self._embed, kept))
        words = json.dumps([tables.spellings, tables.vocabulary]).encode()
        with whole_file(self._file(topic.id)) as file:
            np.savez(
                file,
                digest=digest,
                words=np.frombuffer(words, np.uint8),
                pairs=tables.pairs,
                vectors=np.asarray(tables.vectors),
                texts=np.array([_digest(text) for text in texts], dtype="S"),
            )
        return tables

    def remove(self, name: str) -> None:
        """Also what was made with another model, or in an earlier place of this home.

        Another home that shares the cache and the name builds its index again.
        """
        for path in self._folder.parent.glob(f"*/{name}.npz"):
            path.unlink(missing_ok=True)

    def _read(self, name: str) -> _Arrays:
        try:
            with np.load(self._file(name)) as arrays:
                return dict(arrays)
        except (OSError, EOFError, ValueError, zipfile.BadZipFile):
            return {}

    def _file(self, name: str) -> Path:
        return self._folder / f"{name}.npz"


def _embed_new(embed: Embed, kept: _Arrays, texts: Sequence[str]) -> NDArray[np.float32]:
    known = dict(zip(kept["texts"].astype(str), kept["vectors"], strict=True)) if kept else {}
    new = [text for text in dict.fromkeys(texts) if _digest(text) not in known]
    if new:
        known.update(zip(map(_digest, new), embed(new), strict=True))
    return np.array([known[_digest(text)] for text in texts])


def _digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:24]
