"""What a grid of cells holds: data under a header, terms with their meanings, or only layout."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import TypeAlias

from howcome.explainer.formats.documents.blocks import (
    BULLET,
    Block,
    Kind,
    Paragraph,
    Span,
    Table,
    defined,
    is_listing,
    plain,
    spans_of,
)

MAX_COLUMNS = 100
MAX_CELL_WORDS = 120
HEADER_WORDS = 4  # of a cell that names a column
MIN_TYPED_ROWS = 3

Row: TypeAlias = list[list[Span]]


def table_blocks(
    grid: Sequence[Sequence[Sequence[Block]]], has_header: bool = False
) -> list[Block]:
    """`has_header` says that the first row is marked as one. If it is not, its words decide."""
    cells = [cell for row in grid for cell in row if cell]
    is_column = all(sum(map(bool, row)) < 2 for row in grid)
    is_layout = (
        len(grid) < 2
        or (is_column and not (has_header and len(cells) > 2))
        or any(len(row) > MAX_COLUMNS for row in grid)
        or any(isinstance(block, Table) for cell in cells for block in cell)
        or any(len(plain(spans_of(cell)).split()) > MAX_CELL_WORDS for cell in cells)
    )
    if is_layout:
        return [block for cell in cells for block in cell]
    if is_column:
        title, *entries = map(spans_of, cells)
        names = " / ".join(filter(None, map(plain, _lines(title))))
        return [Paragraph([Span(names)], is_label=True), *map(_item, entries)]
    rows = [[spans_of(cell) for cell in row] for row in grid if any(row)]
    titles = [Paragraph(row[0]) for row in takewhile(lambda row: not any(row[1:]), rows)]
    header, *body = rows[len(titles) :]
    if len(header) == 2 and not has_header and _is_definition(*header):
        pairs = (
            (term, [span for cell in rest for span in cell]) for term, *rest in (header, *body)
        )
        return [*titles, *(_item(defined(*pair)) for pair in pairs)]
    return [*titles, Table([header, *(each for row in body for each in _typed_rows(row))])]


def _item(spans: list[Span]) -> Paragraph:
    return Paragraph(spans, 1, BULLET)


def _is_definition(term: list[Span], meaning: list[Span]) -> bool:
    is_prose = len(plain(meaning).split()) > HEADER_WORDS or plain(meaning).endswith(".")
    return bool(term) and (is_prose or plain(term).endswith(":") or is_listing(term[:1]))


def _typed_rows(row: Row) -> Iterator[Row]:
    """People press Enter within cells where they mean a new row."""
    columns = [_lines(cell) for cell in row]
    counts = [len(lines) for lines in columns if lines]
    if len(counts) < 2 or len(set(counts)) > 1 or counts[0] < MIN_TYPED_ROWS:
        yield row
        return
    for at in range(counts[0]):
        yield [lines[at] if lines else [] for lines in columns]


def _lines(cell: list[Span]) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    for span in cell:
        first, *others = span.text.split("\n") if span.kind == Kind.TEXT else [span.text]
        lines[-1].append(replace(span, text=first))
        lines += ([replace(span, text=text)] for text in others)
    while lines and not any(span.text.strip() or span.target for span in lines[-1]):
        lines.pop()
    return lines
