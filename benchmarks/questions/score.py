"""What a question in a lesson gets: its answer, a wrong one, or the word that it is not covered.

PUBLIC_DATA=... python benchmarks/questions/score.py [tuning] [held_out]
"""

import sys
from dataclasses import dataclass, replace
from datetime import UTC, datetime

import numpy as np
from cases import HALVES, SETS, Case, models

from howcome.explainer import Coverage, Explainer, Feedback, Partner, Signal

COLUMNS = (
    "questions",
    "half",
    "covered",
    "answer in the reply",
    "words",
    "wrong, given as the answer",
    "uncovered",
    '"answered"',
)


@dataclass(frozen=True)
class Result:
    case: Case
    is_right: bool
    is_answered: bool
    words: int


def ask(topic, cases, embed, encoders):
    """One question after another in the same lesson, so each has the last one as its context."""
    explainer = Explainer(topic, embed=embed, encoders=encoders)
    setting = {"rng": np.random.default_rng(0), "now": datetime.now(UTC)}
    turn = explainer.open(Partner(), None, **setting)
    for case in cases:
        question = Feedback(Signal.QUESTION, case.question)
        lesson = turn.lesson
        if case.after:
            lesson = replace(lesson, aside=case.after, last_question="")
        turn = explainer.respond(turn.partner, lesson, question, **setting)
        reply = " ".join(utterance.text for utterance in turn.utterances)
        is_right = case.is_answered_by(reply, [step.fact for step in turn.moves])
        yield Result(case, is_right, turn.coverage is Coverage.ANSWERED, len(reply.split()))


def figures(results):
    covered = [each for each in results if each.case.is_covered]
    uncovered = [each for each in results if not each.case.is_covered]
    return (
        len(covered),
        f"{np.mean([each.is_right for each in covered]):.1%}",
        f"{np.mean([each.words for each in covered]):.0f}",
        f"{np.mean([each.is_answered and not each.is_right for each in covered]):.1%}",
        len(uncovered),
        f"{np.mean([each.is_answered for each in uncovered]):.1%}",
    )


def main(halves, embed, encoders):
    print("|", " | ".join(COLUMNS), "|\n|" + " --- |" * len(COLUMNS))
    for name, lessons in SETS.items():
        for half in halves:
            results = [each for lesson in lessons(half) for each in ask(*lesson, embed, encoders)]
            print("|", " | ".join(map(str, (name, half, *figures(results)))), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or HALVES, *models())
