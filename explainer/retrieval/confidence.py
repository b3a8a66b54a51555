"""The chance that a passage answers a question, by logistic regression on the models' scores."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

# Fitted by benchmarks/questions/fit.py.
WEIGHTS = {
    "bias": -2.402,
    "relevance": 0.183,
    "lead": 0.314,
    "span": 0.046,
    "span_lead": 0.061,
    "cosine": 1.411,
    "overlap": 0.829,
    "foreign": -0.772,
    "authored_cosine": 0.461,
    "shows_how": 0.126,
    "factoid": 0.554,
    "factoid_span": 0.079,
    "factoid_cosine": -0.868,
    "factoid_foreign": 0.389,
}


@dataclass(frozen=True)
class Evidence:
    """What speaks for one passage. `cosine`, `overlap` and `foreign` are the first stage's.

    Attributes:
        relevance: The reranker's log-odds.
        lead: By how much it ranks above the best of the other passages.
        span: The reader's log-odds that it holds the answer.
        span_lead: The same, less that of the best passage.
        is_factoid: A few words could answer the question, so the reader can point at them.
        shows_how: It has code, and the question asks how to do something.
        is_authored: It matched a question that the author says it answers.
    """

    relevance: float
    lead: float
    span: float
    span_lead: float
    cosine: float
    overlap: float
    foreign: float
    is_factoid: bool
    shows_how: bool
    is_authored: bool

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
            "authored_cosine": self.is_authored * self.cosine,
            "shows_how": self.shows_how,
            "factoid": self.is_factoid,
            "factoid_span": self.is_factoid * span,
            "factoid_cosine": self.is_factoid * self.cosine,
            "factoid_foreign": self.is_factoid * self.foreign,
        }


def confidence(evidence: Evidence) -> float:
    return float(expit(sum(WEIGHTS[name] * value for name, value in evidence.features().items())))
