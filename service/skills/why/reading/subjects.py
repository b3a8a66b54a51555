"""What a plain question about an agent asks for, learnt from the examples in subjects.yaml."""

from enum import StrEnum
from functools import lru_cache
from importlib.resources import files

import numpy as np
import yaml
from numpy.typing import NDArray

from howcome.explainer import Embed

RIDGE = 0.05
SHARPNESS = 2.0  # of the kernel, which is 1 for the same text
SURE_ABOVE = 0.38  # An example scores about 1 for its subject, and a text that is like none 0.

_EXAMPLES = yaml.safe_load(files(__package__).joinpath("subjects.yaml").read_text("utf-8"))


class Subject(StrEnum):
    """What may be asked of any agent, whatever its world."""

    FARING = "faring"
    LENGTH = "length"
    OPTIMALITY = "optimality"
    AIM = "aim"
    ACTIONS = "actions"
    RULES = "rules"
    GAP = "gap"  # between its way and the person's
    INPUTS = "inputs"
    FAULTS = "faults"
    ENDINGS = "endings"
    CHANCE = "chance"  # how it compares with random actions
    FIGURES = "figures"
    DISCOUNT = "discount"
    BEHAVIOUR = "behaviour"
    OTHER = "other"


def subject_of(sentence: str, embed: Embed) -> Subject:
    """Classify a normalised sentence that has "it" for the agent. `OTHER` unless that is sure."""
    examples, weights = _fitted(embed)
    scores = (_kernel(embed([sentence]), examples) @ weights)[0]
    return list(Subject)[int(scores.argmax())] if scores.max() > SURE_ABOVE else Subject.OTHER


def usual_words(subject: Subject) -> str:
    """Give the words in which people ask about a subject."""
    return " ".join(_EXAMPLES[subject])


@lru_cache(maxsize=2)
def _fitted(embed: Embed) -> tuple[NDArray[np.float32], NDArray[np.float64]]:
    """Fit a kernel ridge regression from the examples' embeddings to their subjects."""
    vectors = embed([text for subject in Subject for text in _EXAMPLES[subject]])
    counts = [len(_EXAMPLES[subject]) for subject in Subject]
    targets = np.repeat(np.eye(len(Subject)), counts, axis=0)
    similarity = _kernel(vectors, vectors) + RIDGE * np.eye(len(vectors))
    return vectors, np.linalg.solve(similarity, targets).astype(np.float64)


def _kernel(left: NDArray[np.float32], right: NDArray[np.float32]) -> NDArray[np.float64]:
    return np.exp(SHARPNESS * (left @ right.T - 1), dtype=np.float64)
