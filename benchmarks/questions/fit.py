"""Fits the weights in explainer/retrieval/confidence.py, on the tuning halves alone.

PUBLIC_DATA=... python benchmarks/questions/fit.py
"""

import numpy as np
from cases import SETS, models
from scipy.optimize import minimize

from howcome.explainer.retrieval.confidence import WEIGHTS
from howcome.explainer.retrieval.index import TopicIndex
from howcome.explainer.retrieval.reranking import RerankingRetriever
from howcome.explainer.retrieval.retriever import Context

RIDGE = 1
# XQuAD is large, and has nearly only factoids.
SET_WEIGHTS = {
    "XQuAD": 1,
    "Tutorials": 3,
    "Conversations": 3,
    "Quarto": 1,
    "Quarto as plain notes": 0.7,
}


def examples(embed, encoders):
    """For each passage that was read: its features, whether it holds the answer, its weight."""
    for kind, lessons in SETS.items():
        for topic, cases in lessons("tuning"):
            retriever = RerankingRetriever(TopicIndex(topic, embed), encoders)
            last_said = [topic.facts[0]]
            for case in cases:
                context = Context([topic.fact_by_id[case.after]] if case.after else last_said)
                readings = retriever.readings(case.question, context)
                last_said = [reading.passage.fact for reading in readings[:1]]
                for reading in readings:
                    passage, features = reading.passage, reading.evidence.features()
                    is_right = case.is_answered_by(passage.answer, [passage.fact.id])
                    yield [features[name] for name in WEIGHTS], is_right, SET_WEIGHTS[kind]


def fit(features, labels, counts):
    signs = np.where(labels, 1, -1)

    def loss(weights):
        penalty = RIDGE * weights[1:] @ weights[1:] / 2  # the first is the bias
        return np.logaddexp(0, -signs * (features @ weights)) @ counts + penalty

    return minimize(loss, np.zeros(features.shape[1])).x


def main(embed, encoders):
    features, labels, counts = zip(*examples(embed, encoders), strict=True)
    weights = fit(np.array(features, float), labels, counts)
    for name, weight in zip(WEIGHTS, weights, strict=True):
        print(f'    "{name}": {weight:.3f},')


if __name__ == "__main__":
    main(*models())
