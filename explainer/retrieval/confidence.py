"""The chance that a passage answers a question, by logistic regression on the models' scores."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from howcome.explainer.language.questions import AnswerType

# Fitted by benchmarks/questions/fit.py.
WEIGHTS = {
    "bias": -2.432,
    "relevance": 0.192,
    "lead": 0.289,
    "span": 0.049,
    "span_lead": 0.073,
    "cosine": 1.569,
    "overlap": 0.949,
    "foreign": -0.821,
    "indirect": -0.910,
    "authored": -0.117,
    "authored_cosine": 1.715,
    "factoid": 0.597,
    "factoid_span": 0.069,
    "factoid_cosine": -1.070,
    "factoid_foreign": 0.324,
}
# Set, not fitted: the questions of the benchmark are asked at no particular place in a lesson.
NEAR = 0.6
SAME_QUESTION_ABOVE = 0.7  # a cosine. Below it, two questions share no more than their subject

# A passage beside the point is read as a name, a number or a yes, but hardly as a way or a reason.
ANSWERED_ABOVE = {
    AnswerType.FACTOID: 0.7,
    AnswerType.YES_OR_NO: 0.7,
    AnswerType.MANNER: 0.45,
    AnswerType.REASON: 0.45,
}
# The reader finds little in slides, tables and code, even if they have each word of the question.
WITH_EVERY_WORD_ABOVE = 0.25


@dataclass(frozen=True)
class Evidence:
    """What speaks for one passage. `cosine`, `overlap` and `foreign` are the first stage's.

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
    fitted = sum(WEIGHTS[name] * value for name, value in evidence.features().items())
    return float(expit(fitted + NEAR * evidence.is_near))


def threshold(evidence: Evidence) -> float:
    """The chance above which a passage is given as the answer."""
    if np.isclose(evidence.overlap, 1):
        return WITH_EVERY_WORD_ABOVE
    return ANSWERED_ABOVE[evidence.answer_type]
