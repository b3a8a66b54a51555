"""The chance that a passage answers a question, by logistic regression on the models' scores."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from howcome.explainer.language.questions import AnswerType

# Fitted by benchmarks/questions/fit.py.
WEIGHTS = {
    "bias": -1.927,
    "relevance": 0.135,
    "lead": 0.223,
    "span": 0.080,
    "span_lead": 0.092,
    "cosine": 1.489,
    "overlap": 0.883,
    "foreign": -0.215,
    "indirect": -1.150,
    "authored": -0.290,
    "authored_cosine": 2.169,
    "factoid": 1.004,
    "factoid_span": 0.024,
    "factoid_cosine": -1.787,
    "factoid_foreign": -0.418,
    "near": 0.519,
    "heading_cosine": 0.390,
}
SAME_QUESTION_ABOVE = 0.7  # a cosine. Below it, two questions share no more than their subject

# A passage beside the point is read as a name, a number or a yes, but hardly as a way or a reason.
ANSWERED_ABOVE = {
    AnswerType.FACTOID: 0.8,
    AnswerType.YES_OR_NO: 0.7,
    AnswerType.MANNER: 0.55,
    AnswerType.REASON: 0.55,
}
# The reader finds little in slides, tables and code, even if they have each word of the question.
WITH_EVERY_WORD_ABOVE = 0.35
LACKING = 0.4  # what is left of the chance, if the passage lacks the thing that was asked for


@dataclass(frozen=True)
class Evidence:
    """What speaks for one passage. The cosines, `overlap` and `foreign` are the first stage's.

    Attributes:
        relevance: The reranker's log-odds.
        lead: By how much it ranks above the best of the other passages.
        span: The reader's log-odds that it holds the answer.
        span_lead: The same, less that of the best passage.
        is_near: It stands around what has just been said.
        is_authored: It matched a question that the author says it answers.
        is_indirect: It matched another wording or an example, and not the text that is quoted.
    """

    answer_type: AnswerType
    relevance: float
    lead: float
    span: float
    span_lead: float
    cosine: float
    heading_cosine: float
    overlap: float
    foreign: float
    is_near: bool
    is_authored: bool
    is_indirect: bool

    def features(self) -> dict[str, float]:
        span = float(np.clip(self.span, -10, 10))
        is_factoid = self.answer_type is AnswerType.FACTOID
        sameness = max(self.cosine - SAME_QUESTION_ABOVE, 0) / (1 - SAME_QUESTION_ABOVE)
        return {
            "bias": 1,
            "relevance": self.relevance,
            "lead": float(np.clip(self.lead, -5, 5)),
            "span": span,
            "span_lead": max(self.span_lead, -10),
            "cosine": self.cosine,
            "heading_cosine": self.heading_cosine,
            "near": self.is_near,
            "overlap": self.overlap,
            "foreign": self.foreign,
            "indirect": self.is_indirect,
            "authored": self.is_authored,
            "authored_cosine": self.is_authored * sameness,
            "factoid": is_factoid,
            "factoid_span": is_factoid * span,
            "factoid_cosine": is_factoid * self.cosine,
            "factoid_foreign": is_factoid * self.foreign,
        }


def confidence(evidence: Evidence) -> float:
    """Give the chance that a passage answers the question."""
    return float(expit(sum(WEIGHTS[name] * x for name, x in evidence.features().items())))


def threshold(evidence: Evidence) -> float:
    """The chance above which a passage is given as the answer."""
    if np.isclose(evidence.overlap, 1):
        return WITH_EVERY_WORD_ABOVE
    return ANSWERED_ABOVE[evidence.answer_type]
