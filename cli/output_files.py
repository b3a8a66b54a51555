"""Keeps a command from writing over a file that holds someone's work."""

from pathlib import Path
from typing import Annotated

import typer

from howcome.cli.console import BAD_INPUT, exit_on

ForceFlag = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


def protect(path: Path | None, force: bool, own_mark: str = "") -> None:
    """Exit if the file has content, unless `own_mark` in it shows that the command wrote it."""
    with exit_on(OSError, code=BAD_INPUT):
        if force or path is None or not (path.is_file() and path.stat().st_size):
            return
        if not (own_mark and own_mark.encode() in path.read_bytes()):
            raise FileExistsError(f"{path}: the file exists already; --force replaces it")
