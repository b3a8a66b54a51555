"""Splits prose into sentences, and tells which of them cannot stand alone."""

import re

import sentencex

# Code, formulas and links, in which a full stop ends nothing.
UNBROKEN = re.compile(
    r"(?<!`)(`++).+?\1|\$\$.+?\$\$|\$[^\s$][^$]*\$(?<!\s\$)|\[[^\[\]]*\]\([^)]*\)"
)
_CLOSED_ASIDE = re.compile(r"(?<=[.!?]\)) (?=[A-Z])")
# No sentence starts so. sentencex cuts there in nested brackets and after a spaced ellipsis.
# It also gives a footnote's mark to the sentence after it.
_ENDING = re.compile(
    r"(?P<own>[⁰¹²³⁴⁵⁶⁷⁸⁹]+(?= )|[)\]\u201d]+\.?(?=\s+[^\sa-z]|$)|[)\]\u201d,;].*)\s*", re.DOTALL
)

_CONNECTIVE = (
    r"and|but|or|so|yet|then|thus|hence|therefore|however|otherwise|instead|afterwards|consequently"
    r"|nevertheless|nonetheless|conversely|likewise|similarly|namely|i\.e|e\.g"
    r"|for (example|instance)|in (other words|contrast|particular|fact|turn)|as a result"
    r"|on the other hand|(if|doing|to do) so|if not|the (former|latter|reason)"
)
_PRONOUN = r"it|its|they|their|he|she|his|her|that|such|both|neither|here(?=,)"
# "This chapter" and "it is easy to" point at nothing that was said.
_DEMONSTRATIVE = (
    r"(\w+,? ){0,3}(this|these|those(?! who))"
    r"(?! (chapter|section|document|guide|manual|book|page|lesson|tutorial|article|paper)s?\b)"
)
_EMPTY_IT = r"it( is|'s|’s| was| (can|may|might|would|should) be) (\w+ ){1,3}(to|that)\b"  # noqa: RUF001
_LEANING = re.compile(
    rf"\(|(?!{_EMPTY_IT})({_CONNECTIVE}|{_PRONOUN}|{_DEMONSTRATIVE})(?![\w-])", re.IGNORECASE
)
_ANNOUNCING = re.compile(r":$|\b(the following|as follows|below)\b[^.!?\n]*\.?$", re.IGNORECASE)


def sentences(text: str) -> list[str]:
    """The text may be Markdown: no sentence ends inside code, a formula or a link."""
    masked = UNBROKEN.sub(lambda span: "X" * len(span[0]), text)
    spans: list[tuple[int, int]] = []
    end = 0
    for segment in sentencex.segment("en", masked):
        for sentence in filter(None, _CLOSED_ASIDE.split(segment.strip())):
            start = masked.index(sentence, end)
            end = start + len(sentence)
            if spans and (ending := _ENDING.match(masked, start, end)):
                spans[-1] = spans[-1][0], ending.end("own")
                start = ending.end()
            # sentencex also cuts within a word, as in "./configure". Only CJK needs no space.
            if spans and spans[-1][1] == start and masked[start - 1].isascii():
                start = spans.pop()[0]
            if start < end:
                spans.append((start, end))
    return [text[start:end] for start, end in spans]


def leans_back(sentence: str) -> bool:
    """Whether it needs the sentence before it, as "This means ..." does."""
    return _LEANING.match(without_number(sentence)) is not None


def without_number(text: str) -> str:
    """Remove the number of a step or a clause, such as "2." or "(b)", from its start."""
    return re.sub(r"^(?:\d{1,3}\.|\(\w{1,4}\)) ", "", text)


def leads_in(text: str) -> bool:
    """Whether its last sentence announces a list, a table or code."""
    return _ANNOUNCING.search(text) is not None


def is_finished(text: str) -> bool:
    """Whether it ends as a sentence does, unlike a label or a phrase in a list."""
    return re.search(r"[.!?\u3002][\"'\u201d\u2019)\]⁰¹²³⁴⁵⁶⁷⁸⁹]*$", text) is not None
