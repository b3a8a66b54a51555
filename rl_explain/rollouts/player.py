"""The episodes of an answer from runs, as a view for `player.js`."""

import io
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape

import numpy as np
from PIL import Image

from howcome.rl_explain.answer import Episode
from howcome.rl_explain.phrases import amount, paragraph, say
from howcome.rl_explain.render.pictures.scene import COLOURS
from howcome.rl_explain.rollouts.frames import frames, steps_to_show
from howcome.rl_explain.worlds.gym.world import RolloutWorld

Ask = Callable[[int, str], str]
"""What is sent to ask why the agent does not take an action at a step, counted from 1."""

_WIDTH, _MARGIN = 640, 8
_PICTURE, _CURVE, _LINE = 300, 64, 22  # heights
_STEPS, _POINTS = 60, 300
_CURVES = 3  # of the state, where there is no picture


def view_of(
    worlds: Sequence[RolloutWorld], episodes: Mapping[str, Episode], ask: Ask | None
) -> list[dict[str, object]]:
    """Show the episodes side by side, above curves on which a click picks a step."""
    if not episodes or not all(episode.actions for episode in episodes.values()):
        return []
    steps, own = steps_to_show(episodes.values(), _STEPS), next(iter(episodes.values()))
    pairs = zip(worlds, episodes.values(), strict=False)
    films = [frames(world, episode, steps) for world, episode in pairs]
    films = films if all(films) else []
    curves = _curves(list(episodes.values()), of_state=not films)
    top = _LINE + (_PICTURE if films else 0)
    height = top + len(curves) * (_CURVE + _LINE) + _MARGIN
    cell = (_WIDTH - 2 * _MARGIN) / len(steps)
    across = [round(_MARGIN + cell * (place + 0.5), 1) for place in range(len(steps))]
    down = np.arange(top, height + cell / 2, cell).round().tolist()
    ground = [*_titles(list(episodes)), *_plots(curves, steps, across, top)]
    shots = [
        {
            "ground": 0,
            "trail": "",
            "top": "".join([*_pictures(films, step), _marker(x, top, height)]),
            "points": [[x, y] for y in down],
            "status": _status(worlds[0], episodes, step),
            "options": _options(worlds[0], own, step, ask) if ask else [],
        }
        for step, x in zip(steps, across, strict=True)
    ]
    view = {"title": say("player.episode", seed=own.seed), "caption": say("player.curves")}
    sizes = {"width": _WIDTH, "height": height, "cell": cell}
    return [{**view, **sizes, "is_episode": True, "grounds": ["".join(ground)], "frames": shots}]


def _curves(episodes: Sequence[Episode], *, of_state: bool) -> dict[str, list[Sequence[float]]]:
    names = list(episodes[0].series)[:_CURVES] if of_state else []
    curves: dict[str, list[Sequence[float]]] = {
        name: [episode.series.get(name, ()) for episode in episodes] for name in names
    }
    earned = [np.cumsum([0, *episode.rewards]).tolist() for episode in episodes]
    return curves | {say("picture.reward"): earned}


def _titles(titles: Sequence[str]) -> Iterator[str]:
    for place, title in enumerate(titles):
        yield _text(title, _MARGIN + place * _WIDTH // len(titles), _LINE - 6, COLOURS[place])


def _plots(
    curves: Mapping[str, Sequence[Sequence[float]]],
    steps: Sequence[int],
    across: Sequence[float],
    top: int,
) -> Iterator[str]:
    for row, (name, sides) in enumerate(curves.items()):
        shown = [np.nan_to_num(side[steps[0] :], posinf=0, neginf=0) for side in sides]
        every, bottom = np.concatenate(shown), top + (row + 1) * (_CURVE + _LINE)
        low, high = (float(every.min()), float(every.max())) if len(every) else (0.0, 0.0)
        label = say("player.curve", name=name, low=amount(low), high=amount(high))
        yield _text(label, _MARGIN, bottom - _CURVE - 5, "#555")
        for colour, values in zip(COLOURS, shown, strict=False):
            kept = np.arange(len(values))[:: len(values) // _POINTS + 1]
            xs = np.interp(steps[0] + kept, steps, across)
            ys = bottom - _CURVE * (values[kept] - low) / ((high - low) or 1)
            points = " ".join(f"{x:.0f},{y:.0f}" for x, y in zip(xs, ys, strict=True))
            yield f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>'


def _pictures(films: Sequence[Mapping[int, Image.Image]], step: int) -> Iterator[str]:
    """An episode that is over keeps its last picture."""
    for place, film in enumerate(films):
        file, width = io.BytesIO(), _WIDTH // len(films)
        film[min(step, max(film))].save(file, "webp", quality=70)
        yield (
            f'<image x="{place * width + _MARGIN}" y="{_LINE}" width="{width - 2 * _MARGIN}" '
            f'height="{_PICTURE}" preserveAspectRatio="xMinYMid" '
            f'href="data:image/webp;base64,{b64encode(file.getvalue()).decode()}"/>'
        )


def _marker(x: float, top: int, bottom: int) -> str:
    return f'<path d="M{x} {top + _LINE}V{bottom}" stroke="#222" stroke-dasharray="4 3"/>'


def _text(words: str, x: int, y: int, colour: str) -> str:
    return f'<text x="{x}" y="{y}" font-size="15" fill="{colour}">{escape(words)}</text>'


def _status(world: RolloutWorld, episodes: Mapping[str, Episode], step: int) -> str:
    parts = []
    for title, episode in episodes.items():
        words = {"step": min(step, episode.steps), "earned": amount(sum(episode.rewards[:step]))}
        if step < episode.steps:
            text = say("picture.shot", action=world.actions.phrase(episode.actions[step]), **words)
        else:
            text = say("picture.last_shot", **words)
        parts.append(f"{title}: {text}" if len(episodes) > 1 else text)
    return paragraph(*parts)


def _options(world: RolloutWorld, own: Episode, step: int, ask: Ask) -> list[dict[str, str]]:
    others = world.actions.alternatives() if step < own.steps else []
    return [
        {"phrase": world.actions.phrase(name), "sends": ask(step + 1, name)}
        for name in others
        if not world.actions.are_alike(name, own.actions[step])
    ]
