"""What an action does in one state, in plain Python and with the names of the rules involved.

This is the definition of a model's meaning. `reachability` computes the same, fast and nameless.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from howcome.rl_explain.model.features import State, overwrite, project
from howcome.rl_explain.model.mdp import Action, Model, Outcome, Precondition, Reward, StateEvent
from howcome.rl_explain.model.rules import Rule

# Probabilities that differ by rounding alone are tied, and the intended outcome wins.
PROBABILITY_TIE = 1e-9

OUT_OF_TIME = Rule("time", "time is limited", event="run out of time")


@dataclass(frozen=True)
class Transition:
    probability: float
    state: State
    rewards: tuple[Reward, ...]
    ends: Rule | None
    outcome: Outcome
    arrival: StateEvent | None

    @property
    def reward(self) -> float:
        return sum(term.amount for term in self.rewards)


@dataclass(frozen=True)
class Step:
    """An action tried in a state. It has no transitions if it cannot be chosen there."""

    state: State
    action: Action
    unmet: Precondition | None
    transitions: tuple[Transition, ...]

    @property
    def futile(self) -> bool:
        """It fails a requirement, and does not even end the episode by that."""
        return self.unmet is not None and not any(each.ends for each in self.transitions)

    @property
    def likeliest(self) -> Transition:
        most = max(each.probability for each in self.transitions)
        return next(t for t in self.transitions if t.probability >= most - PROBABILITY_TIE)


def step(model: Model, state: State, action: Action) -> Step:
    """Try an action. In a merged state, this averages over its members by their weights."""
    transitions = []
    for codes, weight in model.merged.weights.items():
        member = overwrite(state, model.merged.features, codes)
        outcomes = _outcomes(member, action)
        total = sum(outcome.probability for outcome in outcomes)
        for outcome in outcomes:
            probability = weight * outcome.probability / total
            transitions.append(_transition(model, member, outcome, probability))
    total = sum(each.probability for each in transitions)
    scaled = tuple(replace(each, probability=each.probability / total) for each in transitions)
    return Step(state, action, _unmet(state, action), scaled)


def replay(model: Model, names: Iterable[str]) -> Iterator[Step]:
    """Follow actions from the start along their likeliest outcomes, for as long as it can."""
    state = model.start
    for name in names:
        if name not in model.named:
            return
        taken = step(model, state, model.named[name])
        yield taken
        if not taken.transitions or taken.likeliest.ends:
            return
        state = taken.likeliest.state


def _unmet(state: State, action: Action) -> Precondition | None:
    failed = [need for need in action.preconditions if not need.condition.holds(state)]
    return min(failed, key=lambda need: need.otherwise is not None, default=None)


def _outcomes(state: State, action: Action) -> list[Outcome]:
    unmet = _unmet(state, action)
    if unmet:
        return [unmet.otherwise] if unmet.otherwise else []
    return [each for each in action.outcomes if each.probability > 0 and each.when.holds(state)]


def _transition(model: Model, state: State, outcome: Outcome, probability: float) -> Transition:
    codes = list(state)
    for effect in outcome.effects:
        code = effect.table.get(project(state, effect.sources))
        if code is not None and effect.when.holds(state):
            codes[effect.feature.index] = code
    if model.clock:
        codes[model.clock.index] += 1
    after = tuple(codes)

    rewards = [term for term in outcome.rewards if term.when.holds(state)]
    ends = outcome.ends
    arrival = None if ends else model.arrival(after)
    if arrival:
        rewards += [term for term in arrival.rewards if term.when.holds(after)]
        ends = arrival.rule if arrival.ends else None
    if model.clock and after[model.clock.index] == len(model.clock.values) - 1:
        ends = ends or OUT_OF_TIME

    after = overwrite(after, model.merged.features, next(iter(model.merged.weights)))
    return Transition(probability, after, tuple(rewards), ends, outcome, arrival)
