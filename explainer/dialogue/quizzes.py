"""Tests: a run of questions with one try at each, and a score at the end."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace

from howcome.explainer.awaiting import AwaitsDecision, Mark, Offer, Quiz
from howcome.explainer.dialogue import checking
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.feedback import GradedTest
from howcome.explainer.language.grammar import counted, fixed
from howcome.explainer.questions import second_questions
from howcome.explainer.topic import Fact, Question

USUAL_LENGTH = 10
WHOLE_UP_TO = 15  # so few questions are all asked
MAX_LENGTH = 100
MOST_LEFT_OUT = 0.4  # of a test's questions
MIN_SECOND_QUESTIONS = 3  # that a test allows; a longer one allows them for half its questions


def questions_on(state: TurnState, facts: Sequence[Fact]) -> list[Question]:
    """List all questions on the facts, the closing exercises included."""
    names = {fact.id for fact in facts}
    return [question for question in state.topic.question_by_id.values() if question.fact in names]


def choose(
    state: TurnState, pool: Sequence[Question], length: int | None, avoid: Container[str] = ()
) -> list[Question]:
    """Pick questions in a new order, on as many facts as can be, and first those not yet shown.

    Those to `avoid` are picked only if there are too few others.
    """
    if length is None:
        length = len(pool) if len(pool) <= WHOLE_UP_TO else USUAL_LENGTH
    earlier_on_fact: Counter[str] = Counter()
    ranks = {}
    shuffled = [pool[place] for place in state.rng.permutation(len(pool))]
    for question in sorted(shuffled, key=lambda question: question.id in state.lesson.asked):
        is_essential = question.fact in state.prepared.plan.essentials
        ranks[question.id] = (
            question.id in avoid,
            earlier_on_fact[question.fact],
            state.beliefs.is_shown(question.fact),
            not is_essential,
        )
        earlier_on_fact[question.fact] += 1
    best = set(sorted(ranks, key=ranks.__getitem__)[: min(length, MAX_LENGTH)])
    return [question for question in shuffled if question.id in best]


def begin(
    state: TurnState, questions: Sequence[Question], graded: GradedTest | None = None
) -> None:
    """Start a test, in place of any side trip that is under way."""
    quiz = Quiz(tuple(question.id for question in questions))
    if graded:
        spares = _spares(state, graded, quiz)
        quiz = replace(quiz, edition=graded.edition, is_update=graded.is_update, spares=spares)
        state.began_graded_test = True
    state.lesson = replace(
        state.lesson, side_trips=(quiz,), awaiting=None, questions_held=False, declined_in_a_row=0
    )
    go_on(state, quiz)


def _spares(state: TurnState, graded: GradedTest, quiz: Quiz) -> tuple[str, ...]:
    """List questions that were not drawn, first those whose answers are surely judged."""

    def preference(name: str) -> tuple[bool, bool]:
        question = state.topic.question_by_id[name]
        return not second_questions.is_surely_judged(question), name in graded.last_asked

    left = [name for name in graded.questions if name not in quiz.questions]
    shuffled = [left[place] for place in state.rng.permutation(len(left))]
    return tuple(sorted(shuffled, key=preference)[: _second_questions_allowed(quiz)])


def _second_questions_allowed(quiz: Quiz) -> int:
    return max(MIN_SECOND_QUESTIONS, len(quiz.questions) // 2)


def ask_second_question(state: TurnState, question: Question) -> bool:
    """Follow an answer that cannot be judged with a question that can. Returns whether it did."""
    quiz, topic = state.lesson.side_trip, state.topic
    assert isinstance(quiz, Quiz)
    spares = [name for name in quiz.spares if name in topic.question_by_id]
    second = second_questions.with_own_options(question)
    if second is None and spares:
        second = topic.question_by_id[spares.pop(0)]
    if second is None or quiz.second_questions >= _second_questions_allowed(quiz):
        return False
    place = quiz.questions.index(question.id)
    names = (*quiz.questions[:place], second.id, *quiz.questions[place + 1 :])
    count = quiz.second_questions + 1
    state.lesson = state.lesson.on_trip(
        replace(quiz, questions=names, spares=tuple(spares), second_questions=count)
    )
    state.say(fixed("unjudged_so_choice" if second.id == question.id else "unjudged_so_another"))
    checking.ask(state, second, "lead_quiz", number=place + 1, total=len(names))
    return True


def leave_out(state: TurnState, question: Question) -> bool:
    """Take a question out of the test, unless too many have gone. Returns whether it did."""
    quiz = state.lesson.side_trip
    assert isinstance(quiz, Quiz)
    if quiz.left_out + 1 > MOST_LEFT_OUT * (len(quiz.questions) + quiz.left_out):
        return False
    names = tuple(name for name in quiz.questions if name != question.id)
    shorter = replace(quiz, questions=names, left_out=quiz.left_out + 1)
    state.lesson = state.lesson.on_trip(shorter)
    checking.close_question(state)
    state.say(fixed("unjudged_so_left_out"))
    go_on(state, shorter)
    return True


def go_on(state: TurnState, quiz: Quiz) -> None:
    """Ask the next question, or give the score."""
    for number, name in enumerate(quiz.questions, start=1):
        if name not in quiz.marks and (question := state.topic.question_by_id.get(name)):
            checking.ask(state, question, "lead_quiz", number=number, total=len(quiz.questions))
            return
    finish(state, quiz)
    if missed := len(state.lesson.mistakes):
        state.say(fixed("offer_teach_missed", points=counted("point", missed)))
        state.wait_for(AwaitsDecision(Offer.TEACH_MISSED))
    elif not state.lesson.finished and (left := len(state.ahead())):
        state.say(fixed("after_quiz", points=counted("point", left)))


def finish(state: TurnState, quiz: Quiz) -> None:
    """End the test with its score, over the questions that have been settled."""
    questions = state.topic.question_by_id
    marks = {questions[name]: mark for name, mark in quiz.marks.items() if name in questions}
    missed = dict.fromkeys(question.fact for question, mark in marks.items() if not mark.is_right)
    state.lesson = replace(state.lesson.on_trip(None), awaiting=None)
    if not marks:
        return
    state.lesson = replace(state.lesson, mistakes=tuple(missed))
    if quiz.is_graded and len(marks) == len(questions.keys() & quiz.questions):
        state.graded_test = quiz
    own = sum(mark is Mark.SELF_GRADED for mark in marks.values())
    right = sum(mark.is_right for mark in marks.values()) - own * quiz.is_graded
    score = fixed("quiz_score", right=right, total=len(marks), percent=100 * right // len(marks))
    unjudged = sum(mark is Mark.UNJUDGED for mark in marks.values())
    phrase = "graded_self_graded" if quiz.is_graded else "quiz_self_graded"
    state.say(
        score,
        fixed(phrase, count=own, answers=counted("answer", own)) if own else "",
        fixed("graded_left_out", answers=counted("answer", quiz.left_out))
        if quiz.left_out
        else "",
        fixed("graded_unjudged", answers=counted("answer", unjudged)) if unjudged else "",
    )


def is_graded(state: TurnState) -> bool:
    """Tell whether a test that counts is under way."""
    trip = state.lesson.side_trip
    return isinstance(trip, Quiz) and trip.is_graded
