"""Verification blocks in the conversation: asking, and taking the answer."""

from collections.abc import Iterable
from dataclasses import replace
from string import ascii_lowercase

from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language import grammar
from howcome.explainer.planning import verification
from howcome.explainer.questions.grading import Judgement, options
from howcome.explainer.topic import Fact, Move, Question

QUIZ_LENGTH = 3
MAX_DECLINED = 2
MAX_QUOTED_WORDS = 12


def open_question(state: TurnState) -> Question | None:
    return state.topic.question_by_id.get(state.lesson.question or "")


def ask(state: TurnState, question: Question, lead: str = "lead_check", **slots: object) -> None:
    lines = [
        grammar.fixed("option", letter=letter, text=text)
        for letter, text in zip(ascii_lowercase, options(question), strict=False)
    ]
    prompt = state.lead(lead, question.prompt, **slots)
    state.say("\n".join([prompt, *lines]), pictures=[question.picture] if question.picture else [])
    state.record(state.topic.fact_by_id[question.fact], Move.VERIFY)
    asked = {**state.lesson.asked, question.id: None}
    state.lesson = replace(state.lesson, question=question.id, asked=asked, aside=None)


def ask_again(state: TurnState) -> None:
    """Put the open question again, after something else was said."""
    if question := open_question(state):
        aside = state.lesson.aside  # a follow-up may still be about it
        ask(state, question, "lead_ask_again")
        state.lesson = replace(state.lesson, aside=aside)


def close_question(state: TurnState) -> None:
    state.lesson = replace(state.lesson, question=None, asked_again=False)


def ask_check(state: TurnState) -> bool:
    """Ask about the blocks not yet checked, if the plan calls for it."""
    lesson = state.lesson
    blocks = (state.prepared.plan.block_by_id[name] for name in lesson.unchecked)
    facts = _askable(state, (fact for block in blocks for fact in block.facts))
    willing = lesson.declined_in_a_row < MAX_DECLINED
    if not (willing and verification.is_check_due(facts.values(), state.beliefs)):
        return False
    # The answer to a question on the last message would still be on the screen.
    question = _most_telling(state, facts.keys() - lesson.current, again=False)
    if question is None:
        return False
    state.lesson = replace(lesson, unchecked=())
    ask(state, question)
    return True


def ask_exercise(state: TurnState) -> bool:
    """Set the next closing exercise. Someone who lets questions pass is offered only the first."""
    lesson = state.lesson
    facts = _askable(state, state.facts(item.fact for item in state.topic.exercises))
    exercises = [item for item in state.topic.exercises if item.fact in facts]
    left = [item for item in exercises if item.id not in lesson.asked]
    number = len(exercises) - len(left) + 1
    if not left or (number > 1 and lesson.declined_in_a_row >= MAX_DECLINED):
        return False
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


def take_answer(state: TurnState, question: Question, verdict: Judgement) -> Fact | None:
    """Close the question with its verdict. Returns the fact that a wrong answer has reopened."""
    fact = state.topic.fact_by_id[question.fact]
    close_question(state)
    state.turn_aside(fact)
    if verdict not in (Judgement.RIGHT, Judgement.WRONG):
        _reveal(state, question, verdict)
        return None
    right = verdict is Judgement.RIGHT
    verification.weigh_answer(fact, state.beliefs, right=right)
    asked = {**state.lesson.asked, question.id: right}
    state.lesson = replace(state.lesson, asked=asked, declined_in_a_row=0)
    if right:
        praise = state.remark("right") or _answer(state, "right_answer", question)
        state.say(praise, question.reason if question.picture else "")
        return None
    state.say(_answer(state, "wrong", question), question.reason)
    return fact


def _reveal(state: TurnState, question: Question, verdict: Judgement) -> None:
    admitted = verdict is Judgement.DOES_NOT_KNOW
    if admitted:
        verification.weigh_blank(state.topic.fact_by_id[question.fact], state.beliefs)
    declined = state.lesson.declined_in_a_row + 1
    quiz_left = state.lesson.quiz_left if admitted else 0
    state.lesson = replace(state.lesson, declined_in_a_row=declined, quiz_left=quiz_left)
    answer = _answer(state, "reveal_kindly" if admitted else "reveal", question)
    gives_up = declined == MAX_DECLINED and not (quiz_left or question in state.topic.exercises)
    state.say(answer, question.reason, state.remark("no_more_checks") if gives_up else "")


def _answer(state: TurnState, phrase: str, question: Question) -> str:
    answer, length = question.answer, len(question.answer.split())
    if length > MAX_QUOTED_WORDS or "\n" in answer:
        return f"{grammar.fixed(f'{phrase}_below')}\n\n{answer}"
    quoted = answer if length == 1 or "“" in answer else grammar.fixed("quoted", text=answer)
    return state.phrase(phrase, answer=quoted)


def _askable(state: TurnState, facts: Iterable[Fact]) -> dict[str, Fact]:
    set_aside = {*state.lesson.parked, *state.lesson.skipped}
    levels = state.beliefs.levels
    return {fact.id: fact for fact in facts if fact.id in levels and fact.id not in set_aside}


def _most_telling(state: TurnState, facts: set[str], *, again: bool) -> Question | None:
    topic, lesson = state.topic, state.lesson
    pool = topic.questions + topic.exercises if lesson.finished else topic.questions
    questions = (
        question
        for question in pool
        if question.fact in facts and (again or question.id not in lesson.asked)
    )
    return verification.most_telling(questions, topic, state.beliefs)
