"""Fits the weights that read a fact's embedding, in explainer/key_points/weights.json.

PUBLIC_DATA=... python benchmarks/key_points/fit_relevance.py CLONES OPENSTAX_CHECKOUT

`importance` and `noise` learn from the tuning part of pages.yaml. `examined` learns from the
tuning half of the psychology book, and from every other section of the checkout that has an exam.
The shipped weights come from openstax/osbooks-introduction-sociology (ab8839c). Run this again
after fit.py, on whose scores it builds.
"""

import sys

import numpy as np
from books import openstax, psychology
from fit import facts_of, fit, save
from pages import pages

from howcome.explainer.key_points.choice import survey
from howcome.explainer.key_points.relevance import Relevance
from howcome.service.inference.authoring import authoring_models
from howcome.service.setup.settings import Settings

# Against the penalty on the weights. Both were chosen by cross-validation over documents.
WEIGHT_OF_A_LABEL = 0.3
WEIGHT_OF_A_TEXTBOOK_LABEL = 0.2


def fit_centred(rows, labels, weight):
    """Fit so that a fact without an embedding scores as one with the average embedding would."""
    dimensions = [name for name in rows[0] if name.startswith("meaning ")]
    means = {name: np.mean([row[name] for row in rows]) for name in dimensions}
    centred = [
        {name: x - means.get(name, 0) for name, x in row.items() if name != "has_meaning"}
        for row in rows
    ]
    weights = fit(centred, labels, [weight] * len(rows))
    offset = sum(weights.get(name, 0) * mean for name, mean in means.items())
    return weights | {"has_meaning": round(-offset, 2)}


def fit_examined(sections, models):
    """Fit what the embedding adds to the salience, on the scale of the salience."""
    rows, labels = [], []
    for section in sections:
        facts = facts_of(section)
        salience = survey(facts, models.reader)
        for index, features in enumerate(Relevance(facts, salience, models.embed).features):
            meaning = {name: x for name, x in features.items() if "meaning" in name}
            rows.append(meaning | {"salience": salience.score(index)})
            text = facts[index].text
            labels.append(section.defines_in(text) or section.answers_in(text))
    weights = fit_centred(rows, labels, WEIGHT_OF_A_TEXTBOOK_LABEL)
    slope = weights.pop("salience")
    return {name: round(weight / slope, 2) for name, weight in weights.items()} | {"bias": 0}


def main(clones, checkout):
    models, rows, labels = authoring_models(Settings()), [], []
    for page in pages(clones, "tuning"):
        rows += Relevance(page.facts, survey(page.facts, models.reader), models.embed).features
        labels += page.labels
    for model, label in (("importance", "key"), ("noise", "noise")):
        save(model, fit_centred(rows, [given == label for given in labels], WEIGHT_OF_A_LABEL))
    others = [section for section in openstax(checkout) if section.exam][::2]
    save("examined", fit_examined([*psychology("tuning"), *others], models))


if __name__ == "__main__":
    main(*sys.argv[1:])
