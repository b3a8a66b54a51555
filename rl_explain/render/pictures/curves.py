"""Runs through a continuous world, drawn as each dimension over time."""

import io
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from howcome.rl_explain.render.pictures.png import COLOURS


def draw_curves(dimensions: Sequence[str], runs: Mapping[str, NDArray[np.float64]]) -> bytes:
    figure = Figure((8, 1 + 1.8 * len(dimensions)), layout="constrained")
    panels = figure.subplots(len(dimensions), sharex=True, squeeze=False)[:, 0]
    for index, (name, axes) in enumerate(zip(dimensions, panels, strict=True)):
        for colour, (title, points) in zip(COLOURS, runs.items(), strict=False):
            axes.plot(points[:, index], color=colour, label=title)
        axes.set_ylabel(name, parse_math=False)
    panels[0].legend()
    panels[-1].set_xlabel("step")
    file = io.BytesIO()
    figure.savefig(file, format="png")
    return file.getvalue()
