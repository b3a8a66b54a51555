"""Scores what each fact is worth to its reader, by its meaning as well as its wording.

Rules of wording cannot list every kind of pointer, welcome and appeal that a page may have. So
these regressions also read a fact's embedding. benchmarks/key_points/fit_relevance.py fits them.
"""

from collections.abc import Sequence

from howcome.explainer.key_points.genres import is_background
from howcome.explainer.key_points.placed_fact import PlacedFact
from howcome.explainer.key_points.salience import Salience
from howcome.explainer.key_points.weights import log_odds
from howcome.explainer.retrieval.models import Embed

EMBEDDING_SCALE = 2.0  # against the other features, under one penalty on all weights


class Relevance:
    """The log-odds that each fact of a document must be known, and that it teaches nothing.

    Without `embed`, every fact is taken to have the average meaning.
    """

    def __init__(
        self, facts: Sequence[PlacedFact], salience: Salience, embed: Embed | None = None
    ) -> None:
        self._salience = salience
        self.features = [_wording(facts, salience, index) for index in range(len(facts))]
        if embed:
            vectors = embed([" ".join(fact.sentences) or fact.text for fact in facts])
            for features, vector in zip(self.features, EMBEDDING_SCALE * vectors, strict=True):
                features.update({f"meaning {at}": x for at, x in enumerate(vector.tolist())})
                features["has_meaning"] = True

    def examined(self, index: int) -> float:
        """Give the log-odds that a textbook's glossary or exam asks about a fact."""
        return self._salience.score(index) + log_odds("examined", self.features[index])

    def importance(self, index: int) -> float:
        """Give the log-odds that the reader of a handbook or a manual must know a fact."""
        return log_odds("importance", self.features[index])

    def noise(self, index: int) -> float:
        """Give the log-odds that a fact only greets, points elsewhere or talks about the text."""
        return log_odds("noise", self.features[index])


def _wording(facts: Sequence[PlacedFact], salience: Salience, index: int) -> dict[str, float]:
    fact = facts[index]
    return {
        **salience.features(index),
        **{f"cue {name}": is_given for name, is_given in salience.cues(index).items()},
        "is_background": is_background(fact),
        "has_link": "](" in fact.text or "://" in fact.text,
        "exclaims": any(sentence.endswith("!") for sentence in fact.sentences),
        "has_table": "|\n|" in fact.text,
        "has_listing": "```" in fact.text,
        "opens_document": index == 0,
    }
