"""Queries: the people who are let in, and their invitations.

A member has a name, and an identity for each browser and chat platform that they have joined with.
"""

import time
from dataclasses import dataclass

from sqlalchemy import Engine, delete, func, insert, select, update

from howcome.store.cutoffs import lock
from howcome.store.database import transaction
from howcome.store.progress import name_of, pool_progress
from howcome.store.tables import assignments, invitations, members, visitors


@dataclass(frozen=True)
class Member:
    """`identities` is 0 for someone who has not followed their invitation yet."""

    name: str
    identities: int


class Members:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def invite(self, digest: str, name: str, expires_at: float) -> None:
        """Keep an invitation by the digest of its code."""
        with transaction(self._engine, write=True) as connection:
            connection.execute(delete(invitations).where(invitations.c.expires_at < time.time()))
            values = {"digest": digest, "name": name, "expires_at": expires_at}
            connection.execute(insert(invitations).values(values))

    def redeem(self, digest: str, person: str) -> str | None:
        """Use up an invitation, and return its name. None if it is unknown, used or too old.

        An identity that is another member's stays theirs, and the invitation stays valid.
        """
        valid = (invitations.c.digest == digest) & (invitations.c.expires_at >= time.time())
        with transaction(self._engine, write=True) as connection:
            if own_name := name_of(connection, person):
                valid &= invitations.c.name == own_name
            used = delete(invitations).where(valid).returning(invitations.c.name)
            name: str | None = connection.scalar(used)
            if name is not None:
                lock(connection, name)
                connection.execute(delete(members).filter_by(person=person))
                values = {"name": name, "joined_at": time.time(), "is_let_in": True}
                pool_progress(connection, name, person)
                connection.execute(insert(members).values(person=person, **values))
            return name

    def name_of(self, person: str) -> str | None:
        """Return the name under which an identity is let in, if it is."""
        query = select(members.c.name).filter_by(person=person, is_let_in=True)
        with transaction(self._engine, write=False) as connection:
            name: str | None = connection.scalar(query)
            return name

    def identities(self, name: str) -> list[str]:
        """List a member's identities, also those that are no longer let in."""
        with transaction(self._engine, write=False) as connection:
            return list(connection.scalars(select(members.c.person).filter_by(name=name)))

    def everyone(self) -> list[Member]:
        """List those who are let in or have an open invitation, by name."""
        joined = select(members.c.name, func.count()).filter_by(is_let_in=True).group_by("name")
        invited = select(invitations.c.name).where(invitations.c.expires_at >= time.time())
        with transaction(self._engine, write=False) as connection:
            counts = dict.fromkeys(connection.scalars(invited), 0)
            counts.update(connection.execute(joined).all())
        return [Member(name, count) for name, count in sorted(counts.items())]

    def revoke(self, name: str) -> None:
        """End a member's invitations, tokens and access. A new invitation finds their progress."""
        own = select(members.c.person).filter_by(name=name)
        with transaction(self._engine, write=True) as connection:
            connection.execute(delete(invitations).filter_by(name=name))
            connection.execute(delete(visitors).where(visitors.c.person.in_(own)))
            connection.execute(update(members).filter_by(name=name).values(is_let_in=False))

    def erase(self, name: str) -> None:
        """Delete a name, its assignments, and which identities were its."""
        with transaction(self._engine, write=True) as connection:
            connection.execute(delete(assignments).filter_by(name=name))
            connection.execute(delete(members).filter_by(name=name))
