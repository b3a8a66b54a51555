"""In a world that is run, the few steps of an episode at which the agent's choice matters most."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

import numpy as np

from howcome.rl_explain.answer import Moment, Rating
from howcome.rl_explain.budget import StoppedError
from howcome.rl_explain.observer.expectation import Plan
from howcome.rl_explain.rollouts.branch import Branch, Track
from howcome.rl_explain.rollouts.endings import ending_of
from howcome.rl_explain.rollouts.evaluator import RolloutEvaluator
from howcome.rl_explain.rollouts.hindsight import Futures

_SHOWN = 3
_STEPS_TRIED = 12
_MOST_STEPS = 25_000  # of all the first tries together
_CONFIRMING_STEPS, _CONFIRMING_RUNS = 1_200, (8, 40)
_LEVEL = 0.99
_STEPS_FOR_LIKE_MOMENTS = 12_000
_SHORT = 40
_HELD = 12  # In long and smooth motion one step hardly matters, so an action is held for a few.
_SMALL_STEP = 0.1  # of the range of a number


def find_moments(evaluator: RolloutEvaluator) -> tuple[Moment, ...]:
    """Other actions are tried once at steps all along. The largest effects are then confirmed."""
    runner, own = evaluator.runner, evaluator.own
    branches, found = _alternatives(evaluator), list[Moment]()
    futures = Futures(runner, own, own.steps, discounted=False, steps=_STEPS_FOR_LIKE_MOMENTS)
    with suppress(StoppedError):
        tried = zip(branches, runner.run(branches), strict=True)
        effects = [(run.return_ - own.return_, b) for b, run in tried if not run.forbidden]
        by_step = groupby(effects, key=lambda effect: len(effect[1].prefix))
        largest = [max(group, key=lambda effect: abs(effect[0])) for _, group in by_step]
        achieving = {step - 1 for step in own.track.events.values()}
        largest.sort(key=lambda e: (-round(abs(e[0]), 9), len(e[1].prefix) not in achieving))
        for effect, branch in largest[: 2 * _SHOWN]:
            if (
                effect
                and len(found) < _SHOWN
                and (moment := _confirmed(evaluator, futures, branch))
            ):
                found.append(moment)
    return tuple(sorted(found, key=lambda moment: moment.step))


def first_question(evaluator: RolloutEvaluator, moments: Sequence[Moment]) -> str | None:
    """A plan to ask about from the step that was asked about, since a plan begins there."""
    if moments and moments[0].step == evaluator.moment + 1:
        return moments[0].plan
    branches = (
        alternative
        for alternative in _alternatives(evaluator)
        if len(alternative.prefix) == evaluator.moment
    )
    return next((_written(branch.plan) for branch in branches if branch.plan), None)


def _written(plan: Plan) -> str:
    return plan.actions[0] if len(plan) == 1 else f"{plan.actions[0]}*{len(plan)}"


def _alternatives(evaluator: RolloutEvaluator) -> list[Branch]:
    own, actions, first = evaluator.own, evaluator.world.actions, evaluator.moment
    others, taken = actions.alternatives(), own.track.actions
    held = min(own.steps // 10, _HELD) if own.steps > _SHORT and _is_smooth(own.track) else 1
    count = int(np.clip(_MOST_STEPS / own.steps / len(others), 3, _STEPS_TRIED))
    spread = np.linspace(first, max(own.steps - held, first), count).round().astype(int).tolist()
    achieving = [step - 1 for step in own.track.events.values() if step > first]
    return [
        Branch(own.seed, tuple(taken[:step]), Plan((other,) * held))
        for step in sorted({*spread, *achieving})
        for other in others
        if not actions.are_alike(other, taken[step])
    ]


def _is_smooth(track: Track) -> bool:
    numbers = np.array(track.numbers)
    if not numbers.size:
        return not track.events  # Frames of a game are, and steps on a grid are not.
    moving = numbers[:, np.ptp(numbers, axis=0) > 0]
    strides = np.abs(np.diff(moving, axis=0)).mean(axis=0) / np.ptp(moving, axis=0)
    return bool(strides.size and np.median(strides) < _SMALL_STEP)


def _confirmed(evaluator: RolloutEvaluator, futures: Futures, branch: Branch) -> Moment | None:
    own, step, unchanged = evaluator.own, len(branch.prefix), replace(branch, plan=None)
    contrast, run = futures.contrast(unchanged, branch), evaluator.runner.recorded(branch)
    contrast.begin(own, run)
    runs = int(np.clip(_CONFIRMING_STEPS / own.steps, *_CONFIRMING_RUNS))
    contrast.extend(runs)
    if contrast.gain.mean < 0 <= contrast.gain.interval(_LEVEL)[1] and own.steps <= _SHORT:
        contrast.extend(4 * runs)
    if contrast.rating is Rating.BETTER:
        contrast.sample()  # This one was picked for its luck, and would blame the agent.
    is_clear = contrast.certain or contrast.gain.interval(_LEVEL)[1] < 0
    if contrast.rating is Rating.BETTER:
        is_clear = not futures.hindsight(unchanged, branch, run)
    if branch.plan is None or not is_clear or contrast.rating is Rating.TIE:
        return None
    ends_otherwise = (run.success, run.terminated) != (own.success, own.terminated)
    return Moment(
        step=step + 1,
        action=own.track.actions[step],
        plan=_written(branch.plan),
        loss=-contrast.gain.mean,
        ending=(ending_of(evaluator.world, run) or "") if ends_otherwise else "",
    )
