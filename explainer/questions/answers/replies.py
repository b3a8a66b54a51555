"""What a reply does, whatever was asked: nod, admit ignorance, say yes or no, give reasons."""

import re

from howcome.explainer.language.words import (
    ABOUT_TALK,
    FUNCTION_WORDS,
    NEGATIONS,
    any_of,
    is_negated,
    is_number,
    is_same_word,
    keywords,
    stem,
    word_class,
    words,
)
from howcome.explainer.topic import Question

MAX_CHAT_WORDS = 5

_YES = word_class("affirmations")
_NO = word_class("denials")
_TALK = ABOUT_TALK | set(map(stem, word_class("requests")))

_DOES_NOT_KNOW = re.compile(
    r"\b(do not (really |even )?(know|understand|get|remember|follow)|can not (remember|recall)"
    r"|no (idea|clue)|not sure|unsure|dunno|idk|forg[eo]t\w*|give up|tell me|lost|confus\w+|huh)\b"
)
_NOD = re.compile(
    rf"(({any_of('nods')}|all right|got it|i see|i understand|makes sense|go on)( |$))*"
)
_HEDGE = re.compile(
    rf"\b(i (think|guess|believe|would say|suppose|reckon)|of course|i am sure"
    rf"|{any_of('hedges')})\b"
)
_CLAUSE_END = re.compile(
    r",(?! *(?:row|column))(?!(?<=\d,)\d)|[;!?]|\.(?!\w)|\b(?:but|because|since|so that|rather)\b",
    re.IGNORECASE,
)
_CONCLUSION = re.compile(r"\b(?:so(?! that)|therefore|thus|hence|which means)\b|=", re.IGNORECASE)


def is_nod(text: str) -> bool:
    return _NOD.fullmatch(" ".join(words(text))) is not None


def is_talk(question: Question, text: str) -> bool:
    """Whether it is only about the conversation, as "a hint please" and "go back" are."""
    spoken = set(keywords(" ".join(said(text))))
    answers = (question.answer, *question.also_right, *question.distractors, *question.also_wrong)
    is_answer = not spoken.isdisjoint(keywords(" ".join(answers)))
    return bool(spoken) and spoken <= _TALK and not is_answer


def admits_ignorance(question: Question, text: str) -> bool:
    """As "I'm lost" does, and "heat is lost to the air" does not."""
    rest, found = _DOES_NOT_KNOW.subn("", " ".join(words(text)))
    news = set(keywords(rest)) - ABOUT_TALK - set(keywords(question.prompt))
    is_personal = re.match(r"\W*(sorry\W+)?(i|no)\b", text, re.IGNORECASE)
    return bool(found) and len(news) <= (2 if is_personal else 0)


def is_attempt(question: Question, text: str) -> bool:
    """Whether it may be meant as the answer: unlike "xkcd qq" and "I like turtles"."""
    about = set(keywords(" ".join([question.prompt, question.answer, *question.also_right])))
    spoken = said(text)
    telling = [word for word in spoken if word not in FUNCTION_WORDS | NEGATIONS]
    if about.intersection(map(stem, telling)):
        return True
    is_chat = spoken[:1] == ["i"] and len(spoken) <= MAX_CHAT_WORDS
    return not is_chat and any(re.search("[aeiou0-9]", word) for word in telling)


def said(text: str) -> list[str]:
    """The words of a reply, without those that only soften it."""
    return _HEDGE.sub("", " ".join(words(text))).split()


def clauses(question: Question, text: str) -> list[str]:
    """The conclusion first: in "row 2 is hollow, so C2", the reason is not the answer."""
    parts = reversed(_CONCLUSION.split(text))
    found = (clause.strip() for part in parts for clause in _CLAUSE_END.split(part))
    return [clause for clause in found if clause and not admits_ignorance(question, clause)]


def is_yes_or_no(question: Question) -> bool:
    return words(question.answer) in (["yes"], ["no"], ["true"], ["false"])


def opening_yes_or_no(text: str) -> bool | None:
    """As in "No, because ...", but not in "No light gets through"."""
    opening = re.match(r"\W*(yes|no|true|false)\s*([,.:;!-]|because|$)", text, re.IGNORECASE)
    return polarity(opening[1]) if opening else None


def polarity(text: str) -> bool | None:
    """Whether a text begins by saying yes or no."""
    spoken = words(text)
    if _DOES_NOT_KNOW.search(" ".join(spoken)) or not spoken:
        return None
    if spoken[0] == "not" and any(map(is_number, spoken[1:2])):
        return None  # "not 16" denies the number
    if spoken[0] in _YES | _NO:
        return spoken[0] in _YES
    short_form = re.fullmatch(r"(i do|of course)( not)?( think so)?", " ".join(spoken))
    return not short_form[2] if short_form else None


def yes_or_no(question: Question, text: str) -> bool | None:
    """A plain yes or no, or an echo of the question such as "it does" or "that's not a win"."""
    plain, spoken = polarity(text), said(text)
    if plain is not None or not spoken or _DOES_NOT_KNOW.search(" ".join(spoken)):
        return plain
    if spoken[0] in (_YES | _NO) - {"not"} or spoken in (["so"], ["not"]):
        return spoken[0] not in _NO
    asked = words(re.split(r"(?<=[.!]) ", question.prompt)[-1])
    news = [word for word in spoken if word not in FUNCTION_WORDS | NEGATIONS]
    echoes = all(any(is_same_word(word, other) for other in asked) for word in news)
    has_verb = bool(news) or not {"is", "does", "can", "may", "are", "do"}.isdisjoint(spoken)
    return not is_negated(spoken) if echoes and has_verb else None
