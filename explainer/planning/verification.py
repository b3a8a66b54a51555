"""Verification blocks: when to check, what to ask, and what an answer shows."""

from collections.abc import Iterable

from howcome.explainer.partner.levels import Beliefs
from howcome.explainer.topic import Fact, Question, Topic

TOLERATED_MISSES = 2.5
ANSWER_RATE = 0.4
EXPERTISE_RATE = 0.15


def is_check_due(unchecked: Iterable[Fact], beliefs: Beliefs) -> bool:
    """Check once enough facts may have been missed. A cooperative partner is given longer."""
    levels = (beliefs.levels.get(fact.id, 1) for fact in unchecked)
    expected_misses = sum(1 - level for level in levels)
    return expected_misses > TOLERATED_MISSES * beliefs.cooperation


def most_telling(questions: Iterable[Question], topic: Topic, beliefs: Beliefs) -> Question | None:
    """The question on the fact that is most in doubt, for how much the fact matters."""

    def doubt(question: Question) -> float:
        fact = topic.fact_by_id[question.fact]
        return (1 - beliefs.levels.get(fact.id, 0)) * (fact.complexity + fact.essential)

    return max(questions, key=doubt, default=None)


def weigh_answer(fact: Fact, beliefs: Beliefs, *, right: bool) -> None:
    """An answer is evidence on its fact, on the person, and on what their "got it" is worth."""
    if beliefs.is_grounded(fact.id):
        beliefs.reliability += ANSWER_RATE * (right - beliefs.reliability)
    beliefs.expertise += EXPERTISE_RATE * (right - beliefs.expertise)
    beliefs.cooperation += ANSWER_RATE * (0.8 - beliefs.cooperation)
    beliefs.answered(fact.id, right=right)


def weigh_blank(fact: Fact, beliefs: Beliefs) -> None:
    """The person did not know, and was then told the answer."""
    if beliefs.is_grounded(fact.id):
        beliefs.reliability -= ANSWER_RATE * beliefs.reliability
        beliefs.revealed(fact.id)
