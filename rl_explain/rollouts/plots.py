"""Bar charts of what an agent relies on, how its episodes end, and its reward by term."""

import io
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from howcome.rl_explain import global_generators
from howcome.rl_explain.answer import Answer
from howcome.rl_explain.phrases import say
from howcome.rl_explain.render.pictures.scene import COLOURS
from howcome.rl_explain.rollouts import table
from howcome.rl_explain.rollouts.input_wording import how_it_ends
from howcome.rl_explain.worlds.gym.attributes import Numbers
from howcome.rl_explain.worlds.gym.observations import ObservationLayout
from howcome.rl_explain.worlds.gym.world import RolloutWorld

_WIDTH, _BAR_HEIGHT = 9.0, 0.3
_MOST_BARS = 16


def draw_plots(answer: Answer, world: RolloutWorld) -> dict[str, bytes]:
    """Draw a PNG for each of those that the answer has, by its title."""
    plots = {}
    if inputs := answer.inputs[:_MOST_BARS]:
        errors = [one.interval[1] - one.loss for one in inputs]
        losses = {"": [one.loss for one in inputs]}
        plots[say("inputs.title")] = _bars([one.name for one in inputs], losses, errors)
        if overlay := _overlay(answer, world):
            plots[say("inputs.regions_title")] = overlay
    if len(endings := answer.endings[:_MOST_BARS]) > 1:
        counts = {"": [ending.episodes for ending in endings]}
        plots[say("endings.title")] = _bars(list(map(how_it_ends, endings)), counts)
    if answer.versus and answer.measured and answer.measured.agent.terms:
        terms = list({name: None for side in answer.measured.sides for name in side.terms})
        sides = zip(table.columns(answer), answer.measured.sides, strict=True)
        amounts = {title: [side.terms.get(name, 0) for name in terms] for title, side in sides}
        plots[say("versus.terms_title")] = _bars(terms, amounts)
    return plots


def _bars(
    labels: Sequence[str],
    series: Mapping[str, Sequence[float]],
    errors: Sequence[float] | None = None,
) -> bytes:
    figure = Figure((_WIDTH, 0.8 + _BAR_HEIGHT * len(labels) * len(series)), layout="constrained")
    axes, places, height = figure.subplots(), np.arange(len(labels)), 0.8 / len(series)
    for number, (title, values) in enumerate(series.items()):
        at = places + (number - (len(series) - 1) / 2) * height
        axes.barh(at, values, height, xerr=errors, color=COLOURS[number], label=title)
    axes.set_yticks(places, labels, parse_math=False)
    axes.invert_yaxis()
    axes.axvline(0, color="#999999", linewidth=0.8)
    if len(series) > 1:
        axes.legend(fontsize=9)
    return _png(figure)


def region_losses(answer: Answer, layout: ObservationLayout) -> Numbers:
    """Give each pixel of the first image the return that is clearly lost without its region."""
    losses = np.zeros(sum(len(one.positions) for one in layout.inputs))
    for found in answer.inputs:
        losses[layout.inputs[found.index].positions] = found.loss * (found.interval[0] > 0)
    return _flattened(losses[layout.images[0]])


def _overlay(answer: Answer, world: RolloutWorld) -> bytes | None:
    """Tint the regions that matter, over the first observation of the episode."""
    with world.simulator.lock, global_generators.kept():
        layout = ObservationLayout(world)
        if not layout.images or not (losses := region_losses(answer, layout)).any():
            return None
        with world.simulator.lent() as env:
            row = layout.row(env.reset(seed=world.options.seed)[0])
    figure = Figure((6, 4.5), layout="constrained")
    axes = figure.subplots()
    axes.imshow(_flattened(row[layout.images[0]]), cmap="gray")
    tint = axes.imshow(np.ma.masked_equal(losses, 0), cmap="autumn_r", vmin=0, alpha=0.55)
    figure.colorbar(tint, label=say("inputs.lost"))
    return _png(figure)


def _flattened(image: Numbers) -> Numbers:
    """Average over channels and frames."""
    return np.asarray(image.reshape(-1, *image.shape[-2:]).mean(axis=0))


def _png(figure: Figure) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format="png")
    return file.getvalue()
