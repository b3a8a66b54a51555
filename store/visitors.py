"""Queries: the tokens issued to the web."""

import time

from sqlalchemy import Engine, delete, insert, select, update

from howcome.store.database import transaction
from howcome.store.tables import visitors

DAY = 24 * 3600


class Visitors:
    """Only the digest of a token is kept, so a copy of the database lets nobody in.

    A token expires once it has not been used for so many `days`.
    """

    def __init__(self, engine: Engine, days: float) -> None:
        self._engine = engine
        self._seconds = days * DAY

    def add(self, digest: str, person: str, expires_at: float | None = None) -> None:
        """Make a token the only one of a person's. At `expires_at` it ends even if it is used."""
        now = time.time()
        with transaction(self._engine, write=True) as connection:
            connection.execute(delete(visitors).filter_by(person=person))
            values = {"digest": digest, "person": person, "issued_at": now, "used_at": now}
            connection.execute(insert(visitors).values(expires_at=expires_at, **values))

    def end(self, person: str) -> None:
        """End a person's token."""
        with transaction(self._engine, write=True) as connection:
            connection.execute(delete(visitors).filter_by(person=person))

    def person(self, digest: str) -> str | None:
        """Return whose a token is, and note its use. None if it is unknown or has expired."""
        now = time.time()
        with transaction(self._engine, write=False) as connection:
            row = connection.execute(select(visitors).filter_by(digest=digest)).first()
        if row is None or now - row.used_at > self._seconds:
            return None
        if row.expires_at is not None and now > row.expires_at:
            return None
        if now - row.used_at > min(DAY, self._seconds / 2):  # so that most requests write nothing
            with transaction(self._engine, write=True) as connection:
                connection.execute(update(visitors).filter_by(digest=digest).values(used_at=now))
        return str(row.person)
