"""Queries: who was shown which picture. People who ask the same share one file."""

from collections.abc import Collection

from sqlalchemy import Connection, Engine, delete, insert, select

from howcome.store.database import transaction
from howcome.store.tables import pictures


class ShownPictures:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def names(self) -> list[str]:
        with transaction(self._engine, write=False) as connection:
            return list(connection.scalars(select(pictures.c.name).distinct()))

    def unshown(self, names: Collection[str]) -> list[str]:
        """Those of the names that belong to nobody."""
        with transaction(self._engine, write=False) as connection:
            anybody = select(pictures.c.name).limit(1)
            return [name for name in names if not connection.scalar(anybody.filter_by(name=name))]


def add_pictures(connection: Connection, person: str, names: Collection[str]) -> None:
    for name in names:
        if not connection.scalar(select(pictures.c.name).filter_by(person=person, name=name)):
            connection.execute(insert(pictures).values(person=person, name=name))


def erase_pictures(connection: Connection, person: str) -> list[str]:
    """Returns their names."""
    query = delete(pictures).filter_by(person=person)
    return list(connection.scalars(query.returning(pictures.c.name)))
