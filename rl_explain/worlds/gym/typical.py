"""A random generator without chance."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np

_DRAWS = 101
_MOST_KEPT = 1_000
_NO_DISTRIBUTIONS = ("bit_generator", "spawn", "bytes", "shuffle", "permutation", "permuted")


class Typical(np.random.Generator):
    """Gives the middle of each distribution: its mean, or else the median of many draws."""

    def random(self, size: Any = None, *_: Any, **__: Any) -> Any:
        return _filled(0.5, size)

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        return _filled(np.add(low, high) / 2, size)

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        return _filled(loc + np.zeros_like(scale, float), size)

    def standard_normal(self, size: Any = None, *_: Any, **__: Any) -> Any:
        return _filled(0.0, size)

    def exponential(self, scale: Any = 1.0, size: Any = None) -> Any:
        return _filled(scale, size)

    def poisson(self, lam: Any = 1.0, size: Any = None) -> Any:
        return _filled(np.rint(lam).astype(int), size)

    def binomial(self, n: Any, p: Any, size: Any = None) -> Any:
        return _filled(np.rint(np.multiply(n, p)).astype(int), size)


def _median_of(name: str) -> Callable[..., Any]:
    """Make the method for a distribution. Among things that are no numbers, it gives the mode."""
    kept: dict[str, Any] = {}

    def method(self: Typical, *arguments: Any, **options: Any) -> Any:
        key = repr((arguments, options))
        if key not in kept:
            draw = getattr(np.random.default_rng(0), name)
            draws = [draw(*arguments, **options) for _ in range(_DRAWS)]
            if len(kept) == _MOST_KEPT:
                kept.clear()
            if name == "choice" and np.asarray(draws[0]).dtype.kind not in "iuf":
                labels = list(map(repr, draws))
                kept[key] = draws[labels.index(max(labels, key=labels.count))]
            else:
                kept[key] = np.sort(draws, axis=0)[_DRAWS // 2]
        return deepcopy(kept[key])

    return method


def _filled(value: Any, size: Any) -> Any:
    return np.asarray(value)[()] if size is None else np.full(size, value)


for _name in dir(np.random.Generator):
    if not (_name.startswith("_") or _name in _NO_DISTRIBUTIONS or _name in vars(Typical)):
        setattr(Typical, _name, _median_of(_name))
