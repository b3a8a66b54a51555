"""The observer does not reckon with chance."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from howcome.rl_explain.model import ALWAYS, Action, Model, Outcome, Rule
from howcome.rl_explain.model.conditions import AllOf
from howcome.rl_explain.phrases import say
from howcome.rl_explain.transforms.transform import Transform


@dataclass(frozen=True, eq=False)
class _Determinization(Transform):
    @property
    def target(self) -> str:
        return f"chance:{self.rule.subject}"

    def _sides(self, action: Action) -> list[Rule]:
        """The ways in which this transform's chance can fall, for one action."""
        rules = dict.fromkeys(rule for outcome in action.outcomes for rule in outcome.rules)
        return [rule for rule in rules if rule.subject == self.rule.subject]


@dataclass(frozen=True, eq=False)
class LikelyOutcome(_Determinization):
    """Single-outcome determinization: wherever chance can fall as `rule` says, it does."""

    kind = "likely_outcome"

    def apply(self, model: Model) -> Model:
        return model.with_actions(lambda action: _settle(action, self.rule))


@dataclass(frozen=True, eq=False)
class AllOutcomes(_Determinization):
    """All-outcome determinization: a variant of the action for each way that chance can fall."""

    kind = "all_outcomes"

    def apply(self, model: Model) -> Model:
        variants = (
            [_settle(action, side) for side in self._sides(action)] or [action]
            for action in model.actions
        )
        return replace(model, actions=tuple(action for each in variants for action in each))


def _settle(action: Action, side: Rule) -> Action:
    kept = [each for each in action.outcomes if side in each.rules and each.probability > 0]
    if not kept:
        return action
    if any(outcome.when is ALWAYS for outcome in kept):
        return replace(action, outcomes=tuple(kept))
    elsewhere = AllOf(tuple(~outcome.when for outcome in kept))
    outcomes: list[Outcome] = [
        each if each in kept else replace(each, when=each.when & elsewhere)
        for each in action.outcomes
    ]
    return replace(action, outcomes=tuple(outcomes))


def ground(model: Model) -> Iterator[Transform]:
    """Every outcome is a candidate, since any may be the likeliest or the most desired."""
    sides = dict.fromkeys(
        rule
        for action in model.actions
        if len(action.outcomes) > 1
        for outcome in action.outcomes
        for rule in outcome.rules
        if rule.without and outcome.probability > 0
    )
    yield from map(LikelyOutcome, sides)
    for subject, fact in {rule.subject: rule.fact for rule in sides}.items():
        yield AllOutcomes(Rule(subject, fact, say("all_outcomes.without")))
