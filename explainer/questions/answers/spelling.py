"""Whether a typed word is the word that was meant. A typo never turns into another real word."""

import re
import unicodedata

from rapidfuzz.distance import OSA

from howcome.explainer.language.dictionary import frequency, is_word, lemmas
from howcome.explainer.language.words import SYNONYMS, stem

MIN_LETTERS = 4
LONG_WORD = 8  # letters, from which two slips are forgiven
TECHNICAL = 0.5  # uses in a million words. The dictionary may lack the kin of a rarer word
SUFFIX = 3

_CLASSICAL = (("on", "a"), ("um", "a"), ("us", "i"), ("a", "ae"), ("is", "es"), ("ex", "ices"))
_BRITISH = {
    r"(?<=\w{3})our": "or",
    r"(?<=\w{2}[tb])re(?=s?$)": "er",
    r"(?<=\w{3}[iy])s(?=e|ing|ation)": "z",
    r"(?<=\w{3}en)c(?=es?$)": "s",
    r"(?<=\w{2}l)l(?=ed|ing|er)": "",
    r"(?<=\w{3}og)ue": "",
    r"[ao](?=e\w{3})": "",
    "sulph": "sulf",
    "minium": "minum",
}


def is_meant(typed: str, meant: str) -> bool:
    """Forgives an inflection, a missing accent, the other side of the Atlantic and a typo."""
    if typed == meant:
        return True
    if not (typed.isalpha() and meant.isalpha()):
        return _cardinal(typed) == _cardinal(meant)
    typed, meant = _unaccented(typed), _unaccented(meant)
    if _is_classical_plural(typed, meant) or _is_classical_plural(meant, typed):
        return True
    if stem(typed) == stem(meant):
        return _is_inflection(typed, meant) or not is_word(typed)
    if SYNONYMS.get(stem(typed), typed) == SYNONYMS.get(stem(meant), meant):
        return True
    return is_near(typed, meant) and (
        _american(typed) == _american(meant) or _is_typo(typed, meant)
    )


def is_near(typed: str, meant: str) -> bool:
    """Tell whether a typed word is another with a slip or two."""
    slips = 2 if len(meant) >= LONG_WORD else 1
    return len(meant) >= MIN_LETTERS and OSA.distance(typed, meant, score_cutoff=slips) <= slips


def _cardinal(word: str) -> str:
    return word[:-2] if word[:-2].isdecimal() and word.endswith(("st", "nd", "rd", "th")) else word


def _is_classical_plural(plural: str, singular: str) -> bool:
    """As "mitochondria" is of "mitochondrion". The dictionary lacks most of these."""
    return len(singular) > MIN_LETTERS + 1 and any(
        singular.endswith(one) and plural == singular.removesuffix(one) + many
        for one, many in _CLASSICAL
    )


def _is_inflection(one: str, other: str) -> bool:
    """A stem is not enough: "organ" and "organic" have the same."""
    shorter, longer = sorted((one, other), key=len)
    if longer in (shorter, f"{shorter}s", f"{shorter}es") or longer == f"{shorter[:-2]}ical":
        return True
    return not set(lemmas(one).values()).isdisjoint(lemmas(other).values())


def _is_typo(typed: str, meant: str) -> bool:
    if typed[0] != meant[0] or is_word(typed):
        return False
    # Technical terms differ in their endings, as "hexane" and "hexene" do.
    has_other_ending = len(typed) == len(meant) and sorted(typed[-SUFFIX:]) != sorted(
        meant[-SUFFIX:]
    )
    is_swap = sorted(typed) == sorted(meant)
    return is_swap or not (has_other_ending and frequency(meant) < TECHNICAL)


def _unaccented(word: str) -> str:
    return "".join(
        it for it in unicodedata.normalize("NFD", word) if not unicodedata.combining(it)
    )


def _american(word: str) -> str:
    for british, american in _BRITISH.items():
        word = re.sub(british, american, word)
    return word
