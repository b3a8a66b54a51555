"""Queries: the progress and the results of searches."""

import time
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import Engine, delete, insert, select
from sqlalchemy.exc import IntegrityError

from howcome.store.database import transaction
from howcome.store.tables import searches

SECONDS_KEPT = 30 * 24 * 3600


@dataclass(frozen=True)
class SearchRecord:
    nodes: int = 0
    answer: str | None = None


class SearchRecords:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def read(self, key: str) -> SearchRecord:
        with transaction(self._engine, write=False) as connection:
            row = connection.execute(select(searches).filter_by(key=key)).first()
        return SearchRecord(row.nodes, row.answer) if row else SearchRecord()

    def probe(self) -> None:
        """Raises `StoreError` unless a write succeeds, as on a full disk or a locked database."""
        self.write("", SearchRecord())

    def discard(self, key: str, older_than: float) -> bool:
        """Returns whether the record was old enough, in seconds, to go."""
        old = delete(searches).filter_by(key=key)
        old = old.where(searches.c.written_at < time.time() - older_than)
        with transaction(self._engine, write=True) as connection:
            return connection.execute(old).rowcount > 0

    def write(self, key: str, record: SearchRecord) -> None:
        """Replace the progress of a search. Its first answer stays."""
        now = time.time()
        unanswered = (searches.c.key == key) & searches.c.answer.is_(None)
        expired = searches.c.written_at < now - SECONDS_KEPT
        row = {"key": key, "nodes": record.nodes, "answer": record.answer, "written_at": now}
        with suppress(IntegrityError), transaction(self._engine, write=True) as connection:
            connection.execute(delete(searches).where(unanswered | expired))
            connection.execute(insert(searches).values(row))
