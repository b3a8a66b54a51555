"""The grid of a Word table, with each cell in the columns where Word shows it."""

from collections.abc import Callable, Iterator
from itertools import takewhile

from lxml.etree import _Element as Element

from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.documents.blocks import Block
from howcome.explainer.formats.documents.office.package import name_of
from howcome.explainer.formats.documents.office.shown import text_in
from howcome.explainer.formats.documents.office.word_runs import is_left_out
from howcome.explainer.formats.documents.office.word_styles import Styles, W, value
from howcome.explainer.formats.documents.tables import MAX_COLUMNS, Grid

_WRAPPERS = ("sdt", "sdtContent", "customXml", "ins", "moveTo", "del", "moveFrom")
_CONTINUED = ("", "continue")


def children(parent: Element, ledger: Ledger, *names: str) -> Iterator[Element]:
    """Yield the children with these names, also from within fields and revisions."""
    for child in parent:
        if name_of(child) in names:
            yield child
        # An empty field that is a whole cell still takes its column.
        elif name_of(child) in _WRAPPERS and ("tc" in names or not is_left_out(child, ledger)):
            yield from children(child, ledger, *names)


def table_grid(
    table: Element, content_of: Callable[[Element], list[Block]], styles: Styles, ledger: Ledger
) -> tuple[Grid, int]:
    """Return the grid, and the number of rows at its top that are marked as a header."""
    rows = [row for row in children(table, ledger, "tr") if value(row, "trPr/del") is None]
    grid: list[list[list[Block]]] = []
    for row in rows:
        offset = min(int(value(row, "trPr/gridBefore") or 0), MAX_COLUMNS)
        cells: list[list[Block]] = [[] for _ in range(offset)]
        for cell in children(row, ledger, "tc"):
            above = grid[-1][len(cells) :] if grid else []
            is_merged = value(cell, "tcPr/vMerge") in _CONTINUED and bool(above)
            is_joined = value(cell, "tcPr/hMerge") in _CONTINUED and bool(cells)
            if is_merged or is_joined:
                ledger.leave_out(Rule.HIDDEN, text_in(cell))
                content = above[0] if is_merged else cells[-1]
            else:
                is_empty = any(is_left_out(field, ledger) for field in cell.xpath("../.."))
                content = [] if is_empty else content_of(cell)
            width = min(int(value(cell, "tcPr/gridSpan") or 1), MAX_COLUMNS - len(cells))
            cells += [content] * max(width, 1)
        grid.append(cells)

    def is_header(row: Element) -> bool:
        is_bold = all(styles.is_on(run, "b") for run in row.iterfind(f"{W}tc//{W}r[{W}t]"))
        return is_bold or value(row, "trPr/tblHeader") in ("", "1", "true")

    return grid, len(list(takewhile(is_header, rows)))
