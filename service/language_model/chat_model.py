"""The model as a chat uses it: only where it is fit, and never past a turn's deadline."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from howcome.service.language_model.client import (
    Client,
    NonsenseError,
    OutOfTokensError,
    UnavailableError,
)
from howcome.service.language_model.prompts import Filled, Prompt
from howcome.service.language_model.tasks import ModelComposer, ModelGrader, ModelWhyReader
from howcome.service.language_model.trial import run_trial, stored_fitness
from howcome.service.setup.settings import Settings

PAUSE_SECONDS = 30  # after a fault, in which no turn waits for the server
MAX_WAITING = 3  # turns, of the six that an action server works on at once

logger = logging.getLogger(__name__)

_seconds_left: ContextVar[float] = ContextVar("seconds_left", default=0)


class ChatModel:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._client = Client(settings)
        self._waiting = threading.Semaphore(MAX_WAITING)
        self._trial = threading.Lock()
        self._paused_until = 0.0
        self.grader = ModelGrader(self._ask)
        self.composer = ModelComposer(self._ask)
        self.why_reader = ModelWhyReader(self._ask)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """All requests within share one deadline. Outside a turn, none is made."""
        token = _seconds_left.set(self._settings.llm_seconds)
        try:
            yield
        finally:
            _seconds_left.reset(token)

    def uses(self) -> tuple[str, ...]:
        """Those that are on. A model that has not been tried is tried now, in the background."""
        if self._settings.llm_uses:
            return tuple(self._settings.llm_uses.split(","))
        if fitness := stored_fitness(self._settings):
            return fitness.uses
        if self._trial.acquire(blocking=False):
            threading.Thread(target=self._try, daemon=True).start()
        return ()

    def _ask(self, prompt: Prompt, schema: type[Filled]) -> Filled | None:
        start, seconds = time.monotonic(), _seconds_left.get()
        is_on = seconds > 0 and start >= self._paused_until and prompt.task in self.uses()
        if not (is_on and self._waiting.acquire(blocking=False)):
            return None
        try:
            return self._client.ask(prompt, schema, seconds)
        except NonsenseError as error:
            logger.warning("%s", error)
        except UnavailableError as error:
            self._pause(error)
        finally:
            self._waiting.release()
            _seconds_left.set(seconds - (time.monotonic() - start))
        return None

    def _try(self) -> None:
        try:
            uses = run_trial(self._client, self._settings).uses
            logger.info(
                "The language model is fit for: %s.", ", ".join(uses) or "no use in a chat"
            )
        except OutOfTokensError as error:  # another trial would cost as much, and end the same
            logger.warning("%s The chat goes on without it.", error)
            return
        except (UnavailableError, OSError) as error:
            self._pause(error)
        self._trial.release()

    def _pause(self, error: Exception) -> None:
        self._paused_until = time.monotonic() + PAUSE_SECONDS
        logger.warning("%s The chat goes on without it for %d s.", error, PAUSE_SECONDS)
