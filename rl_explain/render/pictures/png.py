"""Traces as a PNG file: paths on a map, or else the state after each step."""

import re
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import resvg_py

from howcome.rl_explain.model.world import World
from howcome.rl_explain.phrases import say
from howcome.rl_explain.render.pictures import svg, trail
from howcome.rl_explain.render.pictures.policy import PolicyMap
from howcome.rl_explain.render.pictures.scene import COLOURS, Scene, scene_of
from howcome.rl_explain.render.pictures.svg import Drawing
from howcome.rl_explain.render.pictures.trace import Trace

_FONTS = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf")
_NARROWEST, _WIDEST_STRIP, _WIDEST = 280, 860, 1100
_GAP, _PADDING = 26, 14
_MOST_FRAMES = 24
_FRAME_SCALE = 0.75
_ZOOM, _MOST_PIXELS = 1.5, 2400


def draw_png(world: World, traces: Sequence[Trace], policy: PolicyMap | None = None) -> bytes:
    """The agent's trace comes first. One without a title stands for its first state.

    The `policy` is shown where there is room, where it loses, or for a trace that goes nowhere.
    """
    scenes = [
        [scene_of(world, state, trace.without) for state in trace.states] for trace in traces
    ]
    first, ways = scenes[0][0], list(zip(traces, scenes, COLOURS, strict=False))
    if not traces[0].title:
        panels = [first.ground.with_markup(first.drawn_movers(COLOURS[0]))]
    elif all(_fits_a_map(world, trace, shown) for trace, shown, _ in ways):
        panels = [_on_a_map(*way) for way in ways]
    else:
        panels = [_frame_by_frame(*way) for way in ways]
    if policy and not any(trail.arrows(*ways[0])):
        panels[0] = _panel(traces[0].title, COLOURS[0], policy.draw(), policy.caption)
    elif policy and (len(traces) == 1 or policy.worst):
        panels.append(_panel(say("picture.policy"), svg.INK, policy.draw(), policy.caption))
    whole = _in_rows(panels, _WIDEST, _GAP)
    about = ". ".join(filter(None, [first.key, first.caption]))
    key = svg.paragraph(about, max(whole.width, _NARROWEST), 12, svg.FAINT)
    return _rasterised(svg.stacked([whole, key], 10))


def _fits_a_map(world: World, trace: Trace, scenes: Sequence[Scene]) -> bool:
    """Off a board, a path tells the whole story only if it never stays or comes back."""
    places = {tuple(scene.movers.values()) for scene in scenes}
    is_plain = len(places) >= len(scenes) - bool(trace.mishap)
    return bool(scenes[0].movers) and (is_plain or bool(world.board(trace.states[0])))


def _on_a_map(trace: Trace, scenes: Sequence[Scene], colour: str) -> Drawing:
    drawing = scenes[0].ground.with_markup(
        *trail.arrows(trace, scenes, colour),
        trail.numbers(scenes, colour, trace.first),
        scenes[0].drawn_movers(colour),
        trail.cross(scenes[-1]) if trace.mishap else "",
    )
    steps = (re.sub(r"(\d) ", "\\1\N{NO-BREAK SPACE}", step) for step in trace.numbered_steps())
    return _panel(trace.title, colour, drawing, ", ".join(steps), trace.mishap)


def _frame_by_frame(trace: Trace, scenes: Sequence[Scene], colour: str) -> Drawing:
    """Past the most that fit, only the last is shown."""
    shown = dict.fromkeys([*range(min(len(scenes), _MOST_FRAMES - 1)), len(scenes) - 1])
    frames = []
    for number in shown:
        scene = scenes[number]
        drawing = scene.ground.with_markup(scene.drawn_movers(colour)).scaled(_FRAME_SCALE)
        lead = f"{trace.sequel}: " if number == trace.given + 1 else ""
        step = f"{lead}{trace.first + number - 1} {trace.phrases[number - 1]}" if number else ""
        label = step or say("picture.start")
        caption = svg.paragraph(label, drawing.width, 12, colour)
        frames.append(svg.stacked([drawing, caption], 4))
    strip = _in_rows(frames, _WIDEST_STRIP, _GAP / 1.5)
    return _panel(trace.title, colour, strip, "", trace.mishap)


def _panel(title: str, colour: str, drawing: Drawing, words: str, mishap: str = "") -> Drawing:
    width = max(drawing.width, _NARROWEST)
    parts = [
        svg.paragraph(title, width, 15, colour, font_weight="bold"),
        drawing,
        svg.paragraph(words, width, 12),
        svg.paragraph(mishap and f"✕ {mishap}", width, 12, svg.DANGER),
    ]
    return svg.stacked(parts, 6)


def _in_rows(parts: Sequence[Drawing], width: float, gap: float) -> Drawing:
    rows: list[list[Drawing]] = [[]]
    for part in parts:
        if rows[-1] and sum(picture.width + gap for picture in rows[-1]) + part.width > width:
            rows.append([])
        rows[-1].append(part)
    return svg.stacked([svg.beside(row, gap) for row in rows], gap)


def _rasterised(drawing: Drawing) -> bytes:
    width, height = drawing.width + 2 * _PADDING, drawing.height + 2 * _PADDING
    return bytes(
        resvg_py.svg_to_bytes(
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}">'
            f"{drawing.at(_PADDING, _PADDING)}</svg>",
            background="white",
            zoom=min(_ZOOM, _MOST_PIXELS / max(width, height)),
            skip_system_fonts=True,
            font_files=_font_files(),
            font_family="DejaVu Sans",
            monospace_family="DejaVu Sans Mono",
        )
    )


def _font_files() -> list[str]:
    """Matplotlib's, since a server may have no fonts. Importing it would take a second."""
    spec = find_spec("matplotlib")
    folders = [Path(spec.origin).parent] if spec and spec.origin else []
    return [str(folder / "mpl-data/fonts/ttf" / name) for folder in folders for name in _FONTS]
