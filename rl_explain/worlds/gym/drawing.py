"""A board for a recovered model whose agent moves on a grid."""

from collections.abc import Callable, Collection

from howcome.rl_explain.model import Model, State
from howcome.rl_explain.model.board import EMPTY, SOLID, Board, Cell
from howcome.rl_explain.model.conditions import Among, Not
from howcome.rl_explain.model.features import overwrite
from howcome.rl_explain.phrases import listed, paragraph, say
from howcome.rl_explain.worlds.gym.description import Description
from howcome.rl_explain.worlds.gym.layout import Layout
from howcome.rl_explain.worlds.gym.recovery import GOAL, HAZARD

_AGENT = "@"


def board_of(
    model: Model, layout: Layout, description: Description, pitfalls: Collection[tuple[int, ...]]
) -> Callable[[State], Board]:
    """Make the function that draws a state of a recovered grid."""
    row, column = layout.place
    visited = {(state[row.index], state[column.index]) for state in layout.states.values()}
    named = {cell: mark[:1] for mark, cell in description.marks.items()}
    walls = _walls(model, layout) & {(r, c - 1) for r, c in visited}
    endings = {GOAL: "G", HAZARD: "O"}
    nouns = {
        _AGENT: description.agent.removeprefix("the "),
        "G": GOAL,
        "O": description.hazard,
        SOLID: "wall",
    }
    others = [feature for feature in layout.features if feature not in layout.place]

    def mark(state: State, cell: Cell) -> str:
        arrival = model.arrival(overwrite(state, layout.place, cell))
        ending = endings.get(arrival.rule.name) if arrival else None
        ending = endings[HAZARD] if cell in pitfalls else ending
        return named.get(cell) or ending or (EMPTY if cell in visited else SOLID)

    def draw(state: State) -> Board:
        rows, columns = range(len(row.values)), range(len(column.values))
        ground = tuple("".join(mark(state, (r, c)) for c in columns) for r in rows)
        shown = {_AGENT, *"".join(ground)} - set(named.values())
        legend = {word: noun for word, noun in nouns.items() if word in shown}
        values = [
            say("has_value", feature=feature.name, value=feature.read(state)) for feature in others
        ]
        caption = paragraph(f"{listed(values)}.") if values else ""
        return Board(
            ground, {_AGENT: (state[row.index], state[column.index])}, legend, walls, caption
        )

    return draw


def _walls(model: Model, layout: Layout) -> set[Cell]:
    """The cells with a wall to their east."""
    return {
        (codes[0], codes[1])
        for action, moved in zip(model.actions, layout.changes, strict=True)
        if moved[layout.place[1].index] == 1
        for need in action.preconditions
        if need.rule.name == "wall"
        and isinstance(need.condition, Not)
        and isinstance(need.condition.part, Among)
        for codes in need.condition.part.rows
    }
