"""Members, invitations and tokens, in each kind of database."""

import time
from dataclasses import replace

import pytest

from howcome.store.accounts import Account
from howcome.store.copying import copy_database
from howcome.store.database import open_database
from howcome.store.members import Member, Members, NameTakenError, RevokedError
from howcome.store.visitors import Visitors

ANN = Account("https://example.org", "1", "ann@example.org")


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


def test_an_account_is_its_issuer_and_subject_whatever_its_address(engine):
    members = Members(engine)

    assert members.sign_in(ANN, "web:1", "web:2") == (ANN.name, "web:1")
    assert members.sign_in(replace(ANN, name="new@example.org"), None, "web:3")[0] == ANN.name
    for other in (replace(ANN, subject="2"), replace(ANN, issuer="https://example.com")):
        with pytest.raises(NameTakenError):
            members.sign_in(other, None, "web:4")
    bo = Account(ANN.issuer, "3", "bo@example.org")
    assert members.sign_in(bo, "web:1", "web:5") == (bo.name, "web:5")
    assert members.name_of("web:1") == ANN.name


def test_an_invited_name_gets_an_account_only_from_a_browser_that_is_let_in(engine):
    members = Members(engine)
    members.invite("code", ANN.name, time.time() + 60)
    members.redeem("code", "web:1")

    with pytest.raises(NameTakenError):
        members.sign_in(ANN, "web:2", "web:3")
    assert members.sign_in(ANN, "web:1", "web:3") == (ANN.name, "web:1")
    assert members.sign_in(ANN, None, "web:4") == (ANN.name, "web:4")


def test_a_revoked_account_stays_out_even_erased_and_restored_until_invited(engine, tmp_path):
    original = open_database(f"sqlite:///{tmp_path}/original.db")
    members = Members(original)
    bo = Account(ANN.issuer, "2", "bo@example.org")
    members.sign_in(ANN, None, "web:1")
    members.sign_in(bo, None, "web:2")
    members.revoke(ANN.name)
    members.revoke(ANN.name)
    members.erase(ANN.name)
    copy_database(original, engine)
    members = Members(engine)

    assert b"ann@" not in (tmp_path / "original.db").read_bytes()
    assert members.sign_in(bo, None, "web:3") == (bo.name, "web:3")
    for account in (replace(ANN, name="new@example.org"), replace(ANN, subject="9")):
        with pytest.raises(RevokedError):
            members.sign_in(account, None, "web:4")
    members.invite("code", ANN.name, time.time() + 60)
    members.redeem("code", "web:5")
    assert members.sign_in(ANN, "web:5", "web:6") == (ANN.name, "web:5")


def test_a_token_with_a_set_end_expires_though_it_is_in_use(engine):
    visitors = Visitors(engine, days=1)
    visitors.add("ended", "web:1", expires_at=time.time() - 1)
    visitors.add("valid", "web:2", expires_at=time.time() + 60)

    assert (visitors.person("ended"), visitors.person("valid")) == (None, "web:2")
