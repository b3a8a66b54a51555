"""The pages of a PDF as one run of blocks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from howcome.explainer.formats.documents.blocks import (
    Block,
    Heading,
    Paragraph,
    Span,
    Table,
    defined,
)
from howcome.explainer.formats.documents.pdf.headings import UNLISTED, Title
from howcome.explainer.formats.documents.pdf.joining import Joiner
from howcome.explainer.formats.documents.pdf.lines import Box, Line, Page
from howcome.explainer.formats.documents.pdf.paragraphs import Layout, Lists, Passage, listing
from howcome.explainer.formats.documents.pdf.tables import Grid, with_tables
from howcome.explainer.formats.documents.tables import table_blocks
from howcome.explainer.formats.markdown.apparatus import GLOSSARY

COLUMN = 0.4  # of the width of a page

Draw: TypeAlias = Callable[[int, Box], list[Span]]
"""Gives the picture of a part of a page."""


class Flow:
    def __init__(self, pages: Sequence[Page], titles: Mapping[Line, Title], is_deck: bool) -> None:
        lines = [line for page in pages for line in page.lines]
        self._pages = pages
        self._titles = titles
        self._is_deck = is_deck
        self._joiner = Joiner(lines)
        self._layout = Layout(lines)
        self._lists = Lists()
        self._found: list[tuple[Block | Passage, int]] = []  # each with its page
        self._open: Passage | None = None
        self._glossary: Title | None = None  # the heading of the one that is being read
        self._is_interrupted = False  # by a figure or a table, which the text may flow around

    def blocks(self, draw: Draw) -> Iterator[Block]:
        for page in self._pages:
            self._add_page(page, draw)
        term: list[Span] = []
        for (found, number), (following, _) in pairwise([*self._found, (Table(), 0)]):
            block = self._finished(found) if isinstance(found, Passage) else found
            if term and isinstance(block, Paragraph):
                block.spans, term = defined(term, block.spans), []
            elif isinstance(found, Passage) and found.is_term_of(following):
                term = self._joiner.spans(found.lines)
                continue
            yield replace(block, place=f"page {number}")

    def _add_page(self, page: Page, draw: Draw) -> None:
        if self._is_deck:
            self._open = None
            self._lists.close()
        figures = sorted(page.figures, key=lambda box: box.top)
        footnotes = dict(page.footnotes)
        for part in self._parts(page):
            line = part if isinstance(part, Line) else next(c for c in part.rows[0] if c)[0]
            for box in [box for box in figures if _is_above(box, line, page)]:
                figures.remove(box)
                self._add_float(Paragraph(draw(page.number, box)), page.number)
            if isinstance(part, Grid):
                for block in self._table(part):
                    self._add_float(block, page.number)
            elif title := self._titles.get(line):
                self._add_heading(title, line)
            else:
                self._add_line(line)
            for lines in footnotes.pop(line, []):
                self._add_footnote(lines, page.number)
        for box in figures:
            self._add_float(Paragraph(draw(page.number, box)), page.number)
        for lines in (lines for notes in footnotes.values() for lines in notes):
            self._add_footnote(lines, page.number)

    def _parts(self, page: Page) -> Iterator[Line | Grid]:
        """A sure heading is part of no table, but a bold line may be a table's first row."""
        run: list[Line] = []
        for line in page.lines:
            title = self._titles.get(line)
            if title and (title.level < UNLISTED or line.size > page.body.size + 1):
                yield from with_tables(run)
                yield line
                run = []
            else:
                run.append(line)
        yield from with_tables(run)

    def _add_heading(self, title: Title, line: Line) -> None:
        self._open = None
        self._lists.close()
        if line is title.lines[0]:
            self._follow_glossary(title)
            self._found.append((Heading(self._joiner.spans(title.lines), title.level), line.page))

    def _follow_glossary(self, title: Title) -> None:
        if self._glossary and title.level <= self._glossary.level:
            self._glossary = None
        if GLOSSARY.fullmatch(" ".join(line.text for line in title.lines)):
            self._glossary = title

    def _add_line(self, line: Line) -> None:
        last = self._found[-1][0] if self._found else None
        caption = last if isinstance(last, Passage) and last.is_caption else None
        if caption and self._found[-1][1] == line.page and self._layout.continues(caption, line):
            caption.lines.append(line)
            return
        may_go_on = not self._is_interrupted or line.text[0].islower()
        if self._glossary and self._open and line.words[0].font.is_bold:
            may_go_on = self._open.lines[-1].look.is_bold  # only a long term goes on in bold
        if self._open and may_go_on and self._layout.continues(self._open, line):
            self._open.lines.append(line)
            self._is_interrupted = False
            return
        passage = self._lists.passage(line)
        self._found.append((passage, line.page))
        self._is_interrupted = passage.is_caption
        if not passage.is_caption:
            self._open = passage

    def _add_float(self, block: Block, number: int) -> None:
        self._is_interrupted = True
        match self._found[-1:], block:
            case [(Table(above), page)], Table(rows) if page < number and len(above[0]) == len(
                rows[0]
            ):
                above += rows[rows[0] == above[0] :]  # it goes on, perhaps with its header again
            case _:
                self._found.append((block, number))

    def _add_footnote(self, lines: Sequence[Line], number: int) -> None:
        self._found.append((Paragraph(self._joiner.spans(lines), is_footnote=True), number))

    def _table(self, grid: Grid) -> list[Block]:
        cells = [
            [[Paragraph(self._joiner.spans(c))] if c else [] for c in row] for row in grid.rows
        ]
        return table_blocks(
            cells, all(line.look.is_bold for cell in grid.rows[0] for line in cell)
        )

    def _finished(self, passage: Passage) -> Block:
        if passage.is_code:
            return listing(passage)
        spans = self._joiner.spans(passage.lines)
        return Paragraph(spans, passage.depth, passage.marker, passage.is_caption)


def _is_above(box: Box, line: Line, page: Page) -> bool:
    """A short line stands for its column, which is at least `COLUMN` wide."""
    right = max(line.right, line.left + COLUMN * page.width)
    return box.bottom <= line.baseline and line.left < box.right and box.left < right
