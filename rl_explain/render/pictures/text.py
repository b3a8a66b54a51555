"""Traces drawn in characters, for a terminal. One without a title stands for its first state."""

import textwrap
from collections.abc import Sequence

from howcome.rl_explain.model.board import EMPTY, Board
from howcome.rl_explain.model.world import World
from howcome.rl_explain.phrases import say
from howcome.rl_explain.render.pictures.trace import Trace, arrivals, boards

WIDTH = 76
_GAP = "    "
_GLUE = "\N{NO-BREAK SPACE}"


def draw_text(world: World, traces: Sequence[Trace]) -> str:
    """Draw trajectories as text, side by side where the world has a board."""
    paths = [boards(world, trace) for trace in traces]
    if not any(trace.title for trace in traces):
        return world.draw(traces[0].states[0])
    if not all(paths):
        drawing = (
            [] if world.board(world.model.start) else [world.draw(), ""]
        )  # or it is too large
        return "\n".join([*drawing, *map(_steps, traces)])
    grids = [
        [trace.title, *_grid(path, trace.first)] for trace, path in zip(traces, paths, strict=True)
    ]
    start = paths[0][0]
    notes = [say("picture.numbers"), start.key, start.caption]
    wrapped = [textwrap.fill(note, WIDTH) for note in notes if note]
    return "\n".join([*_side_by_side(grids), *wrapped, *map(_steps, traces)])


def _grid(path: Sequence[Board], first: int) -> list[str]:
    start = path[0]
    ground = start.cells
    labels = {
        cell: f"{ground[cell].strip(EMPTY)}{steps[0]}"
        for cell, steps in arrivals(path, first).items()
    }
    return start.lines(labels | {cell: mark for mark, cell in start.movers.items()})


def _side_by_side(grids: Sequence[Sequence[str]]) -> list[str]:
    width = max(len(line) for grid in grids for line in grid)
    if len(grids) * (width + len(_GAP)) > WIDTH + len(_GAP):
        return [line for grid in grids for line in grid]
    rows = zip(*grids, strict=True)
    return [_GAP.join(line.ljust(width) for line in row).rstrip() for row in rows]


def _steps(trace: Trace) -> str:
    steps = ", ".join(step.replace(" ", _GLUE) for step in trace.numbered_steps())
    line = f"{trace.title}: {steps or say('stay_stuck')}"
    line += f" ({trace.mishap})" if trace.mishap else ""
    wrapped = textwrap.fill(line, WIDTH, subsequent_indent="  ", break_on_hyphens=False)
    return wrapped.replace(_GLUE, " ")
