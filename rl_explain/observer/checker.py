"""Checking a world that someone has written."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model import Action, Model
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.model.reachability import END, STUCK
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.parsing import parse_plan


def check_world(world: World) -> list[str]:
    """What is wrong with a world, a sentence each. An empty list means that nothing is."""
    problems = [*_in_model(world.model), *_in_words(world)]
    return problems or list(_in_behaviour(world))


def _in_model(model: Model) -> Iterator[str]:
    if not model.actions:
        yield "The model has no actions."
    for kind, parts in (("features", model.features), ("actions", model.actions)):
        for name, times in Counter(part.name for part in parts).items():
            if times > 1:
                yield f"{times} {kind} are named {name!r}."
    for feature, code in zip(model.features, model.start, strict=True):
        if code not in range(len(feature.values)):
            yield f"The start has no valid value of {feature.name!r}. Use Features.state."
    for action in model.actions:
        yield from (
            f"The action {action.name!r} {problem}" for problem in _in_action(model, action)
        )
    for reward in model.rewards():
        if not np.isfinite(reward.amount):
            yield f"The reward {reward.name!r} is {reward.amount}, which is no finite number."


def _in_action(model: Model, action: Action) -> Iterator[str]:
    if not any(outcome.probability > 0 for outcome in action.outcomes):
        yield "has no outcome that can happen."
    if any(outcome.probability < 0 for outcome in action.outcomes):
        yield "has an outcome with a negative probability."
    used = [feature for need in action.preconditions for feature in need.condition.reads()]
    for outcome in action.all_outcomes():
        used += [
            feature for effect in outcome.effects for feature in (effect.feature, *effect.sources)
        ]
    for name in dict.fromkeys(feature.name for feature in used if feature not in model.features):
        yield f"uses the feature {name!r}, which is not in the model."
    for need in action.preconditions:
        if need.rule.without and not need.rule.fact:
            yield f"has the rule {need.rule.name!r}, which can be doubted but states no fact."


def _in_words(world: World) -> Iterator[str]:
    for name in world.action_words.keys() - world.model.named.keys():
        yield f"action_words names {name!r}, which is no action."
    for feature in world.place:
        if feature not in world.model.features:
            yield f"The place {feature.name!r} is not a feature of the model."


def _in_behaviour(world: World) -> Iterator[str]:
    try:
        graph = explore(world.model)
        if world.question:
            parse_plan(world, world.question)
    except InputError as error:
        yield str(error)
        return
    if graph.action[0] == STUCK:
        yield "No action can be chosen at the start."
    if not graph.reward.any():
        yield "No reward can ever be had, so every way is as good as any other."
    if (
        any(arrival.ends for arrival in world.model.arrivals)
        and not (graph.successor == END).any()
    ):
        yield "No arrival that ends the episode can be reached from the start."
