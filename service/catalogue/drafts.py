"""Topics as they were read, and the owner's edits to them. No learner sees a draft."""

import dataclasses
from collections.abc import Callable, Mapping
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter

from howcome.explainer import Topic, TopicError
from howcome.explainer.authoring.editions import Changes, carried_over, changes_between
from howcome.explainer.authoring.edits import Edits, edited
from howcome.explainer.authoring.lineage import is_edition
from howcome.explainer.questions.graded_tests import edition_of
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
            self._store(topic, self._edits_for(topic))

    def publish(
        self, topic: Topic, prepare: Callable[[Topic], object], *, replace: bool
    ) -> Changes:
        """Add a topic to the library with its edits, and return how it differs from the last."""
        previous = self.topics().get(topic.id)
        is_same = previous is not None and is_edition(topic, previous)
        edits = self._edits_for(topic) if is_same else Edits()
        final = self._numbered(edited(topic, edits))
        changes = self.changes(final, edits) if is_same else Changes()
        self.published.add(final, prepare, replace=replace)
        if not is_same:
            self.discard(topic.id)
        elif topic != previous and (self.has(topic.id) or edits != Edits()):
            with FileLock(self._lock):
                self._store(topic, edits)
        return changes

    def changes(self, final: Topic, edits: Edits) -> Changes:
        """Compare a topic, with its edits made, to the published edition if there is one."""
        published = self.published.topics().get(final.id)
        return changes_between(published, final, edits) if published else Changes()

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
            self._write(topic.id, edits)

    def discard(self, name: str) -> None:
        """Delete a topic's draft and edits, if it has any."""
        if self.has(name):
            with FileLock(self._lock):
                self._edits_file(name).unlink(missing_ok=True)
                self._drafts.remove(name)

    def _edits_for(self, topic: Topic) -> Edits:
        previous, edits = self.topics().get(topic.id), self.edits(topic.id)
        return carried_over(edits, previous, topic) if previous else edits

    def _numbered(self, final: Topic) -> Topic:
        number = 1
        if last := self.published.topics().get(final.id):
            number = last.edition_number + (edition_of(final) != edition_of(last))
        return dataclasses.replace(final, edition_number=number)

    def _store(self, topic: Topic, edits: Edits) -> None:
        self._drafts.add(topic, lambda topic: None, replace=True)
        self._write(topic.id, edits)

    def _write(self, name: str, edits: Edits) -> None:
        with whole_file(self._edits_file(name)) as file:
            file.write(_EDITS.dump_json(edits))

    def _edits_file(self, name: str) -> Path:
        return self._folder / f"{topic_name(name)}.json"
