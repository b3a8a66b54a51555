"""From a text to plain words."""

import re
from collections.abc import Sequence

from text_to_num import alpha2digit

from howcome.explainer import Embed
from howcome.service.skills.why.reading.matcher import is_a, rewritten, stem

_CONTRACTIONS = {
    re.compile(r"\bcan'?t\b|\bcannot\b"): "can not",
    re.compile(r"\bwon'?t\b"): "will not",
    re.compile(r"\b(do|does|did|is|are|was|were|has|have|had|\w+ould|must)n'?t\b"): r"\1 not",
    re.compile(r"\b(what|where|how|that)s\b"): r"\1",
    re.compile(r"'d\b"): " would",
    re.compile(r"'(?:s|m|re|ll|ve)\b"): "",
    re.compile(r"(?:\*|\bx) ?(\d+)\b|\b(\d+)x\b"): r" \1\2 times",
}
_TOKEN = re.compile(r"(?<![\w.])[+-]?\d*\.?\d+(?:st|nd|rd|th|%)?(?!\w)|[^\W_]+|[,;:.?!]")
_TYPOGRAPHY = str.maketrans("\N{RIGHT SINGLE QUOTATION MARK}\N{MINUS SIGN}", "'-")


def normalised(text: str) -> str:
    """Write lower-case words in full, numbers in digits, and a comma for any punctuation."""
    text = alpha2digit(text.translate(_TYPOGRAPHY).casefold(), "en", 0)
    for contraction, in_full in _CONTRACTIONS.items():
        text = contraction.sub(in_full, text)
    tokens = ("," if token in ";:.?!" else token for token in _TOKEN.findall(text))
    return rewritten(" ".join(tokens).strip(" ,"), "spelling")


def stems(text: str) -> frozenset[str]:
    """Return the stems of the words that carry a text's meaning."""
    words = normalised(text).split()
    return frozenset(stem(word) for word in words if word.isalpha() and not is_a("function", word))


def unlike(words: Sequence[str], text: str, embed: Embed, similar: float) -> list[str]:
    """Keep the words that a text has neither by their stem nor by a word that is `similar`."""
    own = [word for word in dict.fromkeys(normalised(text).split()) if not is_a("function", word)]
    new = [word for word in words if stem(word) not in map(stem, own)]
    if not (new and own):
        return new
    likeness = (embed(new) @ embed(own).T).max(axis=1)
    return [word for word, near in zip(new, likeness, strict=True) if near < similar]
