"""What an agent does over many episodes: how often it takes each action, and by what rule."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from howcome.rl_explain.actors.controller import Controller
from howcome.rl_explain.budget import Budget, StoppedError
from howcome.rl_explain.rollouts.branch import Branch, Track
from howcome.rl_explain.rollouts.contrast import EPISODES
from howcome.rl_explain.rollouts.decision_tree import MOST_INPUTS, RuleSet, closest_rules
from howcome.rl_explain.rollouts.runner import Runner
from howcome.rl_explain.worlds.gym.observations import ObservationLayout
from howcome.rl_explain.worlds.gym.world import RolloutWorld

_LEAST_FIT = 0.85  # the share of its choices that a rule must have


@dataclass(frozen=True)
class Habits:
    """Counts over some episodes of an agent.

    Attributes:
        steps: How often it takes each action.
        episodes_with: In how many episodes it takes each.
        ranges: The lowest and the highest value of each of the world's `series`.
        rules: A few that make most of its choices, if there are such.
    """

    episodes: int
    steps: Mapping[str, int]
    episodes_with: Mapping[str, int]
    ranges: Mapping[str, tuple[float, float]]
    rules: RuleSet | None = None


def observe_habits(world: RolloutWorld, controller: Controller, budget: Budget) -> Habits | None:
    """Record as many of the overview's episodes as the time allows. None if that is none."""
    layout, runner, tracks = ObservationLayout(world), Runner(world, controller, budget), []
    has_few = len(layout.inputs) <= MOST_INPUTS and not any(it.is_region for it in layout.inputs)
    is_readable = has_few and layout.inputs and controller.reads_observations
    with suppress(StoppedError):
        for count in range(world.options.episodes or EPISODES):
            branch = Branch(world.options.seed + count, layout=layout if is_readable else None)
            tracks.append(runner.recorded(branch).track)
    if not tracks:
        return None
    actions = [action for track in tracks for action in track.actions]
    rules = None
    if is_readable and len(set(actions)) <= MOST_INPUTS:
        rows = np.array([row for track in tracks for row in track.rows])
        rules = closest_rules(world, layout, rows, np.array(actions))
    return Habits(
        len(tracks),
        Counter(actions),
        Counter(action for track in tracks for action in set(track.actions)),
        _ranges(world, tracks),
        rules if rules and rules.fit >= _LEAST_FIT else None,
    )


def _ranges(world: RolloutWorld, tracks: list[Track]) -> dict[str, tuple[float, float]]:
    columns = zip(*(numbers for track in tracks for numbers in track.numbers), strict=False)
    named = zip(world.series, columns, strict=False)
    return {name: (min(values), max(values)) for name, values in named}
