"""Finds the phrases of words.yaml in a sentence whose words are separated by spaces.

A phrase is a row of slots, and each slot takes one word:

    left|right    one of these       [the]      this, or nothing
    <motion>      one of a class     cost~      any form of this word
    #             digits, so `#%` takes "5%"
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product

import snowballstemmer
import yaml

_DATA = yaml.safe_load(files(__package__).joinpath("words.yaml").read_text("utf-8"))
WORDS: dict[str, str] = _DATA["words"]
_DIGITS = re.compile(r"\d{1,9}")
_NUMBER = re.compile(r"-?\d*\.?\d+")


@dataclass(frozen=True)
class Found:
    """A phrase in a sentence, with the words on either side of it."""

    before: str
    text: str
    after: str

    @property
    def numbers(self) -> list[float]:
        """The numbers in the phrase."""
        return [float(number) for number in _NUMBER.findall(self.text)]


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """Reduce a word to what its forms have in common."""
    return str(snowballstemmer.stemmer("english").stemWord(word))


def is_a(word_class: str, word: str) -> bool:
    """Tell whether a word belongs to a class."""
    return not _options(f"<{word_class}>").isdisjoint(_forms(word))


def find(kind: str, sentence: str) -> Found | None:
    """Find the first and longest phrase of a kind, or the first word of a class."""
    return _first(tuple(_DATA["phrases"].get(kind) or [f"<{kind}>"]), sentence)


def take(kind: str, sentence: str) -> tuple[list[Found], str]:
    """Return every phrase of a kind, and the sentence without them."""
    taken = []
    while found := find(kind, sentence):
        taken.append(found)
        sentence = found.after
    return taken, joined(*(found.before for found in taken), sentence)


def without(sentence: str, *kinds: str) -> str:
    """Remove the phrases of these kinds."""
    for kind in kinds:
        sentence = take(kind, sentence)[1]
    return sentence


def split(kind: str, sentence: str) -> list[str]:
    """Return what stands between the phrases of a kind."""
    taken = take(kind, sentence)[0]
    return [*(found.before for found in taken), taken[-1].after if taken else sentence]


def replaced(sentence: str, phrase: str, wording: str) -> str:
    """Put another wording for a phrase. `{0}` in it stands for the phrase's first number."""
    done = []
    while found := _first((phrase,), sentence):
        done += [found.before, wording.format(*_NUMBER.findall(found.text))]
        sentence = found.after
    return joined(*done, sentence)


def rewritten(sentence: str, *tables: str) -> str:
    """Apply these tables of rewrites."""
    for table in tables:
        for phrase, wording in _DATA["rewrites"][table].items():
            sentence = replaced(sentence, phrase, wording)
    return sentence


def joined(*parts: str) -> str:
    """Join the parts of a sentence that are not empty."""
    return " ".join(filter(None, parts))


def _first(phrases: tuple[str, ...], sentence: str) -> Found | None:
    words = sentence.split()
    forms = [_forms(word) for word in words]
    for start, slots in product(range(len(words)), _variants(phrases)):
        end = start + len(slots)
        if end <= len(words) and not any(map(frozenset.isdisjoint, slots, forms[start:end])):
            return Found(joined(*words[:start]), joined(*words[start:end]), joined(*words[end:]))
    return None


@lru_cache(maxsize=4096)
def _variants(phrases: tuple[str, ...]) -> list[tuple[frozenset[str], ...]]:
    """Each phrase with and without its optional slots, the longest first."""
    rows = (row for phrase in phrases for row in product(*map(_choices, phrase.split())))
    return sorted(filter(None, (tuple(filter(None, row)) for row in rows)), key=len, reverse=True)


def _choices(slot: str) -> list[frozenset[str]]:
    words = frozenset().union(*map(_options, slot.strip("[]").split("|")))
    return [words, frozenset()] if slot.startswith("[") else [words]


@cache
def _options(option: str) -> frozenset[str]:
    if option.startswith("<"):
        return frozenset().union(*map(_options, WORDS[option[1:-1]].split()))
    return frozenset({f"{stem(option[:-1])}~" if option.endswith("~") else option})


@lru_cache(maxsize=100_000)
def _forms(word: str) -> tuple[str, ...]:
    return word, f"{stem(word)}~", _DIGITS.sub("#", word)
