"""Words the right answer, its source, and what a wrong answer really names."""

from itertools import permutations

from howcome.explainer.dialogue.explaining import deepen
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language import grammar
from howcome.explainer.language.dictionary import frequency, is_word, lemmas
from howcome.explainer.language.questions import gist
from howcome.explainer.language.telling import told_alone
from howcome.explainer.language.words import keywords, stem
from howcome.explainer.questions.answers.choices import by_label
from howcome.explainer.questions.answers.phrases import content
from howcome.explainer.questions.answers.terms import MAY_BE_SYNONYM
from howcome.explainer.questions.grading import Judgement, is_yes_or_no
from howcome.explainer.topic import Fact, Move, Question

MAX_QUOTED_WORDS = 12
EVERYDAY_ABOVE = 10  # uses of a word in a million

_NAMING_FILLERS = frozenset({"1", "thing", "stuff"})  # as in "the charismatic one"


def answer(state: TurnState, phrase: str, question: Question) -> str:
    """Word the answer within a phrase, or below it if it is long."""
    key, length = question.answer, len(question.answer.split())
    if length > MAX_QUOTED_WORDS or "\n" in key:
        opens_with_word = "\n" not in key and is_word(key.split()[0])  # and not with a command
        shown = key[0].upper() + key[1:] if opens_with_word else key
        return f"{grammar.fixed(f'{phrase}_below')}\n\n{shown}"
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
    if "\n|" in fact.text:  # a whole table would bury the answer
        return ""
    is_exercise = question in state.topic.exercises and not is_yes_or_no(question)
    if is_exercise and set(keywords(question.answer)).isdisjoint(keywords(fact.text)):
        return ""  # the fact is merely the nearest
    return deepen(state, fact, Move.REPEAT, lead="")


def by_terms(state: TurnState, question: Question, text: str) -> Judgement:
    """Settle an unsure reply by the topic's other terms, where they can.

    "Zeeman" is enough for "Zeeman effect", and "charismatic" for "charismatic authority", unless
    another term has those words too. "Oxygen" is a thing of its own, and no "oxygen debt".
    """
    if rival_named(state, question, text) or _answers_another(state, question, text):
        return Judgement.WRONG
    typed = [word for word in content(gist(text)) if word not in _NAMING_FILLERS]
    stems, key = list(map(stem, typed)), keywords(question.answer)
    terms = [keywords(term) for fact in state.topic.key_points for term in fact.terms]
    is_shared = any(set(stems) <= set(term) and term != key for term in terms)
    is_one_of_a_kind = any(term[-1:] == key[-1:] and term[:-1] and term != key for term in terms)
    is_thing = len(typed) == 1 and set(lemmas(typed[0])) == {"NOUN"} and not is_one_of_a_kind
    is_enough = key in terms and stems in _without_noun(question.answer)
    return Judgement.RIGHT if is_enough and not (is_shared or is_thing) else Judgement.UNSURE


def is_other_name(state: TurnState, question: Question, text: str) -> bool:
    """Tell whether the topic gives a reply as another name for the answer: "creep, or flow"."""
    links = (", or ", ", also called ", ", also known as ", " (also called ", " (also known as ")
    names = permutations((gist(text).lower(), question.answer.lower()))
    pairs = [f"{first}{link}{second}" for first, second in names for link in links]
    ends = [f"{pair}{end}" for pair in pairs for end in ",)"]
    facts = () if question.distractors else state.topic.key_points
    return any(end in fact.text.lower() for fact in facts if fact.terms for end in ends)


def _answers_another(state: TurnState, question: Question, text: str) -> bool:
    """Tell whether a reply is the answer to another card, and no synonym of this one's."""
    typed, embed = keywords(" ".join(content(gist(text)))), state.prepared.embed
    if not (typed and embed) or not set(typed).isdisjoint(keywords(question.answer)):
        return False
    others = (it for it in state.topic.questions if it.fact != question.fact)
    is_another = any(typed == keywords(other.answer) for other in others)
    return is_another and float(embed([text])[0] @ embed([question.answer])[0]) < MAY_BE_SYNONYM


def _without_noun(term: str) -> list[list[str]]:
    """List the stems that are left of a term without the everyday noun that says its kind."""
    before, _, after = term.partition(" of ")
    if after:
        return [stems for stems in map(keywords, (before, after)) if len(stems) > 1]
    rest, _, noun = term.rpartition(" ")
    return [keywords(rest)] if rest and frequency(noun.lower()) > EVERYDAY_ABOVE else []


def rival_named(state: TurnState, question: Question, text: str) -> Fact | None:
    """Find the other key point whose term a reply is, unless that is a part of the answer."""
    typed, key = keywords(" ".join(content(gist(text)))), set(keywords(question.answer))
    if not typed or key <= set(typed) or set(typed) <= key:
        return None
    others = (fact for fact in state.topic.key_points if fact.id != question.fact)
    return next((fact for fact in others if typed in map(keywords, fact.terms)), None)
