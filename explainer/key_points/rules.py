"""Finds the rules in a sentence: what one must or may do, and the figures that come with that."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from howcome.explainer.key_points.genres import is_aside, is_example, is_past
from howcome.explainer.key_points.prose import TOKEN, masked, stems, tag
from howcome.explainer.language.dictionary import is_plural, verb_forms
from howcome.explainer.language.words import any_of, stem, word_class

MAX_FIGURES = 3  # in a sentence; more make it a row of data
ORDERS_SHARE = 0.25  # of sentences in the imperative, as on a page of safety rules
PRESCRIPTIVE_SHARE = 0.2  # of a text's sentences

_MEASURE = rf"(?:{any_of('measures')})s?\b"
_FIGURE = re.compile(
    r"(?<![^\s(~])(?P<currency>[$€£])?"
    r"(?P<number>[-\u2212]?\d+(?:,\d{3})*(?:\.\d+)?(?::\d\d)?"
    rf"|(?i:{any_of('counts')})\b)"
    rf"(?P<unit> ?%| ?°\w?"
    rf"|[ -](?:(?!{_MEASURE}|(?:of|or|to|a|per|in) )[a-z]+[ -]){{1,2}}{_MEASURE}"
    r"|[ -][^\W\d_]+|(?=[,;.:/)]?(?: |$))|(?=/))"
)
_LIMIT = re.compile(
    r"\b(?:up to|at (?:least|most)|(?:more|less|fewer|longer|later) than|limited to"
    rf"|{any_of('limiting')})\b|\d/[a-z]",
    re.IGNORECASE,
)
_DUTY = re.compile(
    rf"\b(?:{any_of('obliging')})\b|^(?:please )?(?:do not|don['\u2019]t|never|always|avoid)\b"
    r"|\b(?:may|should|can) ?(?:not|never|only)\b|\b(?:can|shouldn|mustn)['\u2019]t\b",
    re.IGNORECASE,
)
_ADDRESSEE = re.compile(rf"\b(?:{any_of('addressees')})\b", re.IGNORECASE)
_PERMISSION = re.compile(r"\b(?:can|may|should|need to|have to|will|please|not)\b|n['\u2019]t\b")
_BEFORE_ORDER = re.compile(
    r"^(?:(?:To|If|When|Before|After) [^,]+, )?"
    r"(?:(?i:please|then|always|never|do not|don['\u2019]t) )*"
)
_PROVIDING = frozenset(map(stem, word_class("providing")))


@dataclass(frozen=True)
class Figure:
    """An amount. `start` and `end` are the place of its number, without its `unit`."""

    start: int
    end: int
    unit: str

    @property
    def is_money(self) -> bool:
        """Whether its unit is a currency."""
        return self.unit in ("$", "€", "£")


def figures(sentence: str) -> list[Figure]:
    """Find the amounts in a sentence, but no number that only labels, as in "Windows 95"."""
    prose = masked(sentence)
    found = []
    for match in _FIGURE.finditer(prose):
        unit = match["currency"] or re.split("[ -]", match["unit"].strip())[-1]
        before = ["", *prose[: match.start()].split()]
        is_label = before[-1][:1].isupper() and len(before) > 2 and unit.isalpha()
        is_year = re.fullmatch(r"(1[1-9]|20)\d\d", match["number"]) and not match["currency"]
        is_limit = unit.endswith("s") and _LIMIT.fullmatch(" ".join(before[-2:]))
        if ":" in match["number"] and before[-1] in (
            "at",
            "until",
            "by",
            "from",
            "than",
            "before",
        ):
            found.append(Figure(*match.span("number"), "o'clock"))
        elif (_is_unit(unit, match["number"]) or is_limit) and not (is_label or is_year):
            found.append(Figure(*match.span("number"), unit))
    return found


def _is_unit(unit: str, number: str) -> bool:
    """A number in words counts only with a measure, since "two reasons" is no amount."""
    if not unit.isalpha():
        return bool(unit)
    if stem(unit.lower()) in map(stem, word_class("measures")):
        return True
    is_noun = re.search("NOUN|UNKNOWN", tag(unit)) and unit.islower()
    return bool(is_noun and is_plural(unit)) and not number.isalpha()


def is_general(sentence: str) -> bool:
    """Tell whether a sentence states what always holds, and no one case or past event."""
    is_labelled = re.search(r"\b(?i:point|row|line|figure|table|case) [A-Z\d]\b", sentence)
    is_personal = re.search(
        r"\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er)\b(?! or|/)(?<!or her)(?<!or she)", sentence
    )
    is_particular = is_labelled or is_personal or re.search(r"\bwould\b", sentence)
    return not (is_particular or is_example(sentence) or is_past(sentence) or is_aside(sentence))


def provides(text: str) -> bool:
    """Tell whether a text is about something that the reader gets, such as pay or leave."""
    return not _PROVIDING.isdisjoint(stems(text))


def has_rule_figure(sentence: str) -> bool:
    """Tell whether a sentence sets a limit or an entitlement, and gives its figure."""
    amounts = figures(sentence)
    if not (0 < len(amounts) <= MAX_FIGURES and is_general(sentence)):
        return False
    is_provided = provides(sentence)
    is_addressed = _ADDRESSEE.search(sentence) is not None
    if re.search(rf"\b(?:{any_of('estimating')})\b", sentence, re.IGNORECASE):
        return is_provided and is_addressed
    is_limit = _LIMIT.search(sentence) is not None
    return is_provided or is_duty(sentence) or is_order(sentence) or is_addressed or is_limit


def has_amount(sentence: str) -> bool:
    """Tell whether a general sentence counts anything, which in a handbook makes it a rule."""
    counts = re.search(rf"\b(?:\d+|one|{any_of('counts')})\b", masked(sentence).lower())
    return counts is not None and is_general(sentence)


def is_duty(sentence: str) -> bool:
    """Tell whether a sentence says what is required of the reader, or forbidden."""
    if not _DUTY.search(masked(sentence)):
        return False
    is_for_reader = _ADDRESSEE.search(sentence) or is_order(sentence) or "must be" in sentence
    return bool(is_for_reader) and is_general(sentence)


def is_policy(sentence: str) -> bool:
    """Tell whether a sentence says what the reader can do or gets, or what is not done."""
    is_provided = provides(sentence)
    signs = (is_provided, _PERMISSION.search(sentence), _ADDRESSEE.search(sentence))
    return sum(map(bool, signs)) > 1 and is_general(sentence)


def is_prescriptive(sentences: Sequence[str]) -> bool:
    """Tell whether a text sets rules for its reader. In any other, "you can" is only a manner."""
    count = sum(is_duty(sentence) or is_policy(sentence) for sentence in sentences)
    orders = sum(map(is_order, sentences))
    return count > PRESCRIPTIVE_SHARE * len(sentences) or orders > ORDERS_SHARE * len(sentences)


def is_order(sentence: str) -> bool:
    """Tell whether a sentence is in the imperative."""
    verb, following, *_ = *TOKEN.findall(_BEFORE_ORDER.sub("", sentence)), "", ""
    if not verb or "VB" not in verb_forms(verb) or verb.lower() in word_class("auxiliaries"):
        return False
    takes_object = following in ("a", "an", "the", "your", "all", "any", "it", "them", "up")
    return takes_object or tag(verb) == "VERB" or following.startswith("`")


def verdict_of(lead_in: str) -> bool | None:
    """Tell whether a heading or a lead-in allows the items below it, or forbids them."""
    said = re.findall(r"[a-z]+", re.sub(r"n['\u2019]t", " not", lead_in.lower()))
    is_negated = not {"not", "never", "cannot"}.isdisjoint(said)
    if not word_class("forbidding").isdisjoint(said[-3:]):
        return is_negated
    if not word_class("allowing").isdisjoint(said[-2:]):
        return not is_negated
    if said[-1:] in (["not"], ["never"], ["cannot"]):
        return False
    return None
