"""An action mask that the agent ignores, or that it only gets by with."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from howcome.rl_explain.actors.controller import Controller, Situation
from howcome.rl_explain.answer import Diagnosis, DiagnosisKind
from howcome.rl_explain.phrases import percent
from howcome.rl_explain.rollouts.experiments import Experiments, gain
from howcome.rl_explain.rollouts.standing import does_poorly, fresh_seeds, returns_of

_OFTEN = 0.05  # of its steps


@dataclass(frozen=True)
class _Maskless:
    """An environment in the middle of an episode, as it would be without a mask."""

    info: Mapping[str, Any]
    inner: Any
    unwrapped: Any
    has_mask_method: bool = False

    def mask(self) -> None:
        return None


class Unmasked(Controller):
    """Takes the action that an agent rates highest, whether it is allowed or not."""

    batched = False
    remembers = True

    def __init__(self, agent: Controller) -> None:
        self._agent = agent

    def act(self, situations: Sequence[Situation]) -> Sequence[Any]:
        (now,) = situations
        bare = replace(now, env=_Maskless(now.env.info, now.env.inner, now.env.unwrapped))
        actions = self._agent.act([bare])
        now.memory = bare.memory
        return actions


def mask_faults(experiments: Experiments) -> Iterator[Diagnosis]:
    """Name an agent that takes forbidden actions, or would if its ratings were not masked here."""
    controller, recorded = experiments.runner.controller, experiments.recorded
    if controller.masked or controller.solves:
        return
    share = sum(run.track.disallowed for run in recorded) / sum(run.steps for run in recorded)
    if share >= _OFTEN and does_poorly(experiments):
        yield Diagnosis(DiagnosisKind.ACTION_MASK, "ignored", {"share": percent(share)})
        return
    with experiments.world.simulator.lent() as env:
        is_applied = env.has_mask_method
    seeds = fresh_seeds(experiments)
    runs = experiments.played_by(Unmasked(controller), seeds) if is_applied else []
    if runs and gain(runs, experiments.own(seeds))[0] > 0:
        yield Diagnosis(DiagnosisKind.ACTION_MASK, "applied", returns_of(experiments, runs))
