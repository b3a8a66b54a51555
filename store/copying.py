"""Copying all that is worth keeping from one database to another, of either kind."""

from collections.abc import Callable

from sqlalchemy import Engine, insert, select

from howcome.store.database import transaction
from howcome.store.tables import (
    accounts,
    assignments,
    lessons,
    members,
    observations,
    people,
    pictures,
    revocations,
    spellings,
    turns,
    visitors,
)

# Searches are a cache, and a delivery, a cutoff or an invitation would be long out of date.
_TABLES = (
    people,
    lessons,
    turns,
    pictures,
    observations,
    visitors,
    members,
    spellings,
    accounts,
    revocations,
    assignments,
)
_ROWS_AT_ONCE = 1000


def is_empty(engine: Engine) -> bool:
    """Tell whether the database holds nothing that a copy would."""
    with transaction(engine, write=False) as connection:
        return not any(connection.execute(select(table).limit(1)).first() for table in _TABLES)


def copy_database(
    source: Engine, target: Engine, before_commit: Callable[[], None] = lambda: None
) -> None:
    """Copy one moment of `source`, which may be in use, in one transaction of `target`."""
    if source.dialect.name == "postgresql":
        source = source.execution_options(isolation_level="REPEATABLE READ")
    with transaction(source, write=False) as reading, transaction(target, write=True) as writing:
        for table in _TABLES:
            # The target counts its own ids, or its next one would be taken already.
            columns = [column for column in table.c if column is not table.autoincrement_column]
            query = select(*columns).order_by(*table.primary_key)
            rows = reading.execute(query.execution_options(yield_per=_ROWS_AT_ONCE))
            for part in rows.mappings().partitions():
                writing.execute(insert(table), [dict(row) for row in part])
        before_commit()
