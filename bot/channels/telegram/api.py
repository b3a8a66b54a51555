"""Telegram's Bot API: the client, and what its errors mean."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, TypeAlias

from telegram.error import (
    BadRequest,
    ChatMigrated,
    Conflict,
    Forbidden,
    InvalidToken,
    RetryAfter,
    TelegramError,
)
from telegram.ext import AIORateLimiter, ExtBot
from telegram.request import HTTPXRequest

from howcome.bot.channels.delivery.platform import RefusedError, UnreachableError
from howcome.bot.channels.telegram.settings import TelegramSettings
from howcome.service.setup.errors import SetupError

RATE_LIMIT_WAITS = 5
TIMEOUT_SECONDS = 30  # a message that timed out may have arrived, and is then sent twice


_Result: TypeAlias = bool | dict[str, Any] | list[dict[str, Any]]


class _ChatByChat(AIORateLimiter):
    """Keeps to the SDK's rates. A 429 pauses only its own call, where the SDK would pause all.

    A call to a group that has become a supergroup follows it there.
    """

    async def process_request(
        self,
        callback: Callable[..., Coroutine[Any, Any, _Result]],
        args: Any,
        kwargs: dict[str, Any],
        endpoint: str,
        data: dict[str, Any],
        rate_limit_args: int | None,
    ) -> _Result:
        async def patiently() -> _Result:
            for _ in range(RATE_LIMIT_WAITS):
                try:
                    return await callback(*args, **kwargs)
                except RetryAfter as error:
                    pause = error.retry_after
                    await asyncio.sleep(
                        pause.total_seconds() if isinstance(pause, timedelta) else pause
                    )
                except ChatMigrated as error:
                    data["chat_id"] = error.new_chat_id  # `args` holds the same dictionary
            return await callback(*args, **kwargs)

        return await super().process_request(patiently, (), {}, endpoint, data, rate_limit_args)


def new_bot(settings: TelegramSettings) -> ExtBot[int]:
    settings.verify()
    return ExtBot(
        settings.token,
        base_url=settings.api_url.rstrip("/") + "/bot",
        request=HTTPXRequest(read_timeout=TIMEOUT_SECONDS, write_timeout=TIMEOUT_SECONDS),
        rate_limiter=_ChatByChat(),
    )


@contextmanager
def calling_telegram() -> Iterator[None]:
    """Raises `UnreachableError`, `RefusedError`, or `SetupError` for a token that is no good.

    The SDK's errors are not chained, since some quote the token.
    """
    try:
        yield
    except InvalidToken:
        raise SetupError(
            "Telegram does not accept HOWCOME_TELEGRAM_TOKEN. Send /token to @BotFather, and "
            "copy it again."
        ) from None
    except (BadRequest, ChatMigrated, Forbidden) as error:
        raise RefusedError(error.message) from None
    except Conflict:
        raise UnreachableError(
            "Another program takes this Telegram bot's messages. Stop it, or give all replicas "
            "the same webhook."
        ) from None
    except TelegramError as error:
        raise UnreachableError(
            f"Cannot reach Telegram ({type(error).__name__}). Check the network and any proxy."
        ) from None
