"""A world written in Python, checked and explained.

python examples/own_world.py
howcome why examples/own_world.py:corridor --expect "forward*3"
"""

from howcome.rl_explain import World, check_world, explain
from howcome.rl_explain.model import (
    Action,
    Features,
    Model,
    Outcome,
    Precondition,
    Reward,
    Rule,
    StateEvent,
    assign,
    equals,
    shift,
)


def corridor():
    features = Features()
    room = features.add("room", range(5))
    key = features.add("key", ("on the floor", "in hand"))
    step = (Reward("step", -1, "each step"),)
    locked = Rule("door", "the last door needs the key", "the last door were open")
    can_pass = ~equals(room, 3) | equals(key, "in hand")
    actions = (
        Action(
            "forward",
            "go forward",
            (Outcome((shift(room, 1),), step),),
            (Precondition(locked, can_pass),),
        ),
        Action("back", "go back", (Outcome((shift(room, -1),), step),)),
        Action(
            "take",
            "take the key",
            (Outcome((assign(key, "in hand"),), step),),
            (Precondition(Rule("key-here"), equals(room, 0)),),
        ),
    )
    out = StateEvent(Rule("exit", event="get out"), equals(room, 4), ends=True)
    model = Model(tuple(features), actions, features.state(1, "on the floor"), (out,))
    return World(name="corridor", model=model, agent_noun="the robot", place=(room,))


if __name__ == "__main__":
    world = corridor()
    print(check_world(world) or "Nothing is wrong with the world.")
    print(explain(world, "forward*3").text)
