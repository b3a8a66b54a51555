"""One real Rasa and one real action server, shared by all conversations."""

import uuid
from contextlib import nullcontext

import pytest

from howcome.bot.channels.gateway import Gateway
from howcome.bot.runtime.servers import running_servers
from howcome.service.messages import Incoming
from howcome.service.setup.settings import Settings
from howcome.service.state.person_store import PersonStore


class Visitor:
    """A new person, who talks through the gateway."""

    def __init__(self, gateway, person_store):
        self.key = f"terminal:{uuid.uuid4()}"
        self._gateway = gateway
        self._person_store = person_store

    def say(self, text, message_id=None):
        return self._gateway.send(Incoming(self.key, message_id or uuid.uuid4().hex, text))

    def hear(self, text):
        """All the text of the reply."""
        return "\n".join(message.text for message in self.say(text).messages)

    def press(self, button):
        return self.say(button.title)

    @property
    def person(self):
        return self._person_store.recall(self.key)[0]


@pytest.fixture(scope="session")
def bot_settings(tmp_path_factory):
    return Settings(home=tmp_path_factory.mktemp("bot"), seed=0)


@pytest.fixture
def person_store(bot_settings):
    return PersonStore(bot_settings)


@pytest.fixture(scope="session")
def servers(bot_settings):
    with running_servers(bot_settings, nullcontext) as running:
        yield running


@pytest.fixture
def gateway(servers, person_store):
    return Gateway(servers, person_store)


@pytest.fixture
def new_visitor(gateway, person_store):
    return lambda: Visitor(gateway, person_store)


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()
