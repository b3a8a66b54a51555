"""Routes: signing in through the organisation's provider. They serve the chat page alone."""

import secrets
from collections.abc import Iterator

import structlog
from fastapi import APIRouter, Depends, HTTPException
from pydantic import BaseModel, Field

from howcome.bot.channels.web.access import AccessControl, EarlierBearer, Identity
from howcome.bot.channels.web.openid import Provider, ProviderError, SignInError
from howcome.bot.channels.web.problems import try_again
from howcome.bot.channels.web.settings import OpenIdSettings
from howcome.service.phrases import say

logger = structlog.get_logger(__name__)


class Attempt(BaseModel):
    """The browser keeps the `secret`, and goes to the `url`."""

    url: str
    secret: str


class Callback(BaseModel):
    """What the provider has sent the browser back with, and the attempt's secret."""

    secret: str = Field(min_length=43, max_length=128)
    state: str = Field(max_length=200)
    code: str = Field(max_length=10_000)


def sign_in_routes(access: AccessControl, settings: OpenIdSettings, web_url: str) -> APIRouter:
    """Give the routes. The provider sends people back to the chat page at `web_url`."""
    guards = [Depends(access.count_newcomer), Depends(_refusals)]
    router = APIRouter(prefix="/sign-in", dependencies=guards, include_in_schema=False)
    provider = Provider(settings, web_url)

    @router.post("/attempts")
    async def begin_to_sign_in() -> Attempt:
        secret = secrets.token_urlsafe(48)
        return Attempt(url=await provider.authorization_url(secret), secret=secret)

    @router.post("")
    async def finish_signing_in(callback: Callback, earlier: EarlierBearer) -> Identity:
        account = await provider.account(callback.secret, callback.state, callback.code)
        token = earlier.credentials if earlier else None
        return await access.sign_in(account, token, settings.days)

    return router


def _refusals() -> Iterator[None]:
    try:
        yield
    except SignInError as error:
        raise HTTPException(403, str(error)) from None
    except ProviderError as error:
        logger.error(str(error))
        raise try_again(503, say("sign_in_unavailable")) from None
