"""The paper's running example: a taxi that must refuel before it fetches its passenger."""

from functools import partial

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
    assign,
    compute,
    equals,
    shift,
    where,
)
from howcome.rl_explain.model.board import Board
from howcome.rl_explain.model.world import World
from howcome.rl_explain.worlds.grid import COMPASS, COMPASS_WORDS, Cell, Position, name_cell

_SIZE = 5
_STOPS = {"R": (0, 0), "G": (0, 4), "Y": (4, 0), "B": (4, 4)}
_STATION = (4, 2)
_WALLS_EAST_OF = {(0, 1), (1, 1), (3, 2), (4, 2)}
_FULL_TANK = 49
_REFUEL_BELOW = 40
_ABOARD = "aboard"

_STEP = Reward("step", -1, "each step")
_FARE = Reward("delivery", 100, "delivering the passenger")
_ILLEGAL = Outcome(rewards=(Reward("illegal-action", -10, "an action that is not allowed"),))
_STRANDING = Reward("empty-tank", -100, "running out of fuel")

_FUEL_FACT = "every move burns fuel and the taxi cannot move on an empty tank"
_NEEDS_FUEL = Rule("fuel", _FUEL_FACT, "moving needed no fuel", "run out of fuel")
_BURNS_FUEL = Rule("fuel", _FUEL_FACT, "moving burned no fuel")
_FUEL_MATTERS = Rule("fuel", _FUEL_FACT, "the fuel level did not matter")
_WALL = Rule("wall", "the taxi cannot drive through walls", "there were no walls", "hit a wall")
_EDGE = Rule("edge", "the taxi cannot leave the map", event="bump into the edge of the map")
_BESIDE_PASSENGER = Rule(
    "passenger-here",
    "the taxi can pick up the passenger only where they are waiting",
    "it could pick up the passenger from anywhere",
    "find nobody to pick up",
)
_CARRYING = Rule(
    "passenger-aboard",
    "the taxi has to pick up the passenger before it can drop them off",
    "it could drop off the passenger without picking them up",
    "have nobody to drop off",
)
_AT_DESTINATION = Rule(
    "destination",
    "the passenger gets out only at their destination",
    "it could drop off the passenger anywhere",
    "be in the wrong place to drop off the passenger",
)
_AT_STATION = Rule(
    "station",
    "the taxi can refuel only at the station",
    "it could refuel anywhere",
    "find no fuel station",
)
_ROOM_IN_TANK = Rule(
    "tank-low",
    f"the taxi can refuel only when it has less than {_REFUEL_BELOW} units of fuel",
    "it could top up a nearly full tank",
    "have too much fuel to refuel",
)
_DELIVERED = Rule("delivered", event="deliver the passenger")


def fuel_taxi() -> World:
    """Build the taxi that must refuel before it fetches its passenger."""
    features = Features()
    position = Position.add(features, _SIZE, _SIZE)
    passenger = features.add("passenger", [*_STOPS, _ABOARD])
    destination = features.add("destination", _STOPS)
    fuel = features.add("fuel", range(_FULL_TANK + 1), _FUEL_MATTERS)
    actions = (
        *(_drive(name, position, fuel) for name in COMPASS),
        _pickup(position, passenger),
        _dropoff(position, passenger, destination),
        _refuel(position, fuel),
    )
    return World(
        name="fuel-taxi",
        model=Model(tuple(features), actions, start=features.state(4, 0, "R", "B", 4)),
        title="the fuel taxi",
        agent_noun="the taxi",
        description=(
            "A taxi fetches a passenger from one stop and drives them to another, around walls. "
            "A step costs 1 and the delivery pays 100. Every move burns a unit of fuel, and "
            "moving on an empty tank costs 100 and ends the trip. The station fills the tank."
        ),
        aliases=("taxi", "cab", "fuel taxi", "taxicab"),
        action_words={
            **COMPASS_WORDS,
            "pickup": ("pick up", "pickup", "fetch", "collect"),
            "dropoff": ("drop off", "dropoff", "drop", "deliver"),
            "refuel": ("refuel", "fill up", "get fuel", "get gas", "tank up"),
        },
        question="north*4 pickup south*2 east*3 south*2 east dropoff",
        place=position.features,
        picture=partial(_draw, position, passenger, destination, fuel),
    )


def _drive(name: str, position: Position, fuel: Feature) -> Action:
    direction = COMPASS[name]
    burn = shift(fuel, -1, rule=_BURNS_FUEL)
    blocked = Outcome((burn,), (_STEP,))
    stranded = Outcome(rewards=(_STRANDING,), ends=_NEEDS_FUEL)
    needs = [
        Precondition(_NEEDS_FUEL, ~equals(fuel, 0), stranded),
        Precondition(_EDGE, position.has_room(direction), blocked),
    ]
    if name in ("east", "west"):
        behind = {(row, column + (name == "west")) for row, column in _WALLS_EAST_OF}
        instance = partial(_one_wall, name, position)
        needs.append(Precondition(_WALL, ~position.among(behind), blocked, instance))
    moved = Outcome((position.move(direction), burn), (_STEP,))
    return Action(name, f"drive {name}", (moved,), tuple(needs))


def _one_wall(side: str, position: Position, state: State) -> Rule:
    row, column = position.cell(state)
    wall = f"wall {side} of {name_cell((row, column))}"
    return Rule(f"wall-{side}-of-{row}-{column}", f"there is a {wall}", f"there were no {wall}")


def _pickup(position: Position, passenger: Feature) -> Action:
    waiting_here = where([*position.features, passenger], _is_at)
    boarded = Outcome((assign(passenger, _ABOARD),), (_STEP,))
    needs = (Precondition(_BESIDE_PASSENGER, waiting_here, _ILLEGAL),)
    return Action("pickup", "pick up the passenger", (boarded,), needs)


def _dropoff(position: Position, passenger: Feature, destination: Feature) -> Action:
    needs = (
        Precondition(_CARRYING, equals(passenger, _ABOARD), _ILLEGAL),
        Precondition(_AT_DESTINATION, where([*position.features, destination], _is_at), _ILLEGAL),
    )
    gets_out = compute(passenger, [destination], lambda stop: stop)
    delivered = Outcome((gets_out,), (_FARE,), ends=_DELIVERED)
    return Action("dropoff", "drop off the passenger", (delivered,), needs)


def _refuel(position: Position, fuel: Feature) -> Action:
    needs = (
        Precondition(_AT_STATION, position.among({_STATION}), _ILLEGAL),
        Precondition(_ROOM_IN_TANK, where([fuel], lambda left: left < _REFUEL_BELOW), _ILLEGAL),
    )
    return Action("refuel", "refuel", (Outcome((assign(fuel, _FULL_TANK),)),), needs)


def _is_at(row: int, column: int, stop: str) -> bool:
    return _STOPS.get(stop) == (row, column)


def _draw(
    position: Position, passenger: Feature, destination: Feature, fuel: Feature, state: State
) -> Board:
    marks: dict[Cell, str] = {cell: stop for stop, cell in _STOPS.items()} | {_STATION: "F"}
    waiting = passenger.read(state)
    whereabouts = "is aboard" if waiting == _ABOARD else f"waits at {waiting}"
    wish = f"{whereabouts} and wants to go to {destination.read(state)}"
    if waiting == destination.read(state):
        wish = f"has arrived at {waiting}"
    return Board(
        position.ground(marks),
        movers={"T": position.cell(state)},
        legend={"T": "taxi", "F": "station", "|": "wall"},
        walls=_WALLS_EAST_OF,
        caption=f"The taxi has {fuel.read(state)} fuel. The passenger {wish}.",
    )
