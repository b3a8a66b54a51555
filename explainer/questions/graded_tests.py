"""Which questions a test that counts is drawn from, and what a pass of it covers."""

import hashlib
import zlib
from collections.abc import Set
from functools import cached_property

from howcome.explainer.language.words import is_number, words
from howcome.explainer.questions.writing.proposals import say
from howcome.explainer.topic import Fact, Question, Topic

SHORT_ANSWER_WORDS = 8
ENOUGH_QUESTIONS = 5

_POINT = "point:"


def gradable(topic: Topic) -> list[Question]:
    """List the questions for a graded test.

    Free recall and long answers can seldom be judged for sure. So such questions are left out
    where there are enough others.
    """
    questions = list(topic.question_by_id.values())
    sharp = [question for question in questions if not _is_free_recall(question)]
    short = [
        question
        for question in sharp
        if question.distractors or len(question.answer.split()) <= SHORT_ANSWER_WORDS
    ]
    return next((pool for pool in (short, sharp) if len(pool) >= ENOUGH_QUESTIONS), questions)


def edition_of(topic: Topic) -> str:
    """Give a short name that changes whenever a fact or a question does."""
    versions = sorted(question.version for question in topic.question_by_id.values())
    return f"{zlib.crc32(' '.join(versions).encode(), topic.edition):08x}"


class Syllabus:
    """A topic's key points and gradable questions, as fingerprints that a pass can cover."""

    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        self.questions = gradable(topic)

    @cached_property
    def fingerprints(self) -> set[str]:
        """All that a pass of this edition covers."""
        return set(map(_of_point, self.topic.key_points)).union(*self._of_questions)

    def changed_questions(self, covered: Set[str]) -> list[Question]:
        """List the questions that ask for something which is not `covered`."""
        pairs = zip(self.questions, self._of_questions, strict=True)
        return [question for question, own in pairs if covered.isdisjoint(own)]

    def changed_points(self, covered: Set[str]) -> list[Fact]:
        """List the key points whose words are not `covered`, or else those of such questions."""
        knows_points = any(name.startswith(_POINT) for name in covered)  # an older pass has none
        asked_on = {question.fact for question in self.changed_questions(covered)}
        points = self.topic.key_points
        reworded = [fact for fact in points if knows_points and _of_point(fact) not in covered]
        return reworded or [fact for fact in self.topic.facts if fact.id in asked_on]

    @cached_property
    def _of_questions(self) -> list[tuple[str, ...]]:
        return list(map(self._of_question, self.questions))

    def _of_question(self, question: Question) -> tuple[str, ...]:
        """A written question asks nothing new if its point is the same, or only another figure."""
        if not question.is_written:
            return (question.version,)
        stem = " ".join(word for word in words(question.prompt) if not is_number(word))
        fact = self.topic.fact_by_id[question.fact]
        return question.version, _of_point(fact), _digest(f"{stem}\n{question.answer}")


def _is_free_recall(question: Question) -> bool:
    opening, _, _ = say("section", title="\0").partition("\0")
    return question.prompt.startswith(opening)


def _of_point(fact: Fact) -> str:
    return _POINT + _digest(" ".join(fact.text.split()))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]
