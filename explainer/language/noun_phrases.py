"""Finds the subject of a simple English sentence, by the parts of speech and their agreement."""

import re
from dataclasses import dataclass

from howcome.explainer.language.dictionary import is_plural, lemmas, verb_forms
from howcome.explainer.language.words import FUNCTION_WORDS, NEGATIONS, any_of, word_class

MAX_WORDS = 4

_AUXILIARIES = word_class("auxiliaries")
_CLOSED = (
    FUNCTION_WORDS
    | NEGATIONS
    | word_class("prepositions")
    | word_class("conjunctions")
    | word_class("quantifiers")
)
_START = re.compile(
    rf"((({any_of('prepositions')})) [^,]{{2,40}}, )?((?P<article>an?|the) )?", re.IGNORECASE
)
_WORD = re.compile(r"(`[^`]+`|\*+[^*]+\*+|\.?[^\W_][\w+#'\u2019-]*)(?: |$)")


@dataclass(frozen=True)
class Subject:
    """`start` and `end` are its place without the article. `predicate` runs to the end."""

    start: int
    end: int
    article: str
    predicate: str


def subject_of(sentence: str) -> Subject | None:
    """None unless a sentence starts with a plain noun phrase that its verb follows at once."""
    opening = _START.match(sentence)
    assert opening  # all of the pattern is optional
    tokens: list[re.Match[str]] = []
    at = opening.end()
    while len(tokens) < MAX_WORDS + 3 and (token := _WORD.match(sentence, at)):
        tokens.append(token)
        at = token.end()
    said, found = [token[1] for token in tokens], None
    for length in range(1, min(len(said), MAX_WORDS + 1)):
        if not is_nominal(said[length - 1]):
            break
        if is_noun(said[length - 1]) and (fit := _verb_fit(said[length - 1], said[length:])):
            found = max(found or (0, 0), (fit, length))
    if not found:
        return None
    last = tokens[found[1] - 1]
    article = (opening["article"] or "").lower()
    # "Use text files" is an order.
    is_clause = not article and "VB" in verb_forms(said[0]) and found[0] < 2
    # In "Exporting results is easy", the subject is a clause.
    is_clause |= not article and "VBG" in verb_forms(said[0]) and is_plural(said[1])
    subject = Subject(opening.end(), last.end(1), article, sentence[last.end() :])
    return None if is_clause else subject


def is_nominal(word: str) -> bool:
    """Whether it may stand in a noun phrase, after the article."""
    parts = lemmas(word)
    may_modify = not parts or "NOUN" in parts or "ADJ" in parts or word.endswith(("ed", "ing"))
    return word.lower() not in _CLOSED and may_modify and not _is_adverb(word)


def is_noun(word: str) -> bool:
    parts = lemmas(word)
    is_possessive = word.endswith(("'s", "\u2019s"))
    may_head = not parts or "NOUN" in parts or word.endswith("ing")
    return may_head and not is_possessive and is_nominal(word)


def _is_adverb(word: str) -> bool:
    if word in _CLOSED or not word.islower():
        return word in word_class("adverbs")
    parts = lemmas(word)
    return "ADV" in parts and "NOUN" not in parts if parts else word.endswith("ly")


def _verb_fit(noun: str, following: list[str]) -> int:
    """How surely the next word is the noun's verb: 0 not at all, 1 possibly, 2 surely."""
    if following[1:] and _is_adverb(following[0]):
        following = following[1:]
    verb, after, *_ = *following, ""
    if verb in _AUXILIARIES or verb in ("cannot", "had"):
        return 2
    forms = verb_forms(verb) if verb.islower() else frozenset()
    agrees = "VBZ" in forms and not (is_plural(noun) and noun.islower())
    is_latin = not lemmas(noun) and noun.endswith(("a", "i", "ae"))
    agrees |= "VBP" in forms and ("NOUN" not in lemmas(verb) or is_latin or is_plural(noun))
    is_past = "VBD" in forms and after in ("a", "an", "the", "that")
    if not (agrees or is_past) or after in _AUXILIARIES or "VBG" in verb_forms(after):
        return 0
    if after in ("a", "an", "the") or "NOUN" not in lemmas(verb):
        return 2
    return 0 if after in ("", "of", "and", "or") else 1
