"""Queries: the moments up to which a person's messages may no longer become turns.

A turn can outlast the wait for it, and can be under way while its person is forgotten. Either
would be stored after the person was told otherwise.
"""

import hashlib
import time
from collections.abc import Collection
from enum import StrEnum, auto

from sqlalchemy import Connection, Engine, delete, func, insert, select, update

from howcome.store.database import transaction
from howcome.store.tables import cutoffs

SECONDS_KEPT = 24 * 3600  # no message waits as long
MAX_SECONDS_AHEAD = 60  # a clock that was set back by more must not shut a person out


class Cause(StrEnum):
    FORGOTTEN = auto()
    GIVEN_UP = auto()


class CutOffError(Exception):
    """The message was given up, or its person was forgotten since. Nothing was written."""


class Cutoffs:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def cause(self, person: str, received_at: float) -> Cause | None:
        with transaction(self._engine, write=False) as connection:
            return cause_of(connection, person, received_at)

    def give_up(self, person: str, received_at: float) -> None:
        """On return, the message that came then either is a turn already or never will be."""
        with transaction(self._engine, write=True) as connection:
            cut_off(connection, person, received_at, Cause.GIVEN_UP)

    def with_jobs_left(self) -> list[int]:
        """The ids of those forgettings after which the job queue has not yet been cleared."""
        with transaction(self._engine, write=False) as connection:
            return list(connection.scalars(select(cutoffs.c.id).filter_by(jobs_left=True)))

    def note_jobs_gone(self, ids: Collection[int]) -> None:
        query = update(cutoffs).where(cutoffs.c.id.in_(ids))
        with transaction(self._engine, write=True) as connection:
            connection.execute(query.values(jobs_left=False))


def lock(connection: Connection, person: str) -> None:
    """Wait for others who write this person. In SQLite, a writer has no others."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(int(_digest(person)[:15], 16))))


def cut_off(connection: Connection, person: str, until: float, cause: Cause) -> None:
    lock(connection, person)
    old = delete(cutoffs).where(cutoffs.c.until < time.time() - SECONDS_KEPT)
    connection.execute(old.filter_by(jobs_left=False))
    new = insert(cutoffs).values(digest=_digest(person), until=until, cause=cause.value)
    connection.execute(new.values(jobs_left=cause is Cause.FORGOTTEN))


def cause_of(connection: Connection, person: str, received_at: float) -> Cause | None:
    applies = cutoffs.c.until.between(received_at, time.time() + MAX_SECONDS_AHEAD)
    query = select(cutoffs.c.cause).filter_by(digest=_digest(person)).where(applies)
    found = set(connection.scalars(query))
    return next((cause for cause in Cause if cause in found), None)


def _digest(person: str) -> str:
    return hashlib.sha256(person.encode()).hexdigest()
