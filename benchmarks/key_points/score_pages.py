"""Scores the key points of handbooks and manuals against the labels in pages.yaml.

python benchmarks/key_points/score_pages.py CLONES [tuning | held-out]
"""

import sys
from collections import Counter

from pages import pages

from howcome.explainer.key_points.choice import choose
from howcome.service.inference.authoring import authoring_models
from howcome.service.setup.settings import Settings


def report(labelled_pages, models):
    """Print the share of the words, and of the facts with each label, that a lesson tells."""
    total, told = Counter(), Counter()
    for page in labelled_pages:
        key = choose(page.facts, models).key
        for index, (fact, label) in enumerate(zip(page.facts, page.labels, strict=True)):
            counts = {"words": fact.size, label: 1}
            total.update(counts)
            told.update(counts if index in key else {})
    for name in ("words", "key", "support", "noise"):
        print(f"  {name:<8}{100 * told[name] / total[name]:6.1f}% told ({total[name]:,})")


def main(clones, part="held-out"):
    labelled_pages = list(pages(clones, part))
    print("With the models")
    report(labelled_pages, authoring_models(Settings()))
    print("Without them")
    report(labelled_pages, None)


if __name__ == "__main__":
    main(*sys.argv[1:])
