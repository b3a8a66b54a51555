"""Messages from chat platforms, whose replies must be sent and not just returned.

A message is stored before the platform is told that it has arrived. So a repeated one is dropped,
one whose gateway has died is answered by the next, and replicas keep a person's order.
"""

import asyncio
import json
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import structlog

from howcome.bot.channels.delivery.platform import Platform
from howcome.bot.channels.delivery.scheduler import BusyError, TurnScheduler
from howcome.service.messages import (
    FAILURE,
    Incoming,
    Message,
    Refusal,
    Reply,
    channel_of,
    person_key,
)
from howcome.service.phrases import say
from howcome.store.deliveries import Deliveries, Delivery
from howcome.store.errors import StoreError

LEASE_SECONDS = 15
HOLD_SECONDS = 120
"""How long a message that is stuck, or in other hands, holds back the person's later ones."""
GIVE_UP_SECONDS = 3600
POLL_SECONDS = 0.1
EVENT_PAUSE_SECONDS = 2
TYPING_AFTER_SECONDS = 0.4

logger = structlog.get_logger(__name__)


class DeliveryQueue:
    def __init__(self, scheduler: TurnScheduler, deliveries: Deliveries) -> None:
        self._scheduler = scheduler
        self._deliveries = deliveries
        self._platforms: dict[str, Platform] = {}
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._intake = ThreadPoolExecutor(1)  # one thread keeps the order of arrival

    @property
    def platforms(self) -> Mapping[str, Platform]:
        return self._platforms

    def connect(self, platform: Platform) -> None:
        self._platforms[platform.name] = platform

    async def accept(self, incoming: Incoming, address: str) -> None:
        """Returns once the message is stored, or raises `StoreError`. The reply follows.

        `address` is whatever the channel needs to send that reply.
        """
        message = json.dumps(asdict(incoming))  # unlike pydantic, this takes half a surrogate pair
        arguments = incoming.person, incoming.id, address, message, LEASE_SECONDS
        receipt = self._intake.submit(self._deliveries.receive, *arguments)
        if delivery := await asyncio.wrap_future(receipt):
            self._begin(delivery)

    async def announce(self, event: Incoming) -> None:
        """Sends the reply to an event to where the person last wrote."""
        if address := await asyncio.to_thread(self._deliveries.last_address, event.person):
            await self.accept(event, address)
        else:
            await self._scheduler.answer(event)

    async def tend(self) -> None:
        """Keep the leases of the work in hand, and take over the work whose lease has ended."""
        if self._tasks:
            await asyncio.to_thread(self._deliveries.renew, list(self._tasks), LEASE_SECONDS)
        if prefixes := [person_key(channel, "") for channel in self._platforms]:
            for queued in await asyncio.to_thread(
                self._deliveries.take_over, prefixes, LEASE_SECONDS
            ):
                self._begin(queued)

    async def finish(self) -> None:
        """Wait for the work in hand."""
        while self._tasks:
            await asyncio.wait(self._tasks.values())

    def _begin(self, delivery: Delivery) -> None:
        if delivery.id not in self._tasks:
            task = self._tasks[delivery.id] = asyncio.create_task(self._carry(delivery))
            task.add_done_callback(lambda _: self._tasks.pop(delivery.id))

    async def _carry(self, delivery: Delivery) -> None:
        channel = channel_of(delivery.person)
        try:
            await self._wait_for_earlier(delivery)
            is_fresh = time.time() - delivery.received_at < GIVE_UP_SECONDS
            sent = is_fresh and await self._reply(self._platforms[channel], delivery)
            await asyncio.to_thread(self._deliveries.close, delivery, may_repeat=not sent)
        except Exception:
            logger.exception(
                "A reply could not be sent, and will be tried again.", channel=channel
            )

    async def _wait_for_earlier(self, delivery: Delivery) -> None:
        while earlier := await asyncio.to_thread(self._deliveries.open_before, delivery):
            if in_hand := [self._tasks[other.id] for other in earlier if other.id in self._tasks]:
                await asyncio.wait(in_hand)
            elif time.time() - earlier[-1].received_at < HOLD_SECONDS:
                await asyncio.sleep(POLL_SECONDS)
            else:
                return

    async def _reply(self, platform: Platform, delivery: Delivery) -> bool:
        among_strangers = platform.is_among_strangers(delivery.address)
        incoming = Incoming(**json.loads(delivery.message) | {"among_strangers": among_strangers})
        typing = asyncio.create_task(_show_typing(platform, delivery.address))
        try:
            reply = await self._scheduler.answer(incoming)
        except BusyError:
            # Or it would count after all, if the delivery cannot be closed and is taken up again.
            give_up = self._deliveries.cutoffs.give_up
            await asyncio.to_thread(give_up, incoming.person, incoming.received_at)
            reply = Reply(FAILURE, (Message(say("busy")),))
        finally:
            typing.cancel()
        if reply.refusal is Refusal.NO_STORE:
            # It may have counted. The person would send it again under a new id, so we do instead.
            raise StoreError("The database failed during a turn.")
        if incoming.event and reply.intent == FAILURE:
            await asyncio.sleep(EVENT_PAUSE_SECONDS)
            return False  # it is still due, and so is announced again
        await platform.send(delivery.address, reply)
        return True


async def _show_typing(platform: Platform, address: str) -> None:
    """Not for a quick turn, whose reply could overtake the sign and leave it standing."""
    await asyncio.sleep(TYPING_AFTER_SECONDS)
    await platform.show_typing(address)
