"""The replies to suggest in each state of a lesson."""

from howcome.explainer.awaiting import AwaitsSelfGrade, Offer, Quiz
from howcome.explainer.dialogue.turn_state import PreparedTopic
from howcome.explainer.feedback import Reply, Signal
from howcome.explainer.language.grammar import fixed
from howcome.explainer.lesson import Lesson
from howcome.explainer.questions.answers.replies import is_true_or_false
from howcome.explainer.questions.grading import is_yes_or_no, options
from howcome.explainer.topic import Move, Question

_ON_OFFER = {
    Offer.RECAP: (Signal.RECAP, Signal.GO_ON),
    Offer.TEACH_MISSED: (Signal.TEACH_MISSED, Signal.RETEST, Signal.GO_ON),
    Offer.MORE_TODAY: (Signal.GO_ON, Signal.STOP),
}


def suggest(prepared: PreparedTopic, lesson: Lesson) -> tuple[Reply, ...]:
    """List the replies that fit what the lesson waits for."""
    topic = prepared.topic
    quiz = (Signal.QUIZ,) if topic.question_by_id else ()
    if question := lesson.open_question(topic):
        is_second_try = lesson.asked.get(question.id) is False
        if isinstance(lesson.side_trip, Quiz) and lesson.side_trip.is_graded:
            return _answers(question)
        return _answers(question, Signal.WAS_RIGHT if is_second_try else Signal.HINT)
    if isinstance(lesson.awaiting, AwaitsSelfGrade):
        had_it = Reply(fixed("reply_had_it"), Signal.UNDERSTOOD)
        return had_it, Reply(fixed("reply_missed_it"), Signal.NOT_UNDERSTOOD)
    if lesson.offer is Offer.ANOTHER_WAY:
        shorter = (Signal.ESSENTIALS,) if prepared.can_shorten(lesson) else ()
        return _replies(Signal.OVERVIEW, *shorter, Signal.STOP, Signal.GO_ON)
    if lesson.offer in _ON_OFFER:
        return _replies(*_ON_OFFER[lesson.offer])
    if lesson.awaits_feedback:
        is_beginning = not (lesson.trail or lesson.asked or lesson.second_pass)
        return _feedback(prepared, lesson) + _replies(*(quiz if is_beginning else ()))
    missed = (Signal.TEACH_MISSED,) if lesson.mistakes else ()
    if lesson.finished:
        return _replies(*missed, *quiz, Signal.RECAP, Signal.START_OVER)
    return _replies(Signal.GO_ON, *missed, *quiz, Signal.RECAP)


def _replies(*signals: Signal) -> tuple[Reply, ...]:
    return tuple(Reply(fixed(f"reply_{signal}"), signal) for signal in signals)


def _answers(question: Question, *others: Signal) -> tuple[Reply, ...]:
    choices = options(question)
    if is_yes_or_no(question):
        names = ("true", "false") if is_true_or_false(question) else ("yes", "no")
        choices = [fixed(f"reply_{name}") for name in names]
    labels = (*choices, fixed("reply_does_not_know"))
    return (*(Reply(label, Signal.ANSWER) for label in labels), *_replies(*others, Signal.SKIP))


def _feedback(prepared: PreparedTopic, lesson: Lesson) -> tuple[Reply, ...]:
    replies = _replies(Signal.UNDERSTOOD, Signal.NOT_UNDERSTOOD)
    if lesson.offer is Offer.COMPARISONS and prepared.familiar:
        label = fixed("reply_familiar", familiar=prepared.familiar[0])
        return (*replies, Reply(label, Signal.ANSWER))
    facts = [fact for name in lesson.current if (fact := prepared.topic.fact_by_id.get(name))]
    attached = prepared.attachments.of
    has_example = any(fact.examples or attached(fact, Move.EXAMPLE) for fact in facts)
    has_detail = any(attached(fact, Move.ADD) for fact in facts)
    offered = {Signal.EXAMPLE: has_example, Signal.MORE: has_detail, Signal.GO_ON: not has_detail}
    return replies + _replies(*(signal for signal, is_offered in offered.items() if is_offered))
