"""Apple-Picking: the short way to the apples leads through a hedge of thorns."""

from functools import partial, reduce
from operator import and_
from typing import Annotated

from pydantic import Field

from howcome.rl_explain.model import (
    Action,
    Feature,
    Features,
    Model,
    Outcome,
    Precondition,
    Reward,
    Rule,
    State,
    StateEvent,
    assign,
    equals,
)
from howcome.rl_explain.model.board import Board
from howcome.rl_explain.model.world import World
from howcome.rl_explain.worlds.grid import COMPASS, COMPASS_WORDS, Cell, Position

_SIZE = 5
_START = (4, 0)
_APPLES = {"apple1": (1, 0), "apple2": (0, 0), "apple3": (0, 2), "apple4": (1, 2)}
_THORNY = {(2, 0), (2, 1), (2, 2), (2, 3)}

_STEP = Reward("step", -1, "each step")
_HARVEST = Reward("apple", 20, "each apple")
_ILLEGAL = Outcome(rewards=(Reward("illegal-action", -10, "an action that is not allowed"),))
_SCRATCH = Reward("thorns", -5, "a step into thorns")

_RISK = "a step into the thorns can get the picker stuck there for good"
_PASSES = Rule("thorns-passed", _RISK, "it never got stuck in thorns", subject="thorns")
_CAUGHT = Rule(
    "thorns-caught", _RISK, "it always got stuck in thorns", "get stuck in the thorns", "thorns"
)
_EDGE = Rule("edge", "the picker cannot leave the orchard", event="bump into the fence")
_UNDER_APPLE = Rule(
    "apple-here", "the picker can pick only where an apple hangs", event="find no apple to pick"
)
_PICKED_ONCE = Rule("apple-gone", "an apple is gone once picked", "apples grew back at once")
_ALL_PICKED = Rule("all-picked", event="pick all the apples")


def apple_picking(*, risk: Annotated[float, Field(ge=0, le=1)] = 0.4) -> World:
    """`risk` is the chance that a step into thorns ends the episode."""
    features = Features()
    position = Position.add(features, _SIZE, _SIZE)
    apples = {features.add(name, (False, True)): cell for name, cell in _APPLES.items()}
    actions = (*(_walk(name, position, risk) for name in COMPASS), _pick(position, apples))
    all_picked = reduce(and_, (equals(apple, False) for apple in apples))
    start = features.state(*_START, *[True] * len(apples))
    arrivals = (StateEvent(_ALL_PICKED, all_picked, ends=True),)
    return World(
        name="apple-picking",
        model=Model(tuple(features), actions, start, arrivals),
        title="the apple orchard",
        agent_noun="the picker",
        description=(
            "A picker collects four apples. Each pays 20, and a step costs 1. A step into thorns "
            f"costs 5 more, and {risk:.0%} of the time the picker is stuck there for good."
        ),
        aliases=("apple", "apples", "apple picking", "orchard", "picker"),
        action_words={**COMPASS_WORDS, "pick": ("pick", "pick up", "pluck", "harvest")},
        question="north*3 pick",
        place=position.features,
        picture=partial(_draw, position, apples),
    )


def _walk(name: str, position: Position, risk: float) -> Action:
    down, right = direction = COMPASS[name]
    into_thorns = position.among({(row - down, column - right) for row, column in _THORNY})
    move = (position.move(direction),)
    scratched = (_STEP, _SCRATCH)
    outcomes = (
        Outcome(move, (_STEP,), when=~into_thorns),
        Outcome(move, scratched, 1 - risk, into_thorns, rules=(_PASSES,)),
        Outcome(move, scratched, risk, into_thorns, ends=_CAUGHT, rules=(_CAUGHT,)),
    )
    inside = Precondition(_EDGE, position.has_room(direction), Outcome(rewards=(_STEP,)))
    return Action(name, f"go {name}", outcomes, (inside,))


def _pick(position: Position, apples: dict[Feature, Cell]) -> Action:
    under = {apple: position.among({cell}) for apple, cell in apples.items()}
    nothing_here = reduce(and_, (~(under[apple] & equals(apple, True)) for apple in apples))
    taken = tuple(assign(apple, False, when=under[apple], rule=_PICKED_ONCE) for apple in apples)
    needs = (Precondition(_UNDER_APPLE, ~nothing_here, _ILLEGAL),)
    return Action("pick", "pick an apple", (Outcome(taken, (_HARVEST,)),), needs)


def _draw(position: Position, apples: dict[Feature, Cell], state: State) -> Board:
    marks = dict.fromkeys(_THORNY, "^")
    marks |= {cell: "A" for apple, cell in apples.items() if apple.read(state)}
    legend = {"P": "picker", "A": "apple", "^": "thorns"}
    return Board(position.ground(marks), {"P": position.cell(state)}, legend)
