"""Reduces a text to comparable words."""

import re
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from importlib.resources import files

import snowballstemmer
import yaml
from rapidfuzz.distance import OSA
from text_to_num import alpha2digit

MAX_PHRASE_WORDS = 5

_LEXICON = yaml.safe_load(files(__package__).joinpath("lexicon.yaml").read_text("utf-8"))
_PHRASES = yaml.safe_load(files(__package__).joinpath("turns_of_phrase.yaml").read_text("utf-8"))


@cache
def word_class(name: str) -> frozenset[str]:
    """Give the words of one class of the lexicon."""
    return frozenset(_LEXICON[name].split())


@cache
def any_of(name: str) -> str:
    """A word class as the alternatives of a regular expression."""
    return "|".join(sorted(word_class(name), key=lambda word: (-len(word), word)))


NEGATIONS = word_class("negations")
PERSONS = word_class("persons")
FUNCTION_WORDS = PERSONS | word_class("function_words")

_CONTRACTIONS = {
    r"\b(can'?t|cannot)\b": "can not",
    r"\bwon'?t\b": "will not",
    r"\b(do|does|did|is|are|was|were|has|have|should|would|could|must)n'?t\b": r"\1 not",
    r"\b(what|that|who|there)s\b": r"\1",
    r"'(s|re|m|ll|d|ve)\b": "",
    r"\bno[ -]one\b": "nobody",
    r"\bim\b": "i",
    r"(?<=\d)\s*[x\u00d7]\s*(?=\d)": " by ",
}


def words(text: str) -> list[str]:
    """Lower case, with contractions opened and numbers in digits."""
    text = text.lower().replace("\u2019", "'")
    for pattern, replacement in _CONTRACTIONS.items():
        text = re.sub(pattern, replacement, text)
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)  # as in "2,650"
    return re.findall(
        r"(?<!\S)-\d+(?:\.\d+)?|\d+\.\d+|[^\W_]+", alpha2digit(text, "en", threshold=0)
    )


@cache
def phrase_class(name: str) -> tuple[tuple[str, ...], ...]:
    """List a class of set phrases as their words, the longest first."""
    return tuple(sorted((tuple(words(it)) for it in _PHRASES[name]), key=len, reverse=True))


def without_phrases(said: Sequence[str], name: str) -> list[str]:
    """Take the phrases of a class out of some words."""
    kept, place = [], 0
    while place < len(said):
        length = _phrase_length(said[place : place + MAX_PHRASE_WORDS], name)
        kept += [] if length else [said[place]]
        place += length or 1
    return kept


def has_phrase(text: str, name: str) -> bool:
    """Tell whether a text has a phrase of a class."""
    said = words(text)
    return len(without_phrases(said, name)) < len(said)


def without_opening(text: str, name: str) -> str:
    """Drop the phrases of a class with which a text starts, and keep the rest as it is written."""
    while True:
        tokens = text.split(maxsplit=MAX_PHRASE_WORDS)
        starts = (tokens[:count] for count in range(min(len(tokens), MAX_PHRASE_WORDS), 0, -1))
        start = next(
            (it for it in starts if tuple(words(" ".join(it))) in phrase_class(name)), None
        )
        if start is None:
            return text
        text = "".join(text.split(maxsplit=len(start))[len(start) :])


def _phrase_length(said: Sequence[str], name: str) -> int:
    return next((len(it) for it in phrase_class(name) if tuple(said[: len(it)]) == it), 0)


def word_count(text: str) -> int:
    """How long a text is to read."""
    return len(text.split())


@lru_cache(maxsize=2**16)
def stem(word: str) -> str:
    """Reduce a word to what its forms have in common."""
    # A stemmer keeps state while it works, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


ABOUT_TALK = frozenset(map(stem, word_class("about_talk")))
SYNONYMS = {stem(word): group[0] for group in _LEXICON["synonyms"] for word in group}
OPPOSITES: dict[str, str] = {
    word: other for pair in _LEXICON["opposites"] for word, other in (pair, pair[::-1])
}


def keywords(text: str) -> list[str]:
    """The stems of the words that say what a text is about."""
    return [stem(word) for word in words(text) if word not in FUNCTION_WORDS | NEGATIONS]


def is_number(word: str) -> bool:
    """Tell whether a word is a number in digits."""
    return word.removeprefix("-").replace(".", "", 1).isdecimal()


def is_negated(text: Collection[str]) -> bool:
    """Tell whether any of the words is a negation."""
    return not NEGATIONS.isdisjoint(text)


def is_same_word(typed: str, meant: str) -> bool:
    """Forgives an ending or a typo, but not another digit or first letter."""
    if stem(typed) == stem(meant):
        return True
    if not (typed.isalpha() and typed[0] == meant[0] and len(meant) >= 4):
        return False
    if len(meant) == 4 and len(typed) == 4 and sorted(typed) != sorted(meant):
        return False  # one changed letter in four makes another word: "dark", "dart"
    return OSA.distance(typed, meant) <= (2 if len(meant) >= 8 else 1)
