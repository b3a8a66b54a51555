"""Who may come in, and how often: origins, identities and rates."""

import asyncio
import math
import re
import secrets
import time
from collections.abc import Callable
from ipaddress import ip_address
from typing import Annotated

import limits
from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from limits.aio.storage import MemoryStorage
from limits.aio.strategies import FixedWindowRateLimiter
from pydantic import BaseModel, Field

from howcome.bot.channels.web.problems import body_refusals, refusals, try_again
from howcome.bot.channels.web.settings import WebSettings
from howcome.service.messages import person_key
from howcome.service.phrases import say
from howcome.service.state.invitations import OWNER, digest_of
from howcome.service.state.turn_store import TurnStore
from howcome.store.accounts import Account
from howcome.store.members import Members, NameTakenError, RevokedError
from howcome.store.visitors import DAY, Visitors

CHANNEL = "web"

Bearer = Annotated[
    HTTPAuthorizationCredentials,
    Depends(HTTPBearer(description="The token from POST /api/visitors.")),
]
EarlierBearer = Annotated[
    HTTPAuthorizationCredentials | None,
    Depends(HTTPBearer(description="The token from POST /api/visitors.", auto_error=False)),
]


class Arrival(BaseModel):
    invitation: str | None = Field(
        default=None, max_length=200, description="The code from `howcome invite`."
    )


class Identity(BaseModel):
    token: str = Field(description="Keep it secret. Whoever has it is this visitor.")
    name: str | None = Field(description="Who was invited; null for an anonymous visitor.")


class Visitor(BaseModel):
    name: str | None = Field(description="Who is let in; null for an anonymous visitor.")
    can_sign_in: bool = Field(description="Whether the server has an identity provider.")
    has_account: bool = Field(description="Whether this person has signed in through one.")
    news: str | None = Field(
        description="Set while a topic has changed since this person's pass. As the id of a "
        "greeting, it has the bot say so once for each edition."
    )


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
    def __init__(self, web: WebSettings, turn_store: TurnStore) -> None:
        self._visitors = Visitors(turn_store.engine, web.token_days)
        self._members = turn_store.members
        self._host_names = web.host_names
        self._origins = re.compile(web.origin_pattern)
        self._newcomers = Rate(web.visitor_rate, "too_many_visitors")
        self._requests = Rate(web.request_rate, "too_fast")

    async def check_host(self, request: Request) -> None:
        """A foreign page can have its own name resolve to this server, and so pass for its own."""
        host = request.headers.get("host", "").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if name not in self._host_names and not _is_address(name):
            raise HTTPException(403, "This host's name is not that of HOWCOME_WEB_URL.")

    async def check_origin(self, request: Request) -> None:
        """CORS only hides an answer from a page. This also keeps its request from counting."""
        origin = request.headers.get("origin")
        if origin is None or self._origins.fullmatch(origin):
            return
        if not _is_from_own_page(request):
            raise HTTPException(403, "This page's origin is not in HOWCOME_WEB_ORIGINS.")

    async def count_newcomer(self, request: Request) -> None:
        """Refuse an address from which too many ask for a token."""
        await self._newcomers.count(request.client.host if request.client else "")

    async def issue(self, invitation: str | None, earlier: str | None) -> Identity:
        """Make a token. With an invitation, it takes the place of an `earlier` anonymous one."""
        return await asyncio.to_thread(self._issue, invitation, earlier)

    async def sign_in(self, account: Account, earlier: str | None, days: float) -> Identity:
        """Make a token for an account's holder, in the place of an `earlier` anonymous one.

        It ends after so many `days`, so that the provider is asked again.
        """
        try:
            return await asyncio.to_thread(self._sign_in, account, earlier, days)
        except RevokedError:
            raise HTTPException(403, say("sign_in_revoked")) from None
        except NameTakenError:
            raise HTTPException(403, say("sign_in_name_taken")) from None

    def sign_out(self, person: str) -> None:
        """End a person's token."""
        self._visitors.end(person)

    async def person(self, bearer: Bearer) -> str:
        digest = digest_of(bearer.credentials)
        if (person := await asyncio.to_thread(self._visitors.person, digest)) is None:
            detail = "This token is unknown or has expired. POST /api/visitors issues one."
            raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})
        await self._requests.count(digest)
        return person

    async def owner(self, request: Request, bearer: Bearer) -> None:
        """Let only the owner pass, and from no other site, even one that may embed the chat."""
        name = await asyncio.to_thread(self._members.name_of, await self.person(bearer))
        if name != OWNER:
            raise HTTPException(403, say("owner_only"))
        if "origin" in request.headers and not _is_from_own_page(request):
            raise HTTPException(403, "The studio takes requests only from its own page.")

    def _issue(self, invitation: str | None, earlier: str | None) -> Identity:
        token, name = secrets.token_urlsafe(32), None
        person = person_key(CHANNEL, digest_of(token))
        if invitation is not None:
            known = self._visitors.person(digest_of(earlier)) if earlier else None
            # A browser that is another member's gets a new identity, and that one stays as it is.
            for candidate in filter(None, (known, person)):
                if name := self._members.redeem(digest_of(invitation), candidate):
                    person = candidate
                    break
            else:
                raise HTTPException(403, say("invitation_invalid"))
        self._visitors.add(digest_of(token), person)
        return Identity(token=token, name=name)

    def _sign_in(self, account: Account, earlier: str | None, days: float) -> Identity:
        token = secrets.token_urlsafe(32)
        known = self._visitors.person(digest_of(earlier)) if earlier else None
        name, person = self._members.sign_in(account, known, person_key(CHANNEL, digest_of(token)))
        self._visitors.add(digest_of(token), person, expires_at=time.time() + days * DAY)
        return Identity(token=token, name=name)


def visitor_routes(
    access: AccessControl,
    members: Members,
    news_for: Callable[[str], str | None],
    *,
    can_sign_in: bool,
) -> APIRouter:
    """Give the routes that issue, describe and end a token."""
    router = APIRouter()

    @router.post(
        "/visitors",
        dependencies=[Depends(access.count_newcomer)],
        responses=body_refusals() | refusals(429),
        openapi_extra={"security": [{}]},  # a token is optional here
    )
    async def become_a_visitor(earlier: EarlierBearer, arrival: Arrival | None = None) -> Identity:
        """Issues a token, which every other route under /api needs.

        With an `invitation` it is that person's. Send an anonymous visitor's token along to keep
        their progress; it then ends.
        """
        invitation = arrival.invitation if arrival else None
        return await access.issue(invitation, earlier.credentials if earlier else None)

    @router.get("/visitor", responses=refusals(401, 429))
    def read_the_visitor(person: Annotated[str, Depends(access.person)]) -> Visitor:
        """Says whose the token is."""
        name, issuers = members.name_of(person), members.issuers(person)
        return Visitor(
            name=name and members.spelling_of(name),
            can_sign_in=can_sign_in,
            has_account=bool(issuers),
            news=news_for(person) if name else None,
        )

    @router.delete(
        "/visitor", status_code=204, response_class=Response, responses=refusals(401, 429)
    )
    def sign_out(person: Annotated[str, Depends(access.person)]) -> None:
        """Ends the token. A person who signs in again finds their progress."""
        access.sign_out(person)

    return router


def _is_from_own_page(request: Request) -> bool:
    """A proxy may have changed the host, but then the browser vouches for the page."""
    is_own = request.headers["origin"].partition("://")[2] == request.headers.get("host")
    return is_own or request.headers.get("sec-fetch-site") == "same-origin"


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
