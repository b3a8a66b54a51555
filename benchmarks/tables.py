"""Whether the values of PDF tables are taught under the right header and row label.

python benchmarks/tables.py FOLDER

The folder holds the PDFs of the ICDAR 2013 Table Competition, each beside its `-str.xml`, in which
the competition's organisers have labelled the cells.
"""

import re
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from howcome.explainer.authoring.outline import Problems
from howcome.explainer.formats.files import READERS
from howcome.explainer.formats.source import Source


class Cell(NamedTuple):
    """A labelled cell, with the rows and columns that it covers."""

    rows: range
    columns: range
    text: str


def bare(text: str) -> str:
    """Keep the letters, digits and per cent signs of a text, without marks of footnotes."""
    text = re.sub("[\u00b2\u00b3\u00b9\u2070-\u2079]", "", text)
    return re.sub(r"[^\w%]", "", unicodedata.normalize("NFKC", text)).lower()


def labelled_tables(path: Path) -> Iterator[list[Cell]]:
    """Yield the filled cells of each table, from the top left."""

    def extent(cell: etree._Element, axis: str) -> range:
        start = int(cell.attrib[f"start-{axis}"])
        return range(start, int(cell.get(f"end-{axis}", start)) + 1)

    for region in etree.parse(path).iter("region"):
        cells = (
            Cell(extent(cell, "row"), extent(cell, "col"), bare(cell.findtext("content", "")))
            for cell in region.iter("cell")
        )
        yield sorted((it for it in cells if it.text), key=lambda it: (it.rows[0], it.columns[0]))


def labelled_values(path: Path) -> Iterator[tuple[str, str, str]]:
    """Yield each value with the top cell of its column and the first cell of its row."""
    for cells in labelled_tables(path):
        for cell in cells:
            top = next(it for it in cells if cell.columns[0] in it.columns)
            level = (it for it in cells if cell.rows[0] in it.rows)
            first = min(level, key=lambda it: it.columns[0])
            if cell is not top and cell is not first:
                yield cell.text, top.text, first.text


def taught_values(path: Path) -> Iterator[tuple[str, str, str]]:
    """Yield each value of a table that is not background, with its header and its row's label."""
    outline = READERS[".pdf"](Source(path, path.read_bytes(), Problems()))
    facts = (fact for block in outline.all("block") for fact in block.all("fact"))
    for fact in (fact for fact in facts if fact.value("key") != "no"):
        lines = re.findall(r"(?m)^\|(.*)\|$", fact.text)
        rows = [list(map(bare, line.split("|"))) for line in lines]
        for row in rows[2:]:
            label = next(filter(None, row), "")
            yield from ((it, name, label) for it, name in zip(row[1:], rows[0][1:], strict=False))


def score(path: Path) -> Counter[str]:
    """Count the labelled values of a document, and those taught under right and other labels."""
    places = defaultdict(list)
    for value, top, first in labelled_values(path.with_name(f"{path.stem}-str.xml")):
        places[value].append((top, first))
    counts = Counter(values=sum(map(len, places.values())))
    for value, name, label in taught_values(path):
        if value in places and value != label:
            is_right = any(top in name and first.startswith(label) for top, first in places[value])
            counts["right" if is_right else "other"] += 1
    return counts


def print_scores(folder: Path) -> None:
    """Print the documents with a value under another label, and the totals."""
    scores = {path.name: score(path) for path in sorted(folder.glob("*.pdf"))}
    rows = {name: counts for name, counts in scores.items() if counts["other"]}
    rows[f"all {len(scores)}"] = sum(scores.values(), Counter())
    print("| document | values | taught under their labels | under others |")
    print("| --- " * 4 + "|")
    for name, counts in rows.items():
        print(f"| {name} | {counts['values']:,} | {counts['right']:,} | {counts['other']:,} |")


if __name__ == "__main__":
    print_scores(Path(sys.argv[1]))
