"""Queries: a person's last turns."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import Connection, Engine, Select, delete, func, insert, select

from howcome.store.database import transaction
from howcome.store.tables import turns

TURNS_KEPT = 200
"""How many of a person's last turns are kept, and so recognised when they arrive again."""

_TURNS = select(turns.c.message_id, turns.c.said, turns.c.reply, turns.c.number)


@dataclass(frozen=True)
class TurnRecord:
    message_id: str
    said: str | None
    reply: str
    number: int = 0


class Turns:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def find(self, person: str, message_id: str) -> TurnRecord | None:
        found = self._read(_TURNS.filter_by(person=person, message_id=message_id))
        return found[0] if found else None

    def last(self, person: str) -> TurnRecord | None:
        query = _TURNS.filter_by(person=person).order_by(turns.c.number.desc())
        found = self._read(query.limit(1))
        return found[0] if found else None

    def after(self, person: str, number: int) -> list[TurnRecord]:
        query = _TURNS.filter_by(person=person).where(turns.c.number > number)
        return self._read(query.order_by(turns.c.number))

    def last_numbers(self, persons: Collection[str]) -> dict[str, int]:
        query = select(turns.c.person, func.max(turns.c.number)).group_by(turns.c.person)
        with transaction(self._engine, write=False) as connection:
            rows = connection.execute(query.where(turns.c.person.in_(persons)))
            return {row[0]: row[1] for row in rows}

    def _read(self, query: Select[*tuple[Any, ...]]) -> list[TurnRecord]:
        with transaction(self._engine, write=False) as connection:
            return [TurnRecord(*row) for row in connection.execute(query)]


def has_turn(connection: Connection, person: str, message_id: str) -> bool:
    query = select(turns.c.number).filter_by(person=person, message_id=message_id)
    return connection.scalar(query) is not None


def next_number(connection: Connection, person: str) -> int:
    last = connection.scalar(select(func.max(turns.c.number)).where(turns.c.person == person))
    return (last or 0) + 1


def append_turn(connection: Connection, person: str, turn: TurnRecord) -> None:
    connection.execute(insert(turns).values(person=person, **asdict(turn)))
    old = turns.c.number <= turn.number - TURNS_KEPT
    connection.execute(delete(turns).where(turns.c.person == person, old))
