"""Tests what was read of a page against where its text stands.

Whatever stands in rows and columns is in doubt, unless it is a table with a header in which each
value has one row and one column, and around which nothing is left over.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from howcome.explainer.formats.documents.headers import is_data, is_figure, is_form, names_figures
from howcome.explainer.formats.documents.labels import CAPTION
from howcome.explainer.formats.documents.pdf.lines import FIELD, Box, Cell, Grid, Line, Part
from howcome.explainer.formats.documents.pdf.tables import COLUMN_WORDS, pieces_of
from howcome.explainer.formats.documents.structure import MARKER, SECTION_NUMBER
from howcome.explainer.language.sentences import is_finished

REACH = 1.3  # times the font size: text that is no farther from a table may be part of it
WIDE_GAP = 1.5  # times the font size, which no justified line has
LOOSE_CELLS = 3  # on one line, which make it a row


def doubtful_parts(parts: Sequence[Part], headings: Container[Line]) -> set[Part]:
    """Find the tables that may be wrong, and the lines that are left over from one."""
    parts = [it for it in parts if not (it in headings and _is_one_piece(it))]
    lines = [part for part in parts if isinstance(part, Line)]
    doubtful: set[Part] = {
        *filter(_is_loose_row, lines),
        *_level_runs(lines),
        *_loose_figures(lines),
    }
    for grid in (part for part in parts if isinstance(part, Grid) and not part.is_ruled):
        strays = [part for part in parts if _is_left_over(part, grid)]
        if strays or not _is_regular(grid):
            doubtful.update([grid, *strays])
    # The doubt spreads to the scraps that are drawn next to it, both ways.
    for order in (parts, parts[::-1]):
        for part, following in pairwise(order):
            if part in doubtful and _is_scrap(following) and _is_near(part, following):
                doubtful.add(following)
    return doubtful


def header_rows(grid: Grid) -> int:
    """Count the rows at the top that are set in another type than the rest."""
    bold = takewhile(lambda row: all(it.look.is_bold for cell in row for it in cell), grid.rows)
    if 0 < (count := len(list(bold))) < len(grid.rows):
        return count
    first, second = ([line for cell in row[1:] for line in cell] for row in grid.rows[:2])
    fonts = [{(line.words[0].font, line.size) for line in row} for row in (first, second)]
    return int(all(fonts) and fonts[0].isdisjoint(fonts[1]) and not is_data(grid.texts))


def is_headed(grid: Grid) -> bool:
    """Tell whether the values of a table have something to name them: a header, or labels."""
    texts = grid.texts
    if (len(texts[0]) == 2 and not all(map(is_figure, texts[0]))) or is_form(texts):
        return True
    if is_data(texts) or header_rows(grid) or names_figures(texts):
        return not is_data(texts)
    shapes = {tuple(a is b for a, b in pairwise(row)) for row in grid.rows}
    are_names = all(0 < len(text.split()) < COLUMN_WORDS for text in texts[0][1:])
    return grid.is_ruled and len(shapes) == 1 and are_names


def _is_regular(grid: Grid) -> bool:
    texts = grid.texts
    columns = [[cell for cell in column if cell] for column in zip(*grid.rows, strict=True)]
    boxes = [Box.around([line.box for cell in column for line in cell]) for column in columns]
    if any(box.right > following.left for box, following in pairwise(boxes)):
        return False
    if any(_is_several(cell) for row in grid.rows[1:] for cell in row):
        return False
    if not (all(texts[0][1:]) and all(row[0] for row in texts[1:])) or any(map(_wraps, columns)):
        return False
    has_second_header = len(texts) > 2 and names_figures(texts[1:]) and not is_data(texts[1:])
    return not has_second_header and header_rows(grid) < 2


def _is_several(cell: Cell) -> bool:
    """Tell whether a cell holds what may be the values of several rows or columns."""
    if any(upper.baseline >= lower.baseline for upper, lower in pairwise(cell)):
        return True
    values = [word for line in cell for word in line.text.split() if word[0] not in "(["]
    is_spaced = len(cell) == 1 and all(word[:3].isdecimal() for word in values[1:])  # as in 1 000
    return len(values) > 1 and all(map(is_figure, values)) and not is_spaced


def _wraps(column: Sequence[Cell]) -> bool:
    """Tell whether a cell seems to go on in the next row, as when a table is drawn by lines."""
    starts = [cell[0].text[0] for cell in column]
    is_capitalised = sum(map(str.isupper, starts[1:])) >= len(starts) / 3
    return is_capitalised and any(
        lower[0].text[0].islower() and len(upper[-1].text.split()) > 1
        for upper, lower in pairwise(column)
    )


def _is_left_over(part: Part, grid: Grid) -> bool:
    """Tell whether a part stands within a table, or so close that it may be a piece of it."""
    if part is grid or not _is_near(grid, part):
        return False
    if isinstance(part, Grid):
        return part.rows[0] != grid.rows[0]
    box, second = grid.box, min(line.left for row in grid.rows for c in row[1:] for line in c)
    if CAPTION.match(part.text) or part.left < second < part.right:
        return False
    if part.box.overlaps(box) or part.left >= second - part.size:
        return part.size < 1.2 * grid.size
    is_close_below = 0 < part.box.top - box.bottom < part.size / 2
    return is_close_below and _is_scrap(part) and ":" not in part.text


def _is_near(part: Part, other: Part) -> bool:
    box, reach = part.box, REACH * part.size
    return other.box.overlaps(box._replace(top=box.top - reach, bottom=box.bottom + reach))


def _is_scrap(part: Part) -> bool:
    if isinstance(part, Grid):
        return not part.is_ruled
    words = part.text.split()
    if MARKER.fullmatch(words[0]) or part.is_monospaced or CAPTION.match(part.text):
        return False
    return not is_finished(part.text) and (len(words) < COLUMN_WORDS or not _is_one_piece(part))


def _is_one_piece(part: Part) -> bool:
    """Tell whether a part is a line with no wide gap, but for one after a section's number."""
    if isinstance(part, Grid):
        return False
    return len(list(pieces_of(part))) <= 1 + bool(SECTION_NUMBER.match(part.text))


def _is_loose_row(line: Line) -> bool:
    """Tell whether a line is a row that no table has taken, or a field with no label before it."""
    if line.words[0].font == FIELD and len(line.words[0].text) > 1:
        return True
    if line.is_monospaced:
        return False
    cells = [line.words[0].text]
    for before, word in pairwise(line.words):
        if word.left - before.right > WIDE_GAP * line.size and not before.text.endswith(":"):
            cells.append("")
        cells[-1] += " " * word.follows_space + word.text
    is_labelled = all(":" in cell or MARKER.match(cell) or cell[-1:] == ")" for cell in cells[1:])
    last = line.text.split()[-LOOSE_CELLS:]
    are_values = len(last) == LOOSE_CELLS and all(is_figure(it) and it[-1] != "," for it in last)
    return (len(cells) >= LOOSE_CELLS and not is_labelled) or (
        are_values and not is_finished(line.text)
    )


def _loose_figures(lines: Sequence[Line]) -> Iterator[Line]:
    """Yield runs of lines that have only figures, such as the labels of a chart."""
    for are_figures, group in groupby(lines, lambda it: is_figure(it.text) and _is_scrap(it)):
        if are_figures and len(run := list(group)) >= LOOSE_CELLS:
            yield from run


def _level_runs(lines: Sequence[Line]) -> Iterator[Line]:
    """Yield short lines that stand level in pairs, as those of a table drawn column by column."""
    scraps = defaultdict(list)
    for upper, lower in pairwise(lines):
        if _is_scrap(upper) and _is_scrap(lower) and upper.baseline < lower.baseline:
            scraps[round(upper.baseline), round(lower.baseline)].append((upper, lower))
    for pairs in scraps.values():
        if len(pairs) > 1:
            yield from (line for pair in pairs for line in pair)
