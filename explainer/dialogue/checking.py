"""Verification blocks in the conversation: asking, and taking the answer."""

from collections.abc import Iterable
from dataclasses import replace
from string import ascii_lowercase

from howcome.explainer import verification
from howcome.explainer.dialogue.draft import Draft
from howcome.explainer.language import grammar
from howcome.explainer.language.grading import Verdict, options
from howcome.explainer.topic import Fact, Move, Question

QUIZ_LENGTH = 3
MAX_DECLINED = 2
MAX_QUOTED_WORDS = 12


def open_question(draft: Draft) -> Question | None:
    return draft.topic.question_by_id.get(draft.lesson.question or "")


def ask(draft: Draft, question: Question, lead: str = "lead_check", **slots: object) -> None:
    lines = [
        grammar.fixed("option", letter=letter, text=text)
        for letter, text in zip(ascii_lowercase, options(question), strict=False)
    ]
    prompt = draft.lead(lead, question.prompt, **slots)
    draft.say("\n".join([prompt, *lines]), pictures=[question.picture] if question.picture else [])
    draft.record(draft.topic.fact_by_id[question.fact], Move.VERIFY)
    asked = {**draft.lesson.asked, question.id: None}
    draft.lesson = replace(draft.lesson, question=question.id, asked=asked, aside=None)


def ask_again(draft: Draft) -> None:
    """Put the open question again, after something else was said."""
    if question := open_question(draft):
        aside = draft.lesson.aside  # a follow-up may still be about it
        ask(draft, question, "lead_ask_again")
        draft.lesson = replace(draft.lesson, aside=aside)


def close_question(draft: Draft) -> None:
    draft.lesson = replace(draft.lesson, question=None, asked_again=False)


def ask_check(draft: Draft) -> bool:
    """Ask about the blocks not yet checked, if the plan calls for it."""
    lesson = draft.lesson
    blocks = (draft.course.plan.block_by_id[name] for name in lesson.unchecked)
    facts = _askable(draft, (fact for block in blocks for fact in block.facts))
    willing = lesson.declined_in_a_row < MAX_DECLINED
    if not (willing and verification.is_check_due(facts.values(), draft.beliefs)):
        return False
    # The answer to a question on the last message would still be on the screen.
    question = _most_telling(draft, facts.keys() - lesson.current, again=False)
    if question is None:
        return False
    draft.lesson = replace(lesson, unchecked=())
    ask(draft, question)
    return True


def ask_exercise(draft: Draft) -> bool:
    """Set the next closing exercise. Someone who lets questions pass is offered only the first."""
    lesson = draft.lesson
    facts = _askable(draft, draft.facts(item.fact for item in draft.topic.exercises))
    exercises = [item for item in draft.topic.exercises if item.fact in facts]
    left = [item for item in exercises if item.id not in lesson.asked]
    number = len(exercises) - len(left) + 1
    if not left or (number > 1 and lesson.declined_in_a_row >= MAX_DECLINED):
        return False
    ask(draft, left[0], "lead_exercise", number=number, total=len(exercises))
    return True


def ask_quiz(draft: Draft) -> bool:
    """Ask the next question of a quiz that the person wanted, on anything covered so far."""
    covered = set(draft.beliefs.levels)
    first = draft.lesson.quiz_left == QUIZ_LENGTH
    off_screen = _most_telling(draft, covered - set(draft.lesson.current), again=False)
    question = off_screen or _most_telling(draft, covered, again=False)
    if question is None and first:
        question = _most_telling(draft, covered, again=True)
    draft.lesson = replace(draft.lesson, quiz_left=draft.lesson.quiz_left - 1 if question else 0)
    if question:
        ask(draft, question)
    return question is not None


def take_answer(draft: Draft, question: Question, verdict: Verdict) -> Fact | None:
    """Close the question with its verdict. Returns the fact that a wrong answer has reopened."""
    fact = draft.topic.fact_by_id[question.fact]
    close_question(draft)
    draft.turn_aside(fact)
    if verdict not in (Verdict.RIGHT, Verdict.WRONG):
        _reveal(draft, question, verdict)
        return None
    right = verdict is Verdict.RIGHT
    verification.weigh_answer(fact, draft.beliefs, right=right)
    asked = {**draft.lesson.asked, question.id: right}
    draft.lesson = replace(draft.lesson, asked=asked, declined_in_a_row=0)
    if right:
        praise = draft.remark("right") or _answer(draft, "right_answer", question)
        draft.say(praise, question.reason if question.picture else "")
        return None
    draft.say(_answer(draft, "wrong", question), question.reason)
    return fact


def _reveal(draft: Draft, question: Question, verdict: Verdict) -> None:
    admitted = verdict is Verdict.DOES_NOT_KNOW
    if admitted:
        verification.weigh_blank(draft.topic.fact_by_id[question.fact], draft.beliefs)
    declined = draft.lesson.declined_in_a_row + 1
    quiz_left = draft.lesson.quiz_left if admitted else 0
    draft.lesson = replace(draft.lesson, declined_in_a_row=declined, quiz_left=quiz_left)
    answer = _answer(draft, "reveal_kindly" if admitted else "reveal", question)
    gives_up = declined == MAX_DECLINED and not (quiz_left or question in draft.topic.exercises)
    draft.say(answer, question.reason, draft.remark("no_more_checks") if gives_up else "")


def _answer(draft: Draft, phrase: str, question: Question) -> str:
    answer, length = question.answer, len(question.answer.split())
    if length > MAX_QUOTED_WORDS or "\n" in answer:
        return f"{grammar.fixed(f'{phrase}_below')}\n\n{answer}"
    quoted = answer if length == 1 or "“" in answer else grammar.fixed("quoted", text=answer)
    return draft.phrase(phrase, answer=quoted)


def _askable(draft: Draft, facts: Iterable[Fact]) -> dict[str, Fact]:
    set_aside = {*draft.lesson.parked, *draft.lesson.skipped}
    levels = draft.beliefs.levels
    return {fact.id: fact for fact in facts if fact.id in levels and fact.id not in set_aside}


def _most_telling(draft: Draft, facts: set[str], *, again: bool) -> Question | None:
    topic, lesson = draft.topic, draft.lesson
    pool = topic.questions + topic.exercises if lesson.finished else topic.questions
    questions = (
        question
        for question in pool
        if question.fact in facts and (again or question.id not in lesson.asked)
    )
    return verification.most_telling(questions, topic, draft.beliefs)
