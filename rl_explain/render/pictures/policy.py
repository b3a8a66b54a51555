"""A whole policy on its grid: an arrow in each cell, over the value that the agent gets there."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from howcome.rl_explain.model import State
from howcome.rl_explain.model.board import Cell
from howcome.rl_explain.model.dynamics import step
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.survey import Decision
from howcome.rl_explain.phrases import number, paragraph, say
from howcome.rl_explain.render.pictures import svg
from howcome.rl_explain.render.pictures.scene import CELL, ground_of, middle_of
from howcome.rl_explain.render.pictures.svg import Drawing

_LOWEST, _HIGHEST = (255, 255, 255), (125, 190, 180)
_REACH = 12
_CELLS_ASKED = 64


@dataclass(frozen=True)
class PolicyMap:
    """`worst` holds the states in which the agent loses most."""

    world: World
    cells: Mapping[Cell, Decision]
    worst: Collection[State] = ()

    @property
    def caption(self) -> str:
        decisions, world = self.cells.values(), self.world
        has_more = any(each not in world.place for each in world.model.features)
        return paragraph(
            say("picture.policy.key"),
            say("picture.policy.slice") if has_more else "",
            say("picture.policy.worse") if not all(each.is_best for each in decisions) else "",
            say("picture.policy.worst") if any(d.state in self.worst for d in decisions) else "",
        )

    def draw(self) -> Drawing:
        board = self.world.board(self.world.model.start)
        if board is None:
            raise ValueError("A policy can be drawn only on a board.")
        values = [each.value for each in self.cells.values()]
        least, span = min(values), max(values) - min(values) or 1
        fills = {cell: _shade((each.value - least) / span) for cell, each in self.cells.items()}
        return ground_of(board, fills).with_markup(*map(self._cell, self.cells))

    def _cell(self, cell: Cell) -> str:
        decision, (x, y) = self.cells[cell], middle_of(cell)
        colour = svg.INK if decision.is_best else svg.DANGER
        value = svg.text((x, y + 21), number(round(decision.value, 3)), 11)
        if heading := self._headings[decision.action]:
            down, across = (_REACH * each for each in heading)
            action = svg.arrow((x - across, y - down), (x + across, y + down), colour, 3)
        else:
            verb = self.world.model.named[decision.action].phrase.split()[0]
            action = svg.text((x, y), verb[:8], 12, colour)
        size = CELL - 5
        frame = svg.box((x, y), size, size, "none", stroke=svg.DANGER, stroke_width=3)
        return action + value + (frame if decision.state in self.worst else "")

    @cached_property
    def _headings(self) -> dict[str, Cell | None]:
        return {name: self._heading(name) for name in {d.action for d in self.cells.values()}}

    def _heading(self, name: str) -> Cell | None:
        """Where an action is meant to lead. A wall stops it in some cells, so many are asked."""
        model, headings = self.world.model, Counter[Cell]()
        for (row, column), decision in islice(self.cells.items(), _CELLS_ASKED):
            tried = step(model, decision.state, model.named[name])
            board = self.world.board(tried.transitions[0].state) if tried.transitions else None
            for to_row, to_column in board.movers.values() if board else ():
                if abs(to_row - row) + abs(to_column - column) == 1:
                    headings[to_row - row, to_column - column] += 1
        return max(headings, key=headings.__getitem__, default=None)


def _shade(share: float) -> str:
    mixed = (
        round(low + share * (high - low)) for low, high in zip(_LOWEST, _HIGHEST, strict=True)
    )
    return f"#{bytes(mixed).hex()}"
