import asyncio

import httpx
import pytest

from drivers.platform_server import BrokenRuleError, specification, wait_for
from drivers.telegram import BOT, TelegramServer
from drivers.telegram_rules import check_arguments
from howcome.bot.channels.telegram.commands import said_to
from howcome.service.phrases import say
from howcome.service.setup.errors import SetupError


@pytest.fixture
def server():
    with TelegramServer() as running:
        yield running


@pytest.mark.skipif(not specification("telegram/api.json"), reason="No specification is at hand")
@pytest.mark.parametrize(
    "more", [{"text": 1}, {"colour": "red"}, {"reply_markup": {"inline_keyboard": [[{}]]}}]
)
def test_the_local_server_refuses_what_the_specification_does(more):
    with pytest.raises(BrokenRuleError):
        check_arguments("sendMessage", {"chat_id": 1, "text": "a", **more})


@pytest.mark.parametrize(
    ("text", "in_private", "in_a_group"),
    [
        ("/start", "hello", "hello"),
        ("/start@My_Bot", "hello", "hello"),
        ("/start quarto", "explain quarto", "explain quarto"),
        ("/start@other_bot", None, None),
        ("/why@my_bot not north?", "why not north?", "why not north?"),
        ("/restart", "/restart", None),
        ("/restart@my_bot", "/restart@my_bot", "/restart@my_bot"),
        ("@my_bot, go on", "go on", "go on"),
        ("go on", "go on", None),
        ("@my_bot_2 go on", "@my_bot_2 go on", None),
    ],
)
def test_what_is_meant_for_the_bot(text, in_private, in_a_group):
    assert said_to("my_bot", text, is_addressed=True) == in_private
    assert said_to("my_bot", text, is_addressed=False) == in_a_group


def test_in_a_forum_replies_stay_in_the_topic_and_quote_their_person(server, connect, bot):
    connect()
    asker, _ = server.group(topic=7)
    asked = asker.say("one")["message"]
    [first] = asker.hear("one").posts
    asker.press("Go on")
    [second] = asker.hear("Go on").posts
    asker.send(asker.message("two", reply_to_message=second.raw))
    asker.hear("two")

    assert first.raw["reply_to_message"] == second.raw["reply_to_message"] == asked
    assert {each.person for each in bot.received} == {f"telegram:{asker.user}"}


def test_talk_among_others_notices_and_nameless_senders_are_ignored(server, connect, bot):
    connect()
    member, _ = server.group()
    member.send(member.message("lunch?"))
    member.send_file()
    member.send(member.message(None, new_chat_members=[BOT]))
    member.send(member.message("/start", sender_chat={"id": member.place[0], "type": "group"}))
    member.say("hello there")
    member.hear("hello there")

    assert bot.texts == ["hello there"]


def test_an_album_gets_one_answer(person, bot):
    photo = [{"file_id": "a", "file_unique_id": "a", "width": 1, "height": 1}]
    for _ in range(3):
        person.send(person.message(None, photo=photo, media_group_id="1"))
    person.say("bye")

    assert len(person.hear("bye").posts) == 2


def test_an_update_with_a_lower_id_is_not_lost(server, person):
    early = person.message("early")
    person.say("late")
    person.hear("late")
    wait_for(lambda: not server.pending)
    person.send(early)

    assert person.hear("early").buttons


def test_every_press_is_answered_even_on_a_message_that_is_gone(server, person):
    person.say("hello")
    [post] = person.hear("hello").posts
    query = person.press("Go on")["callback_query"]
    gone = {"chat": post.raw["chat"], "message_id": 1, "date": 0}
    person.send({"update_id": server.new_id(), "callback_query": query | {"message": gone}})

    assert wait_for(lambda: person.notices) == [say("old_button")]
    wait_for(lambda: len(server.called("answerCallbackQuery")) == 2)


def test_a_slow_turn_shows_a_typing_sign(server, person, bot):
    bot.before_answering = lambda _: wait_for(lambda: server.called("sendChatAction"))
    person.say("hello")
    person.hear("hello")

    assert server.called("sendChatAction") == [{"chat_id": person.user, "action": "typing"}]


def test_someone_who_has_blocked_the_bot_is_not_tried_again(server, person):
    server.failures["sendMessage"].append(403)
    person.say("one")
    person.say("two")

    assert person.hear("two").text == "You said: two"


def test_polling_outlasts_failures_and_replaces_a_webhook(server, connect):
    server.webhook = {"url": "https://old.example.org"}
    server.failures["getUpdates"].extend([502, 409, 400, 500])
    connect()
    person = server.person()
    person.say("hello")

    assert person.hear("hello").buttons


def test_the_webhook_needs_its_secret(server, connect, bot):
    connect(by_http=True)
    assert wait_for(lambda: server.webhook)["url"] == "https://bot.example.org/telegram/webhook"
    url, update = f"{server.gateway}/telegram/webhook", server.person().message("hello")
    header = "X-Telegram-Bot-Api-Secret-Token"

    for headers in ({}, {header: "another"}, {header: b"\xff"}):
        assert httpx.post(url, json=update, headers=headers).status_code == 401
    for body in ("{", "[]", "null", "{}", '{"update_id": 1, "message": 2}'):
        answer = httpx.post(url, content=body, headers={header: server.webhook["secret_token"]})
        assert answer.status_code == 400
    assert bot.received == []


def test_a_refused_webhook_stops_the_channel_with_the_reason(server, platform_for):
    server.failures["setWebhook"].append(400)

    with pytest.raises(SetupError, match="HOWCOME_TELEGRAM_WEBHOOK_URL: Failed as"):
        asyncio.run(platform_for(server, by_http=True).listen(None))


def test_a_pause_for_one_chat_holds_up_no_other(server, connect):
    connect()
    waiting, other = server.person(), server.person()
    server.barred[waiting.user] = 3
    waiting.say("one")
    wait_for(lambda: not server.barred)

    other.say("two")

    assert other.hear("two").posts == server.posts
    waiting.hear("one")


def test_a_reply_follows_a_group_that_has_become_a_supergroup(server, connect):
    connect()
    asker, _ = server.group()
    group, _ = asker.place
    server.migrated[group] = supergroup = group - 10**12

    asker.say("one")

    wait_for(lambda: server.posts)
    assert server.called("sendMessage")[-1]["chat_id"] == supergroup
