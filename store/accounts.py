"""Queries: members' accounts at an identity provider, and who may not sign in with one."""

import hashlib
import json
from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select

from howcome.store.tables import accounts, revocations


@dataclass(frozen=True)
class Account:
    """Someone whom a provider vouches for. Only `issuer` and `subject` identify them.

    `name` is their verified address, which names the member at their first sign-in.
    """

    issuer: str
    subject: str
    name: str

    @property
    def digest(self) -> str:
        """What is stored in place of the subject."""
        return _digest(self.issuer, self.subject)


def holder_of(connection: Connection, account: Account) -> str | None:
    """Return the name of the member who has signed in with an account before."""
    name: str | None = connection.scalar(select(accounts.c.name).filter_by(digest=account.digest))
    return name


def link(connection: Connection, account: Account) -> None:
    """Make an account that of the member whom it names."""
    values = {"digest": account.digest, "issuer": account.issuer, "name": account.name}
    connection.execute(insert(accounts).values(values))


def is_barred(connection: Connection, account: Account) -> bool:
    """Tell whether the account or its address has been revoked."""
    digests = account.digest, _digest(account.name)
    found = connection.execute(select(revocations).where(revocations.c.digest.in_(digests)))
    return found.first() is not None


def bar(connection: Connection, name: str) -> None:
    """Keep a name and its accounts from signing in, also once the name has been erased."""
    wanted = {_digest(name), *connection.scalars(select(accounts.c.digest).filter_by(name=name))}
    barred = select(revocations.c.digest).where(revocations.c.digest.in_(wanted))
    for digest in wanted - set(connection.scalars(barred)):
        connection.execute(insert(revocations).values(digest=digest, name_digest=_digest(name)))


def lift_bar(connection: Connection, name: str) -> None:
    """Let a name and its accounts sign in again."""
    connection.execute(delete(revocations).filter_by(name_digest=_digest(name)))


def _digest(*parts: str) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
