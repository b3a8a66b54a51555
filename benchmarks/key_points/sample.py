"""Draws written questions at random from some documents, for someone to label.

PUBLIC_DATA=... python benchmarks/key_points/sample.py COUNT SOURCE...

A source is a file, a folder, or "held-out" for half of the textbook. All give equal shares.
"""

import random
import sys
from pathlib import Path

from books import psychology, topic_of

from howcome.explainer import load_topic
from howcome.service.inference.authoring import authoring_models
from howcome.service.setup.settings import Settings


def written_questions(source, models):
    """List the questions that are written for a source."""
    if Path(source).exists():
        topics = [load_topic(source, models)]
    else:
        topics = [topic_of(section, models) for section in psychology(source)]
    questions = (question for topic in topics for question in topic.question_by_id.values())
    return [question for question in questions if question.is_written]


def main(count, sources):
    models, rng = authoring_models(Settings()), random.Random(0)
    for number, source in enumerate(sources):
        questions = written_questions(source, models)
        share = min(len(range(number, count, len(sources))), len(questions))
        print(f"{source}: {share} of {len(questions)}")
        for place, question in enumerate(rng.sample(questions, share), 1):
            wrong = "".join(f" / {option}" for option in question.distractors)
            print(f"{place:>3}. {question.prompt}\n     {question.answer}{wrong}")


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
