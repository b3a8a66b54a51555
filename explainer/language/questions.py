"""The grammar of a message: whether it asks, and whether it can stand alone."""

import re
from enum import Enum, auto

from howcome.explainer.language.dictionary import verb_forms
from howcome.explainer.language.words import (
    ABOUT_TALK,
    has_phrase,
    is_negated,
    keywords,
    phrase_class,
    without_opening,
    word_class,
    words,
)

MAX_FOLLOW_UP_KEYWORDS = 2
MAX_FRAGMENT_WORDS = 3

_WH_WORDS = word_class("wh_words")
_AUXILIARIES = word_class("auxiliaries")
_ANAPHORS = word_class("anaphors")
_PREPOSITIONS = word_class("prepositions")

_CLAUSE_END = re.compile(r"[,;:.!?] | but ")


class AnswerType(Enum):
    FACTOID = auto()  # a few words of a text, such as a name or a number
    YES_OR_NO = auto()
    MANNER = auto()
    REASON = auto()


def gist(text: str) -> str:
    """Drop a message's preamble, such as "ok, but", its afterthought and its tag question."""
    question, mark, afterthought = text.rpartition("? ")
    core = question + "?" if mark and "?" not in afterthought and keywords(question) else text
    core = without_opening(core, "preambles")
    remark, stop, rest = core.partition(". ")
    if stop and _is_inverted(rest) and ABOUT_TALK.issuperset(keywords(remark)):
        core = without_opening(rest, "preambles")
    return _without_filler(_untagged(core).strip()) or text


def clauses_of(text: str) -> list[str]:
    """Cut a message at its punctuation, and at "but"."""
    return _CLAUSE_END.split(text)


def asks(text: str) -> bool:
    """Whether a message has a question's mark or word order, or ends as "this goes where" does."""
    ends_open = _WH_WORDS.intersection(words(text)[-1:]) and not is_negated(words(text))
    return text.rstrip(" !").endswith("?") or bool(ends_open) or _is_inverted(text)


def is_request(text: str) -> bool:
    """Whether it asks without a question's form: "list the stages", "and the other one"."""
    first, *rest = words(text) or [""]
    return len(rest) > 1 and (
        first in word_class("asking_verbs") or [first, *rest[:1]] == ["and", "the"]
    )


def answer_type(question: str) -> AnswerType:
    """Tell what kind of answer a question calls for."""
    said = words(question)
    first, second, *_ = *said, "", ""
    if asks_for_reason(question):
        return AnswerType.REASON
    if first == "how" and (second == "to" or second in _AUXILIARIES):
        return AnswerType.MANNER
    is_polar = first in _AUXILIARIES or _WH_WORDS.isdisjoint(said)
    return AnswerType.YES_OR_NO if is_polar else AnswerType.FACTOID


def seeks_confirmation(text: str) -> bool:
    """Whether a question is a statement put up for a yes or no: "so there are 16 pieces?"."""
    preamble = text.removesuffix(without_opening(text, "preambles"))
    is_marked = _untagged(text) != text or has_phrase(preamble, "inferring")
    return is_marked and not _is_inverted(_untagged(text))


def is_guess(text: str) -> bool:
    """Whether a question may be an answer, given without confidence: "16?", "is it the pool?"."""
    return bool(guess_in(text)) or not _is_inverted(text)


def guess_in(text: str) -> str:
    """Return what a message offers as an answer: "16" of "is it 16?". Empty for a question."""
    if not _is_inverted(text):
        return text.rstrip("? ")
    guess = without_opening(gist(text), "guess_openings")
    return guess.strip("? ") if guess != gist(text) else ""


def is_indirect(text: str) -> bool:
    """Tell "how long it takes to turn", which may be an answer, from "how long does it take"."""
    start = words(gist(text))[:4]
    is_contracted = text.lower().split()[:1] != start[:1]  # "what's", or "whats"
    is_inverted = is_contracted or not _AUXILIARIES.isdisjoint(start)
    is_direct = is_inverted or "?" in text or gist(text) != text.strip() or "who" in start[:1]
    return len(start) == 4 and not is_direct


def is_bare(question: str) -> bool:
    """Whether it names nothing, and so is only about what was just said: "why is that?"."""
    names_a_role = {"who", "where", "when"}.intersection(words(question))
    tokens = (token.strip(".,?-") for token in question.split()[1:])
    has_symbol = any(token and not any(map(str.isalnum, token)) for token in tokens)
    asks_for_more = names_a_role or has_symbol or has_phrase(question, "asking_for_particulars")
    return ABOUT_TALK.issuperset(keywords(question)) and not asks_for_more


def asks_for_reason(question: str) -> bool:
    """Tell whether a question asks why."""
    return has_phrase(question, "asking_why")


def asks_for_options(text: str) -> bool:
    """Tell whether a request is for a question as multiple choice."""
    return not word_class("choosing").isdisjoint(words(text))


def asks_for_outline(question: str) -> bool:
    """Whether it asks about a thing as a whole, and not for its size, time or place."""
    return words(gist(question))[:1] == ["what"] or not _is_inverted(question)


def is_follow_up(question: str) -> bool:
    """Whether it may point back at what was just said: "does that go for folders too?"."""
    said = words(question)
    is_elliptical = said[:1] == ["and"] or said[:2] in (["what", "about"], ["how", "about"])
    names_little = len(set(keywords(gist(question))) - ABOUT_TALK) <= MAX_FOLLOW_UP_KEYWORDS
    return names_little and (is_elliptical or not _ANAPHORS.isdisjoint(said))


def has_personal_pronoun(text: str) -> bool:
    """Unlike "it", "he" or "she" can only be someone who was just spoken of."""
    return not {"he", "him", "his", "she", "her"}.isdisjoint(words(text))


def is_fragment(text: str) -> bool:
    """Whether it is a few words as one types them into a search box, and no sentence."""
    said = words(gist(text))
    return len(said) <= MAX_FRAGMENT_WORDS and _AUXILIARIES.isdisjoint(said)


def as_question(text: str) -> str:
    """A message in the form that the sentence models were trained on."""
    core = gist(text.lower() if text.isupper() else text).rstrip("?. ")
    return f"What about {core}?" if is_fragment(core) and not _is_inverted(core) else f"{core}?"


def _without_filler(text: str) -> str:
    rest, _, last = text.rpartition(" ")
    is_filler = last.rstrip("?!.").lower() in word_class("closing_fillers")
    return rest.rstrip(", ") + "?" * last.count("?") if rest and is_filler else text


def _untagged(text: str) -> str:
    claim, comma, tag = text.rpartition(",")
    if comma and tuple(words(tag)) in phrase_class("tags"):
        return claim
    claim, _, tag = text.rpartition(" ")
    is_tag = tag == "right?" and not _AUXILIARIES.intersection(words(text)[:1] + words(claim)[-1:])
    return claim if is_tag and words(claim)[-1:] != ["the"] else text


def _is_inverted(text: str) -> bool:
    for clause in clauses_of(text):
        first, second, third, *_ = *words(gist(clause)), "", "", ""
        is_command = (first, second) in (("do", "not"), ("do", "it"), ("will", "do"))
        if second == "not" and "VB" in verb_forms(third) and not text.endswith("?"):
            continue  # "can't remember" has only lost its "I"
        if first in ("when", "where") and second not in _AUXILIARIES | {"", "to", "exactly"}:
            continue  # "when the board is full" is an answer
        if first in _WH_WORDS or (first in _PREPOSITIONS and second in _WH_WORDS):
            return True
        if first in _AUXILIARIES and second and not is_command:
            return True
    return False
