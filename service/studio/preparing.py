"""The slow work on a topic, which is done in an isolated process: reading and indexing."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from howcome.explainer import TopicError
from howcome.explainer.formats.files import read_topic
from howcome.service.catalogue.drafts import Drafts
from howcome.service.catalogue.indexes import Indexes
from howcome.service.catalogue.library import topic_name
from howcome.service.inference.authoring import authoring_models
from howcome.service.inference.embedder import Embedder
from howcome.service.inference.sentence_model import fetch_sentence_model
from howcome.service.setup.settings import Settings

WARNINGS_KEPT = 100


@dataclass(frozen=True)
class Drafted:
    """The name of a new draft, and what its reader warned of."""

    topic: str
    warnings: tuple[str, ...]


class Preparer:
    def __init__(
        self, settings: Settings, progress: Callable[[int, int], None] = lambda done, total: None
    ) -> None:
        self._settings = settings
        self._progress = progress
        self._drafts = Drafts(settings.home)

    def read(self, path: Path, name: str, scratch: Path) -> Drafted:
        """Read a file or a folder into a draft. Raises `TopicError`, and then changes nothing."""
        models = authoring_models(self._settings)
        tempfile.tempdir = str(scratch)  # this process is killed, so it cannot clear up
        try:
            reading = read_topic(path, self._progress, models)
        except TopicError as error:
            raise TopicError(str(error).replace(f"{path.parent}/", "")) from None
        topic = replace(reading.topic, id=topic_name(name or reading.topic.id), origin="")
        self._drafts.keep(topic)
        warnings = list(map(str, reading.warnings[:WARNINGS_KEPT]))
        if (more := len(reading.warnings) - WARNINGS_KEPT) > 0:
            warnings.append(f"There are {more:,} more warnings.")
        omissions = (omission for part in reading.coverage for omission in part.omissions)
        warnings += [f"Left out: {rule}" for rule in dict.fromkeys(it.rule for it in omissions)]
        return Drafted(topic.id, tuple(warnings))

    def publish(self, name: str) -> None:
        """Index a draft with its edits, and hand it to the learners."""
        indexes = Indexes(self._settings, Embedder(fetch_sentence_model(self._settings)))
        self._drafts.publish(self._drafts.topics()[name], indexes.tables, replace=True)
