"""The cost of adding a PDF at two sizes, and the length of the facts in any documents given.

PYTHONPATH=tests python benchmarks/documents.py [DOCUMENT ...]

Times are CPU seconds. The peer is PDFium giving the bare text of the same pages.
"""

import os
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import numpy as np
import pypdfium2
from topics import SYLLABLES, THINGS, VERBS, measure_add

from drivers.documents import Pdf
from howcome.explainer import load_topic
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


def seconds(read: Callable[[Path], object], path: Path) -> float:
    """The least of several runs, of which the first also imports the libraries."""
    times = []
    for _ in range(RUNS):
        started = time.process_time()
        read(path)
        times.append(time.process_time() - started)
    return min(times)


def print_costs(folder: Path) -> None:
    model = fetch_sentence_model(Settings())
    settings = Settings(home=folder / "home", embeddings=model)
    print("| pages | bare text | read as a topic | times the peer | `topic add` | memory |")
    print("| --- " * 6 + "|")
    for pages in PAGES:
        write_manual(path := folder / f"manual{pages}.pdf", pages)
        peer, read = seconds(bare_text, path), seconds(load_topic, path)
        add = measure_add(path, os.environ | settings.as_environment())
        print(
            f"| {pages} | {peer:.2f} s | {read:.1f} s | {read / peer:.0f} "
            f"| {add['seconds']} s | {add['megabytes']} MB |"
        )


def print_facts(documents: list[Path]) -> None:
    print("\n| document | facts | median words | read as a topic |")
    print("| --- " * 4 + "|")
    for path in documents:
        words = [len(f.text.split()) for block in load_topic(path).blocks for f in block.facts]
        read = seconds(load_topic, path)
        print(f"| {path.name} | {len(words):,} | {median(words):.0f} | {read:.1f} s |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        print_costs(Path(name))
    if sys.argv[1:]:
        print_facts([Path(each) for each in sys.argv[1:]])
