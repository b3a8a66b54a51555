"""The gateway's way into Rasa, which is closed to others."""

import logging
import os
import secrets
from collections.abc import Awaitable, Callable

import aiohttp
import structlog
from rasa.core.channels.channel import InputChannel, UserMessage
from sanic import Blueprint, response
from sanic.request import Request
from sanic.response import HTTPResponse

from .validation import skip_validation_of_action_results

logger = logging.getLogger(__name__)


class GatewayInput(InputChannel):
    """Rasa's REST channel would do, but it logs a message's text when a turn fails."""

    @classmethod
    def name(cls) -> str:
        return "gateway"

    def blueprint(self, on_new_message: Callable[[UserMessage], Awaitable[None]]) -> Blueprint:
        async def receive(request: Request) -> HTTPResponse:
            sent = request.json
            message = UserMessage(
                sent["message"],
                sender_id=sent["sender"],
                input_channel=self.name(),
                metadata=sent.get("metadata"),
            )
            try:
                await on_new_message(message)
            except Exception:  # Sanic would log the URL, with its token
                logger.exception("A turn has failed.")
                return response.empty(status=500)
            return response.empty()

        blueprint = Blueprint("gateway")
        blueprint.middleware(_refuse_strangers, "request")
        blueprint.add_route(receive, "/webhook", methods=["POST"])
        # Rasa's own parse route comes only with its whole API, which lets a caller run code.
        blueprint.add_route(_parse, "/parse", methods=["POST"])
        blueprint.add_route(_ready, "/ready")
        skip_validation_of_action_results()
        _log_as_json()
        return blueprint


def _log_as_json() -> None:
    steps: list[structlog.typing.Processor] = [
        structlog.processors.TimeStamper(fmt="iso", key="time"),
        structlog.stdlib.add_log_level,
        structlog.stdlib.ProcessorFormatter.remove_processors_meta,
        structlog.processors.format_exc_info,
        structlog.processors.JSONRenderer(),
    ]
    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processors=steps))
    logging.basicConfig(handlers=[handler], force=True)


def _refuse_strangers(request: Request) -> HTTPResponse | None:
    token = request.args.get("token", "")
    if secrets.compare_digest(token.encode(), os.environ["HOWCOME_TOKEN"].encode()):
        return None
    return response.empty(status=401)


async def _parse(request: Request) -> HTTPResponse:
    intent = (await request.app.ctx.agent.parse_message(request.json["text"]))["intent"]
    return response.json({"intent": intent["name"], "confidence": float(intent["confidence"])})


async def _ready(request: Request) -> HTTPResponse:
    """Whether Rasa can reach the action server."""
    endpoint = request.app.ctx.agent.action_endpoint
    url = endpoint.url.removesuffix("webhook") + "health"
    try:
        async with endpoint.session() as session, session.get(url) as health:
            return response.empty(status=204 if health.ok else 503)
    except aiohttp.ClientError:
        return response.empty(status=503)
