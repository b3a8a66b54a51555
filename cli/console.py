"""Where output goes: results to stdout, progress and errors to stderr."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from rich.console import Console

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]
SeedOption = Annotated[int | None, typer.Option(min=0, help="Repeat a result.")]

FAILURE = 1
BAD_INPUT = 2
LOG_SECONDS = 2  # between two lines of progress, where there is no terminal to redraw

# Markup is off, since much of what is printed quotes a user's text.
out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)


def print_json(result: object) -> None:
    print(json.dumps(result, ensure_ascii=False), flush=True)  # noqa: T201


@contextmanager
def exit_on(*errors: type[Exception], code: int) -> Iterator[None]:
    """Turn these errors into their message and an exit code, with no traceback."""
    try:
        yield
    except errors as error:
        err.print(f"howcome: {error}", soft_wrap=True)
        raise typer.Exit(code) from None


@contextmanager
def step(description: str) -> Iterator[None]:
    """Show a slow step while it runs."""
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    if not err.is_terminal:
        err.print(f"{description} ...", soft_wrap=True)
        yield
        return
    columns = SpinnerColumn(finished_text="✓"), TextColumn(description), TimeElapsedColumn()
    with Progress(*columns, console=err, redirect_stdout=False) as progress:
        task = progress.add_task("", total=1)
        yield
        progress.advance(task)


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[int, int], None]]:
    """Show how far a step has come. The step calls what this gives with `done` and `total`."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    columns = TextColumn(description), BarColumn(), MofNCompleteColumn()
    bar = Progress(*columns, console=err, transient=True, redirect_stdout=False)
    task = bar.add_task("", total=None)
    logged_at = time.monotonic() - LOG_SECONDS

    def show(done: int, total: int) -> None:
        nonlocal logged_at
        if err.is_terminal:
            bar.update(task, completed=done, total=total)
            # Only one bar can be live, and another step may follow within this one's block.
            (bar.start if done < total else bar.stop)()
        elif done < total and time.monotonic() - logged_at >= LOG_SECONDS:
            err.print(f"{description}: {done:,} of {total:,}")
            logged_at = time.monotonic()

    try:
        yield show
    finally:
        if err.is_terminal:
            bar.stop()
