"""A delay between an action and the first observation that shows its effect."""

from collections.abc import Iterator

from howcome.rl_explain.answer import Diagnosis, DiagnosisKind
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.observer.expectation import Plan
from howcome.rl_explain.phrases import steps
from howcome.rl_explain.rollouts.branch import Branch
from howcome.rl_explain.rollouts.experiments import Experiments
from howcome.rl_explain.rollouts.standing import fresh_seeds, improves, returns_of
from howcome.rl_explain.transforms.environment import EnvChange
from howcome.rl_explain.transforms.parameter import Parameters

_LONGEST = 20
_MOMENTS, _ACTIONS = 4, 6
_LATE = 0.5  # of the moments


def lag(experiments: Experiments, *, is_poor: bool) -> Iterator[Diagnosis]:
    """Name a lag if the agent does notably better once a parameter has removed it.

    Any other lag is only a clue to a poor return, since a task may be meant to have one.
    """
    if not (late := measure_lag(experiments)):
        return
    parameters, seeds = Parameters(experiments.world), fresh_seeds(experiments)
    for name in parameters.found():
        is_a_count = parameters.real[name] in range(1, _LONGEST)
        changes = (parameters.change(name, value) for value in (0, 1) if is_a_count)
        for change in filter(None, changes):
            if measure_lag(experiments, (change,)) == 0:
                runs = experiments.changed(change, seeds)
                if improves(experiments, runs):
                    words = {"steps": steps(late), "belief": change.rule.without}
                    yield Diagnosis(
                        DiagnosisKind.LAG, "run", returns_of(experiments, runs) | words
                    )
                    return
    if is_poor:
        experiments.note("lag", {"steps": steps(late)})


def measure_lag(experiments: Experiments, changes: tuple[EnvChange, ...] = ()) -> int | None:
    """Count the steps for which two different actions, held, leave the observations the same.

    It is None if runs cannot show that.
    """
    if not experiments.world.simulator.repeats or experiments.world.table:
        return None
    try:
        found = [_lag_at(experiments, moment, changes) for moment in range(_MOMENTS)]
    except InputError:
        return None
    lags = [value for value in found if value is not None]
    if not lags:
        return None
    return max(lags) if sum(map(bool, lags)) >= _LATE * len(lags) else 0


def _lag_at(experiments: Experiments, moment: int, changes: tuple[EnvChange, ...]) -> int | None:
    own = experiments.evaluator.own
    before = tuple(own.track.actions[:moment])
    seen = [
        experiments.runner.recorded(
            Branch(own.seed, plan=Plan(before, action), changes=changes, until=moment + _LONGEST)
        ).track.observed[len(before) + 1 :]
        for action in experiments.world.actions.alternatives()[:_ACTIONS]
    ]
    for waited, observations in enumerate(zip(*seen, strict=False)):
        if len({observation.tobytes() for observation in observations}) > 1:
            return waited
    return None
