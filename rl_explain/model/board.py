"""A picture of a state as a grid, on which trajectories can be drawn."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

Cell = tuple[int, int]

EMPTY = "."
SOLID = "#"
MAX_CELLS = 900
"""The most that are drawn."""
_CELL_WIDTH = 3


@dataclass(frozen=True)
class Board:
    """A grid of one-letter marks.

    Attributes:
        ground: The marks of each row, without the agents.
        movers: Each agent's mark and cell, always in the same order.
        legend: What the marks stand for, as nouns: "station".
        walls: The cells that have a wall to their east.
        caption: Whatever else there is to say about the state.
    """

    ground: tuple[str, ...]
    movers: Mapping[str, Cell]
    legend: Mapping[str, str] = field(default_factory=dict)
    walls: Collection[Cell] = ()
    caption: str = ""

    def __str__(self) -> str:
        marks = {cell: mark for mark, cell in self.movers.items()}
        return "\n".join(filter(None, [*self.lines(marks), self.key, self.caption]))

    @property
    def cells(self) -> dict[Cell, str]:
        rows = enumerate(self.ground)
        return {(row, column): mark for row, marks in rows for column, mark in enumerate(marks)}

    @property
    def key(self) -> str:
        return "; ".join(f"{mark} {noun}" for mark, noun in self.legend.items())

    def without(self, nouns: Collection[str]) -> "Board":
        """The board with nothing where these things of its legend were."""
        gone = {mark for mark, noun in self.legend.items() if noun in nouns}
        blank = dict.fromkeys(map(ord, gone), EMPTY)
        ground = tuple(row.translate(blank) for row in self.ground)
        return replace(self, ground=ground, walls=() if "wall" in nouns else self.walls)

    def lines(self, labels: Mapping[Cell, str]) -> list[str]:
        """The framed grid, with these labels in place of some marks."""
        lines = []
        for row, marks in enumerate(self.ground):
            line = ""
            for column, mark in enumerate(marks):
                label = labels.get((row, column), mark)
                line += f"{label:^{_CELL_WIDTH}}" + ("|" if (row, column) in self.walls else " ")
            lines.append(f"|{line[:-1]}|")
        border = f"+{'-' * (len(lines[0]) - 2)}+"
        return [border, *lines, border]
