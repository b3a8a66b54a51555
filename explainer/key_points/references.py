"""Tells whether a sentence refers to something outside itself, and so cannot stand alone."""

import re

from howcome.explainer.key_points.prose import TOKEN, masked, tag
from howcome.explainer.language.words import any_of, keywords, stem, word_class

OPENING_WORDS = 12  # after which "this" more likely means something in its own sentence

_CONNECTIVE = re.compile(
    rf"(?:(?:{any_of('sentence_adverbs')}|overall|specifically|in (?:general|addition|practice"
    r"|contrast|fact|turn|summary|other words|particular)|on the other hand|by contrast"
    r"|as a result|that is|as (?:\w+ ){0,4}(?:shows|learned|seen|mentioned|discussed|noted"
    r"|described|recall)[^,]{0,40}|as (?:you|we)\b[^,]{0,40}),"
    r"|but|and|so|yet|thus|hence|(?:please )?(?:note|notice|remember|recall|keep in mind)"
    r"(?: \w+ly)?(?: that|:)|it should be noted that) +",
    re.IGNORECASE,
)
# A later clause that says "this" or "it" most likely means the first clause.
_LATER_CLAUSES = re.compile(r"(?:[;:\u2014(]|\. |, (?:and|but|so|though|although|which) ).*")
_POINTER = re.compile(
    r"^(?:that|such|other(?= [a-z]+s )|(?:any|all) other|both of|each of"
    r"|otherwise|instead|then|now|again|here|if (?:so|not))\b"
    rf"|\b(?:this|these)\b(?! (?:{any_of('parts_of_text')}|policy|handbook|document)\b)"
    r"|\b(?:of|in|for|with|to|from|on|by) that (?!(?:of|which|in|extent)\b)\w"
    r"|\bthose\b(?! (?:who|that|of|with|in)\b)|\bsuch (?!as|that)|\bthe (?:former|latter)\b"
    r"|\bthe (?:participants|researchers|authors|experiment|study)\b(?! (?:of|by|in|who|that)\b)"
    r"|^(?:\w+ ){1,2}that (?:way|case|time|point|stage)\b"
    rf"|^(?:the|an?|one|another) (?:(?:{any_of('not_in_terms')}|{any_of('counts')}) )*"
    rf"(?:{any_of('relational_nouns')})s?"
    r"(?:,| (?:is|are|was|were|can|may|must|will|here)\b)|^one of the \w+ (?:is|was)\b",
    re.IGNORECASE,
)
_LATE_POINTER = re.compile(r"\b(?:to|of|from) (?:this|these) (?P<noun>[a-z]+) of\b")
_PRONOUN = re.compile(r"\b(?:its?|they|them|their|he|him|his|she|her)\b", re.IGNORECASE)
_EMPTY_IT = re.compile(
    r"\bit(?: is|['\u2019]s| was| (?:can|may|might|would|should) be) "
    r"(?!what)(?:\w+,? ){1,5}(?:to(?! the\b| an?\b)|that)\b",
    re.IGNORECASE,
)
_PLACE = re.compile(
    r"\b(?:above|below|earlier)\b(?! [-$€£]?[\d_]| (?:the|an?|its|than|average)\b)"
    r"|\bthe previous\b"
    r"|\b(?:said|noted|shown|given|listed|described) (?:previously|here|in (?:more )?detail)\b"
    r"|, here\b|\bas before\b"
    r"|\b(?:figure|table|exhibit|page) \d"
    r"|\b(?:the|this|our) example\b|\bthe same (?:result|thing|effect)\b(?! as)",
    re.IGNORECASE,
)


def without_connectives(sentence: str) -> str:
    """Take off the opening words that only tie a sentence to the last, such as "In addition,"."""
    while connective := _CONNECTIVE.match(sentence):
        sentence = sentence[connective.end() :]
    return sentence


def points_back(sentence: str) -> bool:
    """Tell whether a sentence speaks of something that only an earlier sentence names."""
    opening = _LATER_CLAUSES.sub("", masked(without_connectives(sentence)))
    if re.search(r"\b(?:this|these)\W*$", opening):
        return True
    pointer = _POINTER.search(opening)
    if pointer and opening.count(" ", 0, pointer.start()) < OPENING_WORDS:
        return True
    if late := _LATE_POINTER.search(opening):  # "this series", of which nothing has been said
        return stem(late["noun"]) not in keywords(opening[: late.start()])
    pronoun = _PRONOUN.search(_EMPTY_IT.sub("", opening))
    if not pronoun:
        return False
    earlier = set(TOKEN.findall(opening[: pronoun.start()])) - word_class("code_nouns")
    return not any(
        re.search("NOUN|UNKNOWN|¤|.+one$|.+thing$|^those$", tag(word)) for word in earlier
    )


def points_elsewhere(sentence: str) -> bool:
    """Tell whether a sentence refers to a place in its document, as "the rule above" does."""
    return _PLACE.search(masked(without_connectives(sentence))) is not None
