"""The grammar of a message: whether it asks, and whether it can stand alone."""

import re

from howcome.explainer.language.words import ABOUT_TALK, keywords, word_class, words

_WH_WORDS = word_class("wh_words")
_AUXILIARIES = word_class("auxiliaries")
_ANAPHORS = word_class("anaphors")
_PREPOSITIONS = word_class("prepositions")

_PREAMBLE = re.compile(
    r"^\W*((ok(ay)?|yes|yeah|right|fine|sure|got it|i see|thanks|cool|but|so|and|wait|hm+|oh|well"
    r"|sorry|basically|in other words|you mean|that means|for example|for instance|makes sense"
    r"|(can|could) you|please|(tell|show) me( more)?( about)?|explain|remind me( of| about)?"
    r"|i (was )?wonder(ing)?|(a |one |quick )+question)\b[\s,.:;!?-]*)+",
    re.IGNORECASE,
)
_TAG = re.compile(r",\s*(right|correct|yes|yeah|no|is that (it|right))\W*$", re.IGNORECASE)
_INFERS = re.compile(r"\b(so|you mean|that means|in other words|basically)\b", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[,;:.!?] | but ")
_GUESS = re.compile(r"(is|was|(could|would|might)) (it|that|the answer)(?(2) be)\b")


def gist(text: str) -> str:
    """A message without what only leads up to it, such as "ok, but", or asks for a nod."""
    return _TAG.sub("", _PREAMBLE.sub("", text)).strip() or text


def asks(text: str) -> bool:
    """Whether a message has a question's mark, or a clause with a question's word order."""
    return text.rstrip(" !").endswith("?") or _is_inverted(text)


def is_polar(question: str) -> bool:
    """Whether it calls for a yes or a no, and not for a piece of the text."""
    return _WH_WORDS.isdisjoint(words(question)[:3])


def seeks_confirmation(text: str) -> bool:
    """Whether a question is a statement put up for a yes or no: "so there are 16 pieces?"."""
    preamble = _PREAMBLE.match(text)
    marked = _TAG.search(text) or (preamble and _INFERS.search(preamble[0]))
    return bool(marked) and not _is_inverted(_TAG.sub("", text))


def is_guess(text: str) -> bool:
    """Whether a question may be an answer, given without confidence: "16?", "is it the pool?"."""
    return not _is_inverted(text) or _GUESS.match(" ".join(words(gist(text)))) is not None


def is_bare(question: str) -> bool:
    """Whether it names nothing, and so is only about what was just said: "why is that?"."""
    names_a_role = {"who", "where", "when"}.intersection(words(question))
    has_symbol = re.search(r"\s[^\w\s.,?-]+[\s?]", f"{question} ")
    return ABOUT_TALK.issuperset(keywords(question)) and not (names_a_role or has_symbol)


def leans(question: str) -> bool:
    """Whether it may point back at what was just said: "does that go for folders too?"."""
    said = words(question)
    is_elliptical = said[:1] == ["and"] or said[:2] in (["what", "about"], ["how", "about"])
    return is_elliptical or not _ANAPHORS.isdisjoint(said)


def _is_inverted(text: str) -> bool:
    for clause in _CLAUSE_END.split(text):
        first, second, *_ = *words(gist(clause)), "", ""
        is_command = (first, second) in (("do", "not"), ("do", "it"), ("will", "do"))
        if first in _WH_WORDS or (first in _PREPOSITIONS and second in _WH_WORDS):
            return True
        if first in _AUXILIARIES and second and not is_command:
            return True
    return False
