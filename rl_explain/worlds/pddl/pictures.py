"""Three ways to draw a state, each described by data."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import islice, permutations

from pydantic import BaseModel

from howcome.rl_explain.model.board import EMPTY, Board, Cell
from howcome.rl_explain.model.diagram import Box, Diagram
from howcome.rl_explain.worlds.pddl.syntax import Atom

Holds = Callable[[Atom], bool]

_SLOT = re.compile(r"\{([\w-]+) *\}")
_GAP = "  "
# In the cells of a diagram.
_COLUMN, _LINE = 0.15, 0.36
_PLACE_WIDTH, _NOTE_HEIGHT = 1.3, 0.24
_TOWER, _LEVEL = 1.35, 0.5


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
            The first is the agent's.
        words: For marks, what a diagram says instead; and `caption` is its legend.
        links: The predicate that says which place leads to which; with `both_ways`, also back.
    """

    chart: str
    marks: dict[str, str]
    empty: str = "."
    legend: str
    words: dict[str, str] = {}
    caption: str = ""
    links: str
    both_ways: bool = False

    def draw(self, objects: Sequence[str], holds: Holds) -> Diagram:
        slots = {
            slot[1]: (sum(slot.span()) / 2 * _COLUMN, row * _LINE)
            for row, line in enumerate(self.chart.splitlines())
            for slot in _SLOT.finditer(line)
        }
        (left, right), (top, bottom) = (
            (min(e), max(e)) for e in zip(*slots.values(), strict=True)
        )
        agent, *others = self.marks.values()
        height, boxes, mover = 0.4 + _NOTE_HEIGHT * min(len(others), 2), list[Box](), None
        for name, (x, y) in slots.items():
            marks = _marks(self.marks, name, holds)
            mover = len(boxes) if agent in marks else mover
            notes = tuple(self.words.get(each, each) for each in marks if each != agent)
            middle = x - left + _PLACE_WIDTH / 2 + 0.05, y - top + height / 2 + 0.35
            boxes.append(Box(name.capitalize(), *middle, _PLACE_WIDTH, height, notes))
        pairs = permutations(enumerate(slots), 2)
        links = [(m, n) for (m, one), (n, other) in pairs if holds((self.links, one, other))]
        links += [(n, m) for m, n in links if self.both_ways]
        size = right - left + _PLACE_WIDTH + 0.1, bottom - top + height + 0.4
        text, caption = self._text(holds), self.caption or self.legend
        return Diagram(text, *size, tuple(boxes), caption, tuple(links), mover, agent)

    def _text(self, holds: Holds) -> str:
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
        lifted: Such an atom, for a thing that is in the air.
    """

    towers: str
    shapes: dict[str, str]
    marks: dict[str, str] = {}
    lifted: str = ""
    legend: str

    def draw(self, objects: Sequence[str], holds: Holds) -> Diagram:
        above = {b: a for a in self.shapes for b in objects if holds((self.towers, a, b))}
        towers = [[each] for each in objects if each not in above.values()]
        for tower in towers:
            while tower[-1] in above:
                tower.append(above[tower[-1]])
        places = [each for each in objects if each not in self.shapes]
        levels, boxes = len(self.shapes) + bool(places), list[Box]()
        for tower in towers:
            x = ((places or list(objects)).index(tower[0]) + 0.5) * _TOWER
            is_lifted = self.lifted and holds(_atom(self.lifted, tower[0]))
            for level, name in enumerate(tower, levels - 1 if is_lifted else 0):
                boxes.append(self._box(name, x, (levels - level - 0.5) * _LEVEL, holds))
        width = len(places or objects) * _TOWER
        table = () if places else (Box("", width / 2, levels * _LEVEL + 0.05, width, 0.1),)
        text = self._text(towers, holds, has_places=bool(places))
        return Diagram(text, width, levels * _LEVEL + 0.12, (*boxes, *table), self.legend)

    def _box(self, name: str, x: float, y: float, holds: Holds) -> Box:
        widest = max(map(len, self.shapes.values()))
        share = (len(self.shapes[name]) + widest) / (2 * widest) if name in self.shapes else 1
        notes = tuple(each.strip() for each in _marks(self.marks, name, holds))
        return Box(name, x, y, 0.93 * share * _TOWER, _LEVEL, notes[-1:], name in self.shapes)

    def _text(self, towers: Sequence[Sequence[str]], holds: Holds, *, has_places: bool) -> str:
        columns = [[self._shape(each, holds) for each in tower] for tower in towers]
        width = max(len(shape) for column in columns for shape in column)
        rows = [
            _GAP.join(f"{''.join(column[level : level + 1]):^{width}}" for column in columns)
            for level in reversed(range(max(map(len, columns))))
        ]
        rows.insert(len(rows) - has_places, "-" * len(rows[0]))
        return "\n".join([*(row.rstrip() for row in rows), self.legend])

    def _shape(self, name: str, holds: Holds) -> str:
        return "".join([self.shapes.get(name, name), *_marks(self.marks, name, holds)])


def _marks(marks: dict[str, str], name: str, holds: Holds) -> list[str]:
    return [mark for atom, mark in marks.items() if holds(_atom(atom, name))]


def _atom(pattern: str, name: str) -> Atom:
    return tuple(pattern.replace("?", name).split())
