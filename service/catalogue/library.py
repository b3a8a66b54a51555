"""The topics that come with howcome, and those that have been added under HOWCOME_HOME."""

import logging
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter, ValidationError

from howcome.explainer import Topic, TopicError, load_topic
from howcome.explainer.authoring.lineage import is_edition, succeeding
from howcome.explainer.authoring.names import slug
from howcome.explainer.formats.files import READERS, copy_picture
from howcome.service.catalogue.sharing import FIRST_TOPIC, Sharing
from howcome.service.setup.whole_file import whole_file

_TOPIC = TypeAdapter(Topic)
_PICTURE = re.compile(r"\b[0-9a-f]{24}\b")  # the name that `copy_picture` gives

logger = logging.getLogger(__name__)


@cache
def bundled_topics() -> Mapping[str, Topic]:
    """Load the topics that come with howcome."""
    folder = Path(str(files("howcome") / "data" / "topics"))
    paths = [path for path in folder.glob("*/*") if path.suffix in READERS]
    paths.sort(key=lambda path: (path.stem != FIRST_TOPIC, path.stem))
    return {path.stem: load_topic(path) for path in paths}


def topic_name(text: str) -> str:
    """The form in which a name is stored: "Fire Drill" is "fire-drill"."""
    if not (name := slug(text)):
        raise TopicError(f"'{text}' cannot name a topic: it has no letter or digit")
    return name


class Library:
    """An added topic is one JSON file, so other processes see the old version or the new."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "topics"
        self.sharing = Sharing(home, "topics")
        self._pictures = self._folder / "pictures"
        self._loaded: dict[tuple[str, int, int], Topic | None] = {}

    def topics(self) -> Mapping[str, Topic]:
        """As they are now. One added under a bundled topic's name stands in for that."""
        before, loaded = self._loaded, {}
        for path in sorted(self._folder.glob("*.json")):
            try:
                status = path.stat()
                version = (path.name, status.st_ino, status.st_mtime_ns)
                loaded[version] = before[version] if version in before else self._load(path)
            except FileNotFoundError:
                continue  # removed since the folder was listed
        self._loaded = loaded
        return {**bundled_topics(), **{topic.id: topic for topic in loaded.values() if topic}}

    def named(self, name: str) -> Topic:
        topics = self.topics()
        if slug(name) not in topics:
            raise TopicError(f"there is no topic '{name}'; choose from {', '.join(topics)}")
        return topics[slug(name)]

    def named_or_read(
        self, name_or_file: str, read: Callable[[Path], Topic] = load_topic
    ) -> Topic:
        """Find a topic by its name, or `read` it. A chat message must never name a file."""
        path = Path(name_or_file)
        is_file = path.suffix.lower() in READERS or path.is_file() or os.sep in name_or_file
        is_folder = path.is_dir() and slug(name_or_file) not in self.topics()
        return read(path) if is_file or is_folder else self.named(name_or_file)

    def is_added(self, name: str) -> bool:
        return self._file(name).is_file()

    def add(
        self, topic: Topic, prepare: Callable[[Topic], object], *, replace: bool = False
    ) -> None:
        """Store a topic with its pictures. Nobody sees it before `prepare` has succeeded.

        Raises `TopicError` if an unrelated topic has the name, unless that is to be replaced.
        """
        self._previous(topic, replace)  # so that a refusal does not wait for `prepare`
        prepare(topic)
        with self._changing():
            previous = self._previous(topic, replace)
            if not (previous and is_edition(topic, previous)):
                self.sharing.withdraw(topic.id)
            if previous:
                topic = succeeding(topic, previous)
            with whole_file(self._file(topic.id)) as file:
                stored = topic.with_pictures_at(self._copied)
                file.write(_TOPIC.dump_json(stored, exclude_defaults=True))

    def remove(self, name: str) -> None:
        if not self.is_added(name):
            self.named(name)
            raise TopicError(f"'{name}' comes with howcome, and cannot be removed")
        with self._changing():
            self._file(name).unlink()
            self.sharing.withdraw(topic_name(name))

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """One change at a time. After it, the pictures that no topic names are deleted."""
        self._folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self._folder.with_suffix(".lock")):
            yield
            if pictures := list(self._pictures.glob("*")):
                # As text, so that a topic that cannot be loaded keeps its pictures too.
                texts = (path.read_text("latin-1") for path in self._folder.glob("*.json"))
                named = {name for text in texts for name in _PICTURE.findall(text)}
                for path in pictures:
                    if _PICTURE.fullmatch(path.stem) and path.stem not in named:
                        path.unlink()

    def _copied(self, picture: Path) -> Path:
        return Path(copy_picture(picture, self._pictures).name)

    def _previous(self, topic: Topic, replace: bool) -> Topic | None:
        """Return the topic whose place this one takes. A bundled one is only hidden by it."""
        if not self.is_added(topic.id):
            return bundled_topics().get(topic.id)
        previous = self._load(self._file(topic.id))
        if previous and not (replace or is_edition(topic, previous)):
            raise TopicError(
                f"the name '{topic.id}' belongs to {_described(previous)}, and "
                f"{_described(topic)} is another topic. Choose a name with --name, or use "
                "--replace, which drops the first topic and what learners know of it."
            )
        return previous

    def _file(self, name: str) -> Path:
        return self._folder / f"{topic_name(name)}.json"

    def _load(self, path: Path) -> Topic | None:
        try:
            topic = _TOPIC.validate_json(path.read_bytes())
        except ValidationError:
            logger.warning("%s is damaged and left out; add the topic again.", path)
            return None
        return topic.with_pictures_at(self._pictures.joinpath)


def _described(topic: Topic) -> str:
    return f"'{topic.title}' from {topic.origin}" if topic.origin else f"'{topic.title}'"
