"""A state as a drawing: a board, a diagram, or lines of text."""

import textwrap
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from howcome.rl_explain.model import State
from howcome.rl_explain.model.board import EMPTY, MAX_CELLS, SOLID, Board, Cell
from howcome.rl_explain.model.diagram import Box, Diagram
from howcome.rl_explain.model.world import World
from howcome.rl_explain.render.pictures import svg
from howcome.rl_explain.render.pictures.svg import Drawing, Point

CELL = 60
COLOURS = ("#1f5fa8", "#c2571a")  # blue and orange, which the colour-blind can tell apart

_MARGIN = 18  # for the numbers of rows and columns
_TINTS = ("#f3e6c4", "#e5daf0", "#d8e4f3", "#f3dcd6", "#e4e4e4")
_OTHER_MOVERS = ("#6a3d9a", "#00786b", "#8a6d00", "#b0306a")
_NAMED_COLOURS = {
    "red": "#c62828",
    "blue": "#1f5fa8",
    "green": "#2e7d32",
    "yellow": "#9a7b00",
    "grey": "#6b6b6b",
    "orange": "#c2571a",
    "purple": "#6a3d9a",
}
_LONGEST_NOUN = 9
_TEXT_COLUMNS, _TEXT_LINES = 44, 30


@dataclass(frozen=True)
class Mover:
    """An agent. It has a `colour` of its own if there are several, and in a diagram a `box`."""

    point: Point
    colour: str = ""
    box: Box | None = None


@dataclass(frozen=True)
class Scene:
    """`ground` holds all but the `movers`, which are listed by their marks."""

    ground: Drawing
    movers: Mapping[str, Mover] = field(default_factory=dict)
    caption: str = ""
    key: str = ""

    def drawn_movers(self, colour: str) -> str:
        return "".join(
            svg.disc(each.point, 13, each.colour or colour, "white")
            + svg.text(each.point, mark, 14, "white", font_weight="bold")
            for mark, each in self.movers.items()
        )


def scene_of(world: World, state: State, without: Collection[str] = ()) -> Scene:
    """`without` names the things to leave off a board."""
    picture = world.picture(state) if world.picture else None
    if isinstance(picture, Diagram):
        return _of_diagram(picture)
    if not isinstance(picture, Board):
        return _of_text(world.draw(state))
    if len(picture.cells) > MAX_CELLS:
        return _of_text(world.locate(state))
    board = picture.without(without)
    movers = {
        mark: Mover(middle_of(cell), _own_colour(board, mark) if len(board.movers) > 1 else "")
        for mark, cell in board.movers.items()
    }
    in_letters = (
        f"{mark} {noun}"
        for mark, noun in board.legend.items()
        if mark in movers or len(noun) > _LONGEST_NOUN
    )
    return Scene(ground_of(board), movers, board.caption, "; ".join(in_letters))


def middle_of(cell: Cell) -> Point:
    return _MARGIN + (cell[1] + 0.5) * CELL, _MARGIN + (cell[0] + 0.5) * CELL


def ground_of(board: Board, fills: Mapping[Cell, str] | None = None) -> Drawing:
    rows, columns = len(board.ground), len(board.ground[0])
    parts = [svg.text((middle_of((0, n))[0], 8), str(n), 11, svg.FAINT) for n in range(columns)]
    parts += [svg.text((8, middle_of((n, 0))[1]), str(n), 11, svg.FAINT) for n in range(rows)]
    for cell, mark in board.cells.items():
        x, y = middle_of(cell)
        fill = (fills or {}).get(cell) or _fill(board, mark)
        parts.append(svg.box((x, y), CELL, CELL, fill, stroke=svg.RULED))
        if mark not in (EMPTY, SOLID):
            noun = board.legend.get(mark, mark)
            label = noun if len(noun) <= _LONGEST_NOUN else mark
            corner = x - CELL / 2 + 4, y - CELL / 2 + 9
            parts.append(svg.text(corner, label, 11, text_anchor="start", font_weight="bold"))
    for cell in board.walls:
        x, y = middle_of(cell)
        parts.append(svg.box((x + CELL / 2, y), 5, CELL, svg.WALL))
    return Drawing(_MARGIN + columns * CELL + 2, _MARGIN + rows * CELL + 2, "".join(parts))


def _fill(board: Board, mark: str) -> str:
    if mark in (EMPTY, SOLID):
        return "white" if mark == EMPTY else svg.WALL
    things = [each for each in board.legend if each not in board.movers]
    return _TINTS[(things.index(mark) if mark in things else len(things)) % len(_TINTS)]


def _own_colour(board: Board, mark: str) -> str:
    in_turn = _OTHER_MOVERS[list(board.movers).index(mark) % len(_OTHER_MOVERS)]
    return _NAMED_COLOURS.get(board.legend.get(mark, "").casefold(), in_turn)


def _of_diagram(diagram: Diagram) -> Scene:
    boxes = diagram.boxes
    links = (svg.arrow(*link(boxes[m], boxes[n]), "#8c8c8c", 1.5) for m, n in diagram.links)
    markup = "".join([*links, *map(_box, boxes)])
    ground = Drawing(diagram.width * CELL, diagram.height * CELL, markup)
    if diagram.mover is None:
        return Scene(ground, key=diagram.caption)
    here = boxes[diagram.mover]
    top = here.x * CELL, (here.y - here.height / 2) * CELL - 5
    return Scene(ground, {diagram.mark: Mover(top, box=here)}, key=diagram.caption)


def link(start: Box, end: Box) -> tuple[Point, Point]:
    """From edge to edge, for boxes of one size."""
    across, down = end.x - start.x, end.y - start.y
    share = 0.5 / max(abs(across) / end.width, abs(down) / end.height)
    tail = (start.x + share * across) * CELL, (start.y + share * down) * CELL
    tip = (end.x - share * across) * CELL, (end.y - share * down) * CELL
    return tail, tip


def _box(box: Box) -> str:
    x, y = box.x * CELL, box.y * CELL
    fill = _NAMED_COLOURS.get(box.label, svg.WALL) if box.is_thing else "#f4f1ea"
    ink, lines = "white" if box.is_thing else svg.INK, [box.label, *box.notes]
    edge = "white" if box.is_thing else "#a9a9a9"
    parts = [svg.box((x, y), box.width * CELL, box.height * CELL, fill, stroke=edge, rx=5)]
    for number, words in enumerate(lines):
        middle = x, y + 14 * (number - (len(lines) - 1) / 2)
        weight = "normal" if number else "bold"
        parts.append(svg.text(middle, words, 11 if number else 13, ink, font_weight=weight))
    return "".join(parts)


def _of_text(text: str) -> Scene:
    wrapped = (textwrap.wrap(line, _TEXT_COLUMNS) or [""] for line in text.splitlines())
    lines = [line.replace(" ", "\N{NO-BREAK SPACE}") for each in wrapped for line in each]
    lines = lines if len(lines) <= _TEXT_LINES else [*lines[:_TEXT_LINES], "..."]
    words = svg.block(lines, 13, font_family="monospace")
    width, height = max(words.width + 16, 2 * CELL), words.height + 16
    frame = svg.box(
        (width / 2, height / 2), width - 2, height - 2, "white", stroke=svg.RULED, rx=5
    )
    return Scene(Drawing(width, height, frame + words.at(8, 8)))
