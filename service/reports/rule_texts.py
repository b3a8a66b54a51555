"""The words of a world's rules, for a process that must not run a registered agent's code."""

import time
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from functools import partial
from operator import methodcaller

from howcome.service.catalogue.agents import Agent, Agents
from howcome.service.catalogue.pictures import Pictures
from howcome.service.catalogue.rule_topics import rule_texts
from howcome.service.isolation.process import Isolated, Limits
from howcome.service.setup.settings import Settings

WAIT_SECONDS = 15
RETRY_SECONDS = 600


class _Reader:
    def __init__(self, settings: Settings) -> None:
        self._agents = Agents(settings)
        self._pictures = Pictures(settings.drawn_pictures)

    def read(self, name: str) -> Mapping[str, str]:
        return rule_texts(self._agents[name], self._pictures)


class RuleTexts:
    """A registered agent's are read once, in an isolated process."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._bundled = _Reader(settings)
        self._thread = ThreadPoolExecutor(1)
        self._readings: dict[str, tuple[Future[Mapping[str, str]], float]] = {}

    def of(self, agent: Agent) -> Mapping[str, str]:
        """Empty, if its code fails or is still loading."""
        if not agent.revision:
            return self._bundled.read(agent.name)
        reading, began = self._readings.get(agent.revision, (None, 0))
        is_old = time.monotonic() - began > RETRY_SECONDS
        if reading is None or (is_old and reading.done() and reading.exception()):
            reading, began = self._thread.submit(self._read, agent.name), time.monotonic()
            self._readings[agent.revision] = reading, began
        is_done = wait([reading], max(0, began + WAIT_SECONDS - time.monotonic())).done
        return reading.result() if is_done and not reading.exception() else {}

    def _read(self, name: str) -> Mapping[str, str]:
        build = partial(_Reader, self._settings)
        with closing(Isolated(build, Limits.of(self._settings))) as process:
            texts: Mapping[str, str] = process.run(methodcaller("read", name))
        return texts
