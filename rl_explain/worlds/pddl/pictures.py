"""Three ways to draw a state as text, each described by data."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import islice

from pydantic import BaseModel

from howcome.rl_explain.model.board import EMPTY, Board, Cell
from howcome.rl_explain.worlds.pddl.syntax import Atom

Holds = Callable[[Atom], bool]

_SLOT = re.compile(r"\{([\w-]+) *\}")
_GAP = "  "


class Grid(BaseModel, frozen=True, extra="forbid"):
    """Places in rows and columns.

    Attributes:
        grid: The names of the places in each row.
        agent: The atom, such as `at robot ?`, which says that the agent is at the place `?`.
        marks: For more such atoms, a letter. The first that holds of a place is drawn.
        legend: What each letter stands for, starting with the agent's.
    """

    grid: tuple[tuple[str, ...], ...]
    agent: str
    marks: dict[str, str]
    legend: dict[str, str]

    @cached_property
    def cells(self) -> dict[str, Cell]:
        return {name: (r, c) for r, row in enumerate(self.grid) for c, name in enumerate(row)}

    @cached_property
    def places(self) -> dict[Atom, Cell]:
        return {_atom(self.agent, name): cell for name, cell in self.cells.items()}

    def draw(self, objects: Sequence[str], holds: Holds) -> Board:
        ground = tuple(
            "".join([*_marks(self.marks, name, holds), EMPTY][0] for name in row)
            for row in self.grid
        )
        here = (cell for atom, cell in self.places.items() if holds(atom))
        movers = dict(zip(self.legend, islice(here, 1), strict=False))
        return Board(ground, movers, self.legend)


class Chart(BaseModel, frozen=True, extra="forbid"):
    """A drawing with a `{slot}` for each place, filled to the same width.

    Attributes:
        marks: For atoms such as `at robot ?`, what to draw where they hold of the place `?`.
    """

    chart: str
    marks: dict[str, str]
    empty: str = "."
    legend: str

    def draw(self, objects: Sequence[str], holds: Holds) -> str:
        def fill(slot: re.Match[str]) -> str:
            marks = _marks(self.marks, slot[1], holds)
            return f"{' '.join(marks) or self.empty:^{len(slot[0])}}"

        lines = [line.rstrip() for line in _SLOT.sub(fill, self.chart).splitlines()]
        return "\n".join([*lines, self.legend])


class Towers(BaseModel, frozen=True, extra="forbid"):
    """Things on top of each other.

    Attributes:
        towers: The predicate that says what rests on what.
        shapes: How to draw each thing. Other objects are the places on which towers stand.
        marks: For atoms such as `holding ?`, a note beside each thing of which they hold.
    """

    towers: str
    shapes: dict[str, str]
    marks: dict[str, str] = {}
    legend: str

    def draw(self, objects: Sequence[str], holds: Holds) -> str:
        above = {b: a for a in self.shapes for b in objects if holds((self.towers, a, b))}
        towers = [[each] for each in objects if each not in above.values()]
        for tower in towers:
            while tower[-1] in above:
                tower.append(above[tower[-1]])
        columns = [[self._shape(each, holds) for each in tower] for tower in towers]
        width = max(len(shape) for column in columns for shape in column)
        rows = [
            _GAP.join(f"{''.join(column[level : level + 1]):^{width}}" for column in columns)
            for level in reversed(range(max(map(len, columns))))
        ]
        has_places = any(each not in self.shapes for each in objects)
        rows.insert(len(rows) - has_places, "-" * len(rows[0]))
        return "\n".join([*(row.rstrip() for row in rows), self.legend])

    def _shape(self, name: str, holds: Holds) -> str:
        return "".join([self.shapes.get(name, name), *_marks(self.marks, name, holds)])


def _marks(marks: dict[str, str], name: str, holds: Holds) -> list[str]:
    return [mark for atom, mark in marks.items() if holds(_atom(atom, name))]


def _atom(pattern: str, name: str) -> Atom:
    return tuple(pattern.replace("?", name).split())
