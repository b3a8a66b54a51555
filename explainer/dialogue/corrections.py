"""Words the right answer, its source, and what a wrong answer really names."""

from howcome.explainer.dialogue.explaining import deepen
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language import grammar
from howcome.explainer.language.telling import told_alone
from howcome.explainer.language.words import keywords
from howcome.explainer.questions.answers.choices import by_label
from howcome.explainer.questions.grading import is_yes_or_no
from howcome.explainer.topic import Fact, Move, Question

MAX_QUOTED_WORDS = 12


def answer(state: TurnState, phrase: str, question: Question) -> str:
    """Word the answer within a phrase, or below it if it is long."""
    key, length = question.answer, len(question.answer.split())
    if length > MAX_QUOTED_WORDS or "\n" in key:
        return f"{grammar.fixed(f'{phrase}_below')}\n\n{key[0].upper()}{key[1:]}"
    quoted = key if length == 1 or "“" in key else grammar.fixed("quoted", text=key)
    return state.phrase(phrase, answer=quoted)


def correct(state: TurnState, question: Question, phrase: str, tried: str = "") -> None:
    """Give the answer with its reason, and tell it apart from the term that was `tried`."""
    fact = state.topic.fact_by_id[question.fact]
    state.say(answer(state, phrase, question), question.reason or _source(state, fact, question))
    chosen = by_label(question, tried) or tried
    if chosen and (rival := rival_named(state, question, chosen)):
        state.say(grammar.fixed("mixed_up", term=chosen, text=told_alone(rival)))
        state.record(fact, Move.COMPARE)


def _source(state: TurnState, fact: Fact, question: Question) -> str:
    """The fact is the reason, unless it is a card or the answer has just said most of it."""
    if question.prompt in fact.text or 2 * len(question.answer) > len(fact.text):
        return ""
    is_exercise = question in state.topic.exercises and not is_yes_or_no(question)
    if is_exercise and set(keywords(question.answer)).isdisjoint(keywords(fact.text)):
        return ""  # the fact is merely the nearest
    return deepen(state, fact, Move.REPEAT, lead="")


def rival_named(state: TurnState, question: Question, text: str) -> Fact | None:
    """Find the other key point whose term a reply is, unless that is a part of the answer."""
    said, key = keywords(text), set(keywords(question.answer))
    if not said or key <= set(said) or set(said) <= key:
        return None
    others = (fact for fact in state.topic.key_points if fact.id != question.fact)
    return next((fact for fact in others if said in map(keywords, fact.terms)), None)
