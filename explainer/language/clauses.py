"""Cuts prose into the smallest pieces that can be read one at a time."""

import re

from howcome.explainer.language.sentences import sentences
from howcome.explainer.language.words import word_class

MIN_CLAUSE_WORDS = 5

_CONJUNCTIONS = "|".join(sorted(word_class("conjunctions")))
_UNBREAKABLE = r"`[^`]*`|\$[^$]*\$|\([^)]*\)|\[[^]]*\]|\*+[^*]*\*+"
_BREAK = re.compile(rf"{_UNBREAKABLE}|(?P<end>[;:] |, (?=(?:{_CONJUNCTIONS}) ))")


def clauses(prose: str) -> list[str]:
    return [clause for sentence in sentences(prose) for clause in _clauses(sentence)]


def _clauses(sentence: str) -> list[str]:
    found, start = [], 0
    for end in (match.end() for match in _BREAK.finditer(sentence) if match["end"]):
        clause, rest = sentence[start:end], sentence[end:]
        if min(len(clause.split()), len(rest.split())) >= MIN_CLAUSE_WORDS:
            found.append(clause.strip())
            start = end
    return [*found, sentence[start:].strip()]
