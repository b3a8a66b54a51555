"""The cost of adding a PDF at two sizes, or what becomes of the words of the documents given.

PYTHONPATH=tests python benchmarks/documents.py [DOCUMENT ...]

Times are CPU seconds. The peer is PDFium giving the bare text of the same pages.
"""

import os
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pypdfium2
from topics import SYLLABLES, THINGS, VERBS, measure_add

from drivers.documents import Pdf
from howcome.explainer import TopicError, load_topic
from howcome.explainer.authoring.outline import Problems
from howcome.explainer.formats.coverage.comparison import compare
from howcome.explainer.formats.files import READERS, read_topic
from howcome.explainer.formats.source import Source
from howcome.service.inference.sentence_model import fetch_sentence_model
from howcome.service.setup.settings import Settings

PAGES = (20, 200)
PARAGRAPHS = 7  # on a page, which makes about 420 words
SENTENCES = 4
RUNS = 3


def write_manual(path: Path, pages: int) -> None:
    """Each page has a running head, a heading, paragraphs, a listing and its number."""
    rng, pdf = np.random.default_rng(0), Pdf()

    def sentence(place: str) -> str:
        first, second = rng.choice(THINGS, 2, replace=False)
        return (
            f"At {place}, the {first} {rng.choice(VERBS)} the {second} and is checked "
            f"after {rng.integers(10, 9999)} hours of use."
        )

    for number in range(1, pages + 1):
        place = "".join(rng.choice(SYLLABLES, 3)).title()
        pdf.put("Plant manual", 70, 50).heading(f"{number} Station {place}")
        for _ in range(PARAGRAPHS):
            pdf.write(*textwrap.wrap(" ".join(sentence(place) for _ in range(SENTENCES)), 95))
        pdf.write(f"check --station {number}", "report --all", font="Courier")
        pdf.put(str(number), 300, 760).turn()
    path.write_bytes(pdf.content())


def bare_text(path: Path) -> list[str]:
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(path)]


def seconds(work: Callable[[], object]) -> float:
    """The least of several runs, of which the first also imports the libraries."""
    times = []
    for _ in range(RUNS):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def print_costs(folder: Path) -> None:
    model = fetch_sentence_model(Settings())
    settings = Settings(home=folder / "home", embeddings=model)
    print("| pages | bare text | read as a topic | times the peer | `topic add` | memory |")
    print("| --- " * 6 + "|")
    for pages in PAGES:
        write_manual(path := folder / f"manual{pages}.pdf", pages)
        peer, read = seconds(partial(bare_text, path)), seconds(partial(load_topic, path))
        add = measure_add(path, os.environ | settings.as_environment())
        print(
            f"| {pages} | {peer:.2f} s | {read:.1f} s | {read / peer:.0f} "
            f"| {add['seconds']} s | {add['megabytes']} MB |"
        )


def print_coverage(documents: list[Path]) -> None:
    """Print each document's shares of words, and the time of the check beside that of reading."""
    print(
        "| document | words | kept | by a rule | warned of | neither | read | of it, comparing |"
    )
    print("| --- " * 8 + "|")
    for path in documents:
        try:
            (coverage,) = read_topic(path).coverage
        except TopicError as error:
            print(f"| {path.name} | refused: {str(error).partition(': ')[2][:60]} |")
            continue
        counts = [coverage.kept, sum(it.words for it in coverage.omissions), coverage.lost]
        counts.append(coverage.shown - sum(counts))
        shares = " | ".join(f"{count / coverage.shown:.1%}" for count in counts)
        source = Source(path, path.read_bytes(), Problems())
        check = partial(compare, source.ledger, READERS[path.suffix.lower()](source), Problems())
        read, checked = seconds(partial(load_topic, path)), seconds(check)
        times = f"{read:.2f} s | {checked / read:.0%}"
        print(f"| {path.name} | {coverage.shown:,} | {shares} | {times} |")


if __name__ == "__main__":
    if sys.argv[1:]:
        print_coverage([Path(name) for name in sys.argv[1:]])
    else:
        with tempfile.TemporaryDirectory() as name:
            print_costs(Path(name))
