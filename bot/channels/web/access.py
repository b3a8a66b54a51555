"""Who may come in, and how often: origins, identities and rates."""

import asyncio
import hashlib
import math
import re
import secrets
import time
from typing import Annotated

import limits
from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from limits.aio.storage import MemoryStorage
from limits.aio.strategies import FixedWindowRateLimiter
from pydantic import BaseModel, Field

from howcome.bot.channels.web.problems import refusals, try_again
from howcome.bot.channels.web.settings import WebSettings
from howcome.service.messages import person_key
from howcome.service.phrases import say
from howcome.store.visitors import Visitors

CHANNEL = "web"

Bearer = Annotated[
    HTTPAuthorizationCredentials,
    Depends(HTTPBearer(description="The token from POST /api/visitors.")),
]


class Identity(BaseModel):
    token: str = Field(description="Keep it secret. Whoever has it is this visitor.")


class Rate:
    def __init__(self, written: str, phrase: str) -> None:
        self._limit = limits.parse(written)
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._phrase = phrase

    async def count(self, key: str) -> None:
        if not await self._limiter.hit(self._limit, key):
            window = await self._limiter.get_window_stats(self._limit, key)
            seconds = max(1, math.ceil(window.reset_time - time.time()))
            raise try_again(429, say(self._phrase, seconds=seconds), seconds)


class AccessControl:
    def __init__(self, web: WebSettings, visitors: Visitors) -> None:
        self._visitors = visitors
        self._origins = re.compile(web.origin_pattern)
        self._newcomers = Rate(web.visitor_rate, "too_many_visitors")
        self._requests = Rate(web.request_rate, "too_fast")

    async def check_origin(self, request: Request) -> None:
        """CORS only hides an answer from a page. This also keeps its request from counting."""
        origin = request.headers.get("origin")
        if origin is None or self._origins.fullmatch(origin):
            return
        # A proxy may have changed the host, but then the browser vouches for the page.
        is_own = origin.partition("://")[2] == request.headers.get("host")
        if not (is_own or request.headers.get("sec-fetch-site") == "same-origin"):
            raise HTTPException(403, "This page's origin is not in HOWCOME_WEB_ORIGINS.")

    async def issue(self, address: str) -> str:
        await self._newcomers.count(address)
        token = secrets.token_urlsafe(32)
        await asyncio.to_thread(self._visitors.add, _digest(token))
        return token

    async def person(self, bearer: Bearer) -> str:
        digest = _digest(bearer.credentials)
        if not await asyncio.to_thread(self._visitors.has, digest):
            detail = "This token is unknown. POST /api/visitors issues one."
            raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})
        await self._requests.count(digest)
        return person_key(CHANNEL, digest)


def visitor_routes(access: AccessControl) -> APIRouter:
    router = APIRouter()

    @router.post("/visitors", responses=refusals(429))
    async def become_a_visitor(request: Request) -> Identity:
        """Issues an identity. Every other route under /api needs its token."""
        return Identity(token=await access.issue(request.client.host if request.client else ""))

    return router


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
