"""The chance that a passage answers a question, by logistic regression on the models' scores."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

# Fitted by benchmarks/questions/fit.py.
WEIGHTS = {
    "bias": -2.0,
    "relevance": 0.3,
    "lead": 0.2,
    "span": 0.2,
    "span_lead": 0.1,
    "cosine": 1.0,
    "overlap": 1.0,
    "foreign": -2.0,
    "polar": 0.0,
    "polar_span": -0.1,
    "authored_cosine": 1.0,
    "taught": 0.0,
}


@dataclass(frozen=True)
class Evidence:
    """What speaks for one passage. `cosine`, `overlap` and `foreign` are the first stage's.

    Attributes:
        relevance: The reranker's log-odds.
        lead: By how much it ranks above the best of the other passages.
        span: The reader's log-odds that it holds the answer.
        span_lead: The same, less that of the best passage.
        is_polar: The question calls for a yes or no, which the reader cannot point at.
        is_authored: It matched a question that the author says it answers.
        is_taught: It is part of the lesson, and no background.
    """

    relevance: float
    lead: float
    span: float
    span_lead: float
    cosine: float
    overlap: float
    foreign: float
    is_polar: bool
    is_authored: bool
    is_taught: bool

    def features(self) -> dict[str, float]:
        span = float(np.clip(self.span, -10, 10))
        return {
            "bias": 1,
            "relevance": self.relevance,
            "lead": float(np.clip(self.lead, -5, 5)),
            "span": span,
            "span_lead": max(self.span_lead, -10),
            "cosine": self.cosine,
            "overlap": self.overlap,
            "foreign": self.foreign,
            "polar": self.is_polar,
            "polar_span": self.is_polar * span,
            "authored_cosine": self.is_authored * self.cosine,
            "taught": self.is_taught,
        }


def confidence(evidence: Evidence) -> float:
    return float(expit(sum(WEIGHTS[name] * value for name, value in evidence.features().items())))
