"""Queries: read what is stored of a person, and write one turn of theirs."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from typing import NamedTuple

from sqlalchemy import Connection, Engine, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from howcome.store.cutoffs import Cause, CutOffError, cause_of, cut_off, lock
from howcome.store.database import transaction
from howcome.store.deliveries import erase_messages, last_address
from howcome.store.observations import Observation
from howcome.store.pictures import add_pictures, erase_pictures
from howcome.store.progress import copy_progress, identities_of, name_of, write_lessons
from howcome.store.tables import lessons, observations, people, turns
from howcome.store.turns import TurnRecord, append_turn, has_turn, next_number

REMINDERS_AT_ONCE = 10


class ConflictError(Exception):
    """Another turn of this person was stored first. Nothing was written."""


@dataclass(frozen=True)
class Record:
    """A person's state as JSON texts. `revision` counts the changes that led to it."""

    revision: int
    partner: str
    focus: str
    lessons: Mapping[str, str]
    waiting: bool = False
    wants_reminders: bool = False
    remind_at: float | None = None


class Reminder(NamedTuple):
    person: str
    at: float
    address: str


class People:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def read(self, person: str) -> Record | None:
        with transaction(self._engine, write=False) as connection:
            row = connection.execute(select(people).where(people.c.person == person)).first()
            if row is None:
                return None
            rows = connection.execute(select(lessons).where(lessons.c.person == person))
            by_topic = {lesson.topic: lesson.lesson for lesson in rows}
            return Record(row.revision, row.partner, row.focus, by_topic, row.waiting)

    def waiting(self, prefix: str) -> dict[str, str]:
        """The focus of everyone with this prefix who waits for a search."""
        query = select(people.c.person, people.c.focus).filter_by(waiting=True)
        with transaction(self._engine, write=False) as connection:
            rows = connection.execute(query.where(people.c.person.startswith(prefix)))
            return {row.person: row.focus for row in rows}

    def to_remind(self, prefix: str, now: float) -> list[Reminder]:
        """Those with this prefix whose reminder is due. The longest overdue come first."""
        columns = people.c
        query = select(columns.person, columns.remind_at, columns.remind_address)
        query = query.where(columns.remind_at <= now, columns.remind_address.is_not(None))
        query = query.where(columns.person.startswith(prefix)).order_by(columns.remind_at)
        with transaction(self._engine, write=False) as connection:
            return [Reminder(*row) for row in connection.execute(query.limit(REMINDERS_AT_ONCE))]

    def write_turn(
        self,
        person: str,
        turn: TurnRecord,
        record: Record,
        observed: Sequence[Observation] = (),
        pictures: Collection[str] = (),
        received_at: float = math.inf,
    ) -> None:
        """Store a reply and the state that it leads to, both or neither.

        `record.revision` must follow the stored one.
        """
        with self._writing_turn(person, turn, received_at) as connection:
            _save(connection, person, record)
            add_pictures(connection, person, pictures)
            for observation in observed:
                connection.execute(
                    insert(observations).values(person=person, **asdict(observation))
                )

    def revise(self, person: str, record: Record) -> None:
        """Store a change that is no turn. `record.revision` must follow the stored one."""
        with transaction(self._engine, write=True) as connection:
            _lock(connection, person)
            _save(connection, person, record)

    def forget(self, person: str, asked_at: float, turn: TurnRecord | None = None) -> list[str]:
        """Leaves only the `turn` that says so. Returns the names of the person's pictures.

        A member is forgotten under all of their identities. What they sent before `asked_at`
        will not be stored any more, wherever it waits.
        """
        with (
            self._writing_turn(person, turn, asked_at)
            if turn
            else transaction(self._engine, write=True)
        ) as connection:
            _lock(connection, person)
            pictures = []
            for identity in (person, *_other_identities(connection, person)):
                cut_off(connection, identity, asked_at, Cause.FORGOTTEN)
                for table in (turns, observations, lessons, people):
                    connection.execute(delete(table).filter_by(person=identity))
                erase_messages(connection, identity, asked_at)
                pictures += erase_pictures(connection, identity)
            return pictures

    @contextmanager
    def _writing_turn(
        self, person: str, turn: TurnRecord, received_at: float
    ) -> Iterator[Connection]:
        try:
            with transaction(self._engine, write=True) as connection:
                _lock(connection, person)
                if has_turn(connection, person, turn.message_id):
                    raise ConflictError
                if cause_of(connection, person, received_at):
                    raise CutOffError
                number = next_number(connection, person)  # first, so that an old button stays old
                yield connection
                append_turn(connection, person, replace(turn, number=number))
        except IntegrityError as error:
            raise ConflictError from error


def _save(connection: Connection, person: str, record: Record) -> None:
    state = {
        "revision": record.revision,
        "partner": record.partner,
        "focus": record.focus,
        "waiting": record.waiting,
        "remind_at": record.remind_at,
        "remind_address": _address(connection, person) if record.wants_reminders else None,
    }
    if record.revision == 1:
        connection.execute(insert(people).values(person=person, **state))
    else:
        unchanged = update(people).filter_by(person=person, revision=record.revision - 1)
        if connection.execute(unchanged.values(state)).rowcount == 0:
            raise ConflictError
    write_lessons(connection, person, record.lessons)
    for identity in _other_identities(connection, person):
        copy_progress(connection, identity, record.partner, record.lessons)


def _lock(connection: Connection, person: str) -> None:
    """A member's name comes first, so that two of their identities never wait for each other."""
    if name := name_of(connection, person):
        lock(connection, name)
    lock(connection, person)


def _other_identities(connection: Connection, person: str) -> list[str]:
    name = name_of(connection, person)
    return [it for it in identities_of(connection, name) if it != person] if name else []


def _address(connection: Connection, person: str) -> str | None:
    """Where the person asked for reminders: the address kept since, or else where they write."""
    kept = select(people.c.remind_address).filter_by(person=person)
    return connection.scalar(kept) or last_address(connection, person)
