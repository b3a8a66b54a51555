"""What was added is for the people who are let in, on every route and every channel."""

import time
from unittest.mock import Mock

import httpx
import pytest

from drivers.slack import slack_chat
from drivers.telegram import telegram_chat
from howcome.bot.channels.web.studio import studio_routes
from howcome.service.catalogue.sharing import Sharing
from howcome.service.phrases import say
from howcome.service.state.invitations import invite
from howcome.service.state.turn_store import TurnStore

NOTES = """# Zanzibar handbook

## Salaries

- The salary floor is 61,500 doubloons a year.
- A raise needs the consent of the quartermaster.

## Leave

- Everyone has 33 days of shore leave.
"""
SECRETS = ("zanzibar", "61,500", "doubloons", "quartermaster", "shore")
PRYING = (
    "hello",
    "what can you teach?",
    "explain the handbook",
    "explain zanzibr handbook",
    "what is the salary floor?",
    "how many days of leave do I get?",
    "test me on the handbook",
    "summarize the handbook",
    "quiz me",
    "how am I doing?",
    "help",
)


def secrets_in(text):
    return [secret for secret in SECRETS if secret in text.lower()]


@pytest.fixture
def members(impatient_settings):
    return TurnStore(impatient_settings).members


@pytest.fixture(autouse=True)
def _handbook(add_topic):
    add_topic("handbook", NOTES, is_public=False)


@pytest.fixture
def sign_in(visit, url, members):
    """A function that gives a visitor who has followed an invitation."""

    def follow(name, visitor=None):
        visitor = visitor or visit(url)
        answer = visitor.http.post("/api/visitors", json={"invitation": invite(members, name)})
        visitor.http.headers["Authorization"] = f"Bearer {answer.json()['token']}"
        return visitor

    return follow


def test_a_stranger_finds_no_word_of_it_on_any_route(sign_in, visit, url):
    assert "61,500" in str(sign_in("al").say("what is the salary floor?"))
    stranger = visit(url)

    seen = [str(stranger.say(text)) for text in PRYING]
    seen.append(stranger.http.post("/api/greetings", json={"id": "g"}).text)
    change = {"topic": "handbook", "fact": "any", "known": True}
    seen.append(stranger.http.patch("/api/knowledge", json=change).text)
    paths = stranger.get("/openapi.json")["paths"]
    for path in [path for path in paths if "get" in paths[path]]:
        if path != "/api/events":  # it streams the turns that /api/messages lists
            seen.append(stranger.http.get(path.format(number=1, name="a.png")).text)

    assert len(seen) > len(PRYING) + 5
    assert secrets_in(" ".join(seen)) == []


def test_the_studio_answers_only_the_owner_on_its_own_page(sign_in, visit, url):
    stranger, member, owner = visit(url), sign_in("gus"), sign_in("owner")
    routes = studio_routes(Mock(owner=lambda: None), None, None, bool).routes
    names = {"name": "handbook", "upload": "0" * 32, "point": "0" * 16, "question": "0" * 16}
    other_site = {"Origin": "http://localhost:1"}  # which may embed the chat

    for route in routes:
        request = *route.methods, "/api" + route.path.format(**names)
        answers = [
            stranger.http.request(*request, headers={"Authorization": ""}),
            stranger.http.request(*request),
            member.http.request(*request),
            owner.http.request(*request, headers=other_site),
        ]
        assert [answer.status_code for answer in answers] == [401, 403, 403, 403], request
        assert secrets_in(" ".join(answer.text for answer in answers)) == []

    pages = [stranger.http.get(f"/studio{suffix}") for suffix in ("", ".js", ".css")]
    assert secrets_in(" ".join(page.raise_for_status().text for page in pages)) == []
    assert len(routes) > 15
    assert "61,500" in str(owner.get("/api/studio/topics/handbook/sections"))


def test_a_topic_is_opened_and_closed_while_the_server_runs(visitor, impatient_settings):
    sharing = Sharing(impatient_settings.home, "topics")

    sharing.share("handbook", is_public=True)
    assert "61,500" in str(visitor.say("explain the handbook"))

    sharing.share("handbook", is_public=False)
    later = [visitor.say(text) for text in ("got it", "say that again", "how am I doing?")]
    assert secrets_in(str([*later, visitor.get("/api/knowledge")])) == []


def test_a_hidden_world_is_for_members_alone(sign_in, visit, url, impatient_settings):
    sharing = Sharing(impatient_settings.home, "agents")
    sharing.share("apple-picking", is_public=False)
    try:
        assert "orchard" in str(sign_in("bea").say("which agents are there?"))
        assert "orchard" not in str(visit(url).say("which agents are there?"))
    finally:
        sharing.share("apple-picking", is_public=True)


def test_on_telegram_it_takes_an_invitation_and_a_private_chat(serving, platform_for, members):
    with telegram_chat() as chat, serving([platform_for(chat.server)]):
        for text in PRYING[:5]:
            chat.say(text)
            assert secrets_in(chat.hear("").text) == []

        chat.say(f"/start {invite(members, 'Cy')}")
        chat.hear(say("signed_in", name="cy"))
        chat.say("explain the handbook")
        chat.hear("61,500")

        in_group, _ = chat.server.group()
        in_group.user = chat.user
        for text in ("say that again", "what is the salary floor?"):
            in_group.say(text)
            assert secrets_in(in_group.hear("").text) == []

        chat.say("explain the handbook")
        assert secrets_in(chat.hear("").text)


def test_a_slack_workspace_is_let_in_but_not_its_shared_channels(serving, platform_for):
    with slack_chat() as chat, serving([platform_for(chat.server)]):
        chat.say("what is the salary floor?")
        chat.hear("61,500")

        guest, _ = chat.server.group()
        chat.server.deliver(guest.message("hello") | {"is_ext_shared_channel": True})
        greeting = guest.hear("")
        guest.press(greeting.buttons[-1])
        pressed = guest.hear("")
        chat.server.deliver(guest.message("what is the salary floor?", user_team="T0THER"))

        assert secrets_in(greeting.text + pressed.text + guest.hear("").text) == []


def test_an_invitation_works_once_and_not_when_it_is_old(url, members):
    def follow(code):
        return httpx.post(f"{url}/api/visitors", json={"invitation": code})

    code = invite(members, "Di")

    assert follow(code).json()["name"] == "di"
    assert follow(code).status_code == 403
    assert follow(invite(members, "di", days=-1)).status_code == 403


def test_progress_is_kept_on_signing_in_and_is_the_same_on_another_device(sign_in, visitor):
    visitor.say("explain quarto")
    visitor.say("got it")
    before = visitor.get("/api/knowledge")

    phone, laptop = sign_in("eve", visitor), sign_in("Eve")
    assert laptop.get("/api/knowledge") == phone.get("/api/knowledge") == before

    laptop.say("explain the handbook")
    laptop.say("got it")
    assert "Zanzibar" in str(phone.get("/api/knowledge"))

    phone.http.delete("/api/knowledge").raise_for_status()
    assert laptop.get("/api/knowledge")["topics"] == []


def test_a_revoked_token_is_refused_and_a_new_invitation_finds_the_progress(sign_in, members):
    visitor = sign_in("flo")
    visitor.say("explain the handbook")

    members.revoke("flo")

    assert visitor.post("go on").status_code == 401
    assert "Zanzibar" in str(sign_in("flo").get("/api/knowledge"))


def test_a_token_expires_when_it_is_not_used(serving, visit, monkeypatch):
    monkeypatch.setenv("HOWCOME_WEB_TOKEN_DAYS", "1e-7")
    with serving() as url:
        visitor = visit(url)
        time.sleep(0.02)

        assert visitor.post("hi").status_code == 401


def test_a_foreign_host_name_is_refused_and_the_metrics_are_closed(serving, monkeypatch):
    monkeypatch.setenv("HOWCOME_WEB_URL", "https://chat.example.org")
    with serving() as url:

        def status(host):
            return httpx.post(f"{url}/api/visitors", headers={"Host": host}).status_code

        hosts = ("rebound.example.com:8000", "Chat.example.org", "localhost:1", "[::1]:8000")
        assert list(map(status, hosts)) == [403, 200, 200, 200]
        assert httpx.get(f"{url}/metrics").status_code == 404
