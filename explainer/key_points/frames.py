"""The frames in which English introduces a term: "a ... is a", "is called ...", "in ..., "."""

import re
from enum import StrEnum, auto

from howcome.explainer.key_points.prose import TOKEN, tag
from howcome.explainer.language.dictionary import is_plural, verb_forms
from howcome.explainer.language.words import any_of, word_class


class Frame(StrEnum):
    """How a sentence holds a phrase, from the surest definition to a mere mention."""

    NAMED = auto()  # "... is called X"
    DEFINED = auto()  # "X is a ...", "X: ..."
    GLOSSED = auto()  # "X, a ...,", "X, which is ...", "X (a ...)"
    SUBJECT = auto()  # "X does ..."
    SETTING = auto()  # "In X, ..."
    COMPLEMENT = auto()  # "... is X."
    MENTIONED = auto()


_ARTICLE = (
    r"(?:(?:an?|the|our|your) )?(?:(?:term|word|concept of|process of|principle of) )?[\"\u201c]?$"
)
_NAMING = re.compile(
    r",? ?(?:which |that )?(?:(?:is|are) )?(?:\w+ly |often |sometimes )?"
    rf"\b(?:(?<!-)called|known as|termed|referred to as|we call|calls?(?= th)) {_ARTICLE}"
)
_OPENING = re.compile(rf"(?:^|[,.:;\u2014] ?|\b(?:and|while|whereas|but|that) ){_ARTICLE}", re.I)
_IN = re.compile(rf"(?:^|[,.;] )(?:in|during|under|with|according to) {_ARTICLE}", re.I)
_IS = re.compile(rf"\b(?:is|are) {_ARTICLE}")
_ALIAS = re.compile(
    r"^[\"\u201d]?(?: \((?:\S+ ){0,2}\S+\)|, (?:or|also (?:called|known as)) (?:\S+ ){0,3}\S+,)?"
)
_DEFINING = re.compile(
    r" (?:(?:is|are) (?:\w+ly )?(?:defined (?:as|by) |"
    r"(?=an? |the |any |one of |when |how |our |your "
    r"|(?:[\w-]+ ){1,3}(?:that|which|who|in which) ))|refers? to |means |denotes )"
    r"|(?::| [\u2013\u2014-]) "
)
_GLOSS = re.compile(
    r",? (?:which|who) (?=\w+ )|, (?:or |(?=an? |the |meaning |defined |in which ))|[:\u2014]"
    r"| \((?=(?:\S+ ){3})"
)
_ADVERB = re.compile(rf"^ (?:\w+ly|{any_of('adverbs')})\b")


def frame_of(before: str, after: str, phrase: str) -> Frame:
    """Tell the frame of a phrase from the rest of its sentence."""
    before, after = before[-60:], _ALIAS.sub("", after)
    if _NAMING.search(before) and not _goes_on(after):
        return Frame.NAMED
    opens = _OPENING.search(before) is not None
    if opens and _DEFINING.match(after):
        return Frame.DEFINED
    if _IN.search(before) and after.startswith(","):
        return Frame.SETTING
    if _GLOSS.match(after):
        return Frame.GLOSSED
    if opens and _is_verb_of(phrase, _ADVERB.sub("", after)):
        return Frame.SUBJECT
    if _IS.search(before) and not _goes_on(after):
        return Frame.COMPLEMENT
    return Frame.MENTIONED


def defining_words(before: str, after: str, phrase: str) -> str:
    """Give the words that say what a phrase is, if its frame sets them apart."""
    frame, rest = frame_of(before, after, phrase), _ALIAS.sub("", after)
    if frame is Frame.DEFINED and (link := _DEFINING.match(rest)):
        return rest[link.end() :]
    if frame is Frame.NAMED and not rest.strip(' ."\u201d'):
        return _NAMING.sub("", before)
    return ""


def _goes_on(after: str) -> bool:
    """Whether the next word may still belong to the phrase."""
    following = TOKEN.search(after)
    return following is not None and re.search("NOUN|UNKNOWN|^of$", tag(following[0])) is not None


def _is_verb_of(phrase: str, after: str) -> bool:
    verb, following, *_ = *TOKEN.findall(after[:60]), "", ""
    if verb in word_class("auxiliaries"):
        return True
    if not verb.islower() or following in word_class("auxiliaries") or following in (".", ",", ""):
        return False
    head = phrase.partition(" of ")[0].split()[-1]
    may_be_plural = is_plural(head) or (tag(head) == "UNKNOWN" and head.endswith(("a", "i", "ae")))
    forms = verb_forms(verb)
    return ("VBZ" in forms and not is_plural(head)) or ("VBP" in forms and may_be_plural)
