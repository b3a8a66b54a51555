"""The few episodes of a good agent that are far worse than the rest, which an average hides."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import tee

import numpy as np

from howcome.rl_explain.answer import Evident
from howcome.rl_explain.budget import StoppedError
from howcome.rl_explain.phrases import count, paragraph
from howcome.rl_explain.render.diagnoses import filled
from howcome.rl_explain.rollouts.branch import Branch, Rollout
from howcome.rl_explain.rollouts.experiments import Experiments, mean_return
from howcome.rl_explain.rollouts.rewirings import rewirings
from howcome.rl_explain.rollouts.standing import returns_of

_FAR = 8  # median absolute deviations
_COSTLY = 0.25  # of the usual lead over random actions
_FEW = 0.25  # of the episodes
_REGAINED = 0.75  # of what the worst episode loses
_SHARE_OF_TIME, _MOST_STEPS = 0.1, 20_000
_FINALISTS, _NEW_SEEDS = 3, 30
_HARMLESS = 0.1  # of what the worst episode loses


def outliers(experiments: Experiments) -> Iterator[str]:
    """Tell of such episodes, with a correction that mends the worst and harms no others."""
    episodes = experiments.evaluator.episodes
    returns = np.array([run.return_ for run in episodes])
    usual = float(np.median(returns))
    lead = usual - experiments.random.returns.mean
    margin = max(_FAR * np.median(np.abs(returns - usual)), _COSTLY * lead)
    far = int((returns < usual - margin).sum())
    if lead <= 0 or not 0 < far <= _FEW * len(episodes):
        return
    worst = episodes[int(returns.argmin())]
    facts: dict[str, Evident] = {"seed": worst.seed, "worst": worst.return_, "usual": usual}
    facts |= {"episodes": len(episodes), "count": count(far)}
    mend = None
    with suppress(StoppedError):
        mend = _mend(experiments, worst, usual - worst.return_) if experiments.can_adapt else None
    yield paragraph(
        filled("clue.outliers" if far > 1 else "clue.outlier", facts),
        filled("clue.outlier.mended", mend) if mend else filled("clue.outlier.open", facts),
    )


def _mend(experiments: Experiments, worst: Rollout, loss: float) -> dict[str, Evident] | None:
    """Any nudge may save one unlucky episode, so it must not cost anything in new ones."""
    if any(one.is_region for one in experiments.layout.inputs):
        return None
    recorded = experiments.runner.recorded(Branch(worst.seed, layout=experiments.layout))
    rows = np.array(recorded.track.rows)
    candidates, tried = tee(one for one in rewirings(experiments, rows) if one.names_a_fault)
    adapters = (candidate.adapter for candidate in candidates)
    screened = experiments.screened(
        adapters, [worst.seed], share=_SHARE_OF_TIME, steps=_MOST_STEPS
    )
    returns = {next(tried): mean_return(runs) for runs in screened}
    saving = [one for one in returns if returns[one] - worst.return_ >= _REGAINED * loss]
    seeds = experiments.seeds(_NEW_SEEDS, skip=experiments.evaluator.overall.returns.count)
    for rewiring in sorted(saving, key=lambda one: -returns[one])[:_FINALISTS]:
        (runs,) = experiments.adapted([rewiring.adapter], seeds)
        pairs = zip(experiments.own(seeds), runs, strict=False)
        gains = [mended.return_ - own.return_ for own, mended in pairs]
        if gains and sum(gains) >= 0 and min(gains) >= -_HARMLESS * loss:
            evidence: dict[str, Evident] = {"change": rewiring.change}
            return evidence | {"rescued": returns[rewiring]} | returns_of(experiments, runs)
    return None
