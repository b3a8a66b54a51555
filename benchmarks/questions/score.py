"""How often a question on Quarto gets the right fact, a wrong one, or "not covered".

python benchmarks/questions/score.py [tuning] [held_out]
"""

import sys
from collections import Counter
from importlib.resources import files
from pathlib import Path

import yaml

from howcome.explainer import load_topic
from howcome.explainer.retrieval.claims import answers_to
from howcome.explainer.retrieval.index import TopicIndex
from howcome.service.inference.embedder import Embedder

QUARTO = load_topic(files("howcome") / "data" / "topics" / "quarto" / "quarto.ttl")


def score(index, name):
    questions = yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_text("utf-8"))
    labels = {**questions["covered"], **dict.fromkeys(questions["not_covered"], "")}
    counts = Counter()
    for question, facts in labels.items():
        found = [passage.fact.id for passage in answers_to(index, question)]
        if not found:
            outcome = "declined"
        elif found[0] in facts.split():
            outcome = "right"
        else:
            outcome = "right in second place" if found[-1] in facts.split() else "wrong"
        counts["covered" if facts else "not covered", outcome] += 1
        if outcome != ("right" if facts else "declined"):
            print(f"  {question} -> {found}", file=sys.stderr)
    for (kind, outcome), count in sorted(counts.items()):
        print(f"{name}: {kind}, {outcome}: {count}")


if __name__ == "__main__":
    index = TopicIndex(QUARTO, Embedder())
    for name in sys.argv[1:] or ["tuning", "held_out"]:
        score(index, name)
