"""The order in which boxes on a page or a slide are read."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Protocol, TypeVar

from howcome.explainer.formats.source import MAX_DEPTH


class Placed(Protocol):
    """Anything with a place, measured from the top left corner."""

    @property
    def left(self) -> float: ...
    @property
    def top(self) -> float: ...
    @property
    def right(self) -> float: ...
    @property
    def bottom(self) -> float: ...


_Box = TypeVar("_Box", bound=Placed)


def columns_of(boxes: Sequence[_Box]) -> list[list[_Box]]:
    """Part the boxes at each gap that runs all the way down."""
    return _bands(boxes, attrgetter("left", "right"))


def rows_of(boxes: Sequence[_Box]) -> list[list[_Box]]:
    """Part the boxes at each gap that runs all the way across."""
    return _bands(boxes, attrgetter("top", "bottom"))


def halves_of(rows: Sequence[Sequence[_Box]]) -> list[list[_Box]]:
    """Part rows in two: at a row that closes the columns of the others, or at the widest gap."""

    def rank(at: int) -> tuple[bool, float]:
        is_across = min(len(columns_of(row)) for row in rows[at - 1 : at + 1]) == 1
        gap = min(box.top for box in rows[at]) - max(box.bottom for box in rows[at - 1])
        return is_across, gap

    cut = max(range(1, len(rows)), key=rank)
    return [[box for row in half for box in row] for half in (rows[:cut], rows[cut:])]


def xy_cut(boxes: Sequence[_Box], depth: int = 0) -> list[_Box]:
    """Order boxes column by column where a gap runs all the way down, or else from the top."""
    parts = columns_of(boxes)
    if len(parts) == 1 and len(rows := rows_of(boxes)) > 1:
        parts = halves_of(rows)
    if len(parts) < 2 or depth >= MAX_DEPTH:
        return sorted(boxes, key=attrgetter("top", "left"))
    return [box for part in parts for box in xy_cut(part, depth + 1)]


def _bands(
    boxes: Sequence[_Box], extent: Callable[[_Box], tuple[float, float]]
) -> list[list[_Box]]:
    bands: list[list[_Box]] = []
    reach = 0.0
    for box in sorted(boxes, key=extent):
        start, end = extent(box)
        if not bands or start >= reach:
            bands.append([])
            reach = end
        bands[-1].append(box)
        reach = max(reach, end)
    return bands
