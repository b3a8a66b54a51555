"""Multi-Taxi: two taxis whose shortest ways meet in one cell."""

from collections.abc import Sequence
from functools import partial, reduce
from operator import and_
from typing import NamedTuple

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
from howcome.rl_explain.worlds.bundled.markov_game import (
    WAIT,
    WAIT_WORDS,
    Player,
    board,
    joint_actions,
    joint_words,
)
from howcome.rl_explain.worlds.grid import COMPASS, COMPASS_WORDS, Cell, Position


class _Trip(NamedTuple):
    start: Cell
    passenger: Cell
    destination: Cell


_ROWS, _COLUMNS = 3, 4
_TRIPS = {"Red": _Trip((1, 0), (1, 1), (1, 3)), "Blue": _Trip((0, 3), (0, 2), (2, 2))}
_WAITING, _ABOARD, _DELIVERED = _STAGES = ("waiting", "aboard", "delivered")

_STEP = Outcome(rewards=(Reward("step", -1, "each step"),))
_CRASH = Outcome(rewards=(Reward("collision", -35, "a collision"),))
_BOARDING = Reward("pickup", 50, "picking up a passenger")
_FARE = Reward("delivery", 100, "delivering a passenger")

_COLLISION = Rule(
    "collision",
    "the taxis collide if they drive into the same cell or through each other",
    "there were no collisions",
    "crash the taxis into each other",
)
_EDGE = Rule("edge", "a taxi cannot leave the map", event="send a taxi off the map")
_STILL_WAITING = Rule("waiting", "a passenger boards only once", event="find nobody to pick up")
_BESIDE_PASSENGER = Rule(
    "passenger-here",
    "a taxi can pick up its passenger only where they are waiting",
    "a taxi could pick up its passenger from anywhere",
    "find nobody to pick up",
)
_CARRYING = Rule(
    "passenger-aboard", "an empty taxi delivers nobody", event="have nobody to drop off"
)
_AT_DESTINATION = Rule(
    "destination",
    "a passenger gets out only at their destination",
    "a taxi could drop off its passenger anywhere",
    "be in the wrong place to drop off a passenger",
)
_ALL_DELIVERED = Rule("delivered", event="deliver both passengers")


def multi_taxi() -> World:
    features = Features()
    taxis, passengers, start = [], [], list[object]()
    for name, trip in _TRIPS.items():
        position = Position.add(features, _ROWS, _COLUMNS, owner=f"{name.lower()}-")
        passenger = features.add(f"{name.lower()}-passenger", _STAGES)
        taxis.append(Player(name, position, _actions(trip, position, passenger)))
        passengers.append(passenger)
        start += [*trip.start, _WAITING]
    actions = joint_actions(taxis, _STEP, _COLLISION, _CRASH)
    done = reduce(and_, (equals(passenger, _DELIVERED) for passenger in passengers))
    arrivals = (StateEvent(_ALL_DELIVERED, done, ends=True),)
    words = {
        **COMPASS_WORDS,
        **WAIT_WORDS,
        "pickup": ("pick up", "pickup", "pick up a passenger"),
        "dropoff": ("drop off", "dropoff", "drop off a passenger"),
    }
    return World(
        name="multi-taxi",
        model=Model(tuple(features), actions, features.state(*start), arrivals),
        title="the two taxis",
        agent_noun="the dispatcher",
        description=(
            "A dispatcher steers two taxis at once, Red and Blue, each with a passenger to fetch "
            "and deliver. A step costs 1, a pickup pays 50 and a delivery 100. If the taxis "
            "collide, that costs 35 and neither moves."
        ),
        aliases=("multi taxi", "two taxis", "taxis", "cabs", "dispatcher"),
        action_words=joint_words(taxis, words),
        players=tuple(_TRIPS),
        player_words=words,
        question="east+west pickup+pickup east+south*2 dropoff+dropoff",
        picture=partial(_draw, taxis, passengers),
    )


def _actions(trip: _Trip, position: Position, passenger: Feature) -> tuple[Action, ...]:
    drives = (
        Action(
            name,
            f"drive {name}",
            (Outcome((position.move(direction),)),),
            (Precondition(_EDGE, position.has_room(direction)),),
        )
        for name, direction in COMPASS.items()
    )
    pickup = Action(
        "pickup",
        "pick up a passenger",
        (Outcome((assign(passenger, _ABOARD),), (_BOARDING,)),),
        (
            Precondition(_STILL_WAITING, equals(passenger, _WAITING)),
            Precondition(_BESIDE_PASSENGER, position.among({trip.passenger})),
        ),
    )
    dropoff = Action(
        "dropoff",
        "drop off a passenger",
        (Outcome((assign(passenger, _DELIVERED),), (_FARE,)),),
        (
            Precondition(_CARRYING, equals(passenger, _ABOARD)),
            Precondition(_AT_DESTINATION, position.among({trip.destination})),
        ),
    )
    return (WAIT, *drives, pickup, dropoff)


def _draw(taxis: Sequence[Player], passengers: Sequence[Feature], state: State) -> Board:
    marks: dict[Cell, str] = {}
    for goal, taxi, passenger in zip("xy", taxis, passengers, strict=True):
        marks[_TRIPS[taxi.name].destination] = goal
        if passenger.read(state) == _WAITING:
            marks[_TRIPS[taxi.name].passenger] = taxi.name[0].lower()
    legend = {"R": "Red", "B": "Blue", "r": "Red's passenger", "b": "Blue's passenger"}
    caption = "Red's passenger wants to go to x, and Blue's to y."
    return board(taxis, marks, state, legend, caption)
