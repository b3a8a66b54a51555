"""Queries: the people who are let in, and their invitations.

A member has a name, and an identity for each browser and chat platform that they have joined with.
"""

import time
from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, Engine, delete, func, insert, select, update

from howcome.store.accounts import Account, bar, holder_of, is_barred, lift_bar, link
from howcome.store.cutoffs import lock
from howcome.store.database import transaction
from howcome.store.progress import identities_of, name_of, pool_progress
from howcome.store.tables import accounts, assignments, invitations, members, spellings, visitors


class RevokedError(Exception):
    """The account, or its address, has been shut out."""


class NameTakenError(Exception):
    """A new account's address is the name of someone who was invited or has another account."""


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

    def spell(self, typed: Mapping[str, str]) -> None:
        """Keep how each name was typed."""
        with transaction(self._engine, write=True) as connection:
            for name, spelling in sorted(typed.items()):
                lock(connection, name)
                connection.execute(delete(spellings).filter_by(name=name))
                connection.execute(insert(spellings).values(name=name, spelling=spelling))

    def spellings(self) -> dict[str, str]:
        """Give the names that were typed with capitals, by their stored form."""
        with transaction(self._engine, write=False) as connection:
            return {row.name: row.spelling for row in connection.execute(select(spellings))}

    def spelling_of(self, name: str) -> str:
        """Give a stored name as it was typed."""
        with transaction(self._engine, write=False) as connection:
            return connection.scalar(select(spellings.c.spelling).filter_by(name=name)) or name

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
                lift_bar(connection, name)
                _join(connection, name, person)
            return name

    def sign_in(self, account: Account, earlier: str | None, fresh: str) -> tuple[str, str]:
        """Let an account's holder in, and return their name and their identity.

        That is the `earlier` one, unless there is none or it is another member's. A name that
        is taken goes to a new account only if `earlier` is let in under it.
        """
        with transaction(self._engine, write=True) as connection:
            lock(connection, account.digest)
            holder = holder_of(connection, account)
            name = holder or account.name
            lock(connection, name)
            if is_barred(connection, account):
                raise RevokedError
            if holder is None:
                proven = select(members.c.name).filter_by(person=earlier, is_let_in=True)
                if _is_taken(connection, name) and connection.scalar(proven) != name:
                    raise NameTakenError
                link(connection, account)
            person = fresh
            if earlier is not None and name_of(connection, earlier) in (None, name):
                person = earlier
            _join(connection, name, person)
            return name, person

    def issuers(self, person: str) -> list[str]:
        """List the providers at which the member with this identity has an account."""
        query = select(accounts.c.issuer).join(members, members.c.name == accounts.c.name)
        with transaction(self._engine, write=False) as connection:
            return sorted(connection.scalars(query.where(members.c.person == person)))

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
            lock(connection, name)
            bar(connection, name)
            connection.execute(delete(invitations).filter_by(name=name))
            connection.execute(delete(visitors).where(visitors.c.person.in_(own)))
            connection.execute(update(members).filter_by(name=name).values(is_let_in=False))

    def erase(self, name: str) -> None:
        """Delete a name, its assignments and accounts, and which identities were its."""
        with transaction(self._engine, write=True) as connection:
            for table in (assignments, accounts, members, spellings):
                connection.execute(delete(table).filter_by(name=name))


def _join(connection: Connection, name: str, person: str) -> None:
    connection.execute(delete(members).filter_by(person=person))
    pool_progress(connection, name, person)
    values = {"person": person, "name": name, "joined_at": time.time(), "is_let_in": True}
    connection.execute(insert(members).values(values))


def _is_taken(connection: Connection, name: str) -> bool:
    is_open = invitations.c.expires_at >= time.time()
    invited = connection.execute(select(invitations).filter_by(name=name).where(is_open)).first()
    return invited is not None or bool(identities_of(connection, name))
