"""The pages of a PDF as one run of blocks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from howcome.explainer.formats.coverage.doubts import Doubt
from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.documents.blocks import (
    GUESSED,
    Block,
    Heading,
    Paragraph,
    Span,
    Table,
    defined,
    doubted,
    plain,
)
from howcome.explainer.formats.documents.nesting import is_above
from howcome.explainer.formats.documents.pdf.confidence import (
    doubtful_parts,
    header_rows,
    is_headed,
)
from howcome.explainer.formats.documents.pdf.headings import Title
from howcome.explainer.formats.documents.pdf.joining import Joiner
from howcome.explainer.formats.documents.pdf.lines import Box, Grid, Line, Page, Part
from howcome.explainer.formats.documents.pdf.panels import in_panels
from howcome.explainer.formats.documents.pdf.paragraphs import Layout, Lists, Passage, listing
from howcome.explainer.formats.documents.pdf.rules import with_ruled_tables
from howcome.explainer.formats.documents.pdf.tables import continued, with_tables
from howcome.explainer.formats.documents.structure import UNTITLED
from howcome.explainer.formats.documents.tables import table_blocks, unpaired
from howcome.explainer.formats.markdown.apparatus import GLOSSARY

MAX_FRAMES = 30  # on a page; more are the cells of a table
COLUMN = 0.4  # of the width of a page
MAIN_COLUMN = 0.55  # the share of that width beyond which no first of two columns ends

Draw: TypeAlias = Callable[[int, Box], list[Span]]
"""Gives the picture of a part of a page."""


class Flow:
    def __init__(
        self, pages: Sequence[Page], titles: Mapping[Line, Title], is_deck: bool, ledger: Ledger
    ) -> None:
        lines = [line for page in pages for line in page.lines]
        self._pages = pages
        self._titles = titles
        self._is_deck = is_deck
        self._ledger = ledger
        self._joiner = Joiner(lines)
        self._layout = Layout(lines)
        self._lists = Lists()
        self._found: list[tuple[Block | Passage | Grid, int]] = []  # each with its page
        self._doubts: dict[Part, Doubt] = {}
        self._boxed: set[int] = set()  # by last words, which an item keeps without its marker
        self._main_text: tuple[Heading, Passage] | None = None  # while a sidebar is read
        self._open: Passage | None = None
        self._glossary: Heading | None = None  # the heading of the one that is being read
        self._is_interrupted = False  # by a figure or a table, which the text may flow around

    def blocks(self, draw: Draw) -> Iterator[Block]:
        for page in self._pages:
            self._add_page(page, draw)
        term: list[Span] = []
        for (found, number), (following, _) in pairwise([*self._with_tables_read(), (Table(), 0)]):
            if isinstance(found, Passage) and found.marker and found.is_listing:
                yield Paragraph([], found.depth, found.marker, place=f"page {number}")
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
            if page.lines and self._found and self._titles.keys().isdisjoint(page.lines):
                self._found.append((Heading([Span(UNTITLED)], 2), page.number))
        self._return_from_sidebar()
        self._boxed.update(_in_frames(page))
        figures = sorted(page.figures, key=lambda box: box.top)
        footnotes = dict(page.footnotes)
        parts, astray = in_panels(list(self._parts(page)), self._titles)
        self._doubts |= dict.fromkeys(astray, Doubt.SECTION)
        self._doubts |= dict.fromkeys(doubtful_parts(parts, self._titles), Doubt.TABLE)
        for part in parts:
            line = part if isinstance(part, Line) else part.lines[0]
            above = [box for box in figures if _is_above(box, line, page)]
            for box in () if above and self._is_within_listing(line) else above:
                figures.remove(box)
                self._add_float(Paragraph(draw(page.number, box)), page.number)
            if isinstance(part, Grid):
                self._add_table(part, page.number)
            elif (title := self._titles.get(line)) and not self._is_in_table(title):
                self._note_sidebar(line, page)
                self._add_heading(title, line)
                if title.level == 0:
                    self._add_byline(page)
            else:
                self._add_line(line)
            for lines in footnotes.pop(line, []):
                self._add_footnote(lines, page.number)
        self._add_byline(page)
        for box in figures:
            self._add_float(Paragraph(draw(page.number, box)), page.number)
        for lines in (lines for notes in footnotes.values() for lines in notes):
            self._add_footnote(lines, page.number)

    def _is_within_listing(self, line: Line) -> bool:
        return bool(self._open and self._open.is_code and self._layout.continues(self._open, line))

    def _parts(self, page: Page) -> Iterator[Part]:
        """A sure heading is part of no table, but a bold line may be a table's first row."""
        run: list[Line] = []
        for part in with_ruled_tables(page):
            if isinstance(part, Line) and not self._is_sure_heading(part, page):
                run.append(part)
            else:
                yield from with_tables(run)
                yield part
                run = []
        yield from with_tables(run)

    def _is_sure_heading(self, line: Line, page: Page) -> bool:
        title = self._titles.get(line)
        return title is not None and (title.level < GUESSED or line.size > page.body.size + 1)

    def _is_in_table(self, title: Title) -> bool:
        return title.level == GUESSED and self._doubts.get(title.lines[0]) is Doubt.TABLE

    def _note_sidebar(self, heading: Line, page: Page) -> None:
        """A heading that stands beside a column wider than half the page opens a sidebar."""
        headings = (block for block, _ in reversed(self._found) if isinstance(block, Heading))
        if self._is_deck or not self._open or self._main_text:
            return
        last, right = self._open.lines[-1], max(line.right for line in self._open.lines[-2:])
        is_beside = last.page == page.number and heading.baseline < last.baseline
        is_beside &= MAIN_COLUMN * page.width < right < heading.left
        is_beside &= last.left < (1 - MAIN_COLUMN) * page.width / 2
        if is_beside and (section := next(headings, None)):
            self._main_text = section, self._open

    def _return_from_sidebar(self) -> None:
        if self._main_text:
            section, self._open = self._main_text
            self._found.append((replace(section), self._found[-1][1]))
            self._main_text = None

    def _add_heading(self, title: Title, line: Line) -> None:
        self._open = None
        self._lists.close()
        if line is title.lines[0]:
            spans = self._joiner.spans(title.lines)
            look = None if self._is_deck else title.lines[-1].look  # slides shrink long titles
            heading = Heading(spans, title.level, is_body_size=title.is_body_size, look=look)
            heading.is_boxed = id(line.words[-1]) in self._boxed
            self._follow_glossary(heading)
            self._found.append((heading, line.page))

    def _add_byline(self, page: Page) -> None:
        """Add the byline as background, unless that has been done."""
        if page.byline:
            spans = [it for ln in page.byline for it in (*self._joiner.spans([ln]), Span("\n"))]
            self._found.append((Paragraph(spans, is_background=True), page.number))
            page.byline = []

    def _follow_glossary(self, heading: Heading) -> None:
        if self._glossary and not is_above(self._glossary, heading):
            self._glossary = None
        if GLOSSARY.fullmatch(plain(heading.spans)):
            self._glossary = heading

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
        if line in self._doubts:  # which may have lost its bullet
            self._doubts[passage.lines[0]] = self._doubts[line]
        self._found.append((passage, line.page))
        self._is_interrupted = passage.is_caption
        if not passage.is_caption:
            self._open = passage

    def _add_float(self, block: Block | Grid, number: int) -> None:
        self._is_interrupted = True
        self._found.append((block, number))

    def _add_table(self, grid: Grid, number: int) -> None:
        """A table that is the first thing on a page may go on with the last of the page before."""
        last, start = self._found[-1] if self._found else (None, number)
        if (
            isinstance(last, Grid)
            and last.lines[-1].page < number
            and self._doubts.keys().isdisjoint((last, grid))
            and (whole := continued(last, grid))
        ):
            self._found[-1] = whole, start
            for row in grid.texts[: len(last.rows) + len(grid.rows) - len(whole.rows)]:
                self._ledger.leave_out(Rule.REPEATS, " ".join(row))
        else:
            self._add_float(grid, number)

    def _with_tables_read(self) -> Iterator[tuple[Block | Passage, int]]:
        for found, number in self._found:
            blocks = self._table(found) if isinstance(found, Grid) else [found]
            yield from ((block, number) for block in blocks)

    def _table(self, grid: Grid) -> Sequence[Block | Passage]:
        distinct = {id(cell): cell for row in grid.rows for cell in row if cell}
        content = {key: [Paragraph(self._joiner.spans(cell))] for key, cell in distinct.items()}
        cells = [[content.get(id(cell), []) for cell in row] for row in grid.rows]
        doubt = self._doubts.get(grid)
        if doubt is Doubt.TABLE or not is_headed(grid):
            return unpaired(cells)
        blocks = table_blocks(cells, header_rows(grid))
        return [doubted(block, doubt) for block in blocks] if doubt else blocks

    def _add_footnote(self, lines: Sequence[Line], number: int) -> None:
        self._found.append((Paragraph(self._joiner.spans(lines), is_footnote=True), number))

    def _finished(self, passage: Passage) -> Block:
        block: Block
        if passage.is_listing:
            block = listing(passage)
        else:
            spans = self._joiner.spans(passage.lines)
            block = Paragraph(spans, passage.depth, passage.marker, passage.is_caption)
            block.is_boxed = id(passage.lines[0].words[-1]) in self._boxed
        doubts = [self._doubts[line] for line in passage.lines if line in self._doubts]
        return doubted(block, doubts[0]) if 3 * len(doubts) >= len(passage.lines) else block


def _in_frames(page: Page) -> Iterator[int]:
    """Yield the id of the last word of each line that stands in a frame."""
    for frame in page.frames[:MAX_FRAMES]:
        yield from (id(line.words[-1]) for line in page.lines if frame.holds(line.words[-1]))


def _is_above(box: Box, line: Line, page: Page) -> bool:
    """A short line stands for its column, which is at least `COLUMN` wide.

    A figure in the margin has no column of its own, and goes with the text beside it.
    """

    def shares_column(line: Line) -> bool:
        return line.left < box.right and box.left < max(
            line.right, line.left + COLUMN * page.width
        )

    return box.bottom <= line.baseline and (
        shares_column(line) or not any(map(shares_column, page.lines))
    )
