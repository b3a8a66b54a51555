"""Members, invitations and tokens, in each kind of database."""

import time

import pytest

from howcome.store.database import open_database
from howcome.store.members import Member, Members
from howcome.store.visitors import Visitors


@pytest.fixture
def engine(database_url):
    return open_database(database_url)


def test_an_invitation_lets_one_identity_in_until_it_is_revoked(engine):
    members, visitors = Members(engine), Visitors(engine, days=1)
    members.invite("first", "ann", time.time() + 60)
    members.invite("second", "bo", time.time() + 60)
    visitors.add("token", "web:1")

    assert members.redeem("first", "web:1") == "ann"
    assert members.redeem("first", "web:2") is None
    assert members.redeem("second", "web:1") is None  # it is already another member's
    assert members.everyone() == [Member("ann", 1), Member("bo", 0)]
    assert (visitors.person("token"), visitors.person("other")) == ("web:1", None)

    members.revoke("ann")

    assert (members.name_of("web:1"), visitors.person("token")) == (None, None)
