"""An answer that is a number, perhaps with a unit: any way to write the same amount is right."""

import math
import re
from dataclasses import replace
from itertools import pairwise

from howcome.explainer.language.words import FUNCTION_WORDS, is_negated, is_number, words
from howcome.explainer.questions.answers.judgement import Judgement
from howcome.explainer.questions.answers.numbers import Number, numbers_in, without_lead
from howcome.explainer.questions.answers.replies import clauses
from howcome.explainer.questions.answers.units import converted, may_be_same, unit_named
from howcome.explainer.topic import Question

MAX_UNIT_WORDS = 3
MAX_NUMBERS = 8  # that are read in one clause
SURE_DIGITS = 3  # a rounding to this many is right, and to one fewer is unsure
ROUGH_CONVERSION = 0.02

_BOUNDS = frozenset({"than", "over", "under", "above", "below"})
_ASKED_UNIT = re.compile(r"[$€£]?___+.{0,30}|(?<=[Hh]ow many ).{1,30}|(?<=[, ]in )[^ ?]+(?=\?)")


def amount(answer: str) -> Number | None:
    """What an answer is, if it is nothing but a number and its unit."""
    answer = without_lead(answer)
    first = next(numbers_in(answer), None) if len(answer) < 60 else None
    if not (first and first.is_whole_text and len(first.unit.split()) <= MAX_UNIT_WORDS):
        return None
    is_ordinal = first.unit.partition(" ")[0] in ("st", "nd", "rd", "th")
    has_name = any(word.istitle() and len(word) > 3 for word in answer.split()[1:])
    return None if is_ordinal or (has_name and not unit_named(first.unit)) else first


def judge(question: Question, text: str) -> Judgement | None:
    """By the first clause that affirms a number. Denying the right one is wrong."""
    keys = [key for key in map(amount, (question.answer, *question.also_right)) if key]
    in_words = (key for key in question.also_right if not amount(key))
    given = {number.value for text in (question.prompt, *in_words) for number in numbers_in(text)}
    denies_right, affirmed = False, []
    for clause in clauses(question, text):
        typed = list(numbers_in(clause))[:MAX_NUMBERS]
        verdicts = [_best(number, keys, question.prompt) for number in typed]
        if is_negated(words(clause)):
            denies_right |= Judgement.RIGHT in verdicts and not _is_bound(clause)
        elif typed:
            # A number of the question's may be repeated, as in "one of the four".
            news = [v for at, v in enumerate(verdicts) if at == 0 or typed[at].value not in given]
            if typed[0].value in given and news[1:] and "or" not in words(clause):
                news = news[1:]
            if len(set(news)) > 1 and "or" in words(clause):
                return Judgement.UNCLEAR
            before_gap = question.prompt.partition("___")[0].split()[-2:]
            is_open = _is_bound(clause) and not _is_bound(" ".join(before_gap))
            is_sure = len(set(news)) == 1 and not is_open
            affirmed.append((news[0] if is_sure else Judgement.UNSURE, typed[0].is_whole_text))
    if len({verdict for verdict, is_bare in affirmed if is_bare}) > 1 and "=" not in text:
        return Judgement.UNCLEAR  # a list of guesses
    return affirmed[0][0] if affirmed else Judgement.WRONG if denies_right else None


def _is_bound(clause: str) -> bool:
    said = words(clause)
    is_dated = any(word in ("before", "after") and is_number(it) for word, it in pairwise(said))
    return is_dated or not _BOUNDS.isdisjoint(said) or "<" in clause or ">" in clause


def _best(typed: Number, keys: list[Number], prompt: str) -> Judgement:
    verdicts = {_compare(typed, key, prompt) for key in keys}
    return next(v for v in (Judgement.RIGHT, Judgement.UNSURE, Judgement.WRONG) if v in verdicts)


def _compare(typed: Number, key: Number, prompt: str) -> Judgement:
    """A unit that is left out gets the benefit of the doubt, and so does one that is in doubt."""
    asked = _asked_unit(prompt)
    if _is_percent(typed.unit) or _is_percent(key.unit or asked):
        return _compare_shares(typed, key, is_asked=_is_percent(asked))
    bare, unit = _compare_values(typed, key), key.unit or asked
    has_unit = typed.unit == "in" or typed.unit.partition(" ")[0] not in {"", *FUNCTION_WORDS}
    if not (unit and has_unit) or _is_same_name(typed.unit, unit):
        return bare
    source, target = unit_named(typed.unit), unit_named(unit)
    if not (source and target):
        is_short_for_it = source is None and may_be_same(typed.unit, unit)  # as "wks" is
        is_in_doubt = key.unit and bare is Judgement.RIGHT and not is_short_for_it
        return Judgement.UNSURE if is_in_doubt else bare
    verdict = _compare_measures(typed, source, key, target)
    is_in_doubt = bare is Judgement.RIGHT and may_be_same(typed.unit, unit)
    return Judgement.UNSURE if verdict is Judgement.WRONG and is_in_doubt else verdict


def _compare_measures(typed: Number, source: str, key: Number, target: str) -> Judgement:
    if {source[:4], target[:4]} in ({"degr", "degC"}, {"degr", "degF"}):
        return _compare_values(typed, key)  # "degrees" leaves the scale open
    value = converted(typed.value, source, target)
    if value is None:
        return Judgement.WRONG
    if math.isclose(value, key.value, rel_tol=1e-6, abs_tol=1e-9 * (key.value == 0)):
        return Judgement.RIGHT
    if value == typed.value:
        return _compare_values(typed, key)
    is_near = math.isclose(value, key.value, rel_tol=ROUGH_CONVERSION)
    return Judgement.UNSURE if is_near else Judgement.WRONG


def _compare_shares(typed: Number, key: Number, *, is_asked: bool) -> Judgement:
    """A half is 50%. If the question does not ask for a percentage, a bare 50 is unsure."""

    def share(number: Number, is_percent: bool) -> Number:
        scale = 100 if is_percent or _is_percent(number.unit) else 1
        return replace(number, value=number.value / scale, step=number.step / scale)

    verdict = _compare_values(share(typed, False), share(key, is_asked))
    bare = _compare_values(typed, key)
    if verdict is Judgement.WRONG and bare is not Judgement.WRONG and not _is_percent(typed.unit):
        return bare if is_asked else Judgement.UNSURE
    return verdict


def _compare_values(typed: Number, key: Number) -> Judgement:
    """Either may be the other, rounded."""
    if math.isclose(typed.value, key.value, rel_tol=1e-14):
        return Judgement.RIGHT
    step = max(typed.step, key.step)
    if not step or abs(typed.value - key.value) > step / 2:
        return Judgement.WRONG
    steps = abs(key.value) / step
    if steps >= 10 ** (SURE_DIGITS - 1):
        return Judgement.RIGHT
    return Judgement.UNSURE if steps >= 10 ** (SURE_DIGITS - 2) else Judgement.WRONG


def _is_percent(unit: str) -> bool:
    return unit.startswith(("%", "percent", "per cent"))


def _asked_unit(prompt: str) -> str:
    """Find the unit that follows a gap or "how many"."""
    if not (found := _ASKED_UNIT.search(prompt)):
        return "%" if "percent" in prompt or "per cent" in prompt else ""
    before, gap, after = found[0].partition("___")
    text = f"{before}1{after.lstrip('_')}" if gap else f"1 {found[0]}"
    unit = next((number.unit for number in numbers_in(text)), "")
    return "" if unit.partition(" ")[0] in FUNCTION_WORDS else unit


def _is_same_name(typed: str, unit: str) -> bool:
    """Spare loading the library of units for "5mg" against "5 mg". Lower case is forgiven."""
    ours, theirs = (
        [word.removesuffix("s") if len(word) > 3 else word for word in name.split()]
        for name in (typed, unit.lower() if typed.islower() else unit)
    )
    is_rate = theirs[len(ours) :][:1] in (["per"], ["a"], ["an"])
    return theirs[: len(ours)] == ours and not is_rate
