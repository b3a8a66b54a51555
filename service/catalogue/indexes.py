"""The cache of indexes, so that `topic add` pays for the embeddings and no turn does."""

import hashlib
import json
import logging
import re
import zipfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from howcome.explainer import Embed, Topic
from howcome.explainer.formats.source import Progress, no_progress
from howcome.explainer.retrieval.index import IndexTables, indexed_texts
from howcome.service.setup.logs import PROGRESS
from howcome.service.setup.settings import Settings
from howcome.service.setup.whole_file import whole_file

EDITIONS_KEPT = 3  # under one name, since homes that share a cache may each have their own
TEXTS_A_STEP = 128  # embedded between two reports of progress

_TOKEN = re.compile(r"[^\W_]+|\S")  # roughly as the sentence model counts
# Besides the topic, an index depends on how these files read a text.
_RECIPE = ("retrieval/index.py", "language/words.py", "language/lexicon.yaml")

_Arrays = Mapping[str, NDArray[Any]]

logger = logging.getLogger(PROGRESS)


class Indexes:
    """An index is found by its topic's name and content, wherever the home lies."""

    def __init__(
        self, settings: Settings, embed: Embed | None, progress: Progress = no_progress
    ) -> None:
        self._folder = settings.cache / "indexes" / _digest(str(settings.embeddings))
        self._embed = embed
        self._progress = progress

    def tables(self, topic: Topic) -> IndexTables:
        """From the cache, or else made and kept. After an edit, only new texts are embedded."""
        if self._embed is None:
            return IndexTables.of(topic, None)
        texts = indexed_texts(topic)
        explainer = files("howcome.explainer")
        recipe = (explainer.joinpath(name).read_text("utf-8") for name in _RECIPE)
        examples = (text for fact in topic.fact_by_id.values() for text in fact.examples)
        path = self._folder / topic.id / f"{_digest(topic.title, *recipe, *texts, *examples)}.npz"
        if kept := _read(path):
            spellings, vocabulary = json.loads(kept["words"].tobytes())
            return IndexTables(spellings, vocabulary, kept["pairs"], kept["vectors"])
        earlier = _newest_first(path.parent)
        known = _vectors_in(earlier[0]) if earlier else {}
        tables = IndexTables.of(topic, partial(self._embed_new, self._embed, topic.id, known))
        words = json.dumps([tables.spellings, tables.vocabulary]).encode()
        with whole_file(path) as file:
            np.savez(
                file,
                words=np.frombuffer(words, np.uint8),
                pairs=tables.pairs,
                vectors=np.asarray(tables.vectors),
                texts=np.array([_digest(text) for text in texts], dtype="S"),
            )
        for outdated in _newest_first(path.parent)[EDITIONS_KEPT:]:
            outdated.unlink(missing_ok=True)
        return tables

    def remove(self, name: str) -> None:
        """Delete the indexes of every edition, whichever model or version made them.

        Another home that shares the cache and the name builds its index again.
        """
        for pattern in (f"*/{name}/*.npz", f"*/{name}.npz"):
            for path in self._folder.parent.glob(pattern):
                path.unlink(missing_ok=True)

    def _embed_new(
        self, embed: Embed, name: str, known: dict[str, NDArray[np.float32]], texts: Sequence[str]
    ) -> NDArray[np.float32]:
        new = [text for text in dict.fromkeys(texts) if _digest(text) not in known]
        # A batch costs as much as if each text were its longest, so like goes with like.
        new.sort(key=lambda text: -len(_TOKEN.findall(text)))
        for start in range(0, len(new), TEXTS_A_STEP):
            logger.info("Indexing %s: %d of %d texts", name, start, len(new))
            batch = new[start : start + TEXTS_A_STEP]
            known.update(zip(map(_digest, batch), embed(batch), strict=True))
            self._progress(start + len(batch), len(new))
        return np.array([known[_digest(text)] for text in texts])


def _read(path: Path) -> _Arrays:
    try:
        with np.load(path) as arrays:
            return dict(arrays)
    except (OSError, EOFError, ValueError, zipfile.BadZipFile):
        return {}


def _vectors_in(path: Path) -> dict[str, NDArray[np.float32]]:
    """Read the vectors of an index, by the digests of their texts."""
    kept = _read(path)
    return dict(zip(kept["texts"].astype(str), kept["vectors"], strict=True)) if kept else {}


def _newest_first(folder: Path) -> list[Path]:
    written = {}
    for path in folder.glob("*.npz"):
        with suppress(FileNotFoundError):  # another process has deleted it
            written[path] = path.stat().st_mtime_ns
    return sorted(written, key=written.__getitem__, reverse=True)


def _digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:24]
