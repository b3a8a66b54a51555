"""Topics as they were read, and the owner's edits to them. No learner sees a draft."""

from collections.abc import Callable, Mapping
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter

from howcome.explainer import Topic, TopicError
from howcome.explainer.authoring.edits import Edits, edited
from howcome.explainer.authoring.lineage import is_edition
from howcome.service.catalogue.library import Library, topic_name
from howcome.service.setup.whole_file import whole_file

_EDITS = TypeAdapter(Edits)


class Drafts:
    """A published topic that has no draft is its own draft, until it is first edited."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "topics" / "drafts"  # so that a backup has them
        self._lock = home / "drafts.lock"
        self._drafts = Library(self._folder)
        self.published = Library(home)

    def topics(self) -> Mapping[str, Topic]:
        """Give every topic as it was read, without its edits."""
        drafts = {name: it for name, it in self._drafts.topics().items() if self.has(name)}
        return {**self.published.topics(), **drafts}

    def has(self, name: str) -> bool:
        """Tell whether a draft is kept under this name."""
        return self._drafts.is_added(name)

    def keep(self, topic: Topic) -> None:
        """Store a new reading. Raises `TopicError` if an unrelated topic has its name."""
        with FileLock(self._lock):
            previous = self.topics().get(topic.id)
            if previous and not is_edition(topic, previous):
                raise TopicError(
                    f"the name '{topic.id}' belongs to '{previous.title}', and '{topic.title}' is "
                    "another topic. Give it another name, or remove the first."
                )
            self._drafts.add(topic, lambda topic: None, replace=True)

    def publish(self, topic: Topic, prepare: Callable[[Topic], object], *, replace: bool) -> None:
        """Add a topic to the library, with the edits that were made to any earlier edition."""
        previous = self.topics()[topic.id] if self.has(topic.id) else None
        is_same = previous is not None and is_edition(topic, previous)
        final = edited(topic, self.edits(topic.id)) if is_same else topic
        self.published.add(final, prepare, replace=replace)
        if not is_same:
            self.discard(topic.id)
        elif topic != previous:
            self.keep(topic)

    def edits(self, name: str) -> Edits:
        """Read the edits to a topic."""
        try:
            return _EDITS.validate_json(self._edits_file(name).read_bytes())
        except FileNotFoundError:
            return Edits()

    def edit(self, topic: Topic, change: Callable[[Edits], Edits]) -> None:
        """Change the edits, or raise `TopicError` if no topic could be made with them."""
        with FileLock(self._lock):
            edits = change(self.edits(topic.id))
            edited(topic, edits)
            if not self.has(topic.id):
                self._drafts.add(topic, lambda topic: None)
            with whole_file(self._edits_file(topic.id)) as file:
                file.write(_EDITS.dump_json(edits))

    def discard(self, name: str) -> None:
        """Delete a topic's draft and edits, if it has any."""
        if self.has(name):
            with FileLock(self._lock):
                self._edits_file(name).unlink(missing_ok=True)
                self._drafts.remove(name)

    def _edits_file(self, name: str) -> Path:
        return self._folder / f"{topic_name(name)}.json"
