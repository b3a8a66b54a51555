"""SVG elements as text. Lengths are in pixels, and a point is (x, y) from the top left."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

Point = tuple[float, float]

INK, FAINT, RULED, WALL, DANGER = "#222222", "#555555", "#cfcfcf", "#555555", "#b3122a"
# Of a letter, as a share of the type's size: DejaVu Sans, which is wider than most.
LETTER_WIDTH = 0.6
LEADING = 1.35


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    markup: str

    def at(self, x: float, y: float) -> str:
        return f'<g transform="translate({x:.1f} {y:.1f})">{self.markup}</g>'

    def with_markup(self, *more: str) -> "Drawing":
        return Drawing(self.width, self.height, "".join([self.markup, *more]))

    def scaled(self, factor: float) -> "Drawing":
        markup = f'<g transform="scale({factor:.3f})">{self.markup}</g>'
        return Drawing(self.width * factor, self.height * factor, markup)


def beside(parts: Sequence[Drawing], gap: float) -> Drawing:
    x, markup = 0.0, ""
    for part in parts:
        markup += part.at(x, 0)
        x += part.width + gap
    return Drawing(x - gap, max(part.height for part in parts), markup)


def stacked(parts: Sequence[Drawing], gap: float) -> Drawing:
    y, markup = 0.0, ""
    for part in filter(lambda each: each.markup, parts):
        markup += part.at(0, y)
        y += part.height + gap
    return Drawing(max(part.width for part in parts), max(y - gap, 0), markup)


def paragraph(words: str, width: float, size: float, colour: str = INK, **more: str) -> Drawing:
    lines = textwrap.wrap(words, max(int(width / size / LETTER_WIDTH), 1))
    return block(lines, size, colour, **more)


def block(lines: Sequence[str], size: float, colour: str = INK, **more: str) -> Drawing:
    markup = (
        text((0, (n + 0.5) * size * LEADING), line, size, colour, text_anchor="start", **more)
        for n, line in enumerate(lines)
    )
    width = max(map(len, lines), default=0) * size * LETTER_WIDTH
    return Drawing(width, len(lines) * size * LEADING, "".join(markup))


def text(middle: Point, words: str, size: float, colour: str = INK, **more: str) -> str:
    # XML has no way to write most control characters.
    shown = escape(
        "".join(each if each.isprintable() or each == "\xa0" else " " for each in words)
    )
    place = {"x": middle[0], "y": middle[1] + 0.35 * size, "font_size": size}
    return _element("text", shown, **place, fill=colour, **{"text_anchor": "middle", **more})


def box(middle: Point, width: float, height: float, fill: str, **more: str | float) -> str:
    x, y = middle[0] - width / 2, middle[1] - height / 2
    return _element("rect", "", x=x, y=y, width=width, height=height, fill=fill, **more)


def disc(middle: Point, radius: float, fill: str, stroke: str) -> str:
    x, y = middle
    return _element("circle", "", cx=x, cy=y, r=radius, fill=fill, stroke=stroke, stroke_width=1.5)


def line(start: Point, end: Point, colour: str, width: float, *, dashed: bool = False) -> str:
    ends = dict(zip(("x1", "y1", "x2", "y2"), (*start, *end), strict=True))
    dashes = "4 3" if dashed else "none"
    return _element("line", "", **ends, stroke=colour, stroke_width=width, stroke_dasharray=dashes)


def arrow(start: Point, end: Point, colour: str, width: float, *, dashed: bool = False) -> str:
    tail, tip = complex(*start), complex(*end)
    if math.isclose(abs(tip - tail), 0):
        return ""
    head = (tip - tail) / abs(tip - tail) * (4 + 1.8 * width)
    corners = (tip, tip - head * (1 + 0.55j), tip - head * (1 - 0.55j))
    points = " ".join(f"{each.real:.1f},{each.imag:.1f}" for each in corners)
    neck = tip - 0.9 * head
    shaft = line(start, (neck.real, neck.imag), colour, width, dashed=dashed)
    return shaft + _element("polygon", "", points=points, fill=colour)


def _element(tag: str, content: str, **attributes: str | float) -> str:
    texts = (escape(v) if isinstance(v, str) else f"{v:.1f}" for v in attributes.values())
    names = (name.replace("_", "-") for name in attributes)
    written = (f' {name}="{value}"' for name, value in zip(names, texts, strict=True))
    return f"<{tag}{''.join(written)}>{content}</{tag}>"
