"""Makes a sentence of a key point fit to be asked about away from its place."""

import re

from howcome.explainer.key_points.genres import is_aside
from howcome.explainer.key_points.prose import CODE, TOKEN, masked, plain_sentences, stems, tag
from howcome.explainer.language.words import any_of, word_class
from howcome.explainer.questions.writing.proposals import GAP
from howcome.explainer.topic import Fact

LONG_WORDS = 32  # beyond which a stem loses its last clauses, if it can
MAX_WORDS = 60
MIN_MAIN_CLAUSE_WORDS = 10

_BRACKETS = re.compile(rf"({CODE.pattern})| \((?:[^()`]|`[^`]*`)*\)| also(?= )")
_LEAD_IN = re.compile(
    rf"(?:(?:{any_of('sentence_adverbs')}|in (?:general|addition|practice|contrast|fact|turn"
    r"|summary"
    r"|other words|particular)|on the other hand|by contrast|as a result|that is"
    r"|as (?:\w+ ){0,4}(?:shows|learned|seen|mentioned|discussed|noted|described"
    r"|recall)[^,]{0,40}),"
    r"|but|and|so|yet|thus|hence|(?:please )?(?:note|notice|remember|recall|keep in mind)"
    r"(?: that|:)) +",
    re.IGNORECASE,
)
_INTERJECTED = re.compile(
    r", (?:however|on the other hand|in contrast|in turn|then|therefore|too),"
)
# What follows one of these adds to a clause that is complete without it.
_AFTERTHOUGHT = re.compile(
    r"; |, (?:but|so|although|though|whereas|while|which|such as|for example|e\.g\.|see"
    r"|and (?=it |they |this |the |so |we |you |is |are ))"
)
_POINTS_BACK = re.compile(
    r"^(?:\w+,? ){0,3}?(?:it(?! is \w+ (?:to|that))|they|he|she)\b|^"
    r"(?:its|their|his|her|that|such|both|each of)\b"
    r"|\b(?:this|these|those(?! (?:who|that|of|with|in)\b)|the "
    r"(?:former|latter|other(?! \W?[\d_]))|such an?)\b"
    r"|\b(?:in|at|of|for|to|on|with|by|from) that\b|\bthat (?:way|case)\b|^"
    r"(?:otherwise|instead|then|if (?:so|not))\b",
    re.IGNORECASE,
)
_POINTS_AWAY = re.compile(
    r"\b(?:above|below|previous(?:ly)?|earlier|here)\b(?! [-$€£]?[\d_]| (?:the|an?|its)\b)"
    r"|\b(?:the following|as follows)\b(?!.*:)|://|\b(?:figure|table|exhibit|page) \d",
    re.IGNORECASE,
)


def tidied(sentence: str) -> str:
    """Take out the brackets, the connectives and the final mark."""
    text = _BRACKETS.sub(lambda found: found[1] or "", sentence).strip()
    while lead_in := _LEAD_IN.match(text):
        text = text[lead_in.end() :]
    return _INTERJECTED.sub("", text).rstrip(".,:;! ")


def main_clause(text: str) -> str:
    """Cut off the afterthoughts that follow the gap, or all of them in a text without one."""
    gap = text.find(GAP)
    for found in _AFTERTHOUGHT.finditer(masked(text), max(gap, 0)):
        if text.count(" ", 0, found.start()) >= MIN_MAIN_CLAUSE_WORDS:
            return text[: found.start()]
    return text


def points_back(text: str) -> bool:
    """Tell whether a text needs the sentence before it."""
    prose = masked(text)
    if _POINTS_BACK.search(prose):
        return True
    pronoun = re.search(r"(?:(?<=ing )|\w+ )(?:it(?! is)|them)\b", prose)
    if not pronoun:
        return False
    earlier = set(TOKEN.findall(prose[: pronoun.start()])) - word_class("code_nouns")
    return not any(re.search("NOUN|UNKNOWN", tag(word)) for word in earlier)


def is_clear(text: str) -> bool:
    """Tell whether a text is whole, and refers to no place in its document."""
    prose = masked(text)
    is_balanced = all(
        prose.count(left) == prose.count(right) for left, right in ("()", "[]", "“”")
    )
    return is_balanced and not (_POINTS_AWAY.search(prose) or is_aside(text))


def stem_for(fact: Fact, number: int, start: int, end: int) -> str:
    """Make the stem whose gap is a span of one of a fact's sentences, given by its `number`.

    The sentence or the lead-in that it depends on comes first. Empty if it cannot stand alone.
    """
    sentences = plain_sentences(fact.text)
    sentence = sentences[number]
    stem = tidied(sentence[:start] + GAP + sentence[end:])
    answer = stems(sentence[start:end])
    is_given_away = bool(answer) and answer <= stems(stem)
    if len(stem.split()) > LONG_WORDS or is_given_away or points_back(stem) or not is_clear(stem):
        stem = main_clause(stem)
    if stem.count(GAP) != 1 or not is_clear(stem):
        return ""
    earlier = [*plain_sentences(fact.scope), *sentences[:number]]
    lead_ins = [text for text in earlier if text.endswith(":")]
    is_listed = re.search(rf"(?m)^ *(?:-|\d+\.) {re.escape(sentence[:20])}", fact.text)
    if lead_ins and (is_listed or (number == 0 and fact.scope.endswith(":"))):
        lead_in = tidied(lead_ins[-1])
        stem = f"{lead_in}: {stem}"
        if points_back(stem) or not is_clear(stem):
            return ""
    elif points_back(stem) or sentence[0].islower():
        previous = tidied("".join(earlier[-1:]))
        if not previous or points_back(previous) or not is_clear(previous):
            return ""
        stem = f"{previous}. {stem[0].upper()}{stem[1:]}"
    return stem if len(stem.split()) <= MAX_WORDS else ""
