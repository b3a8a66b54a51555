"""The steps of a trace, drawn over its scenes."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from howcome.rl_explain.render.pictures import svg
from howcome.rl_explain.render.pictures.scene import Mover, Scene, link
from howcome.rl_explain.render.pictures.svg import Point
from howcome.rl_explain.render.pictures.trace import Trace

_CLEARANCE = 15  # around the end of a step, for its number
_KEEP_RIGHT = 5  # so that a way back does not hide the way there
_LANE = 8  # for each further agent


def arrows(trace: Trace, scenes: Sequence[Scene], colour: str) -> list[str]:
    """For each step. Those that the person did not give are dashed."""
    return [
        "".join(
            _arrow(before.movers[mark], mover, lane, mover.colour or colour, n >= trace.given)
            for lane, (mark, mover) in enumerate(after.movers.items())
            if mark in before.movers
        )
        for n, (before, after) in enumerate(pairwise(scenes))
    ]


def numbers(scenes: Sequence[Scene], colour: str, first: int) -> str:
    """Where each step ends, in the colour of whoever took it."""
    steps: dict[Point, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for number, (before, after) in enumerate(pairwise(scenes), first):
        for mark, mover in after.movers.items():
            if mark not in before.movers or mover.point != before.movers[mark].point:
                steps[mover.point][mover.colour or colour].append(str(number))
    starts = {mover.point for mover in scenes[0].movers.values()}
    parts = []
    for (x, y), by_ink in steps.items():
        for row, (ink, own) in enumerate(by_ink.items()):
            label = ",".join(own[:2]) + ("…" if own[2:] else "")
            middle = x, y + 17 * (row - (len(by_ink) - 1) / 2) + (21 if (x, y) in starts else 0)
            parts.append(svg.box(middle, 7 + 6 * len(label), 16, "white", stroke=ink, rx=6))
            parts.append(svg.text(middle, label, 11, ink))
    return "".join(parts)


def cross(scene: Scene) -> str:
    """Beside the agents, where something has gone wrong."""
    corners = ((mover.point[0] + 19, mover.point[1] + 19) for mover in scene.movers.values())
    return "".join(
        svg.line((x - 6, y - 6 * side), (x + 6, y + 6 * side), svg.DANGER, 3.5)
        for x, y in corners
        for side in (1, -1)
    )


def _arrow(start: Mover, end: Mover, lane: int, colour: str, dashed: bool) -> str:
    tail, tip = complex(*start.point), complex(*end.point)
    if tail == tip:
        return ""
    if start.box and end.box:
        return svg.arrow(*link(start.box, end.box), colour, 3.5, dashed=dashed)
    along = (tip - tail) / abs(tip - tail)
    aside = _KEEP_RIGHT + _LANE * lane
    tail += along * complex(_CLEARANCE, aside)
    tip += along * complex(-_CLEARANCE, aside)
    return svg.arrow((tail.real, tail.imag), (tip.real, tip.imag), colour, 2.5, dashed=dashed)
