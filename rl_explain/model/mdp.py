"""The factored Markov decision process.

All parts are frozen and compare by identity. A transform shares the parts that it leaves alone,
and whatever was compiled for them.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from math import prod

from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model.conditions import ALWAYS, Condition
from howcome.rl_explain.model.effects import Effect
from howcome.rl_explain.model.features import Feature, State
from howcome.rl_explain.model.rules import Rule

NO_DISCOUNT = 1 - 1e-9
"""Stands for a discount of 1. Among equal ways, it prefers one that ends to one that dawdles."""


@dataclass(frozen=True, eq=False)
class Reward:
    """A named term of the reward. `noun` is what is paid for: "each step"."""

    name: str
    amount: float
    noun: str
    when: Condition = ALWAYS


@dataclass(frozen=True, eq=False)
class Outcome:
    """One way in which an action can turn out.

    Attributes:
        probability: Relative to the action's other outcomes whose `when` holds.
        ends: The rule by which the episode ends here, if it does.
        rules: What chance did here. The `without` of each describes a world in which it always
            does so, and rules with one subject are the sides of one die.
        harm: The rule by which it goes badly although the episode goes on, as in a fall.
    """

    effects: tuple[Effect, ...] = ()
    rewards: tuple[Reward, ...] = ()
    probability: float = 1.0
    when: Condition = ALWAYS
    ends: Rule | None = None
    rules: tuple[Rule, ...] = ()
    harm: Rule | None = None

    def __and__(self, other: "Outcome") -> "Outcome":
        """Two independent outcomes at once."""
        return Outcome(
            self.effects + other.effects,
            self.rewards + other.rewards,
            self.probability * other.probability,
            self.when if other.when is ALWAYS else self.when & other.when,
            self.ends or other.ends,
            self.rules + other.rules,
            self.harm or other.harm,
        )


@dataclass(frozen=True, eq=False)
class Precondition:
    """A requirement of an action.

    Attributes:
        otherwise: What comes of trying regardless. With none, the action cannot be chosen.
        instance: Names the case of the rule that is met in a state ("the wall east of ..."), so
            that a relaxation can be narrowed to it.
    """

    rule: Rule
    condition: Condition
    otherwise: Outcome | None = None
    instance: Callable[[State], Rule] | None = None


@dataclass(frozen=True, eq=False)
class Action:
    """A ground or joint action. `phrase` follows "to": "drive north".

    The first precondition that fails decides what happens. The intended outcome comes first.
    Actions that share a name are variants, any of which meets an expectation of that name.
    """

    name: str
    phrase: str
    outcomes: tuple[Outcome, ...]
    preconditions: tuple[Precondition, ...] = ()

    def all_outcomes(self) -> Iterator[Outcome]:
        """The outcomes of success, then those of failure."""
        yield from self.outcomes
        yield from (need.otherwise for need in self.preconditions if need.otherwise)

    def with_outcomes(self, change: Callable[[Outcome], Outcome]) -> "Action":
        """The action with every outcome changed, or itself if `change` leaves them all alone."""
        outcomes = tuple(change(outcome) for outcome in self.outcomes)
        needs = tuple(_with_failure(need, change) for need in self.preconditions)
        if outcomes == self.outcomes and needs == self.preconditions:
            return self
        return Action(self.name, self.phrase, outcomes, needs)


def _with_failure(need: Precondition, change: Callable[[Outcome], Outcome]) -> Precondition:
    failure = need.otherwise and change(need.otherwise)
    return need if failure is need.otherwise else replace(need, otherwise=failure)


@dataclass(frozen=True, eq=False)
class StateEvent:
    """What happens on reaching a state, by whatever action: a goal, a hole.

    Only the first arrival whose condition holds counts. Its rewards read the state reached.
    """

    rule: Rule
    condition: Condition
    rewards: tuple[Reward, ...] = ()
    ends: bool = False
    instance: Callable[[State], Rule] | None = None


@dataclass(frozen=True, eq=False)
class Merge:
    """States that differ only in `features` are one state, weighted by the codes of those."""

    features: tuple[Feature, ...]
    weights: Mapping[tuple[int, ...], float]


@dataclass(frozen=True, eq=False)
class Model:
    """A factored MDP.

    Attributes:
        dead_end: The reward of every further step once no action can be chosen.
        clock: A feature that counts steps. The episode ends when it reaches its last value.
        merges: The state reductions in force.
    """

    features: tuple[Feature, ...]
    actions: tuple[Action, ...]
    start: State
    arrivals: tuple[StateEvent, ...] = ()
    discount: float = 0.99
    dead_end: float = 0.0
    clock: Feature | None = None
    merges: tuple[Merge, ...] = ()

    def __post_init__(self) -> None:
        if not 0 < self.discount <= 1:
            raise InputError(f"The discount must be above 0 and at most 1, not {self.discount}.")
        object.__setattr__(self, "discount", min(self.discount, NO_DISCOUNT))

    @cached_property
    def named(self) -> Mapping[str, Action]:
        """The first action of each name, in the model's order."""
        first: dict[str, Action] = {}
        for action in self.actions:
            first.setdefault(action.name, action)
        return first

    @cached_property
    def merged(self) -> Merge:
        """All merges as one. Its first row of codes stands for the merged state."""
        features = tuple(feature for merge in self.merges for feature in merge.features)
        weights = {
            tuple(code for codes, _ in rows for code in codes): prod(share for _, share in rows)
            for rows in product(*(merge.weights.items() for merge in self.merges))
        }
        return Merge(features, weights)

    def rewards(self) -> Iterator[Reward]:
        for action in self.actions:
            for outcome in action.all_outcomes():
                yield from outcome.rewards
        for arrival in self.arrivals:
            yield from arrival.rewards

    def arrival(self, state: State) -> StateEvent | None:
        return next((arrival for arrival in self.arrivals if arrival.condition.holds(state)), None)

    def with_actions(self, change: Callable[[Action], Action]) -> "Model":
        return replace(self, actions=tuple(change(action) for action in self.actions))
