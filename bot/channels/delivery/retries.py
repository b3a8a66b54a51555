"""Calls to a platform that may be away."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from itertools import chain, repeat
from typing import Any, TypeVar

import structlog

from howcome.bot.channels.delivery.platform import RefusedError, UnreachableError
from howcome.service.setup.errors import SetupError

PAUSES = (0.2, 1.0, 3.0, 10.0)
CLOSING_SECONDS = 2

_Result = TypeVar("_Result")

logger = structlog.get_logger(__name__)


async def retried(call: Callable[[], Awaitable[_Result]]) -> _Result:
    """Rides out a short failure, and raises `UnreachableError` for a long one."""
    return await _with_pauses(call, PAUSES)


async def until_reached(call: Callable[[], Awaitable[_Result]]) -> _Result:
    return await _with_pauses(call, chain(PAUSES, repeat(PAUSES[-1])))


async def _with_pauses(call: Callable[[], Awaitable[_Result]], pauses: Iterable[float]) -> _Result:
    for number, pause in enumerate(pauses):
        try:
            return await call()
        except UnreachableError as error:
            if not number:
                logger.warning(str(error), state="retrying")
        await asyncio.sleep(pause)
    return await call()


class Errands:
    """Calls that nothing waits for and that may fail, such as the marking of a pressed button."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, call: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(call)
        self._tasks.add(task)
        task.add_done_callback(self._ended)

    async def finish(self) -> None:
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=CLOSING_SECONDS)
            for task in late:
                task.cancel()

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        try:
            if not task.cancelled():
                task.result()
        except (RefusedError, SetupError) as error:
            logger.info("A call that can be spared has failed.", reason=str(error))
