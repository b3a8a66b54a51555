"""Tables whose cells are drawn. Their lines say which cells are merged."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from howcome.explainer.formats.documents.blocks import LARGER
from howcome.explainer.formats.documents.headers import is_figure
from howcome.explainer.formats.documents.pdf.lines import (
    Box,
    Cell,
    Grid,
    Line,
    Page,
    Part,
    Word,
    gathered,
)
from howcome.explainer.formats.documents.pdf.tables import pieces_of

SNAP = 3.5  # points within which two rules count as one, or as touching
MAX_RULES = 3_000  # more make a drawing
MAX_CELL_LINES = 30  # more make a panel of the page


def find_ruled_tables(page: Page) -> None:
    """Note each grid of rules that has one text to a cell."""
    for level, upright in _grids(page.rules):
        xs = _positions([*(it.left for it in upright), *_ends(level, "left", "right")])
        ys = _positions([*(it.top for it in level), *_ends(upright, "top", "bottom")])
        box = Box(xs[0], ys[0], xs[-1], ys[-1])
        near = (line for line in page.lines if line.box.overlaps(box))
        words = [word for line in near for word in line.words if box.holds(word)]
        if words and min(len(xs), len(ys)) > 2:
            owners = _owners(xs, ys, level, upright)
            grid = _grid(xs, ys, owners, words, page.number)
            if _is_table(grid, page) and not any(box.overlaps(it) for it in page.tables):
                page.tables[box] = grid


def with_ruled_tables(page: Page) -> Iterator[Part]:
    """Yield the lines of a page, with each ruled table in the place of its first word."""
    waiting = set(page.tables.values())
    for line in page.lines:
        if not any(line.box.overlaps(box) for box in page.tables):
            yield line
            continue
        runs = [(grid, list(words)) for grid, words in groupby(line.words, page.table_with)]
        for grid, words in runs:
            if grid is None:
                yield line if len(runs) == 1 else Line(words, line.page)
            elif grid in waiting:
                waiting.remove(grid)
                yield grid


def _grids(rules: Sequence[Box]) -> Iterator[tuple[list[Box], list[Box]]]:
    """Yield the level and the upright rules of each group that touch one another."""
    if len(rules) > MAX_RULES or len({_is_level(rule) for rule in rules}) < 2:
        return
    left, top, right, bottom = np.array(rules).T
    reaches = (left[:, None] < right + SNAP) & (top[:, None] < bottom + SNAP)
    _, labels = connected_components(csr_array(reaches & reaches.T))
    groups = defaultdict(list)
    for rule, label in zip(rules, labels, strict=True):
        groups[label].append(rule)
    for group in groups.values():
        level, upright = list(filter(_is_level, group)), [it for it in group if not _is_level(it)]
        if level and upright:
            yield level, upright


def _is_level(rule: Box) -> bool:
    return rule.right - rule.left > rule.bottom - rule.top


def _ends(rules: Sequence[Box], start: str, end: str) -> tuple[float, float]:
    return min(getattr(it, start) for it in rules), max(getattr(it, end) for it in rules)


def _positions(values: list[float]) -> list[float]:
    ordered = sorted(values)
    return [ordered[0], *(after for before, after in pairwise(ordered) if after - before > SNAP)]


def _owners(
    xs: list[float], ys: list[float], level: list[Box], upright: list[Box]
) -> dict[tuple[int, int], tuple[int, int]]:
    """Give for each row and column the place at which its cell starts."""
    across, down = ([(a + b) / 2 for a, b in pairwise(edges)] for edges in (xs, ys))
    tops = {
        (bisect_right(ys, rule.top) - 1, column)
        for rule in level
        for column in range(bisect_left(across, rule.left), bisect_right(across, rule.right))
    }
    sides = {
        (row, bisect_right(xs, rule.left) - 1)
        for rule in upright
        for row in range(bisect_left(down, rule.top), bisect_right(down, rule.bottom))
    }
    owners: dict[tuple[int, int], tuple[int, int]] = {}
    for row, column in product(range(len(down)), range(len(across))):
        if column and (row, column) not in sides:
            owners[row, column] = owners[row, column - 1]
        elif row and (row, column) not in tops:
            owners[row, column] = owners[row - 1, column]
        else:
            owners[row, column] = row, column
    return owners


def _grid(
    xs: list[float],
    ys: list[float],
    owners: dict[tuple[int, int], tuple[int, int]],
    words: list[Word],
    number: int,
) -> Grid:
    held = defaultdict(list)
    for word in words:
        x, y = word.middle
        held[owners[bisect_right(ys, y) - 1, bisect_right(xs, x) - 1]].append(word)
    cells = {
        owner: sorted(gathered(held[owner], number), key=lambda line: round(line.baseline))
        for owner in set(owners.values())
    }
    rows = [[cells[owners[y, x]] for x in range(len(xs) - 1)] for y in range(len(ys) - 1)]
    return Grid(_with_labels_parted([row for row in rows if any(row)]), is_ruled=True)


def _with_labels_parted(rows: list[list[Cell]]) -> list[list[Cell]]:
    """Give each row its own line of a first column that has no rules but a line for each row."""
    for _, group in groupby(rows, lambda row: id(row[0])):
        run = list(group)
        labels = run[0][0]
        if len(run) == len(labels) > 2 and all(map(_is_label_of, labels, run)):
            for label, row in zip(labels, run, strict=True):
                row[0] = [label]
    return rows


def _is_label_of(label: Line, row: Sequence[Cell]) -> bool:
    values = (line for cell in row if cell is not row[0] for line in cell)
    is_level = any(abs(it.baseline - label.baseline) < label.size / 4 for it in values)
    return is_level and not label.text[0].islower()


def _is_table(grid: Grid, page: Page) -> bool:
    """A frame may also hold a whole column of values, or a panel with headings of its own."""
    cells = [cell for row in grid.rows for cell in row if cell]
    full_rows = sum(len({id(cell) for cell in row if cell}) > 1 for row in grid.rows)
    body = [cell for row in grid.rows[1:] for cell in row if cell]
    return (
        full_rows > 1
        and not any(map(_is_divided, body))
        and not any(_has_rows(row, 3 if len(grid.rows) > 2 else 2) for row in grid.rows[1:])
        and all(len(cell) <= MAX_CELL_LINES for cell in cells)
        and not any(_is_titled(cell, page) for cell in body)
    )


def _is_divided(cell: Sequence[Line]) -> bool:
    has_columns = sum(len(list(pieces_of(line))) > 1 for line in cell) > len(cell) / 2
    figures = [line for line in cell if is_figure(line.text) and line.text[0] not in "(["]
    return has_columns or len(figures) > 1


def _has_rows(row: Sequence[Cell], least: int) -> bool:
    """Tell whether a row is several with no rules between them: its lines start level and anew."""
    first, *others = (
        {round(line.baseline) for line in cell if not line.text[0].islower()}
        for cell in {id(cell): cell for cell in row}.values()
    )
    return any(len(first & starts) >= least for starts in others)


def _is_titled(cell: Sequence[Line], page: Page) -> bool:
    return cell[0].size >= LARGER * max(page.body.size, cell[-1].size)
