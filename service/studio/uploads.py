"""Files that arrive in pieces, and the job that reads them.

All of an upload's state is in its folder under the home, so any replica can take any request.
"""

import re
import secrets
import shutil
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from operator import methodcaller
from pathlib import Path
from types import SimpleNamespace
from typing import Literal

import structlog
from pydantic import TypeAdapter

from howcome.explainer import TopicError
from howcome.service.isolation.process import Isolated, Limits, StoppedError
from howcome.service.setup.errors import SetupError
from howcome.service.setup.settings import Settings
from howcome.service.setup.whole_file import whole_file
from howcome.service.studio.preparing import Drafted, Preparer

MAX_BYTES = 256 * 2**20
MAX_FILES = 2000
MAX_DEPTH = 20
READINGS_AT_ONCE = 2
LIMITS = Limits(seconds=600, megabytes=3000)
KEPT_SECONDS = 24 * 3600
SILENT_SECONDS = 30  # after which the server that was reading is taken to have died

_ID = re.compile(r"[0-9a-f]{32}")

logger = structlog.get_logger(__name__)


@dataclass(frozen=True)
class Status:
    """How far an upload is. `done` and `total` count its pages, slides or files."""

    state: Literal["receiving", "reading", "read", "failed"]
    done: int = 0
    total: int = 0
    problem: str = ""
    draft: Drafted | None = None


_STATUS = TypeAdapter(Status)


class Uploads:
    """Raises `LookupError` for an unknown upload, and `ValueError` for what it refuses."""

    def __init__(self, settings: Settings, is_stopping: Callable[[], bool]) -> None:
        self._settings = settings
        self._is_stopping = is_stopping
        self._root = settings.home / "uploads"
        self._readers = threading.BoundedSemaphore(READINGS_AT_ONCE)

    def begin(self) -> str:
        """Make room for an upload, and return its id. Those of a day ago are deleted."""
        for old in self._root.glob("*"):
            with suppress(FileNotFoundError):
                if time.time() - old.stat().st_mtime > KEPT_SECONDS:
                    shutil.rmtree(old, ignore_errors=True)
        folder = self._root / secrets.token_hex(16)
        (folder / "files").mkdir(parents=True)
        _write(folder, Status("receiving"))
        return folder.name

    def receive(self, upload: str, path: str, offset: int, content: bytes) -> None:
        """Write a piece of a file. Pieces come in order, and the same one again does no harm."""
        files = self._receiving(upload) / "files"
        file = files.joinpath(*_parts(path))
        sizes = {it: it.stat().st_size for it in files.rglob("*") if it.is_file()}
        if offset > sizes.get(file, 0):
            raise ValueError("A piece of the file is missing. Choose the file again.")
        sizes[file] = max(sizes.get(file, 0), offset + len(content))
        if len(sizes) > MAX_FILES or sum(sizes.values()) > MAX_BYTES:
            shutil.rmtree(files.parent)
            raise ValueError(f"The limit is {MAX_FILES:,} files and {MAX_BYTES // 2**20} MB.")
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch()
            with file.open("r+b") as stream:
                stream.seek(offset)
                stream.write(content)
        except OSError as error:
            raise ValueError(f"The file cannot be stored: {error.strerror}.") from None

    def read(self, upload: str, name: str) -> None:
        """Start to read the upload's one file or folder, as a draft of this name or its own."""
        folder = self._receiving(upload)
        entries = list((folder / "files").iterdir())
        if len(entries) != 1:
            raise ValueError("Choose one file or one folder.")
        if not self._readers.acquire(blocking=False):
            raise ValueError("Other files are being read. Try again when they are done.")
        _write(folder, Status("reading"))
        threading.Thread(target=self._run, args=(folder, entries[0], name)).start()

    def status(self, upload: str) -> Status:
        """Tell how far an upload is."""
        file = self._root / upload / "status.json"
        if not (_ID.fullmatch(upload) and file.exists()):
            raise LookupError("There is no such upload.")
        status = _STATUS.validate_json(file.read_bytes())
        if status.state == "reading" and time.time() - file.stat().st_mtime > SILENT_SECONDS:
            return Status("failed", problem="The server stopped while it was reading.")
        return status

    def _receiving(self, upload: str) -> Path:
        if self.status(upload).state != "receiving":
            raise ValueError("This upload has been read already.")
        return self._root / upload

    def _run(self, folder: Path, path: Path, name: str) -> None:
        def keep_alive() -> None:
            if self._is_stopping():
                raise StoppedError("the server is stopping")
            (folder / "status.json").touch()

        def report(done: int, total: int) -> None:
            _write(folder, Status("reading", done, total))

        scratch = folder / "scratch"
        build = partial(_preparer, self._settings)
        try:
            scratch.mkdir()
            with closing(
                Isolated(build, LIMITS, watcher=SimpleNamespace(report=report))
            ) as reader:
                draft = reader.run(methodcaller("read", path, name, scratch), keep_alive)
            status = Status("read", draft=draft)
        except (TopicError, SetupError) as error:
            status = Status("failed", problem=str(error))
        except StoppedError as error:
            status = Status("failed", problem=f"Reading was stopped: {error}.")
        except Exception:
            logger.exception("An upload could not be read.")
            status = Status("failed", problem="Reading failed. The server's log has the cause.")
        finally:
            self._readers.release()
            shutil.rmtree(scratch, ignore_errors=True)
            shutil.rmtree(folder / "files", ignore_errors=True)
        _write(folder, status)


def _preparer(settings: Settings, watcher: SimpleNamespace) -> Preparer:
    return Preparer(settings, watcher.report)


def _parts(path: str) -> list[str]:
    parts = path.split("/")
    is_plain = all(part and not part.startswith(".") for part in parts)
    if not is_plain or len(parts) > MAX_DEPTH or "\\" in path or "\0" in path:
        raise ValueError("A file's path must stay inside the upload, and name nothing hidden.")
    return parts


def _write(folder: Path, status: Status) -> None:
    with whole_file(folder / "status.json") as file:
        file.write(_STATUS.dump_json(status))
