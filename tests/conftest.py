import asyncio
import os
import shutil
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext

import psutil
import pytest

from drivers.databases import POSTGRES_FOLDERS, Postgres
from howcome.bot.runtime.ports import listen_on
from howcome.bot.runtime.provision import provision
from howcome.bot.runtime.servers import running_servers
from howcome.service.inference.checkpoints import fetch_cross_encoders
from howcome.service.inference.cross_encoders import LocalCrossEncoders
from howcome.service.inference.embedder import Embedder
from howcome.service.isolation.process import preload
from howcome.service.setup.settings import Settings
from howcome.service.state.turn_store import connect
from howcome.store.tables import searches


@pytest.fixture(scope="session", autouse=True)
def _set_the_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOWCOME_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("HOWCOME_PATIENCE", "20")  # or a busy machine turns a search into a job
        patch.delenv("HOWCOME_DATABASE_URL", raising=False)
        for name in [name for name in os.environ if name.startswith("HOWCOME_LLM_")]:
            patch.delenv(name)
        yield


@pytest.fixture(scope="session", autouse=True)
def _start_isolated_processes_quickly():
    """It counts only before the first of them, which may be any test's."""
    preload("howcome.service.agent_turns")


@pytest.fixture
def settings(tmp_path):
    """Settings with an empty home, and the usual cache."""
    return Settings(home=tmp_path / "home")


@pytest.fixture
def survivors():
    """A function that gives those of some processes that still run after a short wait."""

    def runs(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    def wait(processes):
        deadline = time.monotonic() + 10
        while any(map(runs, processes)) and time.monotonic() < deadline:
            time.sleep(0.05)
        return list(filter(runs, processes))

    return wait


@pytest.fixture(scope="session")
def require():
    """A function that gives a program's path. Without it a test is skipped, but never in CI."""

    def find(*names, also_in=()):
        folders = os.pathsep.join([os.environ["PATH"], *map(str, also_in)])
        for name in names:
            if path := shutil.which(name, path=folders):
                return path
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        return stop(f"{names[0]} is not installed")

    return find


@pytest.fixture(scope="session")
def postgres(require):
    server = Postgres(require("initdb", also_in=POSTGRES_FOLDERS))
    yield server
    server.close()


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/test.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def embed():
    return Embedder()


@pytest.fixture(scope="session")
def encoders():
    return LocalCrossEncoders(fetch_cross_encoders(Settings()))


@pytest.fixture(scope="session")
def rasa_install():
    return provision(Settings(), nullcontext)


@pytest.fixture(scope="session")
def impatient_settings(tmp_path_factory):
    """Under these, every search that is not in the cache counts as long and becomes a job."""
    return Settings(home=tmp_path_factory.mktemp("impatient"), patience=1e-9, seed=0)


@pytest.fixture(scope="session")
def impatient_servers(impatient_settings):
    with running_servers(impatient_settings, nullcontext) as running:
        yield running


@pytest.fixture
def no_cached_searches(impatient_settings):
    with connect(impatient_settings).begin() as connection:
        connection.execute(searches.delete())


@pytest.fixture(scope="session")
def serving(impatient_settings, impatient_servers):
    """`with serving(platforms, port) as url` runs the gateway of `howcome serve` on a thread.

    All share one real Rasa and the database of `impatient_settings`, so run one at a time.
    """
    from howcome.bot.server import Server

    @contextmanager
    def serve(platforms=(), port=0):
        server = Server(impatient_settings, impatient_servers, platforms)
        loop = Future()

        async def run():
            loop.set_result(asyncio.get_running_loop())
            await server.run(listener)

        with listen_on("127.0.0.1", port) as listener, ThreadPoolExecutor(1) as thread:
            running = thread.submit(asyncio.run, run())
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                loop.result().call_soon_threadsafe(server.stopping.set)
                running.result()

    return serve
