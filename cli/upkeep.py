"""Looking after an installation: `prepare`, `doctor`, `backup` and `restore`."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from howcome.cli.console import BAD_INPUT, FAILURE, JsonFlag, exit_on, out, print_json, step
from howcome.cli.session import read_settings


def prepare() -> None:
    """Install and train Rasa now, so that no later start has to."""
    from howcome.bot.runtime.provision import provision

    provision(read_settings(), step)


def doctor(as_json: JsonFlag = False) -> None:
    """Check the set-up, and say how to mend it."""
    from dataclasses import asdict

    from howcome.bot.doctor import examine

    findings = list(examine(read_settings()))
    ok = all(finding.ok for finding in findings)
    if as_json:
        print_json({"ok": ok, "checks": [asdict(finding) for finding in findings]})
    else:
        for check in findings:
            mark = "ok  " if check.ok else "FAIL"
            out.print(f"{mark} {check.name:<15}{check.detail}", soft_wrap=True)
    raise typer.Exit(0 if ok else FAILURE)


def backup(file: Annotated[Path, typer.Argument(help="The zip file to write.")]) -> None:
    """Save people, topics and agents in one file. howcome may keep running."""
    from howcome.service.state.backup import back_up

    with exit_on(FileExistsError, code=BAD_INPUT), _tidying_on_sigterm():
        back_up(read_settings(), file)
    out.print(f"Saved to {file}.", soft_wrap=True)


def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A backup.")],
) -> None:
    """Load a backup into an empty home and database."""
    from howcome.service.state import backup

    with exit_on(backup.NoBackupError, code=BAD_INPUT), _tidying_on_sigterm():
        backup.restore(read_settings(), file)
    out.print(f"Restored from {file}.", soft_wrap=True)


@contextmanager
def _tidying_on_sigterm() -> Iterator[None]:
    """Turn SIGTERM into an exit, so that what is half done is undone as after Ctrl-C."""
    before = signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
