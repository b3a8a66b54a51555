"""Queries: the messages of chat platforms, from their receipt until the reply has been sent.

A gateway holds a lease on each one that it works on. When a lease ends, any gateway takes over.
"""

import time
from collections.abc import Collection
from dataclasses import dataclass, fields

from sqlalchemy import Connection, Engine, delete, func, insert, or_, select, update
from sqlalchemy.exc import IntegrityError

from howcome.store.cutoffs import Cutoffs
from howcome.store.database import transaction
from howcome.store.tables import deliveries

SECONDS_KEPT = 2 * 24 * 3600  # Telegram repeats an update for one day at most
MAX_OPEN_OF_ONE = 64


@dataclass(frozen=True, order=True)
class Delivery:
    id: int
    person: str
    address: str
    message: str
    received_at: float


_COLUMNS = [deliveries.c[field.name] for field in fields(Delivery)]
_IS_OPEN = deliveries.c.leased_until.is_not(None)


class Deliveries:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.cutoffs = Cutoffs(engine)

    def receive(
        self, person: str, message_id: str, address: str, message: str, lease: float
    ) -> Delivery | None:
        """None if this message has been received before, or is part of a flood."""
        now = time.time()
        waiting = select(func.count()).where(deliveries.c.person == person, _IS_OPEN)
        new = insert(deliveries).values(received_at=now, leased_until=now + lease)
        new = new.values(person=person, message_id=message_id, address=address, message=message)
        try:
            with transaction(self._engine, write=True) as connection:
                if connection.execute(waiting).scalar_one() >= MAX_OPEN_OF_ONE:
                    return None
                return Delivery(*connection.execute(new.returning(*_COLUMNS)).one())
        except IntegrityError:
            return None

    def open_before(self, delivery: Delivery) -> list[Delivery]:
        """The same person's earlier messages that still lack their reply. Oldest first."""
        query = select(*_COLUMNS).filter_by(person=delivery.person)
        query = query.where(_IS_OPEN, deliveries.c.id < delivery.id)
        with transaction(self._engine, write=False) as connection:
            return sorted(Delivery(*row) for row in connection.execute(query))

    def renew(self, ids: Collection[int], lease: float) -> None:
        query = update(deliveries).where(deliveries.c.id.in_(ids), _IS_OPEN)
        with transaction(self._engine, write=True) as connection:
            connection.execute(query.values(leased_until=time.time() + lease))

    def take_over(self, prefixes: Collection[str], lease: float) -> list[Delivery]:
        """Lease those whose lease has ended, of persons with these prefixes. Oldest first.

        Also deletes all that are too old to be repeated.
        """
        now, columns = time.time(), deliveries.c
        mine = or_(*(columns.person.startswith(prefix, autoescape=True) for prefix in prefixes))
        query = update(deliveries).where(columns.leased_until < now, mine)
        query = query.values(leased_until=now + lease)
        with transaction(self._engine, write=True) as connection:
            connection.execute(delete(deliveries).where(columns.received_at < now - SECONDS_KEPT))
            return sorted(Delivery(*row) for row in connection.execute(query.returning(*_COLUMNS)))

    def close(self, delivery: Delivery, *, may_repeat: bool = False) -> None:
        """Its text goes. With `may_repeat`, the same message again is received as a new one."""
        query = update(deliveries).filter_by(id=delivery.id)
        if may_repeat:  # the row stays, or SQLite would give its id to the next
            query = query.values(message_id=f"void {delivery.id}")
        with transaction(self._engine, write=True) as connection:
            connection.execute(query.values(message=None, leased_until=None))

    def last_address(self, person: str) -> str | None:
        with transaction(self._engine, write=False) as connection:
            return last_address(connection, person)


def erase_messages(connection: Connection, person: str, before: float) -> None:
    """Those that are still open get no reply. Their ids stay, to recognise repeats."""
    query = update(deliveries).filter_by(person=person).where(deliveries.c.received_at < before)
    connection.execute(query.values(message=None, leased_until=None))


def last_address(connection: Connection, person: str) -> str | None:
    query = select(deliveries.c.address).filter_by(person=person)
    return connection.execute(query.order_by(deliveries.c.id.desc()).limit(1)).scalar()
