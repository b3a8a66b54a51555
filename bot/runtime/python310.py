"""Finding the Python 3.10 that Rasa needs."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from uv import find_uv_bin

from howcome.bot.runtime.process import Child
from howcome.service.setup.errors import SetupError
from howcome.service.setup.settings import Settings

VERSION = "3.10"
_DOWNLOADS = "python"


def installed_python(settings: Settings) -> Path | None:
    if settings.rasa_python:
        named = shutil.which(Path(settings.rasa_python).expanduser())
        if named and _is_right_version(Path(named)):
            return Path(named).absolute()
        raise SetupError(
            f"HOWCOME_RASA_PYTHON names {settings.rasa_python}, which is not a Python {VERSION}. "
            f"Set it to a python{VERSION} program, or unset it."
        )
    return next(filter(_is_right_version, _candidates(settings.cache / _DOWNLOADS)), None)


def find_python(settings: Settings, log: Path) -> Path:
    """An installed Python 3.10, or else one that uv downloads into the cache."""
    if python := installed_python(settings):
        return python
    downloads = settings.cache / _DOWNLOADS
    download = [find_uv_bin(), "python", "install", VERSION, "--no-bin", "-i", str(downloads)]
    if Child(download, log=log).succeeds() and (python := installed_python(settings)):
        return python
    raise SetupError(
        f"Rasa needs Python {VERSION}, but none is installed and the download failed. Connect "
        f"and try again, or install Python {VERSION} and set HOWCOME_RASA_PYTHON to it."
    )


def _candidates(downloads: Path) -> Iterator[Path]:
    # uv looks on the PATH and among its own, but misses what pyenv has not activated.
    find = [find_uv_bin(), "python", "find", VERSION, "--system", "--no-project"]
    found = subprocess.run(find, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if found.returncode == 0:
        yield Path(found.stdout.strip())
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    yield from pyenv.glob(f"versions/{VERSION}*/bin/python{VERSION}")
    yield from downloads.glob(f"*/bin/python{VERSION}")


def _is_right_version(python: Path) -> bool:
    answer = subprocess.run([python, "--version"], stdin=subprocess.DEVNULL, capture_output=True)
    return answer.stdout.startswith(f"Python {VERSION}.".encode())
