"""The logistic regressions that score terms, facts and questions; see benchmarks/key_points."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Literal, TypeAlias

ModelName: TypeAlias = Literal[
    "term", "read_term", "salience", "examined", "importance", "noise", "question"
]


@cache
def weights(model: ModelName) -> Mapping[str, float]:
    """Load the weight of each feature of a model. A feature that is not listed weighs nothing."""
    text = files(__package__).joinpath("weights.json").read_text("utf-8")
    return dict(json.loads(text)[model])


def log_odds(model: ModelName, features: Mapping[str, float]) -> float:
    """Score some features with a model."""
    weight_of = weights(model)
    return weight_of["bias"] + sum(weight_of.get(name, 0) * x for name, x in features.items())
