"""What a person is told of a turn that went wrong is true, through real Rasa."""

import httpx
import pytest

from howcome.bot.channels import gateway as gateway_module
from howcome.service.messages import FAILURE, Refusal
from howcome.service.phrases import say
from howcome.service.setup.errors import SetupError
from howcome.store.errors import StoreError


@pytest.fixture
def on_webhook(servers, monkeypatch):
    """A function that has something happen with each turn's `request` to Rasa, or `response`."""

    def hook(moment, happen):
        def watch(passing):
            if passing.url.path.endswith("webhook"):
                happen(passing)

        monkeypatch.setitem(servers.rasa.event_hooks, moment, [watch])

    return hook


def turns_of(visitor, person_store):
    return [each.said for each in person_store.history(visitor.key)]


@pytest.mark.parametrize("phrase", ["failed", "down"])
def test_a_turn_that_was_given_up_is_not_stored_later(
    visitor, servers, person_store, on_webhook, monkeypatch, phrase
):
    late = []

    def time_out(request):
        late.append(request)
        raise httpx.ReadTimeout("")

    def stay_down():
        raise SetupError("down")

    if phrase == "down":
        monkeypatch.setattr(servers, "start", stay_down)
    on_webhook("request", time_out)
    assert visitor.say("explain quarto", "once").messages[0].text == say(phrase)
    monkeypatch.undo()

    servers.rasa.send(late[0]).raise_for_status()

    assert turns_of(visitor, person_store) == []
    assert visitor.say("explain quarto", "once").moves


@pytest.fixture
def fail_after_the_turn(person_store, on_webhook, monkeypatch):
    """A function after which the store fails so many reads, once Rasa has answered."""
    find, failures = person_store.turns.find, []

    def failing(*arguments):
        if failures:
            raise failures.pop()
        return find(*arguments)

    monkeypatch.setattr(person_store.turns, "find", failing)
    return lambda times: on_webhook("response", lambda _: failures.extend([StoreError] * times))


def test_a_store_that_fails_for_a_moment_after_the_turn_is_waited_for(
    visitor, fail_after_the_turn, monkeypatch
):
    monkeypatch.setattr(gateway_module, "STORE_SECONDS", 5)
    fail_after_the_turn(1)

    assert visitor.say("explain quarto").moves


def test_a_line_that_may_have_counted_counts_once_when_it_is_typed_again(
    visitor, gateway, person_store, fail_after_the_turn, monkeypatch
):
    monkeypatch.setattr(gateway_module, "STORE_SECONDS", 0)
    fail_after_the_turn(1)

    first, again = (gateway.send_line(visitor.key, "explain quarto") for _ in range(2))

    assert (first.intent, first.refusal) == (FAILURE, Refusal.NO_STORE)
    assert first.messages[0].text == say("unsure")
    assert again.moves
    assert turns_of(visitor, person_store) == ["explain quarto"]
