"""What a statement in a lesson gets: a correction, the fact to compare with, or no reply to it.

PUBLIC_DATA=... python benchmarks/questions/claims.py [tuning] [held_out]
"""

import sys
from collections import Counter

from cases import HALVES, labelled, models, topic_at

from howcome.explainer.retrieval.claims import Claim, restatement
from howcome.explainer.retrieval.index import TopicIndex

OUTCOMES = ("corrected", "set beside a fact", "not followed")


def outcome(found):
    if found is None:
        return OUTCOMES[2]
    return OUTCOMES[0] if found.claim in (Claim.CLASH, Claim.FALSE) else OUTCOMES[1]


def main(halves, embed, encoders):
    lessons = [(TopicIndex(topic_at(path), embed), it) for path, it in labelled("claims").items()]
    print("| statements | half |", " | ".join(OUTCOMES), "|\n|" + " --- |" * 5)
    for half in halves:
        for kind in ("wrong", "right"):
            counts = Counter(
                outcome(restatement(index, encoders, text, ()))
                for index, statements in lessons
                for text in statements[kind][HALVES.index(half) :: 2]
            )
            print(f"| {kind} | {half} |", " | ".join(str(counts[it]) for it in OUTCOMES), "|")


if __name__ == "__main__":
    main(sys.argv[1:] or HALVES, *models())
