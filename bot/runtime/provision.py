"""The first run's work: Rasa's environment and its trained model, cached by fingerprint."""

import gzip
import hashlib
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from uv import find_uv_bin

from howcome.bot.runtime.process import Child
from howcome.bot.runtime.python310 import find_python
from howcome.service.inference.checkpoints import has_cross_encoders, try_cross_encoders
from howcome.service.inference.sentence_model import fetch_sentence_model, has_sentence_model
from howcome.service.setup.errors import SetupError
from howcome.service.setup.settings import Settings

LOCK_FILE = Path(__file__).parent / "rasa.lock"
PROJECT = Path(__file__).parents[1] / "dialogue"
TRAINING_DATA = Path(__file__).parents[2] / "data" / "dialogue"

_COMPLETE = "complete"

Progress = Callable[[str], AbstractContextManager[object]]
"""Given the description of a slow step, shows it while the step runs."""


@dataclass(frozen=True)
class RasaInstall:
    folder: Path
    model: Path
    sentence_model: Path

    @property
    def python(self) -> Path:
        return self.folder / "bin" / "python"

    @property
    def built(self) -> bool:
        return (self.folder / _COMPLETE).exists() and self.python.exists()

    @property
    def trained(self) -> bool:
        """Rasa would start with a damaged model, and then answer nothing."""
        try:
            gzip.decompress(self.model.read_bytes())[0]
        except (OSError, EOFError, IndexError, zlib.error):
            return False
        return True

    @property
    def environment(self) -> dict[str, str]:
        return {
            "PYTHONPATH": str(PROJECT.parent),
            "HOWCOME_EMBEDDINGS": str(self.sentence_model),
            "RASA_TELEMETRY_ENABLED": "false",
            "RASA_MAX_CACHE_SIZE": "0",  # the whole model is cached here instead
            "TICKET_LOCK_LIFETIME": "10",  # the store keeps turns apart even if a lock ends early
            "ORT_DISABLE_TELEMETRY": "1",
            "TF_CPP_MIN_LOG_LEVEL": "3",
            "PYTHONWARNINGS": "ignore",
            "PYTHONDONTWRITEBYTECODE": "",  # or each start would compile TensorFlow anew
            "OPENBLAS_NUM_THREADS": "1",
        }

    def command(self, *arguments: str) -> list[str]:
        """Rasa's own command line."""
        return [str(self.python), "-m", "rasa", *arguments]

    def server_command(self, host: str, port: int) -> list[str]:
        return self.command(
            "run",
            "--quiet",
            f"--model={self.model}",
            f"--interface={host}",
            f"--port={port}",
            f"--credentials={PROJECT / 'credentials.yml'}",
            f"--endpoints={PROJECT / 'endpoints.yml'}",
        )


def locate(settings: Settings) -> RasaInstall:
    """Where this version's Rasa is, or will be."""
    inputs = [LOCK_FILE, *_files(PROJECT), *_files(TRAINING_DATA)]
    return RasaInstall(
        folder=settings.cache / f"rasa-{_fingerprint([LOCK_FILE])}",
        model=settings.cache / "models" / f"{_fingerprint(inputs)}.tar.gz",
        sentence_model=settings.sentence_model,
    )


def provision(settings: Settings, progress: Progress) -> RasaInstall:
    """Build whatever the cache lacks. What an interrupted run left is built again."""
    install = locate(settings)
    log = settings.cache / "logs" / "setup.log"
    with _alone(settings.cache, progress):
        if not install.built:
            with progress("Looking for Python 3.10, which Rasa needs"):
                python = find_python(settings, log)
            with progress("Installing Rasa (first run only: 1.4 GB, a minute or more)"):
                _build_environment(python, install.folder, log)
            (install.folder / _COMPLETE).touch()
        if not has_sentence_model(settings):
            with progress("Fetching the sentence model (first run only: 90 MB)"):
                fetch_sentence_model(settings)
        if not has_cross_encoders(settings):
            with progress("Fetching the models that answer questions (first run only: 720 MB)"):
                try_cross_encoders(settings)
        if not install.trained:
            with progress("Training Rasa on new examples (about a minute)"):
                _train(install, log)
    return install


@contextmanager
def _alone(cache: Path, progress: Progress) -> Iterator[None]:
    cache.mkdir(parents=True, exist_ok=True)
    lock = FileLock(cache / "setup.lock")
    try:
        lock.acquire(timeout=1)
    except Timeout:
        with progress("Waiting for another howcome to finish setting up"):
            lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _build_environment(python: Path, environment: Path, log: Path) -> None:
    uv = [find_uv_bin(), "--no-progress"]
    create = [*uv, "venv", "--clear", "--no-project", "--python", str(python), str(environment)]
    # Without bytecode: training compiles the few modules that are ever imported.
    install = [*uv, "pip", "sync", "--require-hashes", "-p", str(environment), str(LOCK_FILE)]
    if not all(Child(command, log=log).succeeds() for command in (create, install)):
        raise SetupError(
            "Could not install Rasa. The first run needs the network and 2 GB of disk: "
            f"check both and try again. The details are in {log}."
        )
    for headers in environment.glob("lib/*/site-packages/tensorflow/include"):
        shutil.rmtree(headers)  # 140 MB, needed only to compile C++ against TensorFlow


def _train(install: RasaInstall, log: Path) -> None:
    install.model.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=install.model.parent) as scratch:
        command = install.command(
            "train",
            f"--config={PROJECT / 'config.yml'}",
            f"--domain={PROJECT / 'domain.yml'}",
            f"--data={TRAINING_DATA}",
            f"--out={scratch}",
            "--fixed-model-name=model",
        )
        if not Child(command, log=log, environment=install.environment).succeeds():
            raise SetupError(f"Could not train Rasa. The details are in {log}.")
        Path(scratch, "model.tar.gz").replace(install.model)


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in {".py", ".yml"})


def _fingerprint(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in files)).hexdigest()[:16]
