"""Rasa, the action server and the worker as children of the gateway, on free loopback ports."""

import json
import logging
import secrets
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from howcome.bot.runtime.backend import is_ready, rasa_client
from howcome.bot.runtime.ports import two_free_ports
from howcome.bot.runtime.process import Child
from howcome.bot.runtime.provision import Progress, RasaInstall, provision
from howcome.service.setup.errors import SetupError
from howcome.service.setup.logs import PROGRESS
from howcome.service.setup.settings import Settings

HOST = "127.0.0.1"
START_SECONDS = 300  # without a word of progress

logger = logging.getLogger(__name__)


@dataclass
class _Server:
    name: str
    launch: Callable[[], Child]
    child: Child | None = None

    @property
    def running(self) -> bool:
        return self.child is not None and self.child.running

    def keep_running(self) -> None:
        if self.running:
            return
        if self.child:
            logger.warning("%s has stopped, and is being started again.", self.name)
        self.stop()
        self.child = self.launch()

    def stop(self) -> None:
        if self.child:
            self.child.stop()
        self.child = None


class ProgressLog:
    """Follows a server's log from its present end."""

    def __init__(self, log: Path) -> None:
        self._log = log
        self._offset = log.stat().st_size if log.exists() else 0

    def news(self) -> list[str]:
        """Return the progress that has been logged since the last call."""
        try:
            with self._log.open("rb") as file:
                file.seek(self._offset)
                lines = [line for line in file if line.endswith(b"\n")]
        except FileNotFoundError:
            return []
        self._offset += sum(map(len, lines))
        mark = f'"logger": "{PROGRESS}"'.encode()
        return [json.loads(line)["event"] for line in lines if line[:1] == b"{" and mark in line]


class Servers:
    """A `Backend` whose servers answer only callers who know this run's token.

    `tell` is given the progress of long work at their start.
    """

    def __init__(
        self, settings: Settings, install: RasaInstall, tell: Callable[[str], object] = logger.info
    ) -> None:
        token = secrets.token_urlsafe()
        rasa_port, actions_port = two_free_ports(HOST)
        logs = settings.cache / "logs"
        variables = settings.as_environment() | {
            "HOWCOME_TOKEN": token,
            "HOWCOME_ACTIONS_URL": f"http://{HOST}:{actions_port}",
        }

        def child(command: list[str], log: str, **more: str) -> Callable[[], Child]:
            return lambda: Child(command, log=logs / log, environment=variables | more)

        howcome = [sys.executable, "-m", "howcome.cli"]
        rasa = child(install.server_command(HOST, rasa_port), "rasa.log", **install.environment)
        actions = child(
            [*howcome, "actions", "--gateway", f"--port={actions_port}"], "actions.log"
        )
        self._servers = _Server("Rasa", rasa), _Server("The action server", actions)
        self._worker = _Server("The worker", child([*howcome, "worker"], "worker.log"))
        self._lock = threading.Lock()
        self._actions_log, self._tell = logs / "actions.log", tell
        self._closed = False
        self.rasa = rasa_client(f"http://{HOST}:{rasa_port}", token)

    def start(self) -> None:
        """Start each server that is not running, and wait until both answer."""
        earlier = [server.child for server in self._servers if server.child]
        progress = ProgressLog(self._actions_log)
        self.launch()
        deadline = time.monotonic() + START_SECONDS
        while not is_ready(self.rasa):
            for line in progress.news():
                self._tell(line)
                deadline = time.monotonic() + START_SECONDS
            for server in self._servers:
                stopped = not server.running
                if stopped and server.child in earlier:
                    self.launch()  # a killed process closes its sockets before it has ended
                elif stopped or time.monotonic() > deadline:
                    log = server.child and server.child.log
                    raise SetupError(f"{server.name} did not start. The details are in {log}.")
            time.sleep(0.1)

    def launch(self) -> None:
        """Start each server that is not running, without waiting for it."""
        with self._lock:
            for server in () if self._closed else self._servers:
                server.keep_running()

    def need_worker(self, needed: bool) -> None:
        """The worker runs only while there are jobs. Most chats never have one."""
        with self._lock:
            if needed and not self._closed:
                self._worker.keep_running()
            else:
                self._worker.stop()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for server in (self._worker, *self._servers):
                server.stop()


@contextmanager
def running_servers(settings: Settings, progress: Progress) -> Iterator[Servers]:
    """Start Rasa and the action server, and stop them on leaving."""
    with closing(Servers(settings, provision(settings, progress))) as servers:
        with progress("Starting Rasa and the action server"):
            servers.start()
        yield servers
