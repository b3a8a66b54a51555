"""Telegram's Bot API: the client, and what its errors mean."""

from collections.abc import Iterator
from contextlib import contextmanager

from telegram.error import (
    BadRequest,
    ChatMigrated,
    Conflict,
    Forbidden,
    InvalidToken,
    TelegramError,
)
from telegram.ext import AIORateLimiter, ExtBot
from telegram.request import HTTPXRequest

from howcome.bot.channels.delivery.platform import RefusedError, UnreachableError
from howcome.bot.channels.telegram.settings import TelegramSettings
from howcome.service.setup.errors import SetupError

RATE_LIMIT_WAITS = 5
TIMEOUT_SECONDS = 30  # a message that timed out may have arrived, and is then sent twice


def new_bot(settings: TelegramSettings) -> ExtBot[int]:
    settings.verify()
    return ExtBot(
        settings.token,
        base_url=settings.api_url.rstrip("/") + "/bot",
        request=HTTPXRequest(read_timeout=TIMEOUT_SECONDS, write_timeout=TIMEOUT_SECONDS),
        rate_limiter=AIORateLimiter(max_retries=RATE_LIMIT_WAITS),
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
