"""Episodes of a world that is run: a few frames of each, then reward and state over time."""

import io
from collections.abc import Mapping, Sequence
from itertools import accumulate

from matplotlib.figure import Figure, SubFigure
from matplotlib.ticker import MaxNLocator
from PIL.Image import Image

from howcome.rl_explain.answer import Episode
from howcome.rl_explain.phrases import say
from howcome.rl_explain.render.pictures.scene import COLOURS
from howcome.rl_explain.rollouts.frames import frames, steps_to_show
from howcome.rl_explain.worlds.gym.world import RolloutWorld

_WIDTH = 9.0
_FRAMES = 5
_COLUMNS = 3
_MOST_SERIES = 6


def draw_curves(
    world: RolloutWorld, episodes: Mapping[str, Episode], other: RolloutWorld | None = None
) -> bytes:
    """Draw the episodes as a PNG. `other` is the world of the second, if that is another one."""
    steps = steps_to_show(episodes.values(), _FRAMES)
    strips = {
        title: frames(place, episode, steps)
        for place, (title, episode) in zip((world, other or world), episodes.items(), strict=False)
    }
    strips = strips if all(strips.values()) else {}
    names = list(next(iter(episodes.values())).series)[:_MOST_SERIES]
    heights = [_height(strip, len(steps)) for strip in strips.values()]
    heights.append(2.3 + 1.5 * -(-len(names) // _COLUMNS))
    figure = Figure((_WIDTH, sum(heights)), layout="constrained")
    parts = figure.subfigures(len(heights), height_ratios=heights, squeeze=False)[:, 0]
    for part, colour, (title, strip) in zip(parts, COLOURS, strips.items(), strict=False):
        part.suptitle(title, color=colour, weight="bold", x=0.01, ha="left", size=11)
        _strip(part, strip, len(steps))
    _curves(parts[-1], episodes, names)
    file = io.BytesIO()
    figure.savefig(file, format="png")
    return file.getvalue()


def _height(strip: Mapping[int, Image], columns: int) -> float:
    frame = next(iter(strip.values()))
    return 0.6 + min(_WIDTH / columns * frame.height / frame.width, 2.0)


def _strip(figure: SubFigure, strip: Mapping[int, Image], columns: int) -> None:
    panels = figure.subplots(1, columns, squeeze=False)[0]
    shown = list(strip.items())
    for axes, (step, frame) in zip(panels, [*shown[:-1][: columns - 1], shown[-1]], strict=False):
        axes.imshow(frame)
        form = "picture.over" if step == max(strip) else "picture.at" if step else "picture.start"
        axes.set_title(say(form, step=step), size=9)
        axes.set(xticks=[], yticks=[])
    for axes in panels[len(strip) :]:
        axes.set_axis_off()


def _curves(figure: SubFigure, episodes: Mapping[str, Episode], names: Sequence[str]) -> None:
    rows = -(-len(names) // _COLUMNS)
    grid = figure.add_gridspec(
        1 + rows, min(len(names), _COLUMNS) or 1, height_ratios=[1.5, *[1] * rows]
    )
    reward = figure.add_subplot(grid[0, :])
    panels = {
        name: figure.add_subplot(grid[1 + n // _COLUMNS, n % _COLUMNS])
        for n, name in enumerate(names)
    }
    for colour, style, (title, episode) in zip(
        COLOURS, ("-", "--"), episodes.items(), strict=False
    ):
        earned = list(accumulate(episode.rewards, initial=0.0))
        reward.plot(earned, style, color=colour, label=title)
        for name, axes in panels.items():
            axes.plot(episode.series[name], style, color=colour, linewidth=1)
    for name, axes in {say("picture.reward"): reward, **panels}.items():
        axes.set_title(name, size=9, loc="left", parse_math=False)
        axes.tick_params(labelsize=8)
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
        if (moment := next(iter(episodes.values())).moment) > 1:
            axes.axvline(moment - 1, color="#999999", linewidth=0.8)
    reward.set_xlabel(say("picture.step"), size=9)
    reward.legend(fontsize=9)
