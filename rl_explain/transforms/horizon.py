"""The observer has the agent's patience or its time wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from howcome.rl_explain.model import Feature, Model, Rule, State
from howcome.rl_explain.phrases import number, say, steps
from howcome.rl_explain.transforms.transform import Standing, Transform

_DISCOUNTS = (0.999, 0.99, 0.9, 0.5)
_SHARES_OF_TIME = (0.75, 0.5)


@dataclass(frozen=True, eq=False)
class _Horizon(Transform):
    @property
    def standing(self) -> Standing:
        return Standing.NUMBER

    @property
    def target(self) -> str:
        return self.kind


@dataclass(frozen=True, eq=False)
class Discount(_Horizon):
    kind = "discount"
    enables = False

    discount: float

    def apply(self, model: Model) -> Model:
        return replace(model, discount=self.discount)


@dataclass(frozen=True, eq=False)
class TimeLimit(_Horizon):
    """Ends the episode after a number of steps, by a clock that is the model's last feature."""

    kind = "time_limit"

    clock: Feature

    @classmethod
    def of(cls, model: Model, limit: int) -> "TimeLimit":
        if model.clock:
            fact = say("time_limit.fact", steps=steps(len(model.clock.values) - 1))
        else:
            fact = say("time_limit.unlimited")
        without = say("time_limit.without", steps=steps(limit))
        index = model.clock.index if model.clock else len(model.features)
        clock = Feature(index, "steps", tuple(range(limit + 1)))
        return cls(Rule(str(limit), fact, without, subject="time"), clock)

    def apply(self, model: Model) -> Model:
        features = (*model.features[: self.clock.index], self.clock)
        start = self.map_state(model.start)
        return replace(model, features=features, start=start, clock=self.clock)

    def map_state(self, state: State) -> State:
        taken = state[self.clock.index] if len(state) > self.clock.index else 0
        return (*state[: self.clock.index], min(taken, len(self.clock.values) - 2))


def ground(model: Model, steps_needed: int) -> Iterator[Transform]:
    """Time limits are shares of the steps that the agent needs, and twice a limit that exists."""
    certain = all(len(action.outcomes) == 1 for action in model.actions)
    amounts = {reward.amount for reward in model.rewards()}
    if certain and len(amounts) == 1 and not model.clock:
        return  # The shortest path is the best at any discount, and in any time.

    fact = say("discount.fact", loss=_loss(model.discount))
    for discount in sorted(_DISCOUNTS, key=lambda each: abs(each - model.discount)):
        if discount != model.discount:
            patience = "more" if discount > model.discount else "less"
            without = say(f"discount.{patience}", loss=_loss(discount))
            yield Discount(Rule(str(discount), fact, without, subject="discount"), discount)

    limits = [int(share * steps_needed) for share in _SHARES_OF_TIME]
    if model.clock:
        limits.insert(0, 2 * (len(model.clock.values) - 1))
    yield from (TimeLimit.of(model, limit) for limit in dict.fromkeys(limits) if limit)


def _loss(discount: float) -> str:
    return number(round(100 * (1 - discount), 5))
