"""What a statement in a lesson gets: a yes, a correction, the fact to compare with, or nothing.

PUBLIC_DATA=... python benchmarks/questions/claims.py [tuning] [held_out]

The students' answers of SemEval are said as restatements of their first reference answer, which is
the one fact that has just been told. Every fourth answer of the corpus is used.
"""

import json
import os
import sys
from collections import Counter
from pathlib import Path

from cases import HALVES, labelled, models, topic_at

from howcome.explainer import Block, Fact, Topic
from howcome.explainer.questions.restatements import restatement
from howcome.explainer.retrieval.index import TopicIndex

CORPUS = Path(os.environ.get("PUBLIC_DATA", "build/public"), "answers/semeval-2013-train.jsonl")
OUTCOMES = {"right": "confirmed", "unsure": "set beside a fact", "wrong": "corrected", "": "none"}
SAMPLED = 4


def written(half, embed):
    for path, statements in labelled("claims").items():
        index = TopicIndex(topic_at(path), embed)
        for kind in ("right", "wrong"):
            for text in statements[kind][HALVES.index(half) :: 2]:
                yield f"model-written, {kind}", index, text, ()


def students(half, embed):
    for line in CORPUS.read_text("utf-8").splitlines()[HALVES.index(half) :: 2]:
        row = json.loads(line)
        block = Block("block", "Notes", (Fact("fact", row["references"][0]),))
        index = TopicIndex(Topic("topic", "Notes", (block,)), embed)
        for text, label in row["answers"][::SAMPLED]:
            kind = {"correct": "right", "contradictory": "contradictory"}.get(label)
            if kind:
                yield f"SemEval, {kind}", index, text, ("fact",)


def main(halves, embed, encoders):
    print("| statements | half | count |", " | ".join(OUTCOMES.values()), "|\n|" + " --- |" * 7)
    for half in halves:
        counts = {}
        for kind, index, text, told in (*written(half, embed), *students(half, embed)):
            found = restatement(index, text, told, encoders, embed)
            counts.setdefault(kind, Counter())[found.grade if found else ""] += 1
        for kind, count in sorted(counts.items()):
            shares = (f"{count[grade] / count.total():.1%}" for grade in OUTCOMES)
            print(f"| {kind} | {half} | {count.total()} |", " | ".join(shares), "|")


if __name__ == "__main__":
    main(sys.argv[1:] or HALVES, *models())
