"""Frozen Lake, with the dynamics, action order and settings of Gymnasium's FrozenLake-v1."""

from functools import partial
from typing import Annotated, Literal

from pydantic import Field, FiniteFloat

from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model import (
    ALWAYS,
    Action,
    Features,
    Model,
    Outcome,
    Reward,
    Rule,
    State,
    StateEvent,
)
from howcome.rl_explain.model.board import Board
from howcome.rl_explain.model.world import World
from howcome.rl_explain.worlds.grid import Cell, Position, name_cell

_MAPS = {
    "4x4": "SFFF FHFH FFFH HFFG",
    "8x8": "SFFFFFFF FFFFFFFF FFFHFFFF FFFFFHFF FFFHFFFF FHHFFFHF FHFFHFHF FFFHFFFG",
}
_QUESTIONS = {"4x4": "down down right down right right", "8x8": "right*7 down*7"}
# Each direction is a left turn from the one before.
_DIRECTIONS: dict[str, Cell] = {"left": (0, -1), "down": (1, 0), "right": (0, 1), "up": (-1, 0)}

_SLIPPERY = "the ice is slippery, so a step can go sideways"
_GRIPS = Rule("no-slip", _SLIPPERY, "the ice were not slippery", subject="slipping")
_SLIPS = {
    turn: Rule(f"slip-{side}", _SLIPPERY, f"it always slipped to its {side}", "slip", "slipping")
    for turn, side in ((-1, "right"), (1, "left"))
}
_GOAL = Rule("goal", event="reach the goal")
_HOLE = Rule("hole", "a hole ends the walk", "there were no holes", "fall into a hole")


def frozen_lake(
    *,
    desc: list[str] | None = None,
    map_name: Literal["4x4", "8x8"] = "4x4",
    is_slippery: bool = True,
    success_rate: Annotated[float, Field(ge=0, le=1)] = 1 / 3,
    reward_schedule: tuple[FiniteFloat, FiniteFloat, FiniteFloat] = (1, 0, 0),
) -> World:
    """`desc` is a map of one's own; `reward_schedule` pays for the goal, a hole and plain ice."""
    rows = _MAPS[map_name].split() if desc is None else desc
    cells = _read_map(rows)
    features = Features()
    position = Position.add(features, len(rows), len(rows[0]))
    grip = success_rate if is_slippery else 1.0
    goal, hole, ice = reward_schedule
    arrivals = (
        StateEvent(
            _GOAL,
            position.among(cells["G"]),
            (Reward("goal", goal, "reaching the goal"),),
            ends=True,
        ),
        StateEvent(
            _HOLE,
            position.among(cells["H"]),
            (Reward("hole", hole, "falling into a hole"),),
            ends=True,
            instance=partial(_one_hole, position),
        ),
        StateEvent(Rule("ice"), ALWAYS, (Reward("step", ice, "each step on the ice"),)),
    )
    actions = tuple(_walk(name, position, grip) for name in _DIRECTIONS)
    slipping = f" On the ice, only {grip:.0%} of steps go as meant; the rest go sideways."
    return World(
        name="frozen-lake",
        model=Model(tuple(features), actions, features.state(*min(cells["S"])), arrivals),
        title="the frozen lake",
        agent_noun="the walker",
        description=(
            "A walker crosses a frozen lake to reach the goal. A hole ends the walk."
            + (slipping if grip < 1 else "")
        ),
        aliases=("lake", "frozen lake", "frozenlake", "ice", "walker"),
        action_words={
            "left": ("left", "west"),
            "down": ("down", "south"),
            "right": ("right", "east"),
            "up": ("up", "north"),
        },
        question=_QUESTIONS[map_name] if desc is None else "",
        place=position.features,
        picture=partial(_draw, position, rows),
    )


def _read_map(rows: list[str]) -> dict[str, set[Cell]]:
    cells: dict[str, set[Cell]] = {letter: set() for letter in "SFHG"}
    for row, letters in enumerate(rows):
        if len(letters) != len(rows[0]):
            raise InputError(f"Row {row} of the map is not as long as row 0.")
        for column, letter in enumerate(letters):
            if letter not in cells:
                place = name_cell((row, column))
                raise InputError(f"The map has {letter!r} at {place}; use S, F, H and G.")
            cells[letter].add((row, column))
    if len(cells["S"]) != 1:
        raise InputError(f"The map needs one start S, and has {len(cells['S'])}.")
    return cells


def _walk(name: str, position: Position, grip: float) -> Action:
    directions = list(_DIRECTIONS.values())
    ahead = directions.index(_DIRECTIONS[name])
    outcomes = [Outcome((position.move(directions[ahead]),), probability=grip, rules=(_GRIPS,))]
    for turn, rule in _SLIPS.items():
        sideways = position.move(directions[(ahead + turn) % len(directions)])
        outcomes.append(Outcome((sideways,), probability=(1 - grip) / 2, rules=(rule,)))
    return Action(name, f"go {name}", tuple(each for each in outcomes if each.probability > 0))


def _one_hole(position: Position, state: State) -> Rule:
    row, column = position.cell(state)
    hole = f"hole at {name_cell((row, column))}"
    return Rule(f"hole-at-{row}-{column}", f"there is a {hole}", f"there were no {hole}")


def _draw(position: Position, rows: list[str], state: State) -> Board:
    ground = tuple(row.translate(str.maketrans("SFH", "..O")) for row in rows)
    return Board(ground, {"W": position.cell(state)}, {"W": "walker", "O": "hole", "G": "goal"})
