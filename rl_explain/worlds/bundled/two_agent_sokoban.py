"""Two-agent Sokoban: both crates can be pushed only from the same cell."""

from collections.abc import Sequence
from functools import partial, reduce
from operator import and_

from howcome.rl_explain.model import (
    Action,
    Condition,
    Features,
    Model,
    Outcome,
    Precondition,
    Reward,
    Rule,
    State,
    StateEvent,
    where,
)
from howcome.rl_explain.model.board import Board
from howcome.rl_explain.model.world import World
from howcome.rl_explain.worlds.bundled.markov_game import (
    WAIT,
    WAIT_WORDS,
    Player,
    joint_actions,
    joint_words,
)
from howcome.rl_explain.worlds.grid import COMPASS, COMPASS_WORDS, Cell, Position

_MAP = (
    "B..##",
    "...##",
    "RO.Cx",
    "##C##",
    "##x##",
)
_MARKS = {(r, c): mark for r, row in enumerate(_MAP) for c, mark in enumerate(row)}
_ROBOTS = ("Red", "Blue")
_WORDS = {**COMPASS_WORDS, **WAIT_WORDS}

_STEP = Outcome(rewards=(Reward("step", -1, "each step"),))
_COLLISION = Rule(
    "collision",
    "the robots collide if they enter the same cell or try to swap places",
    "there were no collisions",
    "run the robots into each other",
)
_WALL = Rule("wall", "a robot cannot leave the store", event="run a robot into the wall")
_PILLAR = Rule(
    "pillar",
    "a pillar stands in the way",
    "there were no pillar",
    "run a robot into the pillar",
)
_JAMMED = Rule("jammed", "a crate needs room to move", event="push a crate against the wall")
_STORED = Rule("stored", event="get both crates onto their spots")


def two_agent_sokoban() -> World:
    features = Features()
    owners = [*(name.lower() for name in _ROBOTS), "crate1", "crate2"]
    bodies = [Position.add(features, len(_MAP), len(_MAP[0]), f"{owner}-") for owner in owners]
    crates = bodies[len(_ROBOTS) :]
    robots = [
        Player(name, body, (WAIT, *(_move(direction, body, crates) for direction in COMPASS)))
        for name, body in zip(_ROBOTS, bodies, strict=False)
    ]
    start = features.state(*(n for mark in "RBC" for cell in _cells(mark) for n in cell))
    stored = reduce(and_, (crate.among(_cells("x")) for crate in crates))
    actions = joint_actions(robots, _STEP, _COLLISION, crash=_STEP)
    arrivals = (StateEvent(_STORED, stored, ends=True),)
    return World(
        name="two-agent-sokoban",
        model=Model(tuple(features), actions, start, arrivals, dead_end=-1),
        title="two-agent Sokoban",
        agent_noun="the controller",
        description=(
            "A controller steers two robots at once, Red and Blue, which push two crates onto "
            "their spots. A step costs 1. If the robots collide, neither moves."
        ),
        aliases=("two agent sokoban", "two robots", "robots", "controller", "team sokoban"),
        action_words=joint_words(robots, _WORDS),
        players=_ROBOTS,
        player_words=_WORDS,
        question="north+south east+east*2 south+south east+south",
        picture=partial(_draw, robots, crates),
    )


def _cells(marks: str) -> list[Cell]:
    return [cell for cell, mark in _MARKS.items() if mark in marks]


def _behind(cells: Sequence[Cell], direction: Cell) -> set[Cell]:
    return {(row - direction[0], column - direction[1]) for row, column in cells}


def _move(name: str, robot: Position, crates: Sequence[Position]) -> Action:
    direction = COMPASS[name]
    floor = _behind(_cells(".RBCxO"), direction)
    effects = [robot.move(direction)]
    needs = [
        Precondition(_WALL, robot.among(floor)),
        Precondition(_PILLAR, ~robot.among(_behind(_cells("O"), direction))),
    ]
    for crate in crates:
        pushed = _faces(robot, direction, crate)
        effects.append(crate.move(direction, when=pushed))
        needs.append(Precondition(_JAMMED, ~pushed | crate.among(floor)))
    return Action(name, f"go {name}", (Outcome(tuple(effects)),), tuple(needs))


def _faces(robot: Position, direction: Cell, crate: Position) -> Condition:
    down, right = direction
    in_row = where([robot.row, crate.row], lambda own, its: own + down == its)
    return in_row & where([robot.column, crate.column], lambda own, its: own + right == its)


def _draw(robots: Sequence[Player], crates: Sequence[Position], state: State) -> Board:
    marks = {cell: _MARKS[cell] for cell in _cells("#Ox")}
    marks |= {crate.cell(state): "C" for crate in crates}
    return Board(
        crates[0].ground(marks),
        movers={robot.name[0]: robot.position.cell(state) for robot in robots},
        legend={
            "R": "Red",
            "B": "Blue",
            "C": "crate",
            "x": "its spot",
            "O": "pillar",
            "#": "wall",
        },
    )
