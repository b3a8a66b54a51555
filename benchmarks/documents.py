"""The cost of adding a PDF at two sizes, or what becomes of the words of the documents given.

PYTHONPATH=tests python benchmarks/documents.py [DOCUMENT ...]

Times are CPU seconds. The peer is PDFium giving the bare text of the same pages.
"""

import os
import random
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
from howcome.explainer import load_topic
from howcome.explainer.authoring.outline import Problems
from howcome.explainer.formats.coverage.comparison import compare
from howcome.explainer.formats.files import READERS, read_topic
from howcome.explainer.formats.source import Source
from howcome.explainer.language.sentences import sentences
from howcome.service.inference.sentence_model import fetch_sentence_model
from howcome.service.setup.settings import Settings

PAGES = (20, 200)
PARAGRAPHS = 7  # on a page, which makes about 420 words
SENTENCES = 4
RUNS = 3
PLANTED = 10  # losses in each document
SENTENCE_WORDS = 5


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


def planted_losses(path: Path) -> tuple[int, int]:
    """Take sentences out of what was read, one at a time. Count those warned of, and all."""
    source = Source(path, path.read_bytes(), Problems())
    outline = READERS[path.suffix.lower()](source)
    lost = compare(source.ledger, outline, Problems()).lost
    entries = [outline]
    for entry in entries:  # which grows
        entries += entry.children
    whole = " ".join(word for _, text in source.ledger.shown for word in text.split())
    texts = (line for it in entries if it.key == "fact" for line in it.text.splitlines())
    found = dict.fromkeys(sentence for text in texts for sentence in sentences(text))
    # One that the file has twice would not be lost.
    candidates = [it for it in found if len(it.split()) >= SENTENCE_WORDS and whole.count(it) == 1]
    chosen = random.Random(0).sample(candidates, min(PLANTED, len(candidates)))
    noticed, before = 0, [entry.text for entry in entries]
    for sentence in chosen:
        for entry, text in zip(entries, before, strict=True):
            entry.text = text.replace(sentence, "")
        noticed += compare(source.ledger, outline, Problems()).lost > lost
    return noticed, len(chosen)


def print_coverage(documents: list[Path]) -> None:
    """Print what became of each document's words, and how many planted losses were noticed."""
    print("| document | words | kept | by a rule | warned of | neither | planted losses noticed |")
    print("| --- " * 7 + "|")
    totals = np.zeros(6, int)

    def print_row(name: str, counts: np.ndarray) -> None:
        shares = " | ".join(f"{count / counts[:4].sum():.1%}" for count in counts[:4])
        print(f"| {name} | {counts[:4].sum():,} | {shares} | {counts[4]} of {counts[5]} |")

    for path in documents:
        (coverage,) = read_topic(path).coverage
        words = [coverage.kept, sum(it.words for it in coverage.omissions), coverage.lost]
        counts = np.array([*words, coverage.shown - sum(words), *planted_losses(path)])
        print_row(path.name, counts)
        totals += counts
    print_row(f"all {len(documents)}", totals)


if __name__ == "__main__":
    if sys.argv[1:]:
        print_coverage([Path(name) for name in sys.argv[1:]])
    else:
        with tempfile.TemporaryDirectory() as name:
            print_costs(Path(name))
