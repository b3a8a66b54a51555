"""Asks questions: a check that the search has chosen, an exercise, a quiz or a review."""

from collections.abc import Collection
from dataclasses import replace
from string import ascii_lowercase

from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language import grammar
from howcome.explainer.lesson import Attempt, Offer
from howcome.explainer.questions.grading import options
from howcome.explainer.topic import Fact, Move, Question

QUIZ_LENGTH = 3


def open_question(state: TurnState) -> Question | None:
    return state.topic.question_by_id.get(state.lesson.question or "")


def unasked_question(state: TurnState, fact: Fact) -> Question | None:
    questions = state.prepared.questions_on.get(fact.id, ())
    return next((each for each in questions if each.id not in state.lesson.asked), None)


def ask(state: TurnState, question: Question, lead: str = "lead_check", **slots: object) -> None:
    _put(state, question, lead, **slots)
    state.lesson = replace(
        state.lesson,
        question=question.id,
        asked={**state.lesson.asked, question.id: None},
        aside=None,
        hints=0,
    )


def ask_again(state: TurnState) -> None:
    """Put the open question again, after something else was said."""
    if question := open_question(state):
        _put(state, question, "lead_ask_again")


def close_question(state: TurnState) -> None:
    state.lesson = replace(state.lesson, question=None, asked_again=False)


def ask_exercise(state: TurnState) -> bool:
    """Set the next closing exercise, unless the person wants no questions or has no time."""
    lesson = state.lesson
    facts = state.beliefs.levels.keys() - {*lesson.parked, *lesson.skipped}
    exercises = [item for item in state.topic.exercises if item.fact in facts]
    left = [item for item in exercises if item.id not in lesson.asked]
    if not left or lesson.questions_held or lesson.time_limit:
        return False
    number = len(exercises) - len(left) + 1
    ask(state, left[0], "lead_exercise", number=number, total=len(exercises))
    return True


def ask_quiz(state: TurnState) -> bool:
    """Ask the next question of a quiz that the person wanted, on anything covered so far."""
    covered = set(state.beliefs.levels)
    first = state.lesson.quiz_left == QUIZ_LENGTH
    off_screen = _most_telling(state, covered - set(state.lesson.current), again=False)
    question = off_screen or _most_telling(state, covered, again=False)
    if question is None and first:
        question = _most_telling(state, covered, again=True)
    state.lesson = replace(state.lesson, quiz_left=state.lesson.quiz_left - 1 if question else 0)
    if question:
        ask(state, question)
    return question is not None


def ask_review(state: TurnState, fact: Fact, label: str) -> None:
    """A fact without a question is shown, and the person says whether they still knew it."""
    close_question(state)
    state.lesson = replace(state.lesson, reviewing=True, offer=None, quiz_left=0, attempt=None)
    if questions := state.prepared.questions_on.get(fact.id):
        question = unasked_question(state, fact) or questions[state.rng.integers(len(questions))]
        ask(state, question, "lead_review", label=label)
        return
    state.say(grammar.fixed("review_recall", label=label))
    state.say(fact.text, pictures=fact.pictures)
    state.record(fact, Move.REPEAT)
    state.turn_aside(fact)
    state.lesson = replace(state.lesson, offer=Offer.SELF_GRADE, attempt=Attempt(fact.id))


def _put(state: TurnState, question: Question, lead: str, **slots: object) -> None:
    lines = [
        grammar.fixed("option", letter=letter, text=text)
        for letter, text in zip(ascii_lowercase, options(question), strict=False)
    ]
    prompt = state.lead(lead, question.prompt, **slots)
    state.say("\n".join([prompt, *lines]), pictures=[question.picture] if question.picture else [])
    state.record(state.topic.fact_by_id[question.fact], Move.VERIFY)


def _most_telling(state: TurnState, facts: Collection[str], *, again: bool) -> Question | None:
    """The question on the fact that is most in doubt, for how much the fact matters."""
    topic, lesson = state.topic, state.lesson

    def doubt(question: Question) -> float:
        fact = topic.fact_by_id[question.fact]
        return (1 - state.beliefs.levels[fact.id]) * (fact.complexity + fact.essential)

    pool = topic.questions + topic.exercises if lesson.finished else topic.questions
    questions = (it for it in pool if it.fact in facts and (again or it.id not in lesson.asked))
    return max(questions, key=doubt, default=None)
