"""What a grid of cells holds: data under a header, terms with their meanings, or only layout."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse, groupby, takewhile, zip_longest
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
    trimmed,
)

MAX_COLUMNS = 100
MAX_CELL_WORDS = 120
HEADER_WORDS = 4  # of a cell that names a column
MIN_TYPED_ROWS = 3

Line: TypeAlias = list[Span]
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


def _typed_rows(row: Row) -> list[Row]:
    """People press Enter within cells where they mean a new row.

    Where a line wraps they level the cells again with blank lines, so those divide them first.
    """
    columns = [_lines(cell) for cell in row]
    rows = _level_rows(columns)
    if not rows:
        runs = [_runs(lines) for lines in columns]
        counts = [len(each) for each in runs if len(each) > 1]
        if len(counts) > 1 and len(set(counts)) == 1:
            for band in zip_longest(*runs, fillvalue=[]):
                rows += _level_rows(band) or [list(map(_cell, band))]
    return rows if len(rows) >= MIN_TYPED_ROWS else [list(map(_cell, columns))]


def _level_rows(columns: Sequence[list[Line]]) -> list[Row]:
    """A row for each line, or none unless all cells that are filled have as many."""
    counts = [len(lines) for lines in columns if lines]
    if len(counts) < 2 or len(set(counts)) > 1:
        return []
    return [list(row) for row in zip_longest(*columns, fillvalue=[])]


def _runs(lines: list[Line]) -> list[list[Line]]:
    """The lines between blank ones. Blank lines at the top hold the places of rows."""
    runs: list[list[Line]] = []
    top = list(takewhile(_is_blank, lines))
    for is_blank, run in groupby(lines, key=_is_blank):
        if not is_blank:
            runs.append([*([] if runs else top), *run])
    return runs


def _cell(lines: list[Line]) -> list[Span]:
    """A table in Markdown has no line breaks, so a semicolon parts lines that do not run on."""
    spans: list[Span] = []
    before = ""
    for line in filterfalse(_is_blank, lines):
        text = plain(line)
        goes_on = text.startswith("(") or (text[:1].islower() and before[:1].isupper())
        is_apart = text and before and before[-1] not in ".,;:!?-/" and not goes_on
        spans += [*([Span("; " if is_apart else " ")] if spans else []), *trimmed(line)]
        before = text
    return spans


def _is_blank(line: Line) -> bool:
    return not any(span.text.strip() or span.target for span in line)


def _lines(cell: list[Span]) -> list[Line]:
    lines: list[Line] = [[]]
    for span in cell:
        first, *others = span.text.split("\n") if span.kind == Kind.TEXT else [span.text]
        lines[-1].append(replace(span, text=first))
        lines += ([replace(span, text=text)] for text in others)
    while lines and _is_blank(lines[-1]):
        lines.pop()
    return lines
