"""Words the right answer, its source, and what a wrong answer really names."""

from howcome.explainer.dialogue.explaining import deepen
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language import grammar
from howcome.explainer.language.telling import told_alone
from howcome.explainer.language.words import keywords
from howcome.explainer.questions.answers.choices import by_label
from howcome.explainer.questions.answers.replies import said
from howcome.explainer.questions.grading import Judgement, is_yes_or_no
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


def by_terms(state: TurnState, question: Question, text: str) -> Judgement:
    """Settle an unsure reply by the topic's other terms, where they can.

    Beside "traditional authority", "charismatic" is enough for "charismatic authority".
    """
    if rival_named(state, question, text):
        return Judgement.WRONG
    *modifiers, head = keywords(question.answer) or [""]
    terms = (keywords(term) for fact in state.topic.key_points for term in fact.terms)
    kinds = {tuple(term[:-1]) for term in terms if term[-1:] == [head] and term[:-1]}
    is_short_form = keywords(" ".join(said(text))) == modifiers and tuple(modifiers) in kinds
    return Judgement.RIGHT if is_short_form and len(kinds) > 1 else Judgement.UNSURE


def rival_named(state: TurnState, question: Question, text: str) -> Fact | None:
    """Find the other key point whose term a reply is, unless that is a part of the answer."""
    typed, key = keywords(text), set(keywords(question.answer))
    if not typed or key <= set(typed) or set(typed) <= key:
        return None
    others = (fact for fact in state.topic.key_points if fact.id != question.fact)
    return next((fact for fact in others if typed in map(keywords, fact.terms)), None)
