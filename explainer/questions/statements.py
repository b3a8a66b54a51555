"""The parts of a fact that can be asked about: short, general and clear out of their context."""

import re
from collections.abc import Iterator

from howcome.explainer.language.dictionary import lemmas, verb_forms
from howcome.explainer.language.sentences import leans_back, sentences
from howcome.explainer.language.words import any_of, word_class

MAX_WORDS = 26
MIN_WORDS = 4
MIN_MAIN_CLAUSE_WORDS = 6

CODE = re.compile(r"`[^`\n]+`")
ILLUSTRATION = re.compile(rf"\b({any_of('illustrating')})\b", re.IGNORECASE)

_VERBATIM = re.compile(rf"{CODE.pattern}|\$[^\s$][^$]*\$(?<!\s\$)")
_LISTING = re.compile(r"^(```|~~~).*?^\1|^\$\$.*?\$\$", re.DOTALL | re.MULTILINE)
_MARKER = re.compile(r"([-*+]|\d+[.)]) ")
_FOOTNOTE = re.compile(r"[*†\\]+[^*]*$")
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_ASIDE = re.compile(rf"({_VERBATIM.pattern})| \([^()]*\)| ?\[[\d, ]+\]| also(?= )")
_LEAD_IN = re.compile(
    rf"(({any_of('sentence_adverbs')}|in (general|addition|practice)),|but|and"
    r"|(please )?(note|notice|remember|recall|keep in mind|be aware)( that|:)) +",
    re.IGNORECASE,
)
# What follows one of these adds to a clause that is complete without it.
_AFTERTHOUGHT = re.compile(
    r"; | [\u2013\u2014] | --+ |,? (but|so(?! that| far)|although|though|whereas|e\.g\.|i\.e\.),? "
    r"|, (and (?=it |they |this |the |so |we |¤)|for example|for instance|see |such as )"
    r"|: [Ss]ee |(, (which|who|whose|where|while|because|since|regardless|\w+ing)|:) (?=[^,]*$)"
)
_POINTER = re.compile(
    rf"\b({any_of('pointers')})\b(?! [-$€£]?\d)|\blet(['\u2019]s| us| me| ¤)"
    r"|^(\w+,? ){0,4}(he|she|they)\b|://|\?|(?-i:(^|[a-z,] )I[ '\u2019][a-z])"
    r"|^(it|which|then)\b|\be\.g\.|\bthat (effect|way|case)\b|\b(can|will) then\b"
    r"|\w\. ¤|\b(figure|table|section|chapter|page|appendix|step) \d",
    re.IGNORECASE,
)


def statements(text: str) -> Iterator[str]:
    """Up to where the fact turns to an example, whose particulars are not worth knowing."""
    for number, line in enumerate(_LISTING.sub("", text).splitlines()):
        marker = _MARKER.match(line)
        is_remnant = number > 0 and not marker and line[:1].islower()
        if line.startswith(("|", " ", "#", ">")) or is_remnant or _FOOTNOTE.match(line):
            continue
        for sentence in sentences(_LINK.sub(r"\1", line[marker.end() if marker else 0 :])):
            yield from readings(sentence)
            if ILLUSTRATION.search(sentence):
                return


def readings(sentence: str) -> Iterator[str]:
    """Its main clause, and then the whole. Neither has asides or the final mark."""
    text = _ASIDE.sub(lambda found: found[1] or "", sentence).strip()
    while lead_in := _LEAD_IN.match(text):
        text = text[lead_in.end() :]
    ends = (found.start() for found in _AFTERTHOUGHT.finditer(masked(text)))
    main = next(
        (text[:end] for end in ends if text.count(" ", 0, end) >= MIN_MAIN_CLAUSE_WORDS), ""
    )
    for reading in (main, text.rstrip(".,:;! ")):
        if _stands_alone(masked(reading)):
            yield reading


def masked(text: str) -> str:
    """With code and formulas blotted out, and all else in its place."""
    return _VERBATIM.sub(lambda found: "¤" * len(found[0]), text)


def _stands_alone(prose: str) -> bool:
    said = prose.split()
    is_balanced = all(
        prose.count(left) == prose.count(right) for left, right in ("()", "[]", "“”")
    )
    if not (MIN_WORDS <= len(said) <= MAX_WORDS and is_balanced):
        return False
    is_cut_off = said[-1] in word_class("unfinished")
    lacks_subject = set(lemmas(said[0])) <= {"VERB", "ADJ"} and verb_forms(said[0]) & {
        "VBD",
        "VBZ",
    }
    return not (is_cut_off or lacks_subject or leans_back(prose) or _POINTER.search(prose))
