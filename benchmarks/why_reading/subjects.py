"""Scores the reading of plain questions about an agent.

python benchmarks/why_reading/subjects.py [tuning | held-out]
"""

import sys
from collections import Counter
from pathlib import Path

import yaml

from howcome.service.inference.embedder import Embedder
from howcome.service.skills.why.reading.subjects import Subject, Terms, subject_of


def main(half="held-out"):
    questions = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
    embed, counts = Embedder(), Counter()
    for meant, texts in questions.items():
        for text in texts[("tuning", "held-out").index(half) :: 2]:
            read = subject_of(text, embed, Terms()).subject
            missed = "passed on" if read is Subject.OTHER else "wrong"
            outcome = "right" if read == meant else missed
            counts[outcome] += 1
            if outcome != "right":
                print(f"{outcome}: {text} ({read})", file=sys.stderr)
    print(dict(counts))


if __name__ == "__main__":
    main(*sys.argv[1:])
