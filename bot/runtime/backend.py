"""What a gateway needs behind it, and the case in which others run that."""

import time
from typing import Protocol

import httpx

from howcome.service.setup.errors import SetupError

TURN_SECONDS = 45
RECOVERY_SECONDS = 30


class Backend(Protocol):
    rasa: httpx.Client

    def start(self) -> None:
        """Return once Rasa and the action server answer, or raise `SetupError`."""

    def launch(self) -> None:
        """Start whatever has stopped, without waiting for it."""

    def need_worker(self, needed: bool) -> None:
        """Say whether any job waits for the worker."""


class RemoteBackend:
    """Services that compose, or any other supervisor, starts and restarts."""

    def __init__(self, url: str, token: str) -> None:
        self.rasa = rasa_client(url, token)

    def start(self) -> None:
        deadline = time.monotonic() + RECOVERY_SECONDS
        while not is_ready(self.rasa):
            if time.monotonic() > deadline:
                raise SetupError(
                    "Rasa or its action server does not answer. Check that both run, with the "
                    "same HOWCOME_TOKEN as the gateway."
                )
            time.sleep(0.2)

    def launch(self) -> None:
        pass

    def need_worker(self, needed: bool) -> None:
        pass


def rasa_client(url: str, token: str) -> httpx.Client:
    return httpx.Client(
        base_url=f"{url.rstrip('/')}/webhooks/gateway/",
        params={"token": token},
        timeout=TURN_SECONDS,
        trust_env=False,  # a proxy for the internet must not see this traffic
    )


def is_ready(rasa: httpx.Client) -> bool:
    """Whether Rasa answers, and the action server behind it."""
    try:
        return rasa.get("ready", timeout=5).is_success
    except httpx.HTTPError:
        return False
