"""A formula in plain Unicode. A displayed one keeps the rows of its matrices and equations."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from xml.etree.ElementTree import Element

from rich.cells import cell_len

from howcome.bot.channels.formatting.latex import parse_latex
from howcome.bot.channels.formatting.linear_math import WIDE_SPACE, flattened, linear

_TALL_OPENING = {"(": "⎛⎜⎝", "[": "⎡⎢⎣", "{": "⎧⎨⎩", "|": "│││", "‖": "‖‖‖"}
_TALL_CLOSING = {")": "⎞⎟⎠", "]": "⎤⎥⎦", "}": "⎫⎬⎭", "|": "│││", "‖": "‖‖‖"}
_PLACEHOLDER = "\N{OBJECT REPLACEMENT CHARACTER}"

Box = list[str]
"""Lines of equal width."""


def to_unicode(latex: str, *, display: bool) -> str | None:
    """Only a displayed formula can have several lines. None if the LaTeX cannot be read."""
    math = parse_latex(latex, display=display)
    if math is None:
        return None
    lines = _box(math) if display else [linear(math)]
    text = "\n".join(line.rstrip() for line in lines).strip("\n")
    return text.replace(WIDE_SPACE, " " * len(WIDE_SPACE)) or None


def _box(parent: Element) -> Box:
    """The line is written with a placeholder for each table, which then takes its place."""
    tables = list(_take_tables(parent))
    between = linear(parent).split(_PLACEHOLDER, len(tables))
    return _side_by_side(list(_fenced(between, tables)))


def _take_tables(elements: Iterable[Element]) -> Iterator[Box]:
    """Those on the line itself, with or without a power. One in a fraction stays linear."""
    for element in flattened(elements):
        if element.tag == "mtable":
            yield _table(element)
            element.clear()
            element.tag, element.text = "mi", _PLACEHOLDER
        elif element.tag in ("msub", "msup", "msubsup"):
            yield from _take_tables(element[:1])


def _fenced(between: list[str], tables: Sequence[Box]) -> Iterator[Box]:
    """The texts and tables in turn, with the brackets beside a table as tall as it is."""
    text = between[0]
    for table, following in zip(tables, between[1:], strict=True):
        opening = _TALL_OPENING.get(text[-1:]) if len(table) > 1 else None
        closing = _TALL_CLOSING.get(following[:1]) if len(table) > 1 else None
        yield [text[:-1] if opening else text]
        if opening:
            yield [f"{piece} " for piece in _tall(opening, len(table))]
        yield table
        if closing:
            yield [f" {piece}" for piece in _tall(closing, len(table))]
        text = following[1:] if closing else following
    yield [text]


def _tall(pieces: str, height: int) -> str:
    return pieces[0] + pieces[1] * (height - 2) + pieces[2]


def _table(table: Element) -> Box:
    rows = [row for row in table if linear(row)]
    is_matrix = table.get("displaystyle") == "false"
    columns = [
        _column([cell if cell is not None else Element("mtd") for cell in cells], place, is_matrix)
        for place, cells in enumerate(zip_longest(*rows))
    ]
    return [line for cells in zip(*columns, strict=True) for line in _side_by_side(cells)] or [""]


def _column(cells: Sequence[Element], place: int, is_matrix: bool) -> list[Box]:
    boxes = list(map(_box, cells))
    width = max(cell_len(box[0]) for box in boxes)
    styles = "".join(cell.get("style", "") for cell in cells)
    gap = "" if not place else " " if "padding-left: 0" in styles else "  "
    is_flush_right = "text-align: right" in styles or (is_matrix and "text-align" not in styles)

    def padded(line: str) -> str:
        padding = " " * (width - cell_len(line))
        return gap + (padding + line if is_flush_right else line + padding)

    return [list(map(padded, box)) for box in boxes]


def _side_by_side(boxes: Sequence[Box]) -> Box:
    height = max(map(len, boxes))

    def centred(box: Box) -> Box:
        blank = " " * cell_len(box[0])
        above = (height - len(box)) // 2
        return [blank] * above + box + [blank] * (height - len(box) - above)

    return ["".join(parts) for parts in zip(*map(centred, boxes), strict=True)]
