"""The one threshold on one number that best tells two groups of rows apart."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import fisher_exact

from howcome.rl_explain.worlds.gym.attributes import Numbers

_ERROR = 0.05
_MOST_THRESHOLDS = 32


class Split(NamedTuple):
    """The marked rows mostly lie on one `side` of the threshold: above, below or beyond.

    "Beyond" is above in absolute value. `marked` and `others` are the shares of the two groups
    that lie on that side.
    """

    column: int
    side: str
    threshold: float
    marked: float
    others: float


def best_split(rows: Numbers, is_marked: NDArray[np.bool_]) -> Split | None:
    """Find the best split, unless chance alone would give one as good among so many."""
    if is_marked.all() or not is_marked.any():
        return None
    splits = []
    for column, values in enumerate(rows.T):
        for side, signed in (("above", values), ("below", -values), ("beyond", np.abs(values))):
            levels = np.unique(signed)
            middles = (levels[1:] + levels[:-1]) / 2
            thresholds = middles[:: len(middles) // _MOST_THRESHOLDS + 1]
            if len(thresholds):
                inside = signed[:, None] > thresholds
                marked, others = inside[is_marked].mean(axis=0), inside[~is_marked].mean(axis=0)
                at = int((marked - others).argmax())
                threshold = float(-thresholds[at] if side == "below" else thresholds[at])
                splits.append(Split(column, side, threshold, float(marked[at]), float(others[at])))
    if not splits:
        return None
    best = max(splits, key=lambda split: split.marked - split.others)
    sizes = int(is_marked.sum()), int((~is_marked).sum())
    counts = round(best.marked * sizes[0]), round(best.others * sizes[1])
    table = [[count, size - count] for count, size in zip(counts, sizes, strict=True)]
    return best if fisher_exact(np.array(table), "greater").pvalue < _ERROR / len(splits) else None
