"""The grid of a Word table, with each cell in the columns where Word shows it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from lxml.etree import _Element as Element

from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.documents.blocks import Block
from howcome.explainer.formats.documents.office.package import name_of
from howcome.explainer.formats.documents.office.shown import text_in
from howcome.explainer.formats.documents.office.word_runs import is_left_out
from howcome.explainer.formats.documents.office.word_styles import Styles, W, value
from howcome.explainer.formats.documents.tables import MAX_COLUMNS, Grid

NARROW = 6_500  # twentieths of a point, which leave room for text on a usual page
LINE_HEIGHT = 280
FAR_LINES = 5

_WRAPPERS = ("sdt", "sdtContent", "customXml", "ins", "moveTo", "del", "moveFrom")
_CONTINUED = ("", "continue")
_NO_FILLS = frozenset((None, "", "auto", "FFFFFF", "ffffff"))


def children(parent: Element, ledger: Ledger, *names: str) -> Iterator[Element]:
    """Yield the children with these names, also from within fields and revisions."""
    for child in parent:
        if name_of(child) in names:
            yield child
        # An empty field that is a whole cell still takes its column.
        elif name_of(child) in _WRAPPERS and ("tc" in names or not is_left_out(child, ledger)):
            yield from children(child, ledger, *names)


def as_shown(elements: Sequence[Element]) -> Iterator[Element]:
    """Move each floating table behind the paragraph that it stands beside or below.

    The file has it before that paragraph, from which its place is measured (ECMA-376, 17.4.57).
    """
    waiting: list[Element] = []
    for element in elements:
        if _floats_in_text(element):
            waiting.append(element)
        elif name_of(element) != "p":
            yield from (*waiting, element)
            waiting = []
        else:
            yield element
            if waiting and text_in(element).strip():
                yield from waiting
                waiting = []
    yield from waiting


def is_pinned(table: Element) -> bool:
    """Tell whether a table has a fixed height on its page, whatever text comes to stand there."""
    is_floating = table.find(f"{W}tblPr/{W}tblpPr") is not None
    return is_floating and value(table, "tblPr/tblpPr", "vertAnchor") != "text"


def floats_far(table: Element) -> bool:
    """Tell whether a table stands so far below its paragraph that it may belong to a later one."""
    drop = value(table, "tblPr/tblpPr", "tblpY") or ""
    return not is_pinned(table) and drop.isdecimal() and int(drop) > FAR_LINES * LINE_HEIGHT


def _floats_in_text(table: Element) -> bool:
    """A table as wide as the text and no lower than its paragraph pushes that one down."""
    if name_of(table) != "tbl" or value(table, "tblPr/tblpPr", "vertAnchor") != "text":
        return False
    lengths = [column.get(f"{W}w", "") for column in table.iterfind(f"{W}tblGrid/{W}gridCol")]
    width = sum(int(length) for length in lengths if length.isdecimal())
    drop = value(table, "tblPr/tblpPr", "tblpY") or ""
    is_centred = value(table, "tblPr/tblpPr", "tblpXSpec") == "center"
    is_beside = width < NARROW and not is_centred
    return is_beside or (drop.isdecimal() and int(drop) >= LINE_HEIGHT)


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

    return grid, len(list(takewhile(is_header, rows))) or int(_is_set_off(table, rows, styles))


def _is_set_off(table: Element, rows: Sequence[Element], styles: Styles) -> bool:
    """Tell whether the table's style, or a fill that no other row has, marks the first row.

    Word turns that style on unasked, also for two columns of labels and values.
    """
    fills = [{value(it, "tcPr/shd", "fill") for it in row.iterfind(f"{W}tc")} for row in rows[:3]]
    is_wide = len(table.findall(f"{W}tblGrid/{W}gridCol")) > 2
    is_filled = len(fills) > 1 and fills[0].isdisjoint(_NO_FILLS.union(*fills[1:]))
    return is_filled or (is_wide and styles.marks_first_row(table))
