"""The effect of a ground action as outcomes, one for each way in which its chances can fall."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from statistics import median

from plado import pddl

from howcome.rl_explain.model import ALWAYS, Condition, Effect, Outcome, Reward, assign
from howcome.rl_explain.model.dynamics import PROBABILITY_TIE
from howcome.rl_explain.phrases import say
from howcome.rl_explain.worlds.pddl import syntax
from howcome.rl_explain.worlds.pddl.formulas import NEVER, Formulas, all_of
from howcome.rl_explain.worlds.pddl.reading import mistake
from howcome.rl_explain.worlds.pddl.syntax import Atom, Binding
from howcome.rl_explain.worlds.pddl.vocabulary import Vocabulary

MAX_OUTCOMES = 256


@dataclass(frozen=True)
class _Ground:
    """`imagined`: the action exists only for an observer who overlooks a static requirement."""

    schema: pddl.Action
    imagined: bool


class Effects:
    def __init__(self, formulas: Formulas, words: Vocabulary) -> None:
        self._formulas = formulas
        self._task = formulas.task
        self._words = words
        self._assignments: dict[tuple[Atom, bool, Condition], Effect] = {}
        self._step = () if self._task.has_costs else (Reward("step", -1, say("pddl.each_step")),)

    def outcomes(
        self, schema: pddl.Action, binding: Binding, imagined: bool
    ) -> tuple[Outcome, ...]:
        outcomes = self._expand(_Ground(schema, imagined), schema.effect, binding, ALWAYS)
        return tuple(map(self._finished, outcomes))

    def _finished(self, outcome: Outcome) -> Outcome:
        """Additions win over deletions. A die that is cast twice has a side only if both agree."""
        effects = sorted(outcome.effects, key=lambda effect: effect.table[()])
        sides = dict.fromkeys(outcome.rules)
        casts = Counter(side.subject for side in sides)
        rules = tuple(side for side in sides if casts[side.subject] == 1)
        rewards = (*self._step, *outcome.rewards)
        return Outcome(tuple(effects), rewards, outcome.probability, rules=rules)

    def _expand(
        self, action: _Ground, effect: pddl.ActionEffect, binding: Binding, when: Condition
    ) -> list[Outcome]:
        match effect:
            case pddl.AtomEffect():
                return [Outcome((self._assignment(syntax.bind(effect, binding), True, when),))]
            case pddl.NegativeEffect():
                deleted = syntax.bind(effect.atom, binding)
                return [Outcome((self._assignment(deleted, False, when),))]
            case pddl.ConjunctiveEffect():
                parts = (self._expand(action, each, binding, when) for each in effect.effects)
                return _together(action, parts)
            case pddl.UniversalEffect(effect=body):
                required = self._task.static_atoms(getattr(body, "condition", None))
                cases = self._task.bindings(effect.parameters, binding, required)
                return _together(action, (self._expand(action, body, c, when) for c in cases))
            case pddl.ConditionalEffect():
                when = all_of([when, self._formulas.condition(effect.condition, binding)])
                if when is NEVER:
                    return [Outcome()]
                return self._expand(action, effect.effect, binding, when)
            case pddl.ProbabilisticEffect():
                return self._chance(action, effect, binding, when)
        return [Outcome(rewards=(self._payment(action, effect, binding, when),))]

    def _assignment(self, atom: Atom, value: bool, when: Condition) -> Effect:
        if (atom, value, when) not in self._assignments:
            rule = None if value else self._words.used_up(atom[0])
            feature = self._formulas.feature(atom)
            self._assignments[atom, value, when] = assign(feature, value, when=when, rule=rule)
        return self._assignments[atom, value, when]

    def _chance(
        self, action: _Ground, die: pddl.ProbabilisticEffect, binding: Binding, when: Condition
    ) -> list[Outcome]:
        sides = [(syntax.number(each.probability.value_str), each.effect) for each in die.outcomes]
        rest = (1 - sum(chance for chance, _ in sides), pddl.ConjunctiveEffect([]))
        # Where the action does something for certain, chance only adds a side effect, and the
        # intended outcome is that it does not.
        certain = len([*syntax.changes(action.schema.effect)]) > len([*syntax.changes(die)])
        sides = [rest, *sides] if certain else [*sides, rest]
        return [
            replace(
                outcome,
                probability=chance * outcome.probability,
                rules=(self._words.side(die, effect), *outcome.rules),
            )
            for chance, effect in sides
            if chance > PROBABILITY_TIE
            for outcome in self._expand(action, effect, binding, when)
        ]

    def _payment(
        self, action: _Ground, effect: pddl.NumericEffect, binding: Binding, when: Condition
    ) -> Reward:
        amount = self._formulas.value(effect.expression, binding)
        if amount is None:
            if not action.imagined:
                name = syntax.written(syntax.ground_name(action.schema, binding))
                raise mistake(effect.variable.name, f"The problem gives no cost for {name}.")
            amount = median([each for each in self._task.numbers.values() if each] or [1])
        amount *= self._task.accounts[effect.variable.name]
        amount *= 1 if isinstance(effect, pddl.IncreaseEffect) else -1
        name = action.schema.name if amount <= 0 else f"{action.schema.name}-bonus"
        return Reward(name, amount, self._words.doing(action.schema), when)


def _together(action: _Ground, parts: Iterable[list[Outcome]]) -> list[Outcome]:
    """Independent effects at once."""
    joint = [Outcome()]
    for part in parts:
        if len(joint) * len(part) > MAX_OUTCOMES:
            name = action.schema.name
            raise mistake(name, f"{name} has more than the limit of {MAX_OUTCOMES} outcomes.")
        joint = [one & other for one in joint for other in part]
    return joint
