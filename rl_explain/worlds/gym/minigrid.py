"""What can be said of a MiniGrid environment beyond its observations."""

from collections.abc import Iterator
from typing import Any

from howcome.rl_explain.phrases import say


def is_minigrid(base: object) -> bool:
    return any(each.__name__ == "MiniGridEnv" for each in type(base).__mro__)


def things(base: Any, kind: str) -> Iterator[tuple[int, int, Any]]:
    """The column, row and object of each cell of that kind, inside the outer wall."""
    for row in range(1, base.height - 1):
        for column in range(1, base.width - 1):
            if (cell := base.grid.get(column, row)) and cell.type == kind:
                yield column, row, cell


def achieved(base: Any) -> set[str]:
    """What the agent has done that still holds, in words that follow "to"."""
    doors = (cell for cell in base.grid.grid if cell and cell.type == "door" and cell.is_open)
    done = {say("minigrid.open", thing=_named(door)) for door in doors}
    return done | (
        {say("minigrid.pick_up", thing=_named(base.carrying))} if base.carrying else set()
    )


def _named(cell: Any) -> str:
    return say("minigrid.thing", colour=cell.color, kind=cell.type)
