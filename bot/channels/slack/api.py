"""Slack's Web API: the client, and what its errors mean."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
from slack_sdk.errors import SlackApiError, SlackRequestError
from slack_sdk.http_retry.builtin_async_handlers import AsyncRateLimitErrorRetryHandler
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from howcome.bot.channels.delivery.platform import RefusedError, UnreachableError
from howcome.service.setup.errors import SetupError

RATE_LIMIT_WAITS = 5

_PASSING = {
    "fatal_error",
    "internal_error",
    "rate_limited",
    "ratelimited",
    "request_timeout",
    "service_unavailable",
}
_BAD_TOKEN = {"account_inactive", "invalid_auth", "not_authed", "token_expired", "token_revoked"}


def web_client(api_url: str, token: str | None = None) -> AsyncWebClient:
    waiting = AsyncRateLimitErrorRetryHandler(RATE_LIMIT_WAITS)
    return AsyncWebClient(token, base_url=api_url.rstrip("/") + "/", retry_handlers=[waiting])


@contextmanager
def calling_slack(token_variable: str = "HOWCOME_SLACK_BOT_TOKEN") -> Iterator[None]:
    """Raises `UnreachableError`, `RefusedError`, or `SetupError` for a token that is no good."""
    try:
        yield
    except SlackApiError as error:
        code = _code(error)
        if code in _BAD_TOKEN:
            raise SetupError(
                f"Slack does not accept {token_variable} ({code}). Copy it again from the app's "
                "page at https://api.slack.com/apps."
            ) from None
        if code is None or code in _PASSING:
            raise UnreachableError(f"Slack is failing ({code or 'no valid answer'}).") from None
        raise RefusedError(code) from None
    except (aiohttp.ClientError, SlackRequestError, TimeoutError) as error:
        raise UnreachableError(
            f"Cannot reach Slack ({type(error).__name__}). Check the network and any proxy."
        ) from None


def _code(error: SlackApiError) -> str | None:
    response = error.response
    if isinstance(response, AsyncSlackResponse) and isinstance(response.data, dict):
        return response.data.get("error") if response.status_code < 500 else None
    return None
