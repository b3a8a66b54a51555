"""What the worlds on a grid share."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from howcome.rl_explain.model import (
    ALWAYS,
    Condition,
    Effect,
    Feature,
    Features,
    State,
    shift,
    where,
)
from howcome.rl_explain.model.board import EMPTY
from howcome.rl_explain.model.board import Cell as Cell

COMPASS: dict[str, Cell] = {"north": (-1, 0), "south": (1, 0), "east": (0, 1), "west": (0, -1)}
COMPASS_WORDS = {
    "north": ("north", "up"),
    "south": ("south", "down"),
    "east": ("east", "right"),
    "west": ("west", "left"),
}


@dataclass(frozen=True)
class Position:
    """A row and a column, counted from 0 at the top left."""

    row: Feature
    column: Feature

    @classmethod
    def add(cls, features: Features, rows: int, columns: int, owner: str = "") -> "Position":
        row = features.add(f"{owner}row", range(rows))
        return cls(row, features.add(f"{owner}column", range(columns)))

    @property
    def features(self) -> tuple[Feature, Feature]:
        return self.row, self.column

    def cell(self, state: State) -> Cell:
        return state[self.row.index], state[self.column.index]

    def among(self, cells: Collection[Cell]) -> Condition:
        return where(self.features, lambda row, column: (row, column) in cells)

    def move(self, direction: Cell, *, when: Condition = ALWAYS) -> Effect:
        """One cell in a direction; at the edge, nowhere."""
        down, right = direction
        return shift(self.row if down else self.column, down or right, when=when)

    def has_room(self, direction: Cell) -> Condition:
        down, right = direction
        feature, by = (self.row, down) if down else (self.column, right)
        return where([feature], lambda value: 0 <= value + by < len(feature.values))

    def ground(self, marks: Mapping[Cell, str]) -> tuple[str, ...]:
        """The rows of a board with these marks."""
        rows, columns = range(len(self.row.values)), range(len(self.column.values))
        return tuple("".join(marks.get((row, each), EMPTY) for each in columns) for row in rows)


def name_cell(cell: Cell) -> str:
    return f"row {cell[0]}, column {cell[1]}"
