"""Trajectories drawn as a PNG file: paths on a grid, or else the state after each step."""

import io
import textwrap
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from howcome.rl_explain.model.board import EMPTY, SOLID, Board
from howcome.rl_explain.model.world import World
from howcome.rl_explain.phrases import say
from howcome.rl_explain.render.pictures.trace import Trace, arrivals, boards

COLOURS = ("#1f5fa8", "#c2571a")  # blue and orange, which the colour-blind can tell apart
_INK, _RULED, _MARKED, _WALL, _MISHAP = "#222222", "#d5d5d5", "#f3ead2", "#555555", "#b3122a"
_PANEL_INCHES = 4.2
_FRAMES = 6
_CHARACTER_INCHES = (0.076, 0.155)  # of 9-point monospaced type
_DOTS_PER_INCH = 100


def draw_png(world: World, traces: Sequence[Trace]) -> bytes:
    paths = [boards(world, trace) for trace in traces]
    figure = _on_grids(traces, paths) if all(paths) else _as_frames(world, traces)
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=_DOTS_PER_INCH, bbox_inches="tight", pad_inches=0.15)
    return file.getvalue()


def _on_grids(traces: Sequence[Trace], paths: Sequence[Sequence[Board]]) -> Figure:
    start = paths[0][0]
    aspect = min(len(start.ground) / len(start.ground[0]), 1.5)
    figure = Figure((_PANEL_INCHES * len(traces), _PANEL_INCHES * aspect))
    for index, (trace, path) in enumerate(zip(traces, paths, strict=True)):
        axes = figure.add_axes(((index + 0.04) / len(traces), 0, 0.92 / len(traces), 0.92))
        _ground(axes, path[0])
        _path(axes, path, COLOURS[index], trace.mishap)
        axes.set_title(trace.title, color=COLOURS[index], weight="bold", parse_math=False)
        steps = textwrap.fill(", ".join(trace.numbered_steps()), 56)
        axes.set_xlabel(
            f"{steps}\n{trace.mishap and '✕ '}{trace.mishap}", size=9, parse_math=False
        )
    key = textwrap.fill(f"{start.key}. {start.caption}", 60 * len(traces))
    figure.text(0.5, 1.04, key, ha="center", size=9, color=_WALL, parse_math=False)
    return figure


def _ground(axes: Axes, board: Board) -> None:
    rows, columns = len(board.ground), len(board.ground[0])
    for (row, column), mark in board.cells.items():
        fill = {EMPTY: "white", SOLID: _WALL}.get(mark, _MARKED)
        axes.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, fc=fill, ec=_RULED))
        if mark not in (EMPTY, SOLID):
            axes.text(column - 0.42, row - 0.4, mark, va="top", weight="bold", color=_INK)
    for row, column in board.walls:
        axes.plot([column + 0.5] * 2, [row - 0.5, row + 0.5], color=_WALL, linewidth=4)
    axes.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5), aspect="equal")
    axes.set(xticks=range(columns), yticks=range(rows))
    axes.tick_params(length=0, labelsize=8, labelcolor=_WALL)


def _path(axes: Axes, path: Sequence[Board], colour: str, mishap: str) -> None:
    for index, mark in enumerate(path[0].movers):
        rows, columns = np.array([board.movers[mark] for board in path]).T
        axes.plot(columns, rows, color=colour, linewidth=2.5, linestyle=":" if index else "-")
        if mishap:
            axes.text(columns[-1] + 0.16, rows[-1] - 0.16, "✕", color=_MISHAP, size=16)
    starts = {cell: mark for mark, cell in path[0].movers.items()}
    numbers = {cell: ",".join(map(str, steps[:2])) for cell, steps in arrivals(path).items()}
    for (row, column), label in (numbers | starts).items():
        fill, ink = (colour, "white") if (row, column) in starts else ("white", colour)
        badge = {"boxstyle": "round,pad=0.3", "fc": fill, "ec": colour}
        axes.text(column, row, label, ha="center", va="center", size=9, color=ink, bbox=badge)


def _as_frames(world: World, traces: Sequence[Trace]) -> Figure:
    """A column for each trace, with its first few states."""
    columns = [_frames(world, trace) for trace in traces]
    lines = [frame.splitlines() for column in columns for frame in column]
    characters = max(len(line) for frame in lines for line in frame)
    height = (max(map(len, lines)) + 2) * _CHARACTER_INCHES[1]
    # The figure is the size of one frame, and grows to hold the others when it is saved.
    figure = Figure(((characters + 5) * _CHARACTER_INCHES[0], height))
    for index, (trace, column) in enumerate(zip(traces, columns, strict=True)):
        colour = COLOURS[index]
        figure.text(index, 1, trace.title, color=colour, weight="bold", parse_math=False)
        for row, frame in enumerate(column):
            figure.text(
                index,
                1 - row - 0.2 / height,
                "\n".join(line.ljust(characters) for line in frame.splitlines()),
                bbox={"boxstyle": "round,pad=0.6", "fc": "white", "ec": colour},
                family="monospace",
                size=9,
                va="top",
                parse_math=False,
            )
    return figure


def _frames(world: World, trace: Trace) -> list[str]:
    # A board that comes here is too large to draw.
    draw = world.locate if world.board(trace.states[0]) else world.draw
    drawings = [draw(state) for state in trace.states[:_FRAMES]]
    if not trace.title:
        return drawings
    width = max(20, *(len(line) for line in drawings[0].splitlines()))
    captions = [say("picture.start"), *(f"{n} {each}" for n, each in enumerate(trace.phrases, 1))]
    if len(trace.states) > _FRAMES:
        rest = [*captions[_FRAMES - 1 : _FRAMES * 3], trace.mishap and f"✕ {trace.mishap}"]
        drawings[-1] = "\n".join(textwrap.fill(line, width) for line in rest if line)
        captions[_FRAMES - 1] = say("picture.then")
    elif trace.mishap:
        drawings[-1] = textwrap.fill(f"✕ {trace.mishap}", width)
    frames = zip(captions, drawings, strict=False)
    return [f"{textwrap.fill(caption, width)}\n\n{drawing}" for caption, drawing in frames]
