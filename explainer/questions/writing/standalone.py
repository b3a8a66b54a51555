"""Makes a sentence of a key point fit to be asked about away from its place."""

import re

from howcome.explainer.key_points.genres import is_aside
from howcome.explainer.key_points.prose import CODE, masked, plain_sentences, stems
from howcome.explainer.key_points.references import (
    points_back,
    points_elsewhere,
    without_connectives,
)
from howcome.explainer.language.sentences import is_finished
from howcome.explainer.language.words import is_negated, word_class, words
from howcome.explainer.questions.writing.proposals import GAP
from howcome.explainer.topic import Fact

LONG_WORDS = 32  # beyond which a stem loses its last clauses, if it can
MAX_WORDS = 60
MAX_LEAD_IN_WORDS = 12
MIN_MAIN_CLAUSE_WORDS = 9

_BRACKETS = re.compile(rf"({CODE.pattern})| \((?:[^()`]|`[^`]*`)*\)| also(?= )")
_INTERJECTED = re.compile(
    r", (?:however|on the other hand|in contrast|in turn|then|therefore|too),"
)
# What follows one of these adds to a clause that is complete without it.
_AFTERTHOUGHT = re.compile(
    r"; |, (?:but|so|although|though|whereas|while|which|such as|for example|e\.g\.|see|because"
    r"|and (?=it |they |this |the |so |we |you |is |are ))"
)
_CONDITION = re.compile(r"\b(?:if|when|unless|for|in)\b", re.IGNORECASE)
_LEADS_ON = re.compile(
    r"\b(?:the following|as follows)\b(?!.*:)|://"
    r"|\b(?:written|form|by|as|namely|example|type|either|shown in|here)$"
    r"|\bthese(?: \w+){1,2}$"
    r"|^\(|(?:^|: )If [^,:]+$|\b(?:on|about|with) that (?:for|in|at)\b",
    re.IGNORECASE,
)


def tidied(sentence: str) -> str:
    """Take out the brackets, the connectives and the final mark."""
    text = _BRACKETS.sub(lambda found: found[1] or "", sentence).strip()
    return _INTERJECTED.sub("", without_connectives(text)).replace(",,", ",").rstrip(".,:;! ")


def main_clause(text: str) -> str:
    """Cut off the afterthoughts that follow the gap, or all of them in a text without one."""
    gap = text.find(GAP)
    for found in _AFTERTHOUGHT.finditer(masked(text), max(gap, 0)):
        if text.count(" ", 0, found.start()) >= MIN_MAIN_CLAUSE_WORDS:
            return text[: found.start()]
    return text


def is_clear(text: str) -> bool:
    """Tell whether a text is whole, and refers to no place in its document."""
    prose = masked(text)
    is_balanced = all(
        prose.count(left) == prose.count(right) for left, right in ("()", "[]", "“”")
    )
    is_incomplete = not is_balanced or "`" in prose or _LEADS_ON.search(prose)
    return not (is_incomplete or points_elsewhere(text) or is_aside(text))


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
        stem = _under_lead_in(stem, tidied(lead_ins[-1]), sentence)
    elif points_back(stem) or sentence[0].islower():
        previous = tidied("".join(earlier[-1:]))
        if not previous or points_back(previous) or not is_clear(previous):
            return ""
        stem = f"{previous}. {stem[0].upper()}{stem[1:]}"
    return stem if len(stem.split()) <= MAX_WORDS else ""


def _under_lead_in(stem: str, lead_in: str, item: str) -> str:
    """Put an item's lead-in before its stem. A whole sentence can do without a neutral one."""
    if f"{GAP}:" in stem:  # one entry of a list of settings, which nobody learns by heart
        return ""
    both = f"{lead_in}: {stem}"
    if len(lead_in.split()) <= MAX_LEAD_IN_WORDS and is_clear(both) and not points_back(both):
        return both
    is_neutral = not (is_negated(words(lead_in)) or _CONDITION.search(lead_in))
    is_sentence = is_finished(item) and any(
        map(word_class("auxiliaries").__contains__, words(item))
    )
    return stem if is_neutral and is_sentence and not points_back(stem) else ""
