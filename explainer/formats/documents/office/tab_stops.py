"""Tables that are typed with the tab key."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from howcome.explainer.formats.documents.blocks import (
    Block,
    Kind,
    Paragraph,
    Span,
    is_blank,
    lines_in,
    plain,
)
from howcome.explainer.formats.documents.tables import Row, table_blocks, unpaired

CELL_WORDS = 12  # more in the first cell are prose with a stray tab

_MARKER = re.compile(r"\W{1,2}|o|\(?(\d+(\.\d+)*|[A-Za-z]|[ivxIVX]+)[.)]|\d+(\.\d+)+")


def with_tabbed_tables(blocks: Sequence[Block]) -> Iterator[Block]:
    """Read each run of lines with tabs between their cells as a table.

    If the lines differ in their number of cells, it is not clear which column a cell is in.
    """
    for is_tabbed, group in groupby(((it, _rows(it)) for it in blocks), lambda it: bool(it[1])):
        run = list(group)
        rows = [row for _, rows in run for row in rows]
        widths = {len(row) for row in rows}
        if not (is_tabbed and _is_table(rows)):
            yield from (block for block, _ in run)
            continue
        grid = [[[Paragraph(cell)] for cell in row] for row in rows]
        is_headed = _is_headed(rows)
        yield from table_blocks(grid, is_headed) if len(widths) == 1 else unpaired(grid)


def _is_table(rows: Sequence[Row]) -> bool:
    """Two columns of words with no header may be indented text, and read well as they stand."""
    if len(rows) < 2:
        return False
    has_values = all(any(map(str.isdecimal, plain(row[-1]))) for row in rows[1:])
    return has_values or _is_headed(rows) or any(len(row) > 2 for row in rows)


def _is_headed(rows: Sequence[Row]) -> bool:
    return all(map(_is_bold, rows[0])) and not all(map(_is_bold, rows[1]))


def _rows(block: Block) -> list[Row]:
    """Return the cells of each line of a paragraph, or nothing unless each line is a row."""
    if not isinstance(block, Paragraph) or block.marker or block.is_footnote or block.doubt:
        return []
    if not any("\t" in span.text for span in block.spans):
        return []
    rows = [_cells(line) for line in lines_in(block.spans) if not is_blank(line)]
    return rows if all(map(_is_row, rows)) else []


def _cells(line: Sequence[Span]) -> Row:
    """Cut a line at its tabs. People press the key as often as it takes to reach a column."""
    parted = (
        replace(span, text=span.text.replace("\t", "\n")) if span.kind == Kind.TEXT else span
        for span in line
    )
    return [cell for cell in lines_in(parted) if not is_blank(cell)]


def _is_row(cells: Sequence[Sequence[Span]]) -> bool:
    """A typed number or a label with a colon already says what the text behind it belongs to."""
    if len(cells) < 2:
        return False
    first = plain(cells[0])
    is_led = first.endswith(":") or plain(cells[1]).startswith(":") or _MARKER.fullmatch(first)
    return not is_led and 0 < len(first.split()) <= CELL_WORDS


def _is_bold(cell: Sequence[Span]) -> bool:
    return all(span.is_bold for span in cell if span.text.strip())
