"""A what-if: something that is down to chance happens more or less often. No search tries it."""

from collections import defaultdict
from dataclasses import dataclass, replace

from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model import Action, Condition, Model, Outcome, Rule
from howcome.rl_explain.phrases import number, say
from howcome.rl_explain.transforms.transform import Standing, Transform


@dataclass(frozen=True, eq=False)
class Chance(Transform):
    """Wherever `event` can happen, it does with this `probability`."""

    kind = "parameter"

    event: str
    probability: float

    @classmethod
    def of(cls, rule: Rule, probability: float) -> "Chance":
        if not 0 <= probability <= 1:
            raise InputError(f"A chance must be from 0 to 1, not {probability}.")
        without = say("chance.without", event=rule.event, percent=number(100 * probability))
        changed = replace(rule, name=f"{rule.subject}={probability:g}", without=without)
        return cls(changed, rule.event, probability)

    @property
    def standing(self) -> Standing:
        return Standing.NUMBER

    def apply(self, model: Model) -> Model:
        return self._with_actions(model, self._reweigh)

    def _reweigh(self, action: Action) -> Action:
        totals: dict[tuple[Condition, bool], float] = defaultdict(float)
        for outcome in action.outcomes:
            totals[outcome.when, self._happens(outcome)] += outcome.probability

        def reweighed(outcome: Outcome) -> Outcome:
            happens = self._happens(outcome)
            if not (totals[outcome.when, True] and totals[outcome.when, False]):
                return outcome
            share = outcome.probability / totals[outcome.when, happens]
            side = self.probability if happens else 1 - self.probability
            return replace(outcome, probability=share * side)

        outcomes = (reweighed(outcome) for outcome in action.outcomes)
        return replace(action, outcomes=tuple(each for each in outcomes if each.probability))

    def _happens(self, outcome: Outcome) -> bool:
        return any(rule.event == self.event for rule in outcome.rules)


def events(model: Model) -> dict[str, Rule]:
    """What can happen by chance, each with one of its rules."""
    outcomes = (outcome for action in model.actions for outcome in action.outcomes)
    return {rule.event: rule for each in outcomes for rule in each.rules if rule.event}
