"""Episodes in a continuous world, drawn as each dimension over time."""

import io
from collections.abc import Mapping

from matplotlib.figure import Figure

from howcome.rl_explain.answer import Episode
from howcome.rl_explain.render.pictures.png import COLOURS


def draw_curves(episodes: Mapping[str, Episode]) -> bytes:
    dimensions = list(next(iter(episodes.values())).series)
    figure = Figure((8, 1 + 1.8 * len(dimensions)), layout="constrained")
    panels = figure.subplots(len(dimensions), sharex=True, squeeze=False)[:, 0]
    for name, axes in zip(dimensions, panels, strict=True):
        for colour, (title, episode) in zip(COLOURS, episodes.items(), strict=False):
            axes.plot(episode.series[name], color=colour, label=title)
        axes.set_ylabel(name, parse_math=False)
    panels[0].legend()
    panels[-1].set_xlabel("step")
    file = io.BytesIO()
    figure.savefig(file, format="png")
    return file.getvalue()
