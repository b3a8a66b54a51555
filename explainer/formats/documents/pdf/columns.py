"""Panels that stand side by side and are drawn across, so that their headings share a line."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby, takewhile
from statistics import median

from howcome.explainer.formats.documents.blocks import LARGER
from howcome.explainer.formats.documents.pdf.lines import Line, Page
from howcome.explainer.formats.documents.pdf.tables import COLUMN_WORDS, pieces_of


def part_panels(page: Page) -> None:
    """Give each such heading a line of its own, followed by the prose that stands below it."""
    for row in [line for line in page.lines if line.size >= LARGER * page.body.size]:
        gutters = [piece.left - row.size / 2 for piece in pieces_of(row)][1:]
        if not gutters or row not in page.lines or page.table_with(row.words[0]):
            continue
        zone = _zone(page, row, gutters)
        panels = _panels(zone, gutters)
        if all(map(_is_prose, panels)):
            start = min(map(page.lines.index, zone))
            rest = [line for line in page.lines[start:] if line not in zone]
            page.lines[start:] = [*(line for panel in panels for line in panel), *rest]


def _zone(page: Page, row: Line, gutters: Sequence[float]) -> list[Line]:
    """Return the row and the lines below it, down to one that runs through a gutter."""

    def is_parted(line: Line) -> bool:
        return not any(it.left < x < it.right for it in pieces_of(line) for x in gutters)

    below = (line for line in page.lines if line.baseline > row.baseline)
    return [row, *takewhile(is_parted, sorted(below, key=lambda line: line.baseline))]


def _panels(zone: Sequence[Line], gutters: Sequence[float]) -> list[list[Line]]:
    panels: list[list[Line]] = [[] for _ in range(len(gutters) + 1)]
    for line in zone:
        for at, words in groupby(line.words, lambda word: bisect_right(gutters, word.left)):
            panels[at].append(Line(list(words), line.page))
    return panels


def _is_prose(panel: Sequence[Line]) -> bool:
    """Short lines may be the cells of a table, whose rows must stay whole."""
    return len(panel) > 1 and median(len(it.text.split()) for it in panel[1:]) >= COLUMN_WORDS
