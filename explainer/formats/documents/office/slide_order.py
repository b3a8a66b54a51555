"""The order in which the shapes of a slide are read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from howcome.explainer.formats.coverage.phrases import words_of
from howcome.explainer.formats.documents.blocks import Block, Kind, Paragraph, Span
from howcome.explainer.formats.documents.office.slide_shapes import Shape
from howcome.explainer.formats.source import MAX_DEPTH

LABEL_WORDS = 3
MAX_PANELS = 200  # more are a drawing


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
    for is_label, run in groupby(_ordered(shapes), key=_is_label):
        if is_label:  # the words of a diagram, which mean little one by one
            yield Paragraph([Span("; ".join(dict.fromkeys(shape.text for shape in run)))])
        else:
            yield from (block for shape in run for block in shape.blocks)


def _area(shape: Shape) -> int:
    return (shape.right - shape.left) * (shape.bottom - shape.top)


def _is_on(shape: Shape, panel: Shape) -> bool:
    is_within = panel.left < (shape.left + shape.right) / 2 < panel.right
    is_within &= panel.top < (shape.top + shape.bottom) / 2 < panel.bottom
    return is_within and _area(shape) <= _area(panel)


def _is_label(shape: Shape) -> bool:
    match shape.blocks:
        case [Paragraph(spans, marker="", is_background=False)] if shape.role != "panel":
            is_plain = all(span.kind == Kind.TEXT for span in spans)
            return is_plain and len(words_of(shape.text)) <= LABEL_WORDS
        case _:
            return False


def _ordered(shapes: list[Shape], depth: int = 0) -> list[Shape]:
    """The XY cut: column by column where a gap runs all the way down, or else from the top."""
    if len(shapes) > 1 and depth < MAX_DEPTH:
        for extent in (attrgetter("left", "right"), attrgetter("top", "bottom")):
            ordered = sorted(shapes, key=extent)
            reach = extent(ordered[0])[1]
            for at, (start, end) in enumerate(map(extent, ordered[1:]), start=1):
                if start >= reach:
                    parts = ordered[:at], ordered[at:]
                    return [shape for part in parts for shape in _ordered(part, depth + 1)]
                reach = max(reach, end)
    return sorted(shapes, key=lambda shape: (shape.top, shape.left))
