"""The observer has a cost or a bonus wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from howcome.rl_explain.model import Model, Outcome, Reward, Rule, StateEvent
from howcome.rl_explain.phrases import number, say
from howcome.rl_explain.transforms.transform import Standing, Transform

# Both grids start with the smallest change, which is the one reported when several work.
_FACTORS = (0.5, 2, 0.1, 10, 0)
_NEW_COSTS = (0.01, 0.1, 1)  # for a term that is zero, as shares of the largest term

Paying = TypeVar("Paying", Outcome, StateEvent)


@dataclass(frozen=True, eq=False)
class RewardChange(Transform):
    """Replaces each amount `x` of a reward term by `factor * x + offset`."""

    kind = "reward"
    enables = False

    term: str
    factor: float
    offset: float = 0.0

    @property
    def standing(self) -> Standing:
        return Standing.NUMBER

    @property
    def target(self) -> str:
        return f"{self.kind}:{self.term}"

    def apply(self, model: Model) -> Model:
        model = self._with_actions(model, lambda action: action.with_outcomes(self._reprice))
        return replace(model, arrivals=tuple(map(self._reprice, model.arrivals)))

    def _reprice(self, part: Paying) -> Paying:
        if all(reward.name != self.term for reward in part.rewards):
            return part
        rewards = tuple(
            replace(term, amount=self.factor * term.amount + self.offset)
            if term.name == self.term
            else term
            for term in part.rewards
        )
        return replace(part, rewards=rewards)


def ground(model: Model) -> Iterator[Transform]:
    """List the changes to a model's reward terms."""
    by_size = sorted(model.rewards(), key=lambda reward: abs(reward.amount))
    terms = {reward.name: reward for reward in (*model.rewards(), *by_size)}
    varied = {reward.name for reward in by_size if reward.amount != terms[reward.name].amount}
    largest = max((abs(term.amount) for term in terms.values()), default=0) or 1
    for term in terms.values():
        if not term.amount:
            yield from (_change(term, 1, -share * largest) for share in _NEW_COSTS)
        # Scaling the only term changes no preference.
        elif len(terms) > 1:
            change = _rescale if term.name in varied else _change
            yield from (change(term, factor) for factor in _FACTORS)


def repriced(term: Reward, amount: float) -> RewardChange:
    """The term at another amount. If it has many, the others keep their proportion to this one."""
    return _change(term, amount / term.amount) if term.amount else _change(term, 1, amount)


def _change(term: Reward, factor: float, offset: float = 0.0) -> RewardChange:
    amount = factor * term.amount + offset
    words = {"noun": term.noun, "old": _size(term.amount), "new": _size(amount)}
    verb = "pays" if term.amount > 0 else "costs"
    new_verb = ("pays" if amount > 0 else "costs") if amount else verb
    is_resized = amount * term.amount > 0
    fact = f"reward.{verb}.fact"
    if words["old"] in term.noun.split():  # Such a term is known only by its amount.
        fact = "reward.no_larger" if abs(amount) > abs(term.amount) else "reward.so_large"
        is_resized = False
    rule = Rule(
        f"{term.name}={amount:g}",
        say(fact, **words),
        say(f"reward.{new_verb}.{'resized' if is_resized else 'without'}", **words),
        subject=f"reward:{term.name}",
    )
    return RewardChange(rule, term.name, factor, offset)


def _rescale(term: Reward, factor: float) -> RewardChange:
    """For a term with many amounts, such as the lengths of roads."""
    words = {"noun": term.noun, "factor": number(factor)}
    rule = Rule(
        f"{term.name}*{factor:g}",
        say("reward.varied.fact", **words),
        say(f"reward.varied.{'resized' if factor else 'without'}", **words),
        subject=f"reward:{term.name}",
    )
    return RewardChange(rule, term.name, factor)


def _size(amount: float) -> str:
    return number(abs(amount)) if amount else say("nothing")
