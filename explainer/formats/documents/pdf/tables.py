"""Tables, found by their white space. A cell is drawn whole before the one to its right."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile
from operator import eq
from statistics import median

from howcome.explainer.formats.documents.headers import is_figure, names_figures
from howcome.explainer.formats.documents.pdf.lines import Cell, Grid, Line, Part, Word
from howcome.explainer.formats.documents.structure import LETTERED, MARKER

CELL_GAP = 0.75  # times the font size
MAX_CELL_LINES = 12  # more make a column of the page
REMARK_LINES = 2
COLUMN_WORDS = 5  # in a line of running text, at least
LEADER_DOTS = 6  # fewer are an ellipsis

_LEADER = re.compile(rf"\.{{{LEADER_DOTS},}}")


def with_tables(lines: Sequence[Line]) -> Iterator[Part]:
    """The lines of a page, with a grid in the place of those that make a table."""
    owners = [(piece, at) for at, line in enumerate(lines) for piece in pieces_of(line)]
    pieces = [piece for piece, _ in owners]
    done, above = 0, None
    for start, end, rows in _runs(pieces):
        first, last = owners[start][1], owners[end - 1][1]
        # A remark may stand between two rows, after which the header still holds.
        goes_on = above and first - done <= REMARK_LINES and _is_row_of(above, rows[0])
        grid = _aligned([above.rows[0], *rows] if above and goes_on else rows)
        if grid is None or first < done:
            continue
        yield from lines[done:first]
        done = last + 1
        if _is_running_text(grid) or _is_checklist(grid):  # columns drawn line by line
            columns = zip(*grid.rows, strict=True)
            yield from (line for column in columns for cell in column for line in cell)
        else:
            yield grid
            above = grid
    yield from lines[done:]


def continued(grid: Grid, rest: Grid) -> Grid | None:
    """Join a table with one on the next page that has its columns, and perhaps its header."""
    if len(grid.rows[0]) != len(rest.rows[0]) or grid.is_ruled != rest.is_ruled:
        return None
    repeated = len(
        list(takewhile(bool, map(eq, Grid(grid.rows[: len(rest.rows)]).texts, rest.texts)))
    )
    fonts = [{line.look for cell in it for line in cell} for it in (grid.rows[-1], rest.rows[0])]
    has_own_header = not fonts[1] <= fonts[0] or names_figures(rest.texts)
    if not repeated and has_own_header:
        return None
    return Grid([*grid.rows, *rest.rows[repeated:]], grid.is_ruled)


def _is_row_of(grid: Grid, row: Sequence[Cell]) -> bool:
    """Tell whether a row has figures in the columns of a table whose header has none."""

    def with_figures(cells: Sequence[Cell]) -> set[int]:
        return {at for at, cell in enumerate(cells) if cell and is_figure(cell[0].text)}

    header, last = grid.rows[0], grid.rows[-1]
    if not (len(last) == len(row) > 2 and all(last) and all(header[1:])) or with_figures(header):
        return False
    extents = zip(map(_extent, last), map(_extent, row), strict=True)
    are_aligned = all(one[0] < other[1] and other[0] < one[1] for one, other in extents)
    return are_aligned and bool(with_figures(last) & with_figures(row))


def with_stray_cells(lines: Sequence[Line]) -> list[Line]:
    """Put back in its row each figure that is drawn later, as a spreadsheet's may be."""
    kept: list[Line] = []
    rows: dict[int, int] = {}  # by baseline, the place of the widest line
    for line in lines:
        heights = (round(line.baseline) + step for step in (0, -1, 1))
        at = next((rows[height] for height in heights if height in rows), None)
        if at is not None and is_figure(line.text) and _has_gap_for(kept[at], line):
            kept[at] = Line(
                sorted([*kept[at].words, *line.words], key=lambda it: it.left), line.page
            )
            continue
        if at is None or line.right - line.left > kept[at].right - kept[at].left:
            rows[round(line.baseline)] = len(kept)
        kept.append(line)
    return kept


def without_leaders(line: Line) -> Line:
    """Remove the dots that lead from a label to its value, so that a gap parts the two."""
    if line.text.count(".") < LEADER_DOTS or line.is_monospaced:
        return line
    runs = [list(run) for _, run in groupby(line.words, lambda word: not word.text.strip("."))]
    leaders = [run for run in runs[1:-1] if _LEADER.fullmatch("".join(it.text for it in run))]
    words = [word for run in runs if run not in leaders for word in run]
    return Line(words, line.page) if len(leaders) == 1 else line


def _has_gap_for(row: Line, cell: Line) -> bool:
    return any(
        it.right < cell.left and cell.right < after.left for it, after in pairwise(row.words)
    )


def pieces_of(line: Line) -> Iterator[Line]:
    """Cut a line at its wide gaps. Justified text has wide gaps too, but all alike."""
    gaps = [after.left - before.right for before, after in pairwise(line.words)]
    spaces = [gap for gap, word in zip(gaps, line.words[1:], strict=True) if word.follows_space]
    is_loose = len(spaces) > 3 and max(spaces) < 1.6 * median(spaces) < 2.5 * line.size
    start = 0
    for at, gap in enumerate(gaps if not (line.is_monospaced or is_loose) else (), start=1):
        if gap > CELL_GAP * line.size and not _is_marker(line.words[:at]):
            yield Line(line.words[start:at], line.page)
            start = at
    yield Line(line.words[start:], line.page) if start else line


def _is_marker(words: Sequence[Word]) -> bool:
    """A number and its full stop may be in different fonts, and so be two words."""
    text = "".join(" " * word.follows_space + word.text for word in words).lstrip()
    return bool(MARKER.fullmatch(text) or LETTERED.fullmatch(text))


def _runs(pieces: Sequence[Line]) -> Iterator[tuple[int, int, list[list[Cell]]]]:
    """Rows that follow each other, with the range of their pieces."""
    rows: list[list[Cell]] = []
    first = end = 0
    at = 1
    while at < len(pieces):
        # What starts above the last row belongs to the next column of the page.
        ceiling = max(cell[0].baseline for cell in rows[-1]) if rows else -math.inf
        if pieces[at - 1].baseline <= ceiling:
            ceiling = -math.inf
        if not _is_beside(pieces[at - 1], pieces[at], ceiling):
            at += 1
            continue
        start, stop, row = _row(pieces, at, end, ceiling)
        if max(map(len, row)) > MAX_CELL_LINES:
            at += 1
            continue
        if rows and (start > end or not _is_below(rows[-1], row)):
            yield first, end, rows
            rows = []
        first = first if rows else start
        rows.append(row)
        end, at = stop, stop + 1
    if rows:
        yield first, end, rows


def _row(
    pieces: Sequence[Line], second: int, floor: int, ceiling: float
) -> tuple[int, int, list[Cell]]:
    """The row whose second cell starts at the given piece."""
    cells = [[pieces[second - 1]], [pieces[second]]]
    stop = second + 1
    while stop < len(pieces) and len(cells[-1]) <= MAX_CELL_LINES:
        piece = pieces[stop]
        if _is_beside(cells[-1][-1], piece, ceiling):
            cells.append([piece])
        elif _is_under(cells[-1][-1], piece) and piece.left > max(p.right for p in cells[-2]):
            cells[-1].append(piece)
        else:
            break
        stop += 1
    # A first cell that reaches below the second may reach as far above it.
    overhang = max(0, cells[0][0].baseline - cells[1][-1].baseline)
    top = min(cell[0].baseline for cell in cells[1:]) - overhang - cells[0][0].size / 2
    start = second - 1
    while start > floor and len(cells[0]) <= MAX_CELL_LINES:
        above = pieces[start - 1]
        if above.baseline < top or above.right > pieces[second].left:
            break
        if not _is_under(above, pieces[start]):
            break
        cells[0].insert(0, above)
        start -= 1
    return start, stop, cells


def _is_beside(left: Line, right: Line, ceiling: float) -> bool:
    if right.baseline <= ceiling:
        return False
    rise = left.baseline - right.baseline
    return right.left > left.right and -left.size < rise < 1.5 * MAX_CELL_LINES * left.size


def _is_under(upper: Line, lower: Line) -> bool:
    overlaps = lower.left < upper.right and upper.left < lower.right
    return overlaps and 0 < lower.baseline - upper.baseline < 1.7 * upper.size


def _is_below(upper: Sequence[Cell], lower: Sequence[Cell]) -> bool:
    gap = min(cell[0].baseline for cell in lower) - max(cell[-1].baseline for cell in upper)
    return 0 < gap < 4 * upper[0][0].size


def _aligned(rows: list[list[Cell]]) -> Grid | None:
    """Each cell in its column, if gaps run down through the fullest rows."""
    rows = [[cell for cell in row if cell] for row in rows]
    most = max(map(len, rows))
    columns: list[tuple[float, float]] = []
    for left, right in sorted(_extent(cell) for row in rows if len(row) == most for cell in row):
        if columns and left <= columns[-1][1]:
            columns[-1] = (columns[-1][0], max(right, columns[-1][1]))
        else:
            columns.append((left, right))
    if len(rows) < 2 or len(columns) < 2:
        return None
    grid = Grid([[[] for _ in columns] for _ in rows])
    for row, cells in zip(rows, grid.rows, strict=True):
        for cell in row:
            left, right = _extent(cell)
            overlaps = [min(right, end) - max(left, start) for start, end in columns]
            cells[overlaps.index(max(overlaps))] += cell
    return grid


def _extent(cell: Cell) -> tuple[float, float]:
    return min(line.left for line in cell), max(line.right for line in cell)


def _is_checklist(grid: Grid) -> bool:
    starts = [cell[0].text[0] for row in grid.rows for cell in row if cell]
    return len(grid.rows[0]) == 2 and sum(start in "☐☒" for start in starts) > 0.8 * len(starts)


def _is_running_text(grid: Grid) -> bool:
    """In each column, lines are long and many of them go on with a sentence."""
    columns = [
        [ln.text for cell in cells for ln in cell] for cells in zip(*grid.rows, strict=True)
    ]
    return all(
        len(texts) > 2
        and median(len(text.split()) for text in texts) >= COLUMN_WORDS
        and sum(text[0].islower() for text in texts) > len(texts) / 3
        for texts in columns
    ) and all(len(cell) <= 1 for row in grid.rows for cell in row)
