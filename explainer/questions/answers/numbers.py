"""Reads the numbers in a text, however they are written, each with the words that follow it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA
from text_to_num import alpha2digit

from howcome.explainer.language.words import word_class
from howcome.explainer.questions.answers.spelling import is_meant

_PARTS = {"half": 2, "halves": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}
_SCALES = {"k": 3, " thousand": 3, " million": 6, " billion": 9, " trillion": 12}  # powers of ten
_CURRENCIES = {"$": "dollar", "€": "euro", "£": "pound"}
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_NO_GROUPING = str.maketrans("", "", ", '")
_FRACTION = re.compile(
    rf"\b(?:(an?|\w+)[ -](?=\w))??({'|'.join(_PARTS)})s?\b(?: (?:of )?an?\b)?", re.IGNORECASE
)
_PRONOUN_ONE = re.compile(r"\b(?:this|that|which|the \w+) one\b(?![ -](?:hundred|thousand))", re.I)
_NUMBER = re.compile(
    r"(?<![\w.])(?P<sign>[-+]?)(?P<currency>[$€£]?)"
    r"(?:(?:(?P<whole>\d{1,9}) (?:and )?)?(?P<above>\d{1,9}) ?/ ?"
    r"(?P<below>[1-9]\d{0,2}(?:,\d{3}){1,2}(?!\d)|0*[1-9]\d{0,8})"
    r"|(?P<grouped>[1-9]\d{0,2}(?:[, ']\d{3}(?!\d))+(?:\.\d+)?)|(?P<plain>\d+(?:[.,]\d+)?|\.\d+))"
    r"(?:(?:[eE]| ?[x*] ?10\^)(?P<exponent>[-+]?\d{1,2})(?!\d)|\^(?P<power>-?\d{1,2})(?!\d))?"
    r"(?!\d)[ -]?(?P<unit>%|°? ?[^\W\d_]+(?:\^-?\d)?(?:[ /*][^\W\d_]+(?:\^-?\d)?){0,4}|°)?"
)


@dataclass(frozen=True)
class Number:
    """`step` is the last decimal place that was written, or 0 if the number is exact."""

    value: float
    step: float
    unit: str
    is_whole_text: bool


def numbers_in(text: str) -> Iterator[Number]:
    """Find the numbers in a text, in digits or in words, with their units."""
    text = _in_digits(text).strip().rstrip(" .!")
    for found in _NUMBER.finditer(text):
        try:
            value, step = _value(found)
        except (OverflowError, ZeroDivisionError):
            continue
        unit = _CURRENCIES.get(found["currency"]) or (found["unit"] or "").strip()
        yield Number(value, step, unit, found[0].strip() == text)


def without_lead(text: str) -> str:
    """Take off a first word that leaves an amount as it is, as in "within two days"."""
    lead, _, rest = text.partition(" ")
    return rest if lead.lower() in ("within", "about", "every", "for") else text


def _value(found: re.Match[str]) -> tuple[float, float]:
    if found["above"]:
        below = found["below"].replace(",", "")
        value, step = int(found["whole"] or 0) + int(found["above"]) / int(below), 0.0
    else:
        digits = (found["plain"] or found["grouped"].translate(_NO_GROUPING)).replace(",", ".")
        decimals = len(digits.partition(".")[2])
        value, step = float(digits), 10.0**-decimals if decimals else 0.0
    factor = 10.0 ** int(found["exponent"] or 0)
    sign = -1 if found["sign"] == "-" else 1
    return sign * value ** int(found["power"] or 1) * factor, step * factor


def _in_digits(text: str) -> str:
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda raised: "^" + raised[0].translate(_SUPERSCRIPTS), text)
    text = unicodedata.normalize("NFKC", re.sub("(?<=\\d)(?=[¼-¾⅐-⅞])", " ", text))
    text = text.translate(str.maketrans("\u2212\u2013\u2044\u00d7\u00b7", "--/x*"))
    text = re.sub(r"[^\W\d_]{5,}", lambda word: _respelled(word[0]), text)
    text = _PRONOUN_ONE.sub("it", text)
    text = _FRACTION.sub(_fraction, _with_count(text))
    text = re.sub(rf"(?<=\d)({'|'.join(_SCALES)})\b", lambda word: f"e{_SCALES[word[0]]}", text)
    text = alpha2digit(text, "en", threshold=0)
    return re.sub(r"\b(?:minus|negative) (?=[\d.])|^- (?=\d)", "-", text, flags=re.IGNORECASE)


def _with_count(text: str) -> str:
    """Write "a week" as "1 week", and "a year and a half" as "1.5 year"."""
    amount = without_lead(text.strip(" ."))
    article, _, measure = amount.removesuffix(" and a half").partition(" ")
    if article.lower() not in ("a", "an") or measure not in word_class("measures"):
        return text
    return f"{1.5 if amount.endswith(' half') else 1} {measure}"


def _fraction(found: re.Match[str]) -> str:
    count = "1" if found[1] in ("a", "an") else alpha2digit(found[1] or "", "en", threshold=0)
    below = _PARTS[found[2].lower()]
    if count.isdecimal():
        return f"{count}/{below}"
    return f"{found[1] or ''} 1/2" if below == 2 else found[0]  # "the third" is an ordinal


def _respelled(word: str) -> str:
    numbers = sorted(word_class("long_numbers"))
    near = process.extractOne(word.lower(), numbers, scorer=OSA.distance, score_cutoff=1)
    return near[0] if near and is_meant(word.lower(), near[0]) else word
