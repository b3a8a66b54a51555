"""The action server."""

import secrets
import warnings
from collections.abc import Iterable
from typing import Any

from rasa_sdk.endpoint import create_app
from rasa_sdk.executor import ActionExecutor
from rasa_sdk.interfaces import Action
from sanic import HTTPResponse, Request, Sanic, empty
from sanic.response import BaseHTTPResponse

from howcome.actions.callers import DevelopersRasa, OwnRasa
from howcome.actions.registry import all_actions
from howcome.actions.turns import AssistantAction
from howcome.service.agent_turns import isolating_assistant
from howcome.service.assistant import Assistant
from howcome.service.inference.checkpoints import try_cross_encoders
from howcome.service.inference.cross_encoders import LocalCrossEncoders
from howcome.service.inference.embedder import Embedder
from howcome.service.inference.sentence_model import fetch_sentence_model
from howcome.service.setup.settings import Settings


class _Executor(ActionExecutor):
    def is_domain_digest_valid(self, domain_digest: str | None) -> bool:
        """No action of ours reads the domain, so Rasa need not send it with every call."""
        return True

    def register_action(self, action: type[Action] | Action) -> None:
        """With a package, the SDK tries to build every subclass of `Action` that it can find."""
        if not (isinstance(action, type) and issubclass(action, AssistantAction)):
            super().register_action(action)


def _without_the_request(request: Request, response: BaseHTTPResponse) -> HTTPResponse | None:
    """The SDK quotes a failed request, with the person's words, and Rasa would log them."""
    return empty(500) if response.status == 500 else None


def serve(
    settings: Settings, host: str, port: int, *, gateway: bool, packages: Iterable[str] = ()
) -> None:
    """With a token in the settings, only callers who know it can run an action.

    Only a `gateway` can deliver a late result. Without one, every search ends within its turn.
    """
    embed, folder = Embedder(fetch_sentence_model(settings)), try_cross_encoders(settings)
    encoders = LocalCrossEncoders(folder) if folder else None
    with isolating_assistant(settings, embed, encoders, jobs=gateway) as assistant:
        app = _app(_executor(assistant, gateway, packages), settings.token)
        app.run(host, port, single_process=True, motd=False, access_log=False)


def _executor(assistant: Assistant, gateway: bool, packages: Iterable[str]) -> _Executor:
    executor = _Executor()
    for action in all_actions(
        assistant, OwnRasa() if gateway else DevelopersRasa(assistant.person_store)
    ):
        executor.register_action(action)
    for package in packages:
        executor.register_package(package)
    return executor


def _app(executor: _Executor, token: str | None) -> Sanic[Any, Any]:
    def refuse_strangers(request: Request) -> HTTPResponse | None:
        if token is None or request.path == "/health":
            return None
        given = request.args.get("token", "").encode()
        return None if secrets.compare_digest(given, token.encode()) else empty(401)

    # The SDK has moved on from Rasa 3.6 and says so, but the protocol between them is the same.
    warnings.filterwarnings("ignore", "Your versions of rasa and rasa_sdk")
    app = create_app(executor, cors_origins=[])
    app.on_request(refuse_strangers)
    app.register_middleware(_without_the_request, "response")
    return app
