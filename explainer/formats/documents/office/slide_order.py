"""The order in which the shapes of a slide are read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations, groupby
from operator import attrgetter

from howcome.explainer.formats.coverage.doubts import Doubt
from howcome.explainer.formats.coverage.phrases import words_of
from howcome.explainer.formats.documents.blocks import (
    Block,
    Kind,
    Paragraph,
    Span,
    doubted,
    plain,
    spans_of,
)
from howcome.explainer.formats.documents.office.slide_shapes import Shape
from howcome.explainer.formats.documents.reading_order import columns_of, halves_of, rows_of
from howcome.explainer.formats.source import MAX_DEPTH

LABEL_WORDS = 3
NAME_WORDS = 5  # of a box that may name the one beside it
INSET = 12  # the part of its width and height that a box loses at each side
MAX_PANELS = 200  # more are a drawing

_LEFT = attrgetter("left")


def in_reading_order(shapes: Sequence[Shape], height: int) -> Iterator[Block]:
    """Yield the blocks of the shapes. Those that stand on one panel stay together."""
    content = [shape for shape in shapes if shape.blocks]
    panels = [shape for shape in shapes if not shape.blocks and _area(shape) < height**2]
    for panel in sorted(panels, key=_area) if len(panels) <= MAX_PANELS else ():
        if len(held := [shape for shape in content if _is_on(shape, panel)]) > 1:
            content = [shape for shape in content if not _is_on(shape, panel)]
            content.append(replace(panel, blocks=list(_blocks(held)), role="panel"))
    return _blocks(content)


def _blocks(shapes: list[Shape]) -> Iterator[Block]:
    for is_label, run in groupby(_ordered(list(map(_inset, shapes))), key=_is_label):
        if is_label:  # the words of a diagram, which mean little one by one
            yield _joined(list(run))
        else:
            yield from (block for shape in run for block in shape.blocks)


def _joined(labels: Sequence[Shape]) -> Paragraph:
    texts = dict.fromkeys(shape.text for shape in labels)
    blocks = [block for shape in labels for block in shape.blocks]
    is_unclear = len(texts) > 2 or any(isinstance(it, Paragraph) and it.doubt for it in blocks)
    return Paragraph([Span("; ".join(texts))], doubt=Doubt.BOXES if is_unclear else None)


def _area(shape: Shape) -> int:
    return (shape.right - shape.left) * (shape.bottom - shape.top)


def _is_on(shape: Shape, panel: Shape) -> bool:
    is_within = panel.left < (shape.left + shape.right) / 2 < panel.right
    is_within &= panel.top < (shape.top + shape.bottom) / 2 < panel.bottom
    return is_within and _area(shape) <= _area(panel)


def _is_label(shape: Shape) -> bool:
    match shape.blocks:
        case [Paragraph(spans, marker="", is_label=False, is_background=False)]:
            is_plain = shape.role != "panel" and all(span.kind == Kind.TEXT for span in spans)
            return is_plain and len(words_of(shape.text)) <= LABEL_WORDS
        case _:
            return False


def _ordered(shapes: list[Shape], depth: int = 0) -> list[Shape]:
    """The XY cut: column by column where a gap runs all the way down, or else from the top."""
    parts = columns_of(shapes)
    rows = rows_of(shapes)
    if len(level := _level_rows(parts)) > len(rows):
        rows = level
    sides = [list(chain(*it)) for _, it in groupby(parts, lambda part: bool(_worded(part)))]
    if len(parts) > 1 and all(map(_is_captioned, parts)):
        return [it for part in parts for it in _led(*sorted(part, key=attrgetter("top"))[::-1])]
    if len(parts) == 1 < len(rows):
        parts = halves_of(rows)
    elif len(rows) == 1 and 1 < len(sides) < len(parts):
        parts = sides  # a picture beside the text would hide its rows
    elif len(parts) > 1 and sum(len(_worded(row)) > 1 for row in rows) > 1:
        by_column, by_row = _are_headed(parts, "top"), _are_headed(rows, "left")
        if by_column == by_row and any(map(_is_short, _worded(shapes))):
            return [_doubted(shape) for row in rows for shape in sorted(row, key=_LEFT)]
        parts = list(map(_with_lead, rows)) if by_row else parts
    if len(parts) > 1 and depth < MAX_DEPTH:
        return [shape for part in parts for shape in _ordered(part, depth + 1)]
    heap = sorted(shapes, key=attrgetter("top", "left"))
    boxes = [shape for shape in _worded(shapes) if not shape.role]
    is_stacked = all(len(columns_of(pair)) == 1 for pair in combinations(boxes[:MAX_PANELS], 2))
    return heap if is_stacked else list(map(_doubted, heap))


def _level_rows(columns: Sequence[Sequence[Shape]]) -> list[list[Shape]]:
    """Find the rows of boxes that start level in each column, though their frames overlap.

    Whatever has no words comes last.
    """
    worded = [sorted(boxes, key=attrgetter("top")) for it in columns if (boxes := _worded(it))]
    if len(worded) < 2 or len(set(map(len, worded))) > 1 or len(worded[0]) < 2:
        return []
    rows = [list(row) for row in zip(*worded, strict=True)]
    if any(max(it.top for it in row) >= min(it.top + it.bottom for it in row) / 2 for row in rows):
        return []
    return rows + [[shape] for shape in chain(*columns) if not shape.text]


def _are_headed(bands: Sequence[Sequence[Shape]], start: str) -> bool:
    """Tell whether each column or row starts with a few words, after which comes more."""
    ordered = [sorted(_worded(band), key=attrgetter(start)) for band in bands]
    return all(
        _is_short(first) and (len(rest) == 1 or not all(map(_is_short, rest)))
        for first, *rest in filter(None, ordered)
        if rest
    )


def _is_captioned(column: Sequence[Shape]) -> bool:
    """Tell whether a column has only a box and, below it, a few words that name it."""
    match sorted(column, key=attrgetter("top")):
        case [box, name] if name.text and _is_short(name) and name.top >= box.bottom:
            return not (box.text and _is_short(box)) and bool(plain(spans_of(box.blocks)))
    return False


def _with_lead(row: list[Shape]) -> list[Shape]:
    match sorted(row, key=_LEFT):
        case [name, box] if name.text and box.text and not _is_short(box):
            return _led(name, box)
    return row


def _led(name: Shape, box: Shape) -> list[Shape]:
    """Make a lead-in of the few words that name a box."""
    match name.blocks:
        case [Paragraph(spans, doubt=None)]:
            name = replace(name, blocks=[Paragraph(spans, is_label=True)])
    return [name, box]


def _worded(shapes: Sequence[Shape]) -> list[Shape]:
    return [shape for shape in shapes if shape.text]


def _is_short(shape: Shape) -> bool:
    return len(shape.blocks) == 1 and len(shape.text.split()) <= NAME_WORDS


def _doubted(shape: Shape) -> Shape:
    """A slide's own body is read as a whole, wherever other boxes stand."""
    if shape.role in ("obj", "body") or not shape.text:
        return shape
    return replace(shape, blocks=[doubted(block, Doubt.BOXES) for block in shape.blocks])


def _inset(shape: Shape) -> Shape:
    """Shrink a box a little, since the frames of neighbours often overlap and their texts not."""
    across, down = (shape.right - shape.left) // INSET, (shape.bottom - shape.top) // INSET
    left, right = shape.left + across, shape.right - across
    return replace(shape, left=left, top=shape.top + down, right=right, bottom=shape.bottom - down)
