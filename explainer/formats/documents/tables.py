"""What a grid of cells holds: data under a header, terms with their meanings, or only layout."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import filterfalse, groupby, takewhile, zip_longest
from typing import TypeAlias

from howcome.explainer.authoring.cards import sides_in
from howcome.explainer.formats.coverage.doubts import Doubt
from howcome.explainer.formats.documents.blocks import (
    BULLET,
    FIELD,
    Block,
    Heading,
    Paragraph,
    Span,
    Table,
    defined,
    is_blank,
    is_listing,
    lines_in,
    plain,
    spans_of,
    trimmed,
)
from howcome.explainer.formats.documents.headers import (
    Texts,
    is_data,
    is_form,
    is_header,
    is_pair,
    names_figures,
)

MAX_COLUMNS = 100
MAX_CELL_WORDS = 120
HEADER_WORDS = 4  # of a cell that names a column
MAX_NAME_WORDS = 12  # of a heading or a value that is repeated
MIN_TYPED_ROWS = 3

Cell: TypeAlias = Sequence[Block]
Grid: TypeAlias = Sequence[Sequence[Cell]]
Line: TypeAlias = list[Span]
Row: TypeAlias = list[list[Span]]


def table_blocks(grid: Grid, header_rows: int = 0) -> list[Block]:
    """Read a grid in which a merged cell stands, as the same object, in each of its places.

    `header_rows` counts the rows that are marked as a header. If none is, the words decide.
    """
    cells = _distinct(cell for row in grid for cell in row)
    is_column = all(len(_distinct(row)) < 2 for row in grid)
    is_wide = any(len(row) > MAX_COLUMNS for row in grid)
    if len(grid) < 2 or is_wide or (is_column and not (header_rows and len(cells) > 2)):
        return [block for cell in cells for block in cell]
    if is_column:
        title, *entries = map(spans_of, cells)
        names = " / ".join(filter(None, map(plain, lines_in(title))))
        return [Paragraph([Span(names)], is_label=True), *map(_item, entries)]
    marked = sum(map(any, grid[:header_rows]))
    grid = _without_repeated_columns([row for row in grid if any(row)])
    titles = list(takewhile(lambda row: row[0] and len(_distinct(row)) == 1, grid))
    grid, marked = grid[len(titles) :], marked - len(titles)
    depth = _header_depth(grid, marked)
    header, body = _header(grid[:depth]), grid[depth:]
    blocks: list[Block] = [Paragraph(spans_of(row[0])) for row in titles]
    if any(map(_is_text_of_its_own, cells)):
        is_named = (marked > 0 or len(header) > 2) and all(map(_is_name, header[1:]))
        if not (is_named and body):
            return [block for cell in cells for block in cell]
        return blocks + [block for row in body for block in _record(header, row)]
    if depth == 1 and (texts := _texts(grid)) and (marked < 1 or is_pair(texts)):
        if len(header) == 2 and (is_pair(texts) or _is_definition(*header) or _are_pairs(texts)):
            pairs = ((_label(it[0]), _row(it)[1]) for it in grid)
            return [*blocks, *(_item(defined(*pair)) for pair in pairs)]
        if is_form(texts):
            return [*blocks, *(_item(field) for row in grid for field in _fields(row))]
        if not is_header(texts):
            return [*blocks, *unpaired(grid)]
    rows = (typed for row in body for typed in _typed_rows(_row(row)))
    return [*blocks, Table([list(map(_name, header)), *rows])]


def unpaired(grid: Grid) -> list[Block]:
    """Give the rows as they stand and in doubt, with no header that would name their values."""
    blocks: list[Block] = []
    for row in grid:
        own = (cell for at, cell in enumerate(row) if not _is_continued(row, at))
        spans = [span for it in own for span in (Span(" | "), *_cell(lines_in(spans_of(it))))][1:]
        blocks.append(Paragraph(spans, doubt=Doubt.TABLE))
    return blocks


def _is_named(grid: Grid) -> bool:
    texts = _texts(grid)
    return names_figures(texts) and not is_data(texts)


def _texts(grid: Grid) -> list[list[str]]:
    return [[plain(spans_of(cell)) for cell in row] for row in grid]


def _are_pairs(texts: Texts) -> bool:
    """Tell whether each row of two cells is a label with its value, the first one too."""
    labels = [row[0] for row in texts]
    are_names = all(0 < len(label.split()) <= MAX_NAME_WORDS for label in labels)
    are_keys = are_names and len(set(labels)) == len(labels)
    return are_keys and not (names_figures(texts) or sides_in(texts[0]))


def _fields(row: Sequence[Cell]) -> list[Line]:
    """Part a row of a form before each label."""
    fields: list[Line] = []
    for cell in _distinct(row):
        spans = _cell(lines_in(spans_of(cell)))
        is_open = bool(fields) and plain(fields[-1]).endswith(":")
        if not fields or plain(spans).endswith(":") or (FIELD.match(plain(spans)) and not is_open):
            fields.append([])
        fields[-1] += [*spans, Span(" ")]
    return fields


def _distinct(cells: Iterable[Cell]) -> list[Cell]:
    return list({id(cell): cell for cell in cells if cell}.values())


def _is_continued(row: Sequence[Cell], at: int) -> bool:
    """Tell whether a place belongs to the cell on its left."""
    return 0 < at < len(row) and bool(row[at]) and row[at] is row[at - 1]


def _without_repeated_columns(grid: Grid) -> Grid:
    """Cells of uneven widths divide a grid into more columns than the table has."""
    columns = [
        at
        for at in range(max(map(len, grid)))
        if not at or any(any(row[at : at + 1]) and not _is_continued(row, at) for row in grid)
    ]
    return [[row[at] if at < len(row) else [] for at in columns] for row in grid]


def _header_depth(grid: Grid, marked: int) -> int:
    """A heading over several columns takes in the row that names each of them."""
    depth = 1
    while depth < len(grid) - 1:
        upper, lower = grid[depth - 1], grid[depth]
        places = range(len(upper))
        is_divided = any(
            _is_continued(upper, at) and not _is_continued(lower, at) for at in places
        )
        single = [
            at for at in places if not (_is_continued(upper, at) or _is_continued(upper, at + 1))
        ]
        are_whole = [len(_distinct([upper[at], lower[at]])) < 2 for at in single]
        is_unnamed = bool(single) and all(are_whole)
        if not (is_divided and (depth < marked or is_unnamed or _is_named(grid[depth:]))):
            break
        depth += 1
    return depth


def _header(rows: Grid) -> Row:
    names = (
        [trimmed(spans_of(cell)) for cell in _distinct(column)]
        for column in zip(*rows, strict=True)
    )
    return [reduce(defined, parts) if parts else [] for parts in names]


def _row(cells: Sequence[Cell]) -> Row:
    """A value holds for each column that it spans. A subheading or a remark is said once."""
    is_subheading = len(_distinct(cells)) == 1 and bool(cells[0])
    row = list(map(spans_of, cells))
    return [
        [] if _is_continued(cells, at) and (is_subheading or not _is_name(spans)) else spans
        for at, spans in enumerate(row)
    ]


def _record(header: Row, cells: Sequence[Cell]) -> Iterator[Block]:
    """Tell a row whose cells are too long for a table, each behind the name of its column."""
    for at, (name, cell) in enumerate(zip(header, cells, strict=True)):
        if not cell or _is_continued(cells, at):
            continue
        first, *rest = cell
        if isinstance(first, Paragraph) and not first.marker:
            yield from (replace(first, spans=defined(name, first.spans)), *rest)
        else:
            yield from (Paragraph(defined(name, [])), *cell)


def _is_text_of_its_own(cell: Cell) -> bool:
    has_sections = any(isinstance(block, Heading) for block in cell)
    has_table = any(isinstance(block, Table) for block in cell)
    return (has_sections and has_table) or len(plain(spans_of(cell)).split()) > MAX_CELL_WORDS


def _is_name(spans: list[Span]) -> bool:
    return 0 < len(plain(spans).split()) <= MAX_NAME_WORDS


def _label(cell: Cell) -> list[Span]:
    """A sentence that labels a value loses its stop, at which the two could be cut apart."""
    spans = spans_of(cell)
    return spans if _is_name(spans) else trimmed(spans, ".")


def _item(spans: list[Span]) -> Paragraph:
    return Paragraph(spans, 1, BULLET)


def _is_definition(term: list[Span], meaning: list[Span]) -> bool:
    is_prose = len(plain(meaning).split()) > HEADER_WORDS or plain(meaning).endswith(".")
    return bool(term) and (is_prose or plain(term).endswith(":") or is_listing(term[:1]))


def _typed_rows(row: Row) -> list[Row]:
    """People press Enter within cells where they mean a new row.

    Where a line wraps they level the cells again with blank lines, so those divide them first.
    """
    columns = [lines_in(cell) for cell in row]
    rows = _level_rows(columns)
    if not rows:
        runs = [_runs(lines) for lines in columns]
        counts = [len(column) for column in runs if len(column) > 1]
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
    top = list(takewhile(is_blank, lines))
    for is_gap, run in groupby(lines, key=is_blank):
        if not is_gap:
            runs.append([*([] if runs else top), *run])
    return runs


def _name(header: Line) -> list[Span]:
    """The name of a narrow column may have a line for each of its words."""
    lines = lines_in(header)
    if all(len(plain(line).split()) < 2 for line in lines):
        return trimmed([span for line in lines for span in (*line, Span(" "))])
    return _cell(lines)


def _cell(lines: list[Line]) -> list[Span]:
    """A table in Markdown has no line breaks, so a semicolon parts lines that do not run on."""
    spans: list[Span] = []
    before = ""
    for line in filterfalse(is_blank, lines):
        text = plain(line)
        goes_on = text.startswith("(") or (text[:1].islower() and before[:1].isupper())
        is_apart = text and before and before[-1] not in ".,;:!?-/" and not goes_on
        spans += [*([Span("; " if is_apart else " ")] if spans else []), *trimmed(line)]
        before = text
    return spans
