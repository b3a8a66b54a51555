"""Through the whole gateway and real Rasa."""

from datetime import timedelta

import pytest

from drivers.clock import move_back
from drivers.platform_server import wait_for
from drivers.slack import slack_chat
from drivers.telegram import telegram_chat
from howcome.service.phrases import say
from howcome.service.state.person_store import PersonStore
from howcome.service.state.turn_store import TurnStore


@pytest.fixture(params=[slack_chat, telegram_chat])
def chat(request, serving, platform_for):
    with request.param() as chat, serving([platform_for(chat.server)]):
        yield chat


def test_a_lesson_an_old_button_a_file_and_a_late_answer_with_its_picture(
    chat, no_cached_searches
):
    chat.say("explain quarto")
    first = chat.hear("Quarto")
    chat.press("Got it")
    second = chat.hear("")
    assert second.text != first.text

    chat.press("Got it", first.posts[-1])
    assert chat.hear(say("old_button")).buttons == second.buttons
    chat.send_file()
    assert chat.hear(say("not_text")).buttons == second.buttons
    chat.press("Got it")
    assert say("old_button") not in chat.hear("").text

    chat.say("why didn't the taxi go north?")
    chat.hear("longer search")
    answer = chat.hear("burns fuel")
    assert answer.pictures == 1
    assert "I knew that" in answer.buttons


def test_telegrams_commands_are_understood(serving, platform_for, impatient_settings):
    intents = {
        "/start": "greet",
        "/explain": "help",
        "/why": "agents",
        "/start quarto": "teach",
        "/progress": "progress",
        "/quiz": "quiz",
        "/stop": "stop",
        "/help": "help",
        "/explain quarto": "teach",
        "/restart": "command",
    }
    turn_store = TurnStore(impatient_settings)
    with telegram_chat() as chat, serving([platform_for(chat.server)]):
        for command, intent in intents.items():
            chat.say(command)
            chat.hear("")
            assert turn_store.last_reply(f"telegram:{chat.user}").intent == intent, command


@pytest.mark.parametrize("new_chat", [slack_chat, telegram_chat])
def test_webhooks_share_the_gateways_port(new_chat, serving, platform_for):
    with new_chat() as chat, serving([platform_for(chat.server, by_http=True)]) as url:
        chat.server.gateway = url
        wait_for(chat.server.reaches_gateway)
        chat.say("hello")
        chat.hear("I teach at your pace")
        chat.press("Explain Quarto")
        assert "Got it" in chat.hear("Quarto").buttons


def test_a_wrong_token_stops_only_its_own_channel(serving, platform_for):
    with slack_chat() as slack, telegram_chat() as telegram:
        broken = platform_for(slack.server, HOWCOME_SLACK_BOT_TOKEN="xoxb-wrong")
        with serving([broken, platform_for(telegram.server)]):
            telegram.say("hello")
            assert telegram.hear("I teach at your pace").buttons
        assert [method for method, _ in slack.server.calls] == ["auth.test"]


def test_a_reminder_is_sent_once_it_is_due_and_starts_a_review(chat, impatient_settings):
    chat.say("explain quarto")
    chat.hear("Quarto")
    chat.say("remind me to review")
    chat.hear(say("reminders_on"))
    move_back(PersonStore(impatient_settings), timedelta(days=4))

    assert chat.hear("due for review").buttons == ["Review", "Stop reminders"]
    chat.press("Review")
    chat.hear("1/5")
    chat.say("please stop the reminders")
    chat.hear(say("reminders_off"))
