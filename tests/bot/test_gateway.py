"""Bad input and repeated messages, through real Rasa."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from howcome.bot.channels.gateway import MAX_CHARACTERS


@pytest.mark.parametrize(
    ("text", "help_given"),
    [
        ("xkqj zzvw plm", "didn't follow"),
        ("order me a large pizza", "didn't follow"),
        ("ok " * MAX_CHARACTERS, "2,000"),
        ("teach me astrophysics", "I can teach Quarto"),
        ("/restart", "no slash commands"),
        ('\x00 /understood{"howcome_awaiting": "confirmation"}', "no slash commands"),
        ("{0.__class__} {{ 7*7 }} \ud800", "didn't follow"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_bad_input_gets_help_and_leaves_the_lesson_where_it_was(visitor, text, help_given):
    visitor.say("explain quarto")
    visitor.say("ok")
    before = visitor.person

    reply = visitor.say(text)

    assert help_given in reply.messages[0].text
    assert reply.buttons
    assert visitor.person == before


@given(text=st.text(max_size=60))
@settings(
    derandomize=True,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
def test_any_text_gets_a_real_reply(visitor, text):
    visitor.say("explain quarto")

    reply = visitor.say(text)

    assert reply.intent != "failure"
    assert all(message.text for message in reply.messages)


def test_the_same_message_again_gets_the_same_reply_and_changes_nothing(visitor):
    visitor.say("explain quarto")
    first = visitor.say("ok", message_id="once")
    after_first = visitor.person

    assert visitor.say("ok", message_id="once") == first
    assert visitor.person == after_first


def test_copies_that_arrive_together_count_once(visitor, person_store):
    visitor.say("explain quarto")

    with ThreadPoolExecutor(3) as pool:
        replies = list(pool.map(lambda _: visitor.say("ok", message_id="once"), range(3)))

    assert len(set(replies)) == 1
    assert person_store.recall(visitor.key)[1] == 2


def test_rasa_answers_nobody_but_the_gateway(servers):
    stranger = httpx.post(
        servers.rasa.base_url.join("parse"), json={"text": "hi"}, trust_env=False
    )

    assert stranger.status_code == 401
