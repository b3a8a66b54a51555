"""The real SDKs, queue and store, between a local platform and a bot that follows a script."""

import asyncio
import threading
from contextlib import ExitStack, contextmanager

import pytest
import uvicorn
from fastapi import FastAPI

from drivers.platform_server import wait_for
from drivers.slack import SlackServer
from drivers.telegram import TelegramServer
from howcome.bot.channels.delivery import retries
from howcome.bot.channels.delivery.queue import DeliveryQueue
from howcome.bot.channels.delivery.scheduler import TurnScheduler
from howcome.bot.runtime.ports import listen_on
from howcome.service.messages import Button, Message, Reply
from howcome.store.database import open_database
from howcome.store.deliveries import Deliveries

SERVERS = {"slack": SlackServer, "telegram": TelegramServer}


class ScriptedBot:
    """In the gateway's place. It echoes, unless it has been told what to say."""

    def __init__(self):
        self.received = []
        self.before_answering = lambda incoming: None
        self._script = []

    @property
    def texts(self):
        return [incoming.text for incoming in self.received]

    def will_say(self, *parts, buttons=("Go on",), intent="greet"):
        messages = [Message(part) if isinstance(part, str) else part for part in parts]
        offered = Message("", tuple(Button(title, "go_on") for title in buttons))
        self._script.append((intent, (*messages, offered)))

    def known_reply(self, incoming):
        return None

    def send(self, incoming):
        self.before_answering(incoming)
        self.received.append(incoming)
        echo = "greet", (Message(f"You said: {incoming.text}", (Button("Go on", "go_on"),)),)
        intent, messages = self._script.pop(0) if self._script else echo
        return Reply(intent, messages, number=len(self.received))


@pytest.fixture(autouse=True)
def _short_pauses(monkeypatch):
    monkeypatch.setattr(retries, "PAUSES", (0.02, 0.05, 0.1))


@pytest.fixture(params=SERVERS)
def server(request):
    with SERVERS[request.param]() as running:
        yield running


@pytest.fixture
def bot():
    return ScriptedBot()


@pytest.fixture
def deliveries(tmp_path):
    return Deliveries(open_database(f"sqlite:///{tmp_path}/deliveries.db"))


@pytest.fixture
def connect(server, bot, deliveries, platform_for):
    """A function that starts one more gateway."""
    with ExitStack() as stack:

        def start(by_http=False):
            platform = platform_for(server, by_http)
            queue = DeliveryQueue(TurnScheduler(bot), deliveries)
            queue.connect(platform)
            listener = stack.enter_context(listen_on("127.0.0.1", 0)) if by_http else None
            stack.enter_context(_running(platform, queue, listener))
            if by_http:
                server.gateway = f"http://127.0.0.1:{listener.getsockname()[1]}"
                wait_for(server.reaches_gateway)

        yield start


@pytest.fixture
def person(server, connect):
    connect()
    return server.person()


@contextmanager
def _running(platform, queue, listener):
    app = FastAPI()
    app.include_router(platform.routes)
    web = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, lifespan="off"))

    async def run():
        listening = asyncio.create_task(platform.listen(queue.accept))
        serving = asyncio.create_task(web.serve([listener]) if listener else asyncio.sleep(0))
        while not web.should_exit:
            await asyncio.sleep(0.01)
        listening.cancel()
        await asyncio.wait([listening, serving])
        await queue.finish()
        await platform.close()

    thread = threading.Thread(target=asyncio.run, args=[run()])
    thread.start()
    try:
        yield
    finally:
        web.should_exit = True
        thread.join()
