"""Which questions a test that counts is drawn from."""

import zlib

from howcome.explainer.topic import Question, Topic

SHORT_ANSWER_WORDS = 8
ENOUGH_QUESTIONS = 5


def gradable(topic: Topic) -> list[Question]:
    """List the questions for a graded test.

    A long answer often needs the person's own grade, which does not count. So such questions are
    left out where there are enough others.
    """
    questions = list(topic.question_by_id.values())
    plain = [
        question
        for question in questions
        if question.distractors or len(question.answer.split()) <= SHORT_ANSWER_WORDS
    ]
    return plain if len(plain) >= ENOUGH_QUESTIONS else questions


def edition_of(topic: Topic) -> str:
    """Give a short name that changes whenever a fact or a question does."""
    versions = sorted(question.version for question in topic.question_by_id.values())
    return f"{zlib.crc32(' '.join(versions).encode(), topic.edition):08x}"
