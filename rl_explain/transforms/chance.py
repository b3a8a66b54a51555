"""A what-if: something that is down to chance happens more or less often. No search tries it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model import Action, Condition, Model, Outcome, Rule
from howcome.rl_explain.model.conditions import Among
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
        totals = _totals(action, self.event)

        def probability(outcome: Outcome, case: Hashable) -> float:
            happens = _happens(outcome, self.event)
            if not (totals[case, True] and totals[case, False]):
                return outcome.probability
            side = self.probability if happens else 1 - self.probability
            return outcome.probability / totals[case, happens] * side

        def reweighed(outcome: Outcome) -> Iterator[Outcome]:
            """An outcome is split if its rivals, and so its new chance, differ between states."""
            rows: dict[float, list[tuple[int, ...]]] = defaultdict(list)
            for case, row in _cases(outcome.when):
                rows[probability(outcome, case)].append(row)
            for chance, alike in rows.items():
                when = outcome.when
                if isinstance(when, Among) and len(rows) > 1:
                    when = Among(when.features, frozenset(alike))
                yield replace(outcome, probability=chance, when=when)

        outcomes = (part for outcome in action.outcomes for part in reweighed(outcome))
        return replace(action, outcomes=tuple(each for each in outcomes if each.probability))


def events(model: Model) -> dict[str, Rule]:
    """What can happen by chance, each with one of its rules."""
    outcomes = (outcome for action in model.actions for outcome in action.outcomes)
    return {rule.event: rule for each in outcomes for rule in each.rules if rule.event}


def usual(model: Model, event: str) -> float:
    """Give the highest chance that one step has of an event."""
    chances = []
    for action in model.actions:
        totals = _totals(action, event)
        cases = [case for case, happens in totals if happens and totals[case, True]]
        chances += [totals[it, True] / (totals[it, True] + totals[it, False]) for it in cases]
    return max(chances, default=0.0)


def _totals(action: Action, event: str) -> dict[tuple[Hashable, bool], float]:
    """For each case, add up the outcomes in which the event happens, and the others."""
    totals: dict[tuple[Hashable, bool], float] = defaultdict(float)
    for outcome in action.outcomes:
        happens = _happens(outcome, event)
        for case, _ in _cases(outcome.when):
            totals[case, happens] += outcome.probability
    return totals


def _cases(when: Condition) -> list[tuple[Hashable, tuple[int, ...]]]:
    """List the cases of a condition, each with its row of codes. Rival outcomes share a case.

    In a model that was read from a table, each outcome lists its own states, and those overlap.
    """
    if isinstance(when, Among):
        names = tuple(feature.name for feature in when.features)
        return [((names, row), row) for row in when.rows]
    return [(when, ())]


def _happens(outcome: Outcome, event: str) -> bool:
    return any(rule.event == event for rule in outcome.rules)
