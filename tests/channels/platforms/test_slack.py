import asyncio
import json
import time

import httpx
import jsonschema
import pytest
import yaml

from drivers.platform_server import BrokenRuleError, specification, wait_for
from drivers.slack import BOT, SlackServer, signed
from drivers.slack_rules import check_arguments
from howcome.bot.channels.slack.listeners import typed_text
from howcome.bot.channels.slack.platform import MANIFEST
from howcome.service.setup.errors import SetupError

needs_specification = pytest.mark.skipif(
    not specification("slack/manifest.schema.json"), reason="Slack's specification is not at hand"
)


@pytest.fixture
def server():
    with SlackServer() as running:
        yield running


@pytest.fixture
def post(server, connect):
    connect(by_http=True)
    return lambda body, headers: httpx.post(
        f"{server.gateway}/slack/events",
        content=body,
        headers={"Content-Type": "application/json", **headers},
    )


@needs_specification
def test_the_manifest_follows_slacks_schema():
    manifest = yaml.safe_load(MANIFEST.read_text())
    jsonschema.validate(manifest, specification("slack/manifest.schema.json"))


@needs_specification
@pytest.mark.parametrize(
    "arguments", [{"text": "a"}, {"channel": "C", "colour": 1}, {"channel": "C", "mrkdwn": "no"}]
)
def test_the_local_server_refuses_what_the_specification_does(arguments):
    with pytest.raises(BrokenRuleError):
        check_arguments("chat.postMessage", arguments)


def test_an_identity_has_the_workspace_in_it(person, bot):
    person.say("hello")
    person.hear("hello")

    assert bot.received[0].person == f"slack:{person.server.team}:{person.user}"


def test_a_mention_in_a_channel_opens_a_thread(server, person):
    asker, _ = server.group()
    mention = asker.message("hello")
    del mention["event"]["thread_ts"]
    server.deliver(mention)

    assert wait_for(lambda: server.posts)[0].place == (asker.place[0], mention["event"]["ts"])


def test_bots_edits_and_talk_among_others_are_acknowledged_and_ignored(server, person, bot):
    for fields in (
        {"bot_id": "B1"},
        {"user": BOT},
        {"subtype": "message_changed"},
        {"channel_type": "channel"},
    ):
        assert server.deliver(person.message("ignore me", **fields))
    person.say("hello")
    person.hear("hello")

    assert bot.texts == ["hello"]


def test_a_new_socket_is_opened_when_slack_asks(server, person):
    server.refresh_socket()
    person.say("hello")

    assert person.hear("hello").buttons


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        ("<@U0BOT>, why?", "why?"),
        ("is <https://a.org|a.org> or <https://b.org> right", "is a.org or https://b.org right"),
        ("<!channel> &lt;!here&gt; &amp;lt;", "@channel <!here> &lt;"),
        (":+1::skin-tone-3:", "👍"),
        (":thinking_face: :white_check_mark: :thumbsdown:", "🤔 ✅ 👎"),
        ("at 10:30:45, a:b:c or x[1:100:2]", "at 10:30:45, a:b:c or x[1:100:2]"),
    ],
)
def test_slacks_encoding_is_undone(sent, typed):
    assert typed_text(sent, BOT) == typed


def test_slacks_challenge_is_answered(post):
    body = json.dumps({"type": "url_verification", "challenge": "abc"})

    assert post(body, signed(body)).json() == {"challenge": "abc"}


def test_only_fresh_requests_with_the_right_signature_are_taken(server, post, bot):
    body = json.dumps(server.person().message("hello"))
    for headers in (
        {},
        signed(body, secret="another"),
        signed(body + " "),
        signed(body, timestamp=str(int(time.time()) - 400)),
        signed(body, timestamp="soon"),
        signed(body, timestamp="9" * 400),
    ):
        assert post(body, headers).status_code == 401
    assert post(b"\xff", signed("")).status_code == 401
    assert post("{", signed("{")).status_code == 400
    assert bot.received == []


def test_without_a_signing_secret_there_is_no_route(server, platform_for):
    assert platform_for(server).routes.routes == []


def test_check_names_a_missing_scope(server, platform_for):
    server.scopes = server.scopes.replace("files:write", "")

    with pytest.raises(SetupError, match="lacks files:write"):
        asyncio.run(platform_for(server).check())
