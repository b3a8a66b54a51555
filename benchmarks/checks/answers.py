"""How students' answers are graded, against the labels of the corpus's annotators.

PUBLIC_DATA=... python benchmarks/checks/answers.py [tuning] [held_out]
"""

import json
import os
import sys
from collections import Counter, defaultdict
from pathlib import Path

from howcome.explainer.questions.grading import Judgement, grade
from howcome.explainer.topic import Question
from howcome.service.inference.checkpoints import fetch_cross_encoders
from howcome.service.inference.cross_encoders import LocalCrossEncoders
from howcome.service.inference.embedder import Embedder
from howcome.service.setup.settings import Settings

CORPUS = Path(os.environ.get("PUBLIC_DATA", "build/public"), "answers/semeval-2013-train.jsonl")
HALVES = ("tuning", "held_out")


def answers(half):
    """To every other question: the corpus, the question, the answer, and whether it is right."""
    for line in CORPUS.read_text("utf-8").splitlines()[HALVES.index(half) :: 2]:
        row = json.loads(line)
        key, *others = row["references"]
        question = Question("q", "fact", row["question"], key, also_right=tuple(others))
        for text, label in row["answers"]:
            yield row["corpus"], question, text, label == "correct"


def models():
    encoders = LocalCrossEncoders(fetch_cross_encoders(Settings()))
    return Embedder(), encoders.entail, encoders


def main(halves, embed, entail, reader):
    print("| half | answers | count | marked right | marked wrong | unsure | not marked |")
    print("| --- " * 7 + "|")
    for half in halves:
        verdicts = defaultdict(Counter)
        for corpus, question, text, is_right in answers(half):
            verdict = grade(question, text, embed, entail, reader)
            for part in ("all", corpus):
                verdicts[f"{part}, {'right' if is_right else 'wrong'}"][verdict] += 1
        for name, counts in sorted(verdicts.items()):
            marked = [
                counts[each] for each in (Judgement.RIGHT, Judgement.WRONG, Judgement.UNSURE)
            ]
            shares = (f"{n / counts.total():.1%}" for n in (*marked, counts.total() - sum(marked)))
            print(f"| {half} | {name} | {counts.total()} |", " | ".join(shares), "|")


if __name__ == "__main__":
    main(sys.argv[1:] or HALVES, *models())
