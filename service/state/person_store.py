"""People, typed, on top of the store's JSON."""

import time
from collections.abc import Collection, Sequence

from pydantic import TypeAdapter

from howcome.explainer import Lesson, Partner
from howcome.service.messages import Incoming, Reply
from howcome.service.state.person import Person
from howcome.service.state.turn_store import FOCUS, REPLY, TurnStore
from howcome.store.cutoffs import CutOffError
from howcome.store.observations import Observation
from howcome.store.people import Record
from howcome.store.turns import TurnRecord

_PARTNER = TypeAdapter(Partner)
_LESSON = TypeAdapter(Lesson)


class PersonStore(TurnStore):
    """The turn store, with the means to read a whole person and to write their turns."""

    def recall(self, key: str) -> tuple[Person, int]:
        """A person and the number of their turns so far, which is 0 for a stranger."""
        record = self.people.read(key)
        if record is None:
            return Person(), 0
        person = Person(
            partner=_PARTNER.validate_json(record.partner),
            focus=FOCUS.validate_json(record.focus),
            lessons={topic: _LESSON.validate_json(text) for topic, text in record.lessons.items()},
        )
        return person, record.revision

    def keep(
        self,
        incoming: Incoming,
        reply: Reply,
        person: Person | None,
        turn: int,
        observed: Sequence[Observation] = (),
    ) -> None:
        """Store turn number `turn`, or raise `ConflictError` if another got there first.

        With no `person`, they are forgotten, and so are the words that asked for it. Raises
        `CutOffError` for a message that may no longer count.
        """
        key, at = incoming.person, incoming.received_at
        text = REPLY.dump_json(reply, exclude={"number", "refusal"}).decode()
        if person is None:
            self._release(self.people.forget(key, at, TurnRecord(incoming.id, None, text)))
            return
        stored = TurnRecord(incoming.id, None if incoming.event else incoming.text, text)
        pictures = self.picture_files.drawn_for(reply)
        try:
            self.people.write_turn(key, stored, _record(person, turn), observed, pictures, at)
        except CutOffError:
            self._release(pictures)
            raise

    def revise(self, key: str, person: Person, revision: int) -> None:
        """Store a change outside any turn, or raise `ConflictError` if another got there first."""
        self.people.revise(key, _record(person, revision))

    def learners(self, topic: str) -> list[tuple[Partner, Lesson]]:
        """Everyone who has begun a topic, without their names."""
        return [
            (_PARTNER.validate_json(partner), _LESSON.validate_json(lesson))
            for partner, lesson in self.observations.learners(topic)
        ]

    def forget(self, key: str) -> None:
        self._release(self.people.forget(key, time.time()))

    def _release(self, pictures: Collection[str]) -> None:
        """Delete the files of those that nobody else was shown."""
        for path in self.picture_files.files(self.shown_pictures.unshown(pictures)):
            path.unlink(missing_ok=True)


def _record(person: Person, revision: int) -> Record:
    reminders = person.focus.reminders
    return Record(
        revision,
        partner=_PARTNER.dump_json(person.partner).decode(),
        focus=FOCUS.dump_json(person.focus).decode(),
        lessons={key: _LESSON.dump_json(each).decode() for key, each in person.lessons.items()},
        waiting=bool(person.focus.jobs),
        wants_reminders=reminders is not None,
        remind_at=reminders.at.timestamp() if reminders and reminders.at else None,
    )
