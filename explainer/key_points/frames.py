"""The frames in which English introduces a term: "a ... is a", "is called ...", "in ..., "."""

import re
from enum import StrEnum, auto

from howcome.explainer.key_points.prose import TOKEN, may_be_latin_plural, tag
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
    r"(?:(?:an?|the|our|your) )?(?:[a-z]+['\u2019]s )?"
    r"(?:(?:term|word|concept of|process of|principle of) )?[\"\u201c]?$"
)
_NAMING = re.compile(
    r",? ?(?:which |that )?(?:(?:is|are) )?(?:\w+ly |often |sometimes )?"
    rf"\b(?:(?<!-)called|known as|termed|said to be|referred to as"
    rf"|we call|calls?(?= th)) {_ARTICLE}"
)
_OPENING = re.compile(
    rf"(?:^|[,.:;\u2014] ?|, and |\b(?:while|whereas|but|that) ){_ARTICLE}", re.I
)
_IN = re.compile(rf"(?:^|[,.;] )(?:in|during|under|with|according to) {_ARTICLE}", re.I)
_IS = re.compile(rf"\b(?:is|are) {_ARTICLE}")
_ALIAS = re.compile(
    r"^[\"\u201d]?(?: \((?:\S+ ){0,2}\S+\)|, (?:or|also (?:called|known as)) (?:\S+ ){0,3}\S+,)?"
)
# After a colon or a dash, a clause is a remark under a label. A definition is a phrase.
_NO_CLAUSE = (
    r"(?!(?i:if|when|as|should|we|you|our|your|all|it|they|this|there|rather|but|and|is)\b)"
)
_DEFINING = re.compile(
    r" (?:(?:is|are) (?:\w+ly )?(?:defined (?:as|by) |"
    r"(?=an? |the |any |one of |when |how |our |your "
    r"|(?:(?!in |of |only )[\w-]+ ){1,3}(?:that|which|who|in which) ))"
    r"|refers? to |means |denotes )"
    rf"|(?::| [\u2013\u2014-]) {_NO_CLAUSE}"
)
_GLOSS = re.compile(
    r",? (?:which|who) (?=\w+ )|, (?:or |(?=an? |the |meaning |defined |in which ))|[:\u2014]"
    r"| \((?=(?:\S+ ){3})"
)
_SURE_GLOSS = re.compile(
    r"(?: \(\w+\))?(?:, (?:which (?:is|are|means|refers)|an?|meaning|in which(?! case)"
    r"|the \w+ (?:of|that|to)) "
    r"|, or (?:\S+ ){1,8}\S+[,.]|"
    rf"(?:: |\u2014 ?(?! ))(?!\S+,){_NO_CLAUSE}| \(an? )"
)
_SUBORDINATE = re.compile(
    rf"(?:{any_of('prepositions')}|{any_of('conjunctions')}|as|\w+ing) ", re.I
)
_DESCRIBES = re.compile(rf" (?:(?:is|are|can be|\w+ly|also) )*(?:{any_of('describing')})\b")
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


def is_explained(before: str, after: str, phrase: str) -> bool:
    """Tell whether a sentence sets out to say what a phrase is, in whatever frame."""
    frame, rest = frame_of(before, after, phrase), _ALIAS.sub("", after)
    match frame:
        case Frame.SUBJECT:
            return _DESCRIBES.match(rest) is not None
        case Frame.GLOSSED:
            return _SURE_GLOSS.match(after) is not None and not _is_other_comma(before, rest)
        case Frame.SETTING:
            return before.lower() == "in "
        case Frame.COMPLEMENT:
            return before.startswith(("One ", "Another "))
    return frame is not Frame.MENTIONED


def defining_words(before: str, after: str, phrase: str) -> str:
    """Give the words that say what a phrase is, if its frame sets them apart."""
    frame, rest = frame_of(before, after, phrase), _ALIAS.sub("", after)
    if frame is Frame.DEFINED and (link := _DEFINING.match(rest)):
        return rest[link.end() :]
    if frame is Frame.NAMED and not rest.strip(' ."\u201d'):
        return _NAMING.sub("", before)
    return ""


def _is_other_comma(before: str, after: str) -> bool:
    """Whether the comma after a phrase only ends an opening clause, or goes on with a series."""
    if not re.match(", (?!which|in which|meaning)", after):
        return False
    if "," not in before:
        return _SUBORDINATE.match(before) is not None
    return re.search(r",.*, (?:an? |the )?$", before) is not None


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
    may_be_plural = is_plural(head) or may_be_latin_plural(head)
    forms = verb_forms(verb)
    return ("VBZ" in forms and not is_plural(head)) or ("VBP" in forms and may_be_plural)
