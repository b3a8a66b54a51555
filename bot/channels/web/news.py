"""Whether a chat that is opened again should be greeted, to tell of a new edition."""

from functools import cached_property
from typing import TYPE_CHECKING

from howcome.service.setup.settings import Settings
from howcome.service.state.invitations import digest_of
from howcome.service.state.turn_store import TurnStore

if TYPE_CHECKING:
    from howcome.service.catalogue.library import Library


class News:
    """The engines take seconds to import, so they are left alone until someone has a test."""

    def __init__(self, settings: Settings, store: TurnStore) -> None:
        self._settings = settings
        self._store = store

    def id_for(self, person: str) -> str | None:
        """Name the editions that have changed since the person passed them, if there are any."""
        tested = [record for record in self._store.assignments.of_person(person) if record.tests]
        if not tested:
            return None
        from howcome.explainer.questions.graded_tests import Syllabus, edition_of
        from howcome.service.state.assignments import Assigned

        topics = self._library.topics()
        editions = [
            edition_of(topic)
            for record in tested
            if (topic := topics.get(record.assignment.topic))
            and Assigned.of(record).changed(Syllabus(topic))
        ]
        return f"news-{digest_of(' '.join(editions))[:16]}" if editions else None

    @cached_property
    def _library(self) -> "Library":
        from howcome.service.catalogue.library import Library

        return Library(self._settings.home)
