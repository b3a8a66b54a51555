"""How episodes end, and what tells the failures from the successes."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from howcome.rl_explain.answer import Ending, Threshold
from howcome.rl_explain.rollouts.branch import Rollout
from howcome.rl_explain.rollouts.experiments import mean_return
from howcome.rl_explain.rollouts.splits import best_split
from howcome.rl_explain.worlds.gym.attributes import as_matrix
from howcome.rl_explain.worlds.gym.observations import ObservationLayout

_MOST_KINDS, _LONGEST_LABEL = 6, 40
_SEEDS_NAMED = 5
_NO_NEWS = ("TimeLimit.truncated",)
_CLEAR = 0.7  # how far the two shares of a split must lie apart


def count_endings(runs: Sequence[Rollout], layout: ObservationLayout) -> tuple[Ending, ...]:
    """Group episodes by their end and by the flags and labels of their last `info`.

    The commonest group comes first.
    """
    keys = _labels(runs)
    groups: dict[tuple[object, ...], list[Rollout]] = {}
    for run in runs:
        kind = (run.terminated, run.success, *(run.info.get(key) or None for key in keys))
        groups.setdefault(kind, []).append(run)
    endings = []
    for group in sorted(groups.values(), key=len, reverse=True):
        first, seeds = group[0], [run.seed for run in group]
        endings.append(
            Ending(
                ending="terminated" if first.terminated else "truncated",
                episodes=len(group),
                info={key: first.info[key] for key in keys if key in first.info},
                success=first.success,
                return_=mean_return(group),
                steps=float(np.mean([run.steps for run in group])),
                seeds=tuple(seeds[:_SEEDS_NAMED]),
                sign=_sign(runs, seeds, layout),
            )
        )
    return tuple(endings)


def _labels(runs: Sequence[Rollout]) -> list[str]:
    """List the keys of `info` that hold a flag or one of a few short texts."""
    values: dict[str, Counter[object]] = {}
    for run in runs:
        for key, value in run.info.items():
            values.setdefault(key, Counter())[value] += 1
    return [
        key
        for key, counts in values.items()
        if key not in _NO_NEWS
        and len(counts) <= min(_MOST_KINDS, max(len(runs) // 2, 2))
        and all(map(_is_label, counts))
    ]


def _is_label(value: object) -> bool:
    return isinstance(value, bool) or (isinstance(value, str) and len(value) <= _LONGEST_LABEL)


def _sign(
    runs: Sequence[Rollout], seeds: Sequence[int], layout: ObservationLayout
) -> Threshold | None:
    """Find the number in the last observation or `info` that sets these episodes apart."""
    last = as_matrix([run.last for run in runs])
    columns: dict[str, Sequence[float]] = {
        one.name: last[:, one.position].tolist()
        for one in layout.inputs
        if not one.is_region and last.shape[1] == len(layout.inputs)
    }
    columns = {**columns, **_figures(runs)}
    if not columns:
        return None
    is_marked = np.isin([run.seed for run in runs], seeds)
    split = best_split(np.array(list(columns.values())).T, is_marked)
    if split is None or split.marked - split.others < _CLEAR:
        return None
    return Threshold(list(columns)[split.column], *split[1:])


def _figures(runs: Sequence[Rollout]) -> Mapping[str, Sequence[float]]:
    found = {}
    for key in runs[0].info:
        values = [run.info.get(key) for run in runs]
        numbers = [value for value in values if isinstance(value, float) and np.isfinite(value)]
        if len(numbers) == len(runs):
            found[f"info[{key!r}]"] = numbers
    return found
