"""Signing in through a real OpenID Connect provider."""

import asyncio
import logging

import httpx2
import pytest
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from axe_playwright_python.sync_playwright import Axe
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from drivers.databases import free_port
from drivers.identity_provider import PROVIDER_FOLDERS, identity_provider, query_of
from drivers.widget import WidgetChat
from howcome.bot.channels.web.app import create_app
from howcome.bot.channels.web.openid import GOOGLE, SignInError, admitted_name
from howcome.bot.channels.web.settings import OpenIdSettings, read_openid_settings
from howcome.service.phrases import say
from howcome.service.setup.errors import SetupError
from howcome.service.state.invitations import invite
from howcome.service.state.turn_store import TurnStore
from howcome.store.assignments import Assignment

NOTES = "# Lamps\n\n## Wicks\n\n- A wick is trimmed once in 3 days.\n"


@pytest.fixture
def port():
    return free_port()


@pytest.fixture(scope="module")
def running_provider(require):
    with identity_provider(require("oidc-provider-mock", also_in=PROVIDER_FOLDERS)) as running:
        running.add_user("1", "Ann@example.org")
        yield running


@pytest.fixture
def provider(running_provider, monkeypatch, port):
    variables = running_provider.register(f"http://127.0.0.1:{port}/") | {
        "HOWCOME_WEB_URL": f"http://127.0.0.1:{port}",
        "HOWCOME_OIDC_DOMAINS": "example.org",
    }
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    return running_provider


@pytest.fixture
def replica(settings, provider):
    """A function that gives a client of one more gateway on the same database."""

    def start():
        app = create_app(settings, None, TurnStore(settings), lambda: True, asyncio.Event())
        return TestClient(app, "http://localhost")

    return start


def come_back(gateway, provider, subject):
    attempt = gateway.post("/api/sign-in/attempts").json()
    return provider.authorize(attempt["url"], subject) | {"secret": attempt["secret"]}


def sign_in(gateway, provider, subject):
    return gateway.post("/api/sign-in", json=come_back(gateway, provider, subject))


def bearer(answer):
    return {"Authorization": f"Bearer {answer.json()['token']}"}


def test_a_sign_in_that_one_replica_began_is_finished_by_another(replica, provider, caplog):
    caplog.set_level(logging.INFO)
    first, second = replica(), replica()
    attempt = first.post("/api/sign-in/attempts").json()
    callback = provider.authorize(attempt["url"], "1") | {"secret": attempt["secret"]}

    answer = second.post("/api/sign-in", json=callback)

    export = first.get("/api/knowledge/export", headers=bearer(answer)).json()
    assert (export["name"], export["signs_in_at"]) == ("ann@example.org", [provider.url])
    assert first.get("/api/studio/topics", headers=bearer(answer)).status_code == 403
    assert second.post("/api/sign-in", json=callback).status_code == 403
    for secret in (attempt["secret"], callback["code"], answer.json()["token"]):
        assert secret not in caplog.text + attempt["url"]


def test_the_provider_gets_the_verifier_of_the_challenge(replica, provider, monkeypatch):
    """This provider does not check PKCE, so the requests to it are watched."""
    gateway, forms, send = replica(), [], httpx2.AsyncClient.send

    def watch(client, request, **options):
        forms.append(query_of(f"?{request.read().decode()}"))
        return send(client, request, **options)

    attempt = gateway.post("/api/sign-in/attempts").json()
    callback = provider.authorize(attempt["url"], "1") | {"secret": attempt["secret"]}
    monkeypatch.setattr(httpx2.AsyncClient, "send", watch)
    gateway.post("/api/sign-in", json=callback).raise_for_status()

    challenge = create_s256_code_challenge(forms[0]["code_verifier"])
    assert query_of(attempt["url"])["code_challenge"] == challenge


def test_a_code_or_a_state_from_another_attempt_signs_nobody_in(replica, provider):
    gateway = replica()
    own, other = come_back(gateway, provider, "1"), come_back(gateway, provider, "1")

    for field in ("state", "code"):
        answer = gateway.post("/api/sign-in", json=own | {field: other[field]})
        assert answer.json() == {"detail": say("sign_in_failed")}
    assert gateway.post("/api/sign-in", json=own).status_code == 200


def test_the_people_who_are_refused_are_told_why(replica, provider, settings):
    gateway, members = replica(), TurnStore(settings).members
    token = bearer(sign_in(gateway, provider, "1"))
    members.revoke("ann@example.org")
    invite(members, "cy@example.org")
    provider.add_user("2", "bo@example.org", is_verified=False)
    provider.add_user("3", "cy@example.org")
    provider.add_user("4", "di@example.com")

    details = [sign_in(gateway, provider, subject).json()["detail"] for subject in "1234"]

    causes = "revoked", "unverified", "name_taken", "other_domain"
    assert details == [say(f"sign_in_{cause}") for cause in causes]
    assert gateway.get("/api/visitor", headers=token).status_code == 401


def test_a_provider_that_is_away_is_tried_again_later(replica, monkeypatch):
    monkeypatch.setenv("HOWCOME_OIDC_ISSUER", f"http://127.0.0.1:{free_port()}")

    answer = replica().post("/api/sign-in/attempts")

    assert (answer.status_code, answer.json()["detail"]) == (503, say("sign_in_unavailable"))


@pytest.mark.parametrize(
    ("claims", "choices", "is_admitted"),
    [
        ({}, {}, True),
        ({"email": "ann@mail.example.org"}, {}, False),
        ({"email": "ann@example.org@example.com"}, {}, False),
        ({"email": "\N{KELVIN SIGN}im@example.org"}, {}, False),
        ({"email": "owner"}, {"domains": "*"}, False),
        ({"email": "ann@example.com"}, {"domains": "*"}, True),
        ({"email_verified": None}, {}, False),
        ({"email_verified": None}, {"trust_email": True}, True),
        ({"email_verified": "false"}, {"trust_email": True}, False),
        ({"iss": GOOGLE}, {}, False),
        ({"iss": GOOGLE, "hd": "example.org"}, {}, True),
    ],
)
def test_only_a_verified_address_of_a_listed_domain_is_admitted(claims, choices, is_admitted):
    claims = {"email": "ann@example.org", "email_verified": True} | claims
    chosen = OpenIdSettings(issuer=GOOGLE, client_id="id", **{"domains": "example.org"} | choices)

    if is_admitted:
        assert admitted_name(claims, chosen) == claims["email"]
    else:
        with pytest.raises(SignInError):
            admitted_name(claims, chosen)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("HOWCOME_OIDC_DOMAINS", ""),
        ("HOWCOME_WEB_URL", ""),
        ("HOWCOME_OIDC_ISSUER", "http://login.example.org"),
    ],
)
def test_an_unsafe_or_missing_setting_is_named(provider, monkeypatch, name, value):
    monkeypatch.setenv(name, value)

    with pytest.raises(SetupError, match=name):
        read_openid_settings()


def test_a_visitor_signs_in_by_keyboard_keeps_their_lesson_and_finds_what_is_due(
    page, provider, port, serving, add_topic, impatient_settings
):
    add_topic("lamps", NOTES, is_public=False)
    TurnStore(impatient_settings).assignments.give([Assignment("ann@example.org", "lamps", 80)])
    page.set_viewport_size({"width": 360, "height": 700})
    provider.keep_offline(page)
    chat = WidgetChat(page)
    with serving(port=port) as url:
        page.goto(url)
        chat.hear("Hello")
        chat.say("explain quarto")
        assert "Lamps" not in chat.hear("Quarto").text
        page.get_by_role("button", name="Sign in").press("Enter")
        page.get_by_role("button", name="Deny").press("Enter")
        expect(page.get_by_text("You were not signed in.")).to_be_visible()
        assert Axe().run(page).violations_count == 0

        page.get_by_role("button", name="Sign in").press("Enter")
        page.get_by_placeholder("sub").fill("1")
        page.keyboard.press("Enter")

        expect(page.get_by_text("Signed in as ann@example.org")).to_be_visible()
        assert "Welcome back" in chat.hear("Lamps").text
        assert page.url == f"{url}/"

        page.get_by_role("button", name="Sign out").press("Enter")
        expect(page.get_by_role("button", name="Sign in")).to_be_visible()
        assert "Lamps" not in chat.hear("Hello").text
