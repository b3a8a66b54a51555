"""The observer believes in a requirement that does not exist."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from howcome.rl_explain.model import Action, Condition, Model, Precondition, Rule, at
from howcome.rl_explain.model.world import World
from howcome.rl_explain.phrases import say
from howcome.rl_explain.solver.trajectory import StateAction
from howcome.rl_explain.transforms.transform import Standing, Transform


@dataclass(frozen=True, eq=False)
class PreconditionAddition(Transform):
    """Makes an action impossible to choose unless a condition holds."""

    kind = "precondition_addition"
    enables = False
    local = True

    action: str
    condition: Condition

    @property
    def standing(self) -> Standing:
        return Standing.INVENTED

    def apply(self, model: Model) -> Model:
        return self._with_actions(model, self._restrict)

    def _restrict(self, action: Action) -> Action:
        if action.name != self.action:
            return action
        needs = (*action.preconditions, Precondition(self.rule, self.condition))
        return replace(action, preconditions=needs)


def ground(world: World, moves: Iterable[StateAction]) -> Iterator[Transform]:
    """Forbid each of the agent's moves where it makes it, like a wall that is not there.

    What it does at a place besides moving is left alone: a ban on that forbids the task itself.
    In a world without places, an action is forbidden outright, like a road that is closed.
    """
    for state, name in moves:
        if world.place and not world.is_move(name):
            continue
        action, place = world.model.named[name].phrase, world.locate(state)
        if place:
            action = f"{action} {say('at_place', place=place)}"
        values = ((each.name, each.read(state)) for each in world.place)
        where = ",".join(f"{feature}={value}" for feature, value in values if value is not False)
        rule = Rule(
            f"{name}@{where}" if where else name,
            say("addition.fact", agent=world.agent_noun, action=action),
            say("addition.without", action=action),
        )
        yield PreconditionAddition(rule, name, ~at(world.place, state))
