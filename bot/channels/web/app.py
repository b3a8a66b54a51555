"""The web channel's routes, put together."""

import asyncio
from collections.abc import Callable
from importlib.metadata import version

from fastapi import APIRouter, Depends, FastAPI, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from howcome.bot.channels.delivery.scheduler import TurnScheduler
from howcome.bot.channels.web.access import CHANNEL, AccessControl, Rate, visitor_routes
from howcome.bot.channels.web.conversation import Conversations, conversation_routes
from howcome.bot.channels.web.events import event_routes
from howcome.bot.channels.web.knowledge import knowledge_routes
from howcome.bot.channels.web.news import News
from howcome.bot.channels.web.pages import page_routes
from howcome.bot.channels.web.problems import MAX_BODY_BYTES, explain_errors, refusals, try_again
from howcome.bot.channels.web.settings import read_openid_settings, read_web_settings
from howcome.bot.channels.web.studio import studio_routes
from howcome.bot.channels.web.watch import Watch
from howcome.service.setup.settings import Settings
from howcome.service.state.turn_store import TurnStore

__all__ = ["CHANNEL", "create_app"]


def create_app(
    settings: Settings,
    scheduler: TurnScheduler,
    turn_store: TurnStore,
    can_serve: Callable[[], bool],
    stopping: asyncio.Event,
) -> FastAPI:
    """Build the gateway's web application, with all its routes and guards."""
    web, openid = read_web_settings(), read_openid_settings()
    access = AccessControl(web, turn_store)
    conversations = Conversations(scheduler, Rate(web.message_rate, "too_fast"))

    own_host = [Depends(access.check_host)]
    api = APIRouter(
        dependencies=[*own_host, Depends(access.check_origin)], responses=refusals(403, 503)
    )
    news_for = News(settings, turn_store).id_for
    api.include_router(
        visitor_routes(access, turn_store.members, news_for, can_sign_in=bool(openid))
    )
    if openid and web.url:
        from howcome.bot.channels.web.sign_in import sign_in_routes  # Authlib is slow to import

        api.include_router(sign_in_routes(access, openid, web.url))
    api.include_router(conversation_routes(access, conversations, turn_store))
    api.include_router(event_routes(access, Watch(turn_store, stopping, web.streams), turn_store))
    api.include_router(knowledge_routes(access, settings, turn_store))
    api.include_router(studio_routes(access, settings, turn_store, stopping.is_set))

    app = FastAPI(
        title="howcome",
        summary="Talk to howcome from a program or a page of your own.",
        version=version("howcome"),
        docs_url=None,  # FastAPI's own pages load their scripts from other hosts
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.include_router(api, prefix="/api")
    app.include_router(_operator_routes(lambda: not stopping.is_set() and can_serve()))
    if web.metrics:
        app.include_router(_metrics_route())
    app.include_router(page_routes(), dependencies=own_host)
    explain_errors(app)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_BODY_BYTES)
    app.add_middleware(_private)
    app.add_middleware(
        CORSMiddleware,
        allow_origin_regex=web.origin_pattern,
        allow_methods=["GET", "POST", "PATCH", "DELETE"],
        allow_headers=["Authorization", "Last-Event-ID"],
        expose_headers=["Retry-After"],
    )
    return app


def _operator_routes(can_serve: Callable[[], bool]) -> APIRouter:
    router = APIRouter()

    @router.get("/healthz", responses=refusals(503))
    def check_health() -> dict[str, bool]:
        """Succeeds once a turn can be served."""
        if not can_serve():
            raise try_again(
                503, "Rasa or the database does not answer, or the gateway is stopping."
            )
        return {"ready": True}

    return router


def _metrics_route() -> APIRouter:
    router = APIRouter()

    @router.get("/metrics", response_class=PlainTextResponse)
    def read_the_metrics() -> Response:
        """Figures for Prometheus."""
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    return router


def _private(app: ASGIApp) -> ASGIApp:
    """No cache may keep an answer that does not ask for it, and no browser guess at its type."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.setdefault("Cache-Control", "no-store")
                headers["X-Content-Type-Options"] = "nosniff"
            await send(message)

        await app(scope, receive, send_with_headers)

    return serve
