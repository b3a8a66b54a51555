"""Finds a complete series in a sentence, as in "three kinds of rock: a, b and c"."""

import re

from howcome.explainer.key_points.prose import is_nominal, masked
from howcome.explainer.language.words import any_of, words

MAX_ITEM_WORDS = 4
MIN_UNCOUNTED_ITEMS = 3

_COUNTED = re.compile(
    rf"\b(?P<count>(?i:{any_of('counts')})) [^:\u2014,]*?(?::|\u2014| (?:are|is)"
    r"(?= [^,]* and |.*, )) ?(?P<items>[^:;()\u2014]+?)\.?$"
)
_AFTER_COLON = re.compile(
    r"\b(?:steps|stages|types|kinds|parts|forms)\b[^:]*: (?P<items>[^:;()]+?)\.?$"
)


def complete_series(sentence: str) -> tuple[int, int] | None:
    """Find where a sentence lists all the parts or kinds of something, each in a few words."""
    prose = masked(sentence)
    found = _COUNTED.search(prose) or _AFTER_COLON.search(prose)
    if not found:
        return None
    items = re.split(r",? (?:and|or) |, ", found["items"])
    if count := found.groupdict().get("count"):
        is_complete = [str(len(items))] == words(count)
    else:
        is_complete = len(items) >= MIN_UNCOUNTED_ITEMS
    return found.span("items") if is_complete and all(map(_is_short_phrase, items)) else None


def _is_short_phrase(item: str) -> bool:
    said = item.removeprefix("the ").split()
    return 0 < len(said) <= MAX_ITEM_WORDS and all(map(is_nominal, said))
