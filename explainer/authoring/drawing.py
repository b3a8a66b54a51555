"""A picture of a topic: its blocks in order, with arcs from what each one needs."""

import textwrap
from collections.abc import Mapping

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Arc

from howcome.explainer.planning.block_plan import BlockPlan
from howcome.explainer.topic import Block, Topic

MAX_BLOCKS = 60
MAX_FACTS = 30  # squares in a row
ROW_INCHES = 0.5
ORDER_COLOUR = "#1f2328"
NEED_COLOUR = "#d55e00"
COMPLEXITY_COLOURS = {1: "#c6dbef", 2: "#6baed6", 3: "#08519c"}


def prerequisites(topic: Topic, block: Block) -> Mapping[str, bool]:
    """The blocks that one needs, and whether it names each itself rather than through a fact."""
    needed = (topic.block_of[name].id for fact in block.facts for name in fact.requires)
    through_facts = {name: False for name in needed if name != block.id}
    return through_facts | dict.fromkeys(block.after, True)


def draw(topic: Topic) -> Figure:
    blocks = BlockPlan(topic).blocks[:MAX_BLOCKS]
    row_of = {block.id: row for row, block in enumerate(blocks)}
    figure = Figure(figsize=(9, ROW_INCHES * len(blocks) + 1.4), layout="constrained")
    axes = figure.add_subplot(xlim=(-2.2, 8), ylim=(len(blocks) - 0.5, -0.6))
    axes.set_axis_off()
    shown = f" (the first {MAX_BLOCKS} blocks)" if len(topic.blocks) > MAX_BLOCKS else ""
    axes.set_title(topic.title + shown, weight="bold", parse_math=False)
    for row, block in enumerate(blocks):
        _draw_block(axes, row, block)
        for name, is_stated in prerequisites(topic, block).items():
            if name in row_of:
                _draw_arc(axes, row_of[name], row, is_stated=is_stated)
    figure.legend(handles=_legend(), loc="outside lower center", ncols=5, frameon=False)
    return figure


def _draw_block(axes: Axes, row: int, block: Block) -> None:
    axes.plot(0, row, "o", color=ORDER_COLOUR, markersize=9, zorder=3)
    axes.text(0.2, row, textwrap.shorten(block.title, 48), va="center", parse_math=False)
    colours = [COMPLEXITY_COLOURS[fact.complexity] for fact in block.facts[:MAX_FACTS]]
    step = min(0.2, 3.2 / len(colours))
    places = [4.4 + step * place for place in range(len(colours))]
    axes.scatter(places, [row] * len(colours), c=colours, marker="s", s=90, edgecolors="white")


def _draw_arc(axes: Axes, earlier: int, later: int, *, is_stated: bool) -> None:
    span = abs(later - earlier)
    width = 4.2 * span / (span + 6)
    colour, style = (ORDER_COLOUR, "-") if is_stated else (NEED_COLOUR, "--")
    middle = (0, (earlier + later) / 2)
    axes.add_patch(Arc(middle, width, span, theta1=90, theta2=270, color=colour, linestyle=style))


def _legend() -> list[Line2D]:
    squares = [
        Line2D([], [], linestyle="", marker="s", color=colour, label=f"{name} fact")
        for name, colour in zip(
            ("easy", "medium", "hard"), COMPLEXITY_COLOURS.values(), strict=True
        )
    ]
    return [
        Line2D([], [], color=ORDER_COLOUR, label="comes after"),
        Line2D([], [], color=NEED_COLOUR, linestyle="--", label="a fact requires"),
        *squares,
    ]
