"""Splitting the rewards of a sampled model into the terms that its environment names in `info`."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace

from howcome.rl_explain.model import Action, Model, Outcome, Reward, State
from howcome.rl_explain.model.conditions import Among
from howcome.rl_explain.phrases import say
from howcome.rl_explain.worlds.gym.reward_terms import Term

_DIGITS = 9

Parts = Mapping[tuple[Hashable, int, float], Sequence[float]]
"""For an observation, an action's position and the reward, what each term gave."""


def split_rewards(
    model: Model, keys: Mapping[State, Hashable], terms: Sequence[Term], parts: Parts
) -> Model:
    """Every step pays what it did before."""
    nouns = {each.name: say("gym.term_noun", name=each.name.replace("_", " ")) for each in terms}
    nouns["rest"] = say("gym.rest_noun")

    def split(position: int, outcome: Outcome) -> Outcome:
        if not (isinstance(outcome.when, Among) and outcome.rewards):
            return outcome
        (whole,) = outcome.rewards
        where: dict[tuple[str, float], set[State]] = defaultdict(set)
        for state in outcome.when.rows:
            amounts = parts.get((keys[state], position, whole.amount), [0.0] * len(terms))
            for name, amount in zip(nouns, [*amounts, whole.amount - sum(amounts)], strict=True):
                where[name, round(amount, _DIGITS)].add(state)
        rewards = (
            Reward(name, amount, nouns[name], Among(model.features, frozenset(states)))
            for (name, amount), states in where.items()
            if amount
        )
        return replace(outcome, rewards=tuple(rewards))

    def with_terms(position: int, action: Action) -> Action:
        return replace(action, outcomes=tuple(split(position, each) for each in action.outcomes))

    return replace(model, actions=tuple(with_terms(*each) for each in enumerate(model.actions)))
