"""The gateway for many people at once: each one's messages in order, and "busy" past capacity."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import structlog
from prometheus_client import Counter, Gauge, Histogram

from howcome.bot.channels.delivery.person_queues import Queues
from howcome.bot.channels.gateway import Gateway
from howcome.service.messages import Incoming, Reply, channel_of

MAX_WAITING = 64
MAX_WAITING_OF_ONE = 16

_TURNS = Counter("howcome_turns", "Turns answered", ["channel", "intent"])
_SECONDS = Histogram("howcome_turn_seconds", "From a message to its reply", ["channel"])
_BUSY = Counter("howcome_busy", "Messages refused for lack of capacity", ["channel"])
_WAITING = Gauge("howcome_turns_in_flight", "Messages that are waiting or being answered")

logger = structlog.get_logger(__name__)


class BusyError(Exception):
    """Too many messages are waiting. Nothing was done, and this one may be sent again."""


class TurnScheduler:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._queues = Queues()
        # A thread for each, so that no turn waits behind those that wait for an agent.
        self._threads = ThreadPoolExecutor(MAX_WAITING, thread_name_prefix="turn")

    async def answer(self, incoming: Incoming) -> Reply:
        person, channel = incoming.person, channel_of(incoming.person)
        if self._queues.total >= MAX_WAITING or self._queues.length(person) >= MAX_WAITING_OF_ONE:
            if reply := await asyncio.to_thread(self._gateway.known_reply, incoming):
                return reply  # it has counted, and must not be said again under a new id
            _BUSY.labels(channel).inc()
            raise BusyError
        started = time.perf_counter()
        with _WAITING.track_inprogress():
            async with self._queues.turn_of(person):
                turn = self._threads.submit(self._gateway.send, incoming)
                reply = await asyncio.wrap_future(turn)
        seconds = time.perf_counter() - started
        _TURNS.labels(channel, reply.intent).inc()
        _SECONDS.labels(channel).observe(seconds)
        logger.info("turn", channel=channel, intent=reply.intent, seconds=round(seconds, 3))
        return reply
