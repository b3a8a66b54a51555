"""Which files a topic may show."""

import hashlib
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from howcome.explainer.authoring.outline import excerpt

SUFFIXES = (".png", ".svg", ".jpg", ".jpeg", ".gif")
MAX_BYTES = 10 * 2**20


def picture_problem(file: str, folder: Path, root: Path | None = None) -> str | None:
    """Why a picture cannot be used, if so. With links followed, it must lie within the `root`."""
    name = f"the picture {excerpt(file)}"
    try:
        path = (folder / file).resolve()
        if not (path.is_relative_to((root or folder).resolve()) or _is_unpacked(path)):
            return f"{name} is outside the topic's folder"
        if not path.is_file():
            return f"{name} is missing from the topic's folder"
        if path.suffix.lower() not in SUFFIXES:
            return f"{name} must end in one of {' '.join(SUFFIXES)}"
        if path.stat().st_size > MAX_BYTES:
            return f"{name} is larger than {MAX_BYTES // 2**20} MB"
    except (OSError, RuntimeError, ValueError):
        return f"{name} cannot be opened"
    return None


def store_picture(content: bytes, suffix: str, folder: Path) -> Path:
    """The file is named after its content, so it never replaces another picture."""
    file = folder / (hashlib.sha256(content).hexdigest()[:24] + suffix.lower())
    if not (file.is_file() and file.read_bytes() == content):
        folder.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    return file


def unpack_picture(content: bytes, suffix: str) -> Path:
    """A file for a picture from inside a document. It lasts as long as the process."""
    return store_picture(content, suffix, Path(_unpacked().name).resolve())


def _is_unpacked(path: Path) -> bool:
    is_in_use = _unpacked.cache_info().currsize > 0
    return is_in_use and path.parent == Path(_unpacked().name).resolve()


@cache
def _unpacked() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="howcome-")
