"""`howcome serve`: every channel on one event loop, and the chores that go with them."""

import asyncio
import signal
import socket
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import structlog
import uvicorn

from howcome.bot.channels.delivery.late_replies import POLL_SECONDS, LateReplies
from howcome.bot.channels.delivery.platform import Platform
from howcome.bot.channels.delivery.queue import LEASE_SECONDS, DeliveryQueue
from howcome.bot.channels.delivery.scheduler import BusyError, TurnScheduler
from howcome.bot.channels.gateway import Gateway
from howcome.bot.channels.web.app import CHANNEL, create_app
from howcome.bot.runtime.backend import Backend, is_ready
from howcome.service.messages import Incoming, channel_of, person_key
from howcome.service.setup.errors import SetupError
from howcome.service.setup.settings import Settings
from howcome.service.state.inquiry import SearchJob
from howcome.service.state.turn_store import TurnStore
from howcome.store.errors import StoreError

SUPERVISION_SECONDS = 2
REMINDER_SECONDS = 5
DRAIN_SECONDS = 25

logger = structlog.get_logger(__name__)


class Server:
    def __init__(
        self, settings: Settings, backend: Backend, platforms: Sequence[Platform]
    ) -> None:
        self._backend = backend
        self._platforms = platforms
        self._turn_store = TurnStore(settings)
        self._scheduler = TurnScheduler(Gateway(backend, self._turn_store))
        self._queue = DeliveryQueue(self._scheduler, self._turn_store.deliveries)
        self._late = LateReplies(settings, backend, self._turn_store)
        self._delivering: dict[Incoming, asyncio.Task[None]] = {}
        self.stopping = asyncio.Event()
        self._app = create_app(
            settings, self._scheduler, self._turn_store, self._can_serve, self.stopping
        )
        for platform in platforms:
            self._app.include_router(platform.routes)
            self._queue.connect(platform)

    async def run(self, listener: socket.socket) -> None:
        """Serve until `stopping` is set, then finish the turns in flight."""
        config = uvicorn.Config(
            self._app, log_config=None, access_log=False, timeout_graceful_shutdown=DRAIN_SECONDS
        )
        web = _WebServer(config)
        async with asyncio.TaskGroup() as group:
            serving = group.create_task(web.serve([listener]))
            chores = [
                group.create_task(_every(SUPERVISION_SECONDS, self._supervise)),
                group.create_task(_every(LEASE_SECONDS / 5, self._queue.tend)),
            ]
            intake = [
                group.create_task(_every(POLL_SECONDS, self._deliver_results)),
                group.create_task(_every(REMINDER_SECONDS, self._remind)),
                *(group.create_task(self._listen(platform)) for platform in self._platforms),
            ]
            await self.stopping.wait()
            web.should_exit = True
            for task in intake:
                task.cancel()
            with suppress(TimeoutError):
                async with asyncio.timeout(DRAIN_SECONDS):
                    await asyncio.wait([serving, *intake])
                    await self._queue.finish()
            for task in chores:
                task.cancel()
        for platform in self._platforms:
            await platform.close()

    async def run_until_signal(self, listener: socket.socket) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, self.stopping.set)
        await self.run(listener)

    async def _listen(self, platform: Platform) -> None:
        try:
            await platform.listen(self._queue.accept)
        except SetupError as error:
            logger.error(str(error), channel=platform.name, state="off")
        except Exception:
            logger.exception("The channel has failed.", channel=platform.name, state="off")

    async def _supervise(self) -> None:
        await asyncio.to_thread(self._backend.launch)

    async def _deliver_results(self) -> None:
        def due() -> list[Incoming]:
            waiting: dict[str, tuple[SearchJob, ...]] = {}
            for channel in (CHANNEL, *self._queue.platforms):
                waiting |= self._turn_store.waiting(person_key(channel, ""))
            return self._late.due(waiting)

        for event in await asyncio.to_thread(due):
            if event not in self._delivering:  # a slow agent's result must hold up no other
                self._delivering[event] = asyncio.create_task(self._deliver(event))

    async def _deliver(self, event: Incoming) -> None:
        try:
            with suppress(BusyError, StoreError):  # it is still due at the next look
                if channel_of(event.person) == CHANNEL:
                    await self._scheduler.answer(event)
                else:
                    await self._queue.announce(event)
        finally:
            del self._delivering[event]

    async def _remind(self) -> None:
        """The event's id is its time, so two gateways that see it send one reminder."""
        for channel in self._queue.platforms:
            find = self._turn_store.people.to_remind
            for due in await asyncio.to_thread(find, person_key(channel, ""), time.time()):
                event = Incoming(due.person, f"reminder {due.at}", "", event="reminder_due")
                await self._queue.accept(event, due.address)

    def _can_serve(self) -> bool:
        try:
            self._turn_store.last_reply("")
            self._turn_store.searches.probe()
        except StoreError:
            return False
        return is_ready(self._backend.rasa)


class _WebServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # they stop more than the web


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    """A chore that fails, as all do while the database is away, is reported once and goes on."""
    failing = False
    while True:
        try:
            await chore()
            failing = False
        except Exception:
            if not failing:
                logger.exception("A chore has failed, and is tried again.", chore=chore.__name__)
            failing = True
        await asyncio.sleep(seconds)
