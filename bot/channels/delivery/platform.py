"""What the server needs of a chat platform."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from fastapi import APIRouter

from howcome.service.messages import Incoming, Reply
from howcome.service.setup.errors import SetupError

Accept = Callable[[Incoming, str], Awaitable[None]]
"""Takes a message and the address for its reply: `DeliveryQueue.accept`."""


class UnreachableError(SetupError):
    """The platform is away or overloaded, so that a later try may succeed."""


class RefusedError(Exception):
    """The platform will never take this request."""


class Platform(Protocol):
    name: str
    """The channel in its people's keys."""
    routes: APIRouter
    """Where the platform calls in, if it does."""

    async def check(self) -> str:
        """Who the tokens say the bot is. Raises `SetupError` with what to mend."""

    async def listen(self, accept: Accept) -> None:
        """Hand over messages until cancelled. Raises `SetupError` if it never can."""

    async def send(self, address: str, reply: Reply) -> None:
        """Raises only if another try may succeed. Works also once `listen` has ended."""

    def is_among_strangers(self, address: str) -> bool:
        """Whether people who are not let in may read what is sent there."""

    async def show_typing(self, address: str) -> None:
        """Show a typing sign until cancelled, if the platform has one."""

    async def close(self) -> None: ...
