"""Writing a file so that no reader ever finds a part of it."""

import os
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def whole_file(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """The file takes the place of `path` only if the block ends without an error."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        draft.touch(mode)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def private_file(path: Path) -> Iterator[BinaryIO]:
    """Write a new file that only its owner can read.

    On Linux it has no name until it is whole, so not even a kill leaves a part of it behind.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        folder = os.open(path.parent, os.O_RDONLY)
        stack.callback(os.close, folder)
        try:
            unnamed = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o600)
        except (AttributeError, OSError):  # not every system and disk has such files
            unnamed = None
        if unnamed is None:
            yield stack.enter_context(whole_file(path, 0o600))
            return
        file = stack.enter_context(os.fdopen(unnamed, "wb"))
        yield file
        file.flush()
        os.fsync(unnamed)
        os.link(f"/proc/self/fd/{unnamed}", path.name, dst_dir_fd=folder)
