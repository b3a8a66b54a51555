"""Finds the block that a message such as "skip to chapter 4" asks for."""

import re
from collections.abc import Sequence

from howcome.explainer.language.words import is_same_word, keywords, words
from howcome.explainer.topic import Block

_GOING = re.compile(
    r"^\W*(?:(?:please|ok|let'?s|(?:can|could) (?:we|you|i)|i want to)\W+)*"
    r"(?:skip|jump|go|take me)(?: ahead| forward| straight| on)? to (.+)",
    re.IGNORECASE,
)
_UNITS = frozenset(keywords("part chapter section bit please"))
_NUMBER = re.compile(r"(?:^|: )(?:[A-Z]\w+ )?(\d+(?:\.\d+)*)\b")


def destination(text: str, blocks: Sequence[Block]) -> Block | None:
    """The first block with the number or the words. "Part 7" counts blocks, as the lesson does."""
    going = _GOING.match(text)
    named = [word for word in keywords(going[1]) if word not in _UNITS] if going else []
    if not (going and named):
        return None
    if not re.fullmatch(r"\d{1,6}(\.\d+)*", number := ".".join(named)):
        return next((block for block in blocks if _has_words(block.title, named)), None)
    numbered = (block for block in blocks if _has_number(block.title, number))
    counted = blocks[int(number) - 1 : int(number)] if number.isdecimal() else ()
    return next(iter(counted if "part" in words(going[1]) else numbered), None)


def _has_number(title: str, number: str) -> bool:
    """Chapter 4 starts with section 4.1, if it has no text of its own."""
    own = _NUMBER.findall(title)
    return any(f"{each}.".startswith(f"{number}.") for each in own[: 1 + ("." in number)])


def _has_words(title: str, named: Sequence[str]) -> bool:
    known = keywords(title)
    return all(any(is_same_word(word, each) for each in known) for word in named)
