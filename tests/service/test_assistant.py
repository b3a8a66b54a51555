"""A turn counts once, also when turns race."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from howcome.service.assistant import Assistant
from howcome.service.messages import Incoming, Message
from howcome.service.skills.skill import Outcome


@pytest.fixture
def assistant(settings):
    return Assistant.open(settings, embed=None)


def count(request):
    """A skill that keeps a count in the partner model."""
    partner = replace(request.person.partner, expertise=request.person.partner.expertise + 1)
    return Outcome(replace(request.person, partner=partner), (Message(str(partner.expertise)),))


def counted(assistant):
    return assistant.person_store.recall("someone")[0].partner.expertise - 0.5


def test_racing_turns_each_count_once(assistant):
    def send(number):
        return assistant.take_turn(Incoming("someone", str(number % 10), ""), "any", count)

    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(send, range(30)))

    assert counted(assistant) == 10
    assert replies[:10] == replies[10:20] == replies[20:]
    assert len(set(replies)) == 10


def test_a_skill_that_fails_stores_nothing(assistant):
    incoming = Incoming("someone", "1", "")

    with pytest.raises(ZeroDivisionError):
        assistant.take_turn(incoming, "any", lambda request: 1 / 0)
    assistant.take_turn(incoming, "any", count)

    assert counted(assistant) == 1
