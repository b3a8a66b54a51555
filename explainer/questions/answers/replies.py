"""What a reply does, whatever was asked: nod, admit ignorance, say yes or no, give reasons."""

import re

from howcome.explainer.language.sentences import sentences
from howcome.explainer.language.words import (
    ABOUT_TALK,
    FUNCTION_WORDS,
    NEGATIONS,
    has_phrase,
    is_negated,
    is_number,
    is_same_word,
    keywords,
    stem,
    without_opening,
    without_phrases,
    word_class,
    words,
)
from howcome.explainer.topic import Question

MAX_CHAT_WORDS = 5

_YES = word_class("affirmations")
_NO = word_class("denials")
_TALK = ABOUT_TALK | set(map(stem, word_class("requests")))

_CLAUSE_END = re.compile(
    r",(?! *(?:row|column))(?!(?<=\d,)\d)|[;!?]|\.(?!\w)|\b(?:but|because|since|so that|rather)\b",
    re.IGNORECASE,
)
_CONCLUSION = re.compile(r"\b(?:so(?! that)|therefore|thus|hence|which means)\b|=", re.IGNORECASE)


def is_nod(text: str) -> bool:
    """Tell whether a text only acknowledges, as "ok" does."""
    return not without_phrases(words(text), "nods")


def is_talk(question: Question, text: str) -> bool:
    """Whether it is only about the conversation, as "a hint please" and "go back" are."""
    spoken = set(keywords(" ".join(said(text))))
    answers = (question.answer, *question.also_right, *question.distractors, *question.also_wrong)
    is_answer = not spoken.isdisjoint(keywords(" ".join(answers)))
    return bool(spoken) and spoken <= _TALK and not is_answer


def admits_ignorance(question: Question, text: str) -> bool:
    """As "I'm lost" does, and "heat is lost to the air" does not."""
    rest = " ".join(it for it in without_phrases(said(text), "ignorance") if not it.endswith("ly"))
    news = set(keywords(rest)) - _TALK - set(keywords(question.prompt))
    is_personal = [word for word in words(text) if word != "sorry"][:1] in (["i"], ["no"])
    return has_phrase(text, "ignorance") and len(news) <= (2 if is_personal else 0)


def is_attempt(question: Question, text: str) -> bool:
    """Whether it may be meant as the answer: unlike "xkcd qq" and "I like turtles"."""
    about = set(keywords(" ".join([question.prompt, question.answer, *question.also_right])))
    spoken = said(text)
    telling = [word for word in spoken if word not in FUNCTION_WORDS | NEGATIONS]
    if about.intersection(map(stem, telling)):
        return True
    is_chat = spoken[:1] == ["i"] and len(spoken) <= MAX_CHAT_WORDS
    return not is_chat and not set("".join(telling)).isdisjoint("aeiou0123456789")


def final_answer(text: str) -> str:
    """Give what follows a change of mind, as in "red... no wait, blue". Else the whole text."""
    tokens = text.split()
    for place in range(len(tokens) - 1, 0, -1):
        rest = " ".join(tokens[place:])
        if (final := without_opening(rest, "second_thoughts")) not in ("", rest):
            return final
    return text


def without_tag(text: str) -> str:
    """Take off a closing "wasn't it", which would otherwise deny the answer before it."""
    *answer, verb, subject = "", "", *text.rstrip("?.! ").split()
    is_tag = words(verb)[1:] == ["not"] and subject.lower() in ("it", "he", "she", "they")
    return " ".join(answer).strip(" ,") if is_tag and any(answer) else text


def said(text: str) -> list[str]:
    """The words of a reply, without those that only soften it."""
    return without_phrases(words(text), "hedges")


def clauses(question: Question, text: str) -> list[str]:
    """The conclusion first: in "row 2 is hollow, so C2", the reason is not the answer."""
    parts = reversed(_CONCLUSION.split(text))
    found = (clause.strip() for part in parts for clause in _CLAUSE_END.split(part))
    return [clause for clause in found if clause and not admits_ignorance(question, clause)]


def is_yes_or_no(question: Question) -> bool:
    """Tell whether a question is answered with yes or no, or with true or false."""
    return words(question.answer) in (["yes"], ["no"]) or is_true_or_false(question)


def is_true_or_false(question: Question) -> bool:
    """Tell whether a question is a claim to be called true or false."""
    return words(question.answer) in (["true"], ["false"])


def opening_yes_or_no(text: str) -> bool | None:
    """As in "No, because ...", but not in "No light gets through"."""
    opening = words(_CLAUSE_END.split(text.replace(":", ",").replace(" -", ","))[0])
    return (
        polarity(opening[0]) if len(opening) == 1 and opening[0] in _YES | _NO - {"not"} else None
    )


def polarity(text: str) -> bool | None:
    """Whether a text begins by saying yes or no."""
    spoken = words(text)
    if has_phrase(text, "ignorance") or not spoken:
        return None
    if spoken[0] == "not" and any(map(is_number, spoken[1:2])):
        return None  # "not 16" denies the number
    if spoken[0] in _YES | _NO:
        return spoken[0] in _YES
    short_form = " ".join(word for word in spoken if word != "not").removesuffix(" think so")
    return "not" not in spoken if short_form in ("i do", "of course") else None


def yes_or_no(question: Question, text: str) -> bool | None:
    """A plain yes or no, or an echo of the question such as "it does" or "that's not a win"."""
    plain, spoken = polarity(text), said(text)
    if plain is not None or not spoken or has_phrase(text, "ignorance"):
        return plain
    if spoken[0] in (_YES | _NO) - {"not"} or spoken in (["so"], ["not"]):
        return spoken[0] not in _NO
    asked = words(sentences(question.prompt)[-1])
    news = [word for word in spoken if word not in FUNCTION_WORDS | NEGATIONS]
    echoes = all(any(is_same_word(word, other) for other in asked) for word in news)
    has_verb = bool(news) or not word_class("auxiliaries").isdisjoint(spoken)
    return not is_negated(spoken) if echoes and has_verb else None
