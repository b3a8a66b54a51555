"""Responses to "test me": which facts are meant, and how many questions."""

import re
from collections.abc import Sequence

from howcome.explainer.dialogue import checking, quizzes, revising, selecting
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.feedback import Feedback, GradedTest
from howcome.explainer.language.grammar import counted, fixed
from howcome.explainer.language.words import words
from howcome.explainer.topic import Fact, Question

SHORT_QUIZ = 5  # on what has been covered, in the middle of a lesson

_LENGTH = re.compile(r"\b(\d+|all|every)(?: [a-z]+){0,3} (?:questions?|cards?|qs)\b|\ball \d+$")
_WHOLE = frozenset({"test", "exam", "whole", "all", "everything", "entire", "read", "first"})


def quiz(state: TurnState, feedback: Feedback) -> None:
    """Test the part that is named. Otherwise a test covers all, and a quiz what has been told."""
    text, topic = feedback.text, state.topic
    length = _length(text, state)
    selection = selecting.selection(state, text)
    is_part = selection and len(selection.facts) < len(topic.key_points)
    graded = None if is_part or length or _means_covered(state, text) else feedback.graded_test
    if graded and graded.questions:
        _begin_graded(state, graded)
        return
    if selection:
        facts, subject = selection.facts, selection.title
    elif _means_covered(state, text):
        facts, subject = _covered(state), fixed("subject_covered")
        length = length or SHORT_QUIZ
    else:
        selecting.say_if_not_found(state, text)
        facts, subject = list(topic.facts), topic.title
    _begin(state, facts, subject, length)


def retest(state: TurnState, feedback: Feedback) -> None:
    """Ask again about the facts that were missed."""
    if facts := revising.mistakes(state):
        _begin(state, facts, fixed("subject_missed"), len(facts))
    else:
        _say_nothing_missed(state)


def teach_missed(state: TurnState, feedback: Feedback) -> None:
    """Teach just the facts that were missed."""
    if facts := revising.mistakes(state):
        revising.begin(state, facts)
    else:
        _say_nothing_missed(state)


def _begin(state: TurnState, facts: Sequence[Fact], subject: str, length: int | None) -> None:
    pool = quizzes.questions_on(state, facts)
    if not pool:
        state.say(fixed("no_questions", title=subject))
        checking.ask_again(state)
        return
    questions: list[Question] = quizzes.choose(state, pool, length)
    count = counted("question", len(questions))
    phrase = "quiz_some" if len(questions) < len(pool) else "quiz_all"
    state.say(fixed(phrase, questions=count, subject=subject, total=len(pool)))
    quizzes.begin(state, questions)


def _begin_graded(state: TurnState, graded: GradedTest) -> None:
    pool = [state.topic.question_by_id[name] for name in graded.questions]
    length = len(pool) if graded.is_update else None
    questions = quizzes.choose(state, pool, length, avoid=graded.last_asked)
    subject = fixed("subject_changed") if graded.is_update else state.topic.title
    state.say(fixed("quiz_all", questions=counted("question", len(questions)), subject=subject))
    quizzes.begin(state, questions, graded)


def _say_nothing_missed(state: TurnState) -> None:
    state.say(fixed("nothing_missed", title=state.topic.title))
    checking.ask_again(state)


def _length(text: str, state: TurnState) -> int | None:
    found = _LENGTH.search(" ".join(words(text)))
    if found is None:
        return None
    is_counted = (found[1] or "").isdecimal()
    return max(int(found[1]), 1) if is_counted else len(state.topic.question_by_id)


def _means_covered(state: TurnState, text: str) -> bool:
    if state.lesson.finished or not quizzes.questions_on(state, _covered(state)):
        return False
    return selecting.says_so_far(text) or (
        _WHOLE.isdisjoint(words(text)) and bool(state.lesson.trail)
    )


def _covered(state: TurnState) -> list[Fact]:
    return [fact for fact in state.topic.facts if state.was_told(fact)]
