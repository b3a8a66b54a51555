"""What goes wrong between steps and episodes: a shared array, or a memory that is not cleared."""

from collections.abc import Iterator

import numpy as np

from howcome.rl_explain.answer import Diagnosis, DiagnosisKind
from howcome.rl_explain.phrases import amount, listed
from howcome.rl_explain.rollouts.adapters import Copy
from howcome.rl_explain.rollouts.branch import Branch
from howcome.rl_explain.rollouts.experiments import Experiments, gain
from howcome.rl_explain.rollouts.standing import fresh_seeds, returns_of

_REPLAYS = 5  # A rare random action would not spoil them all.
_NOTABLE = 0.1  # of a return


def shared_observation(experiments: Experiments) -> Iterator[Diagnosis]:
    """Name an agent that does better when it gets a copy of each observation."""
    if not (experiments.can_adapt and experiments.runner.controller.may_draw):
        return
    seeds = fresh_seeds(experiments)
    (runs,) = experiments.adapted([Copy()], seeds)
    if not runs or gain(experiments.own(seeds), runs)[0] <= 0:
        return
    (again,) = experiments.adapted([None], seeds)  # It may just have changed since its own runs.
    if again and gain(again, runs)[0] > 0:
        yield Diagnosis(DiagnosisKind.SHARED_OBSERVATION, "run", returns_of(experiments, runs))


def lasting_memory(experiments: Experiments) -> Iterator[Diagnosis]:
    """Name an agent that has played its first episode better than it now plays the same one."""
    simulator, first = experiments.world.simulator, experiments.evaluator.own
    if not experiments.runner.controller.may_draw or simulator.leaks or not simulator.repeats:
        return
    later = [experiments.runner.recorded(Branch(first.seed)).return_ for _ in range(_REPLAYS)]
    if np.all(first.return_ - np.array(later) > _NOTABLE * abs(first.return_) + 1e-9):
        returns = listed([amount(value) for value in (first.return_, *later[:2])])
        evidence = {"seed": str(first.seed), "returns": returns}
        yield Diagnosis(DiagnosisKind.STATE_LEAK, "agent", evidence)
