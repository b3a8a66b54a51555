"""The words of a question that belong to English and to no world."""

import re
from functools import lru_cache

import snowballstemmer
from text_to_num import alpha2digit


def _class(words: str) -> frozenset[str]:
    return frozenset(words.split())


def any_of(words: frozenset[str]) -> str:
    """A pattern for one word of a class."""
    return rf"\b(?:{'|'.join(sorted(words))})\b"


AUXILIARIES = _class(
    "do does did is are was were be been has have had can could will would shall should may "
    "might must"
)
NEGATIONS = _class("not never")
PARTICLES = _class("up down off")
MOTION = _class(
    "go goes going went gone move moves moving moved drive drives driving drove driven walk walks "
    "walking walked head heads heading headed turn turns turning turned step steps stepping "
    "stepped run runs running ran travel travels cut cross pass send press presses pressing"
)
# Verbs that name an action only together with another word: "get fuel", "take red".
LIGHT_VERBS = MOTION | _class(
    "get gets getting got take takes taking took taken make makes made use uses used have has had "
    "keep keeps kept carry continue start starts started begin begins choose chooses chose try "
    "tries tried play plays do does did"
)
FUNCTION_WORDS = AUXILIARIES | _class(
    "a an the this that these those its his her their my your some any each every it he she they "
    "them him i you we me there here to on onto in into of with from at by for as so if just "
    "simply even also again still yet now only really ever very either both neither nor all "
    "first top one way why how come what about not never then and or but instead rather than "
    "straight directly immediately away please agent bot policy better sense expect expected "
    "think thought like earth bother need needs over back time times next start beginning"
)

_CONTRACTIONS = (
    (r"\bcan'?t\b|\bcannot\b", "can not"),
    (r"\bwon'?t\b", "will not"),
    (rf"({any_of(AUXILIARIES)[:-2]})n'?t\b", r"\1 not"),
    (r"'d\b", " would"),
    (r"'ve\b", " have"),
    (r"'(?:s|m|re|ll)\b", ""),
    (r"\bneither\b", "not"),
    (r"\bnor\b", "or"),
    (r"\bhalf (?=(?:of )?the time\b)", "50% "),
    (r"\btwice\b", "2 times"),
    (r"\bthrice\b", "3 times"),
    (r"(?:\*|\bx) ?(\d+)\b", r" \1 times"),
    (r"\b(north|south|east|west|up|down|left|right)wards?\b", r"\1"),
)
_TOKEN = re.compile(r"(?<![\w.])[+-]?\d*\.?\d+(?:st|nd|rd|th|%)?(?!\w)|[^\W_]+|[,;:.?!]")
_TYPOGRAPHY = str.maketrans("\N{RIGHT SINGLE QUOTATION MARK}\N{MINUS SIGN}", "'-")
_PUNCTUATION = frozenset(";:.?!")


def normalised(text: str) -> str:
    """Lower-case words in full, numbers in digits, and a comma for any punctuation."""
    text = alpha2digit(text.translate(_TYPOGRAPHY).casefold(), "en", 0)
    for pattern, replacement in _CONTRACTIONS:
        text = re.sub(pattern, replacement, text)
    tokens = ("," if each in _PUNCTUATION else each for each in _TOKEN.findall(text))
    return " ".join(tokens).strip(" ,")


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    stemmed: str = snowballstemmer.stemmer("english").stemWord(word)
    return stemmed


def stems(text: str) -> frozenset[str]:
    """Those of the words that carry a text's meaning."""
    said = normalised(text).split()
    return frozenset(stem(word) for word in said if word.isalpha() and word not in FUNCTION_WORDS)
