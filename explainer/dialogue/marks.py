"""Accounts for an answer: in the partner model, in a test's score, and in what comes back."""

from dataclasses import replace

from howcome.explainer.awaiting import Mark, Quiz
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.questions.hints import guess_rate
from howcome.explainer.topic import Fact, Question

LENIENCY = 0.35  # the chance that someone who did not know says that they did
COMEBACK_TURNS = 2  # of teaching, before a missed question is asked again


def weigh_answer(state: TurnState, question: Question, *, right: bool, hints: int = 0) -> None:
    """Take in an answer that was graded. Only the first try gets a mark."""
    fact = state.topic.fact_by_id[question.fact]
    is_first_try = state.lesson.asked.get(question.id) is None
    if is_first_try:
        note(state, question.id, Mark.RIGHT if right else Mark.WRONG)
    guess = guess_rate(question, hints)
    state.prepared.profile.weigh_answer(fact, state.beliefs, right=right, guess=guess)
    if is_first_try:
        state.beliefs.tested(fact.id, recalled=right, verified=right)


def weigh_blank(state: TurnState, question: Question) -> None:
    """Take in "I don't know"."""
    if state.lesson.asked.get(question.id) is None:
        note(state, question.id, Mark.WRONG, is_attempt=False)
        state.prepared.profile.weigh_blank(state.topic.fact_by_id[question.fact], state.beliefs)
        state.beliefs.tested(question.fact, recalled=False, verified=False)


def weigh_own_word(state: TurnState, fact: Fact, *, had_it: bool) -> None:
    """Take in the grade that the person gives themselves."""
    state.prepared.profile.weigh_answer(fact, state.beliefs, right=had_it, guess=LENIENCY)
    state.beliefs.tested(fact.id, recalled=had_it, verified=False)


def take_back(state: TurnState, fact: Fact, question: str) -> None:
    """Undo a wrong mark, on the person's word."""
    state.beliefs.overruled(fact.id)
    weigh_own_word(state, fact, had_it=True)
    lesson = state.lesson
    state.lesson = replace(
        lesson,
        asked={**lesson.asked, question: True},
        mistakes=tuple(name for name in lesson.mistakes if name != fact.id),
        comebacks={name: wait for name, wait in lesson.comebacks.items() if name != question},
    )
    _score(state, question, Mark.SELF_GRADED)


def note(state: TurnState, question: str, mark: Mark, *, is_attempt: bool = True) -> None:
    """Record the first try at a question. It must come before the partner model hears of it."""
    lesson, asked = state.lesson, state.open_question or state.topic.question_by_id.get(question)
    if asked is None or lesson.asked.get(question) is not None:
        return
    state.marked = question, mark if is_attempt else Mark.UNANSWERED
    _score(state, question, mark)
    fact = state.topic.fact_by_id[asked.fact]
    if mark.is_right:
        presumed = tuple(name for name in lesson.presumed if name != fact.id)
        state.lesson = replace(state.lesson, presumed=presumed)
    else:
        note_if_untold(state, fact)
    if mark is not Mark.UNANSWERED:
        results = {**lesson.asked, question: mark.is_right}
        state.lesson = replace(state.lesson, asked=results, declined_in_a_row=0)
    if mark is Mark.WRONG:
        _remember_miss(state, asked)


def note_if_untold(state: TurnState, fact: Fact) -> None:
    """A fact that was asked about ahead of its turn is still to be taught."""
    if fact.id not in state.beliefs.levels and fact.id not in state.lesson.presumed:
        state.lesson = replace(state.lesson, presumed=(*state.lesson.presumed, fact.id))


def _score(state: TurnState, question: str, mark: Mark) -> None:
    quiz = state.lesson.side_trip
    if not (isinstance(quiz, Quiz) and question in quiz.questions):
        return
    if quiz.marks.get(question) is not Mark.UNJUDGED:  # a protest does not hide that
        state.lesson = state.lesson.on_trip(replace(quiz, marks={**quiz.marks, question: mark}))


def _remember_miss(state: TurnState, question: Question) -> None:
    """A question comes back once in a lesson. A test and a review have their own ways."""
    lesson = state.lesson
    comes_back = not (
        lesson.side_trip or lesson.finished or state.beliefs.is_missed(question.fact)
    )
    comebacks = {question.id: COMEBACK_TURNS} if comes_back else {}
    state.lesson = replace(
        lesson,
        mistakes=tuple(dict.fromkeys((*lesson.mistakes, question.fact))),
        comebacks={**lesson.comebacks, **comebacks},
    )
