"""The observer does not know of a requirement, or of a hazard."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from howcome.rl_explain.model import Action, Condition, Model, Precondition, Rule, StateEvent, at
from howcome.rl_explain.model.dynamics import Step
from howcome.rl_explain.transforms.transform import Standing, Transform

# A path that breaks more rules than this is beyond any depth that can be searched.
_MOST_OBSTACLES = 8


@dataclass(frozen=True, eq=False)
class PreconditionRelaxation(Transform):
    """Drops a rule from every action and arrival that has it."""

    kind = "precondition_relaxation"

    defines_task: bool = False

    @property
    def standing(self) -> Standing:
        return Standing.TASK if self.defines_task else Standing.RULE

    def apply(self, model: Model) -> Model:
        arrivals = tuple(each for each in model.arrivals if each.rule.name != self.rule.name)
        return replace(self._with_actions(model, self._relax), arrivals=arrivals)

    def _relax(self, action: Action) -> Action:
        needs = tuple(need for need in action.preconditions if need.rule.name != self.rule.name)
        return action if needs == action.preconditions else replace(action, preconditions=needs)


@dataclass(frozen=True, eq=False)
class NarrowRelaxation(Transform):
    """Lifts the rule `general` only where `exempt` holds: for one action, or else on arrival."""

    kind = "precondition_relaxation"
    local = True

    general: Rule
    exempt: Condition
    action: str | None

    def apply(self, model: Model) -> Model:
        if self.action is None:
            return replace(model, arrivals=tuple(map(self._spare, model.arrivals)))
        return self._with_actions(model, self._relax)

    def _spare(self, arrival: StateEvent) -> StateEvent:
        if arrival.rule != self.general:
            return arrival
        return replace(arrival, condition=arrival.condition & ~self.exempt)

    def _relax(self, action: Action) -> Action:
        if action.name != self.action:
            return action
        return replace(action, preconditions=tuple(map(self._waive, action.preconditions)))

    def _waive(self, need: Precondition) -> Precondition:
        if need.rule != self.general:
            return need
        return replace(need, condition=need.condition | self.exempt)


def ground(model: Model) -> Iterator[Transform]:
    """One transform for each rule. Those of an action that just ends the episode set the task."""
    defines_task: dict[Rule, bool] = {}
    for action in model.actions:
        finishes = all(outcome.ends for outcome in action.outcomes)
        for need in action.preconditions:
            defines_task[need.rule] = finishes and defines_task.get(need.rule, True)
    defines_task |= {arrival.rule: False for arrival in model.arrivals}
    return (PreconditionRelaxation(*each) for each in defines_task.items() if each[0].without)


def obstacles(model: Model, path: Callable[[Model], Iterable[Step]]) -> list[Transform]:
    """The narrowest relaxation of each rule that a path runs into, in that order."""
    found: list[Transform] = []
    while len(found) < _MOST_OBSTACLES:
        relaxation = next(filter(None, map(_relaxation, path(model))), None)
        if relaxation is None:
            break
        found.append(relaxation)
        model = relaxation.apply(model)
    return found


def _relaxation(step: Step) -> Transform | None:
    met = step.unmet or (step.likeliest.arrival if step.transitions else None)
    if met is None or not met.rule.without:
        return None
    if met.instance is None:
        return PreconditionRelaxation(met.rule)
    state, action = (step.state, step.action.name) if step.unmet else (step.likeliest.state, None)
    rule = replace(met.instance(state), subject=met.rule.subject)
    return NarrowRelaxation(rule, met.rule, at(met.condition.reads(), state), action)
