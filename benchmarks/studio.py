"""Times ten pages of a PDF from their drop on the studio to the first turn of their lesson.

PYTHONPATH=tests python benchmarks/studio.py BOOK.pdf FIRST_PAGE
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pypdfium2
from playwright.sync_api import Page

from drivers.api import Visitor
from drivers.databases import free_port
from drivers.widget import chromium, drop

PAGES, RUNS = 10, 3
PATIENCE_MS = 600_000
HOWCOME = [sys.executable, "-m", "howcome.cli"]


def cut(book: Path, first: int, chapter: Path) -> None:
    pages = pypdfium2.PdfDocument.new()
    pages.import_pages(pypdfium2.PdfDocument(book), list(range(first - 1, first - 1 + PAGES)))
    pages.save(chapter)


@contextmanager
def server(home: str) -> Iterator[tuple[psutil.Process, str]]:
    """Give a server that has answered one message, and the owner's link."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    environment = os.environ | {"HOWCOME_HOME": home, "HOWCOME_WEB_URL": url}
    invitation = subprocess.check_output([*HOWCOME, "invite", "owner", "--json"], env=environment)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with psutil.Popen([*HOWCOME, "serve", f"--port={port}"], env=environment, **quiet) as process:
        try:
            Visitor(url).say("hello")
            yield process, json.loads(invitation)["link"]
        finally:
            process.terminate()


def cpu_seconds(process: psutil.Process) -> float:
    """Count the time of a process and of its descendants, also those that have ended."""
    total = 0.0
    for member in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(member.cpu_times()[:4])
    return total


def steps(page: Page, chapter: Path) -> Iterator[str]:
    drop(page, chapter)
    page.get_by_role("button", name="Publish").wait_for()
    yield "reading"
    page.get_by_role("button", name="Publish").click()
    page.get_by_role("link", name="Try the lesson").wait_for()
    yield "publishing"
    page.get_by_role("link", name="Try the lesson").click()
    page.get_by_role("button", name="Got it").wait_for()
    yield "the first turn"


def measure(page: Page, chapter: Path) -> dict[str, tuple[float, float]]:
    """Give the wall and CPU seconds from the drop to the end of each step."""
    with tempfile.TemporaryDirectory() as home, server(home) as (process, link):
        page.set_default_timeout(PATIENCE_MS)
        page.goto(link)
        page.get_by_label("Choose a file").wait_for()
        wall, cpu = time.perf_counter(), cpu_seconds(process)
        return {
            step: (time.perf_counter() - wall, cpu_seconds(process) - cpu)
            for step in steps(page, chapter)
        }


def main(book: str, first: str) -> None:
    with tempfile.TemporaryDirectory() as folder, chromium(shutil.which("chromium")) as browser:
        chapter = Path(folder) / "chapter.pdf"
        cut(Path(book), int(first), chapter)
        runs = [measure(browser.new_page(), chapter) for _ in range(RUNS)]
    print("| to the end of | wall seconds | CPU seconds |\n| --- | --- | --- |")
    for step in runs[0]:
        wall, cpu = map(statistics.median, zip(*(run[step] for run in runs), strict=True))
        print(f"| {step} | {wall:.1f} | {cpu:.1f} |")
    print(f"\nMedians of {RUNS} runs. The load average is {os.getloadavg()[0]:.1f}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
