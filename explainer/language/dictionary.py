"""What is known of an English word. Each word list is loaded when it is first needed."""

from collections.abc import Mapping
from functools import cache, lru_cache


@lru_cache(maxsize=2**16)
def lemmas(word: str) -> Mapping[str, str]:
    """By each part of speech that the word can be: NOUN, VERB, AUX, ADJ or ADV.

    Names, function words and most technical terms have none.
    """
    from lemminflect import getAllLemmas

    return {part: forms[0] for part, forms in getAllLemmas(word.lower()).items()}


@lru_cache(maxsize=2**16)
def verb_forms(word: str) -> frozenset[str]:
    """The Penn tags that the word has as a verb, such as VBZ for "says"."""
    from lemminflect import getAllInflections

    if "VERB" not in lemmas(word):
        return frozenset()
    forms = getAllInflections(lemmas(word)["VERB"], upos="VERB")
    return frozenset(tag for tag, spellings in forms.items() if word.lower() in spellings)


def is_plural(noun: str) -> bool:
    """Tell whether a noun is in the plural."""
    if "NOUN" in lemmas(noun):
        return lemmas(noun)["NOUN"] != noun.lower()
    return noun.endswith("s") and not noun.endswith(("ss", "is", "us", "S"))


def singular(noun: str) -> str:
    """Give the singular of a plural noun."""
    lemma = lemmas(noun).get("NOUN", noun.removesuffix("s"))
    return noun[0] + lemma[1:]


def plural(noun: str) -> str:
    """Give the plural of a singular noun."""
    from lemminflect import getInflection

    return str(next(iter(getInflection(noun, "NNS")), f"{noun}s"))


def is_word(word: str) -> bool:
    """Tell whether the dictionary has a word."""
    return word.lower() in _frequencies() or bool(lemmas(word))


def frequency(word: str) -> float:
    """Uses in a million words of everyday speech."""
    return _frequencies().get(word.lower(), 0.0)


@cache
def _frequencies() -> Mapping[str, float]:
    from spellchecker import SpellChecker

    counts = SpellChecker().word_frequency
    return {word: 1e6 * count / counts.total_words for word, count in counts.items()}
