"""How many generated questions are sensible, by the labels in `gaps.yaml`.

PUBLIC_DATA=... python benchmarks/checks/gaps.py [tuning] [held_out]

A sampled question without a label is printed, so that it can be given one.
"""

import os
import random
import sys
import zlib
from pathlib import Path
from statistics import median

import yaml

from howcome.explainer import load_topic
from howcome.explainer.questions.cloze import is_gap_question

SAMPLE = 100
MAX_PER_DOCUMENT = 6
SETS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))


def digest(question):
    """Changes with the prompt or an option, so that no label outlives its question."""
    shown = repr((question.prompt, question.answer, question.distractors))
    return f"q{zlib.crc32(shown.encode()):08x}"


def main(name):
    rng, facts, written, pool = random.Random(0), 0, [], []
    for folder, documents in SETS[name]["documents"].items():
        for document in documents.split():
            topic = load_topic(Path(os.path.expandvars(folder), document))
            gaps = list(filter(is_gap_question, topic.question_by_id.values()))
            facts += len(topic.facts)
            written += gaps
            pool += rng.sample(gaps, min(len(gaps), MAX_PER_DOCUMENT))
    sample = rng.sample(pool, min(len(pool), SAMPLE))
    sensible, faults = SETS[name].get("sensible", "").split(), SETS[name].get("faults", {})
    faulty = " ".join(faults.values()).split()
    for question in sample:
        if digest(question) not in sensible + faulty:
            print(digest(question), question.prompt, question.answer, question.distractors)
    found = [digest(question) for question in sample]
    words = median(len(question.prompt.split()) for question in written)
    print(f"{name}: {len(written)} questions on {facts} facts, with a median of {words} words")
    labelled = sum(each in sensible + faulty for each in found)
    print(f"  sensible: {sum(each in sensible for each in found)} of {labelled} labelled")
    for fault, digests in faults.items():
        print(f"  {fault}: {sum(each in digests for each in found)}")


if __name__ == "__main__":
    for each in sys.argv[1:] or ["held_out"]:
        main(each)
