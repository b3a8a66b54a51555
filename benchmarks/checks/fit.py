"""Fits the numbers in explainer/questions/answers/sentences.py, on the tuning half alone.

PUBLIC_DATA=... python benchmarks/checks/fit.py
"""

from collections import Counter

import numpy as np
from answers import answers, models
from scipy.optimize import minimize

from howcome.explainer.questions.answers.sentences import WEIGHTS, compare, is_sentence
from howcome.explainer.questions.grading import Judgement, grade

RIDGE = 0.6
PRAISED = 0.025  # of wrong answers
FAILED = 0.01  # of right answers


def fit(features, labels):
    signs = np.where(labels, 1, -1)

    def loss(weights):
        penalty = RIDGE * weights[1:] @ weights[1:] / 2  # the first is the bias
        return np.logaddexp(0, -signs * (features @ weights)).sum() + penalty

    return minimize(loss, np.zeros(features.shape[1])).x


def main(embed, entail):
    compared, labels, totals, by_rules = [], [], Counter(), Counter()
    for _, question, text, is_right in answers("tuning"):
        verdict = grade(question, text)
        totals[is_right] += 1
        by_rules[is_right, verdict] += 1
        is_open = is_sentence(question) and verdict in (Judgement.UNSURE, Judgement.UNCLEAR)
        if is_open and (found := compare(question, text, embed, entail)):
            compared.append(found)
            labels.append(is_right)
    features = np.array([[each.features[name] for name in WEIGHTS] for each in compared])
    labels, weights = np.array(labels), fit(features, labels)
    for name, weight in zip(WEIGHTS, weights, strict=True):
        print(f'    "{name}": {weight:.3f},')

    # The rules' own mistakes count against what is allowed.
    praised = int(PRAISED * totals[False]) - by_rules[False, Judgement.RIGHT]
    failed = int(FAILED * totals[True]) - by_rules[True, Judgement.WRONG]
    scores = np.where([each.may_be_praised for each in compared], features @ weights, -np.inf)
    contradictions = np.array([each.contradiction for each in compared])
    print(f"RIGHT_ABOVE = {np.sort(scores[~labels])[-praised - 1]:.3f}")
    print(f"CONTRADICTS_ABOVE = {np.sort(contradictions[labels])[-failed - 1]:.3f}")


if __name__ == "__main__":
    main(*models()[:2])
