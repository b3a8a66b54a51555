"""The replies to suggest in each state of a lesson."""

from howcome.explainer.dialogue.turn_state import PreparedTopic
from howcome.explainer.feedback import Reply, Signal
from howcome.explainer.language.grammar import fixed
from howcome.explainer.lesson import Lesson, Offer
from howcome.explainer.questions.grading import is_yes_or_no, options
from howcome.explainer.topic import Question


def suggest(prepared: PreparedTopic, lesson: Lesson) -> tuple[Reply, ...]:
    topic = prepared.topic
    if question := topic.question_by_id.get(lesson.question or ""):
        is_second_try = lesson.asked.get(question.id) is False
        return _answers(question, Signal.WAS_RIGHT if is_second_try else Signal.HINT)
    if lesson.offer is Offer.SELF_GRADE:
        had_it = Reply(fixed("reply_had_it"), Signal.UNDERSTOOD)
        return had_it, Reply(fixed("reply_missed_it"), Signal.NOT_UNDERSTOOD)
    if lesson.offer is Offer.ANOTHER_WAY:
        return _replies(Signal.OVERVIEW, Signal.ESSENTIALS, Signal.STOP, Signal.GO_ON)
    if lesson.offer is Offer.RECAP:
        return _replies(Signal.RECAP, Signal.GO_ON)
    if lesson.awaits_feedback:
        return _feedback(prepared, lesson)
    if lesson.finished:
        quiz = (Signal.QUIZ,) if topic.question_by_id else ()
        return _replies(*quiz, Signal.RECAP, Signal.START_OVER)
    return _replies(Signal.GO_ON, Signal.RECAP)


def _replies(*signals: Signal) -> tuple[Reply, ...]:
    return tuple(Reply(fixed(f"reply_{signal}"), signal) for signal in signals)


def _answers(question: Question, other: Signal) -> tuple[Reply, ...]:
    choices = options(question)
    if is_yes_or_no(question):
        choices = [fixed("reply_yes"), fixed("reply_no")]
    labels = (*choices, fixed("reply_does_not_know"))
    return (*(Reply(label, Signal.ANSWER) for label in labels), *_replies(other, Signal.SKIP))


def _feedback(prepared: PreparedTopic, lesson: Lesson) -> tuple[Reply, ...]:
    replies = _replies(Signal.UNDERSTOOD, Signal.NOT_UNDERSTOOD)
    if lesson.offer is Offer.COMPARISONS and prepared.familiar:
        label = fixed("reply_familiar", familiar=prepared.familiar[0])
        return (*replies, Reply(label, Signal.ANSWER))
    facts = (prepared.topic.fact_by_id.get(name) for name in lesson.current)
    has_example = any(fact and fact.examples for fact in facts)
    return replies + _replies(*([Signal.EXAMPLE] if has_example else []), Signal.GO_ON)
