"""Questions on the figure of a rule, a limit or a standing fact."""

import re
from collections.abc import Iterable, Iterator

from howcome.explainer.key_points import rules
from howcome.explainer.key_points.prose import plain_sentences, stems
from howcome.explainer.language.words import any_of
from howcome.explainer.questions.writing.proposals import Proposal, context_for, gap_prompt
from howcome.explainer.questions.writing.standalone import main_clause, stem_for
from howcome.explainer.topic import Fact

MIN_CLUES = 2  # words of a stem that carry meaning
MAX_PLAIN_WORDS = 16  # of a sentence that is no rule; in a longer one, a figure is incidental
MAX_LEAD_IN_WORDS = 14  # between a number and the list whose items it counts

_PERIODS = ("minute", "hour", "day", "week", "month", "year")
_GUESS = re.compile(rf"\b(?:{any_of('guessing')}|{any_of('estimating')}|suggests?|over|some)\b")
_BARE_AMOUNT = re.compile(r"(?m)^(?:- )?(?P<number>[\d.,]+) (\w+) [\w ]*?(\w+)(?: \(.*\))?$")
_RANGE = r"(?: ?[-\u2013±] ?| (?:to|or|and) )"


def figure_questions(fact: Fact, heading: str, *, follows_example: bool) -> Iterator[Proposal]:
    """Ask for each figure that holds in general. After an example, only a duty's figure does."""
    for number, sentence in enumerate(plain_sentences(fact.text)):
        if follows_example and not rules.is_duty(sentence):
            continue
        for figure in _askable(sentence):
            end = _end_of_gap(sentence, figure)
            stem = main_clause(stem_for(fact, number, figure.start, end))
            answer = sentence[figure.start : end]
            if len(stems(stem)) >= MIN_CLUES and answer not in re.findall(
                r"\w+(?:[.,]\d+)*", stem
            ):
                yield Proposal(gap_prompt(stem, context_for(stem, heading, answer)), answer)


def _end_of_gap(sentence: str, figure: rules.Figure) -> int:
    """The singular in "1 day" would give the number away, so it goes into the gap too."""
    if sentence[figure.start : figure.end] == "1" and figure.unit in _PERIODS:
        return sentence.index(figure.unit, figure.end) + len(figure.unit)
    return figure.end


def has_rival_amount(fact: Fact, others: Iterable[Fact]) -> bool:
    """Tell whether a fact is a bare amount of a thing, of which another fact gives another."""
    own = _BARE_AMOUNT.fullmatch(fact.text)
    amounts = (found for other in others for found in _BARE_AMOUNT.finditer(other.text))
    return own is not None and any(
        found["number"] != own["number"] and found.group(2, 3) == own.group(2, 3)
        for found in amounts
    )


def _askable(sentence: str) -> Iterator[rules.Figure]:
    figures = rules.figures(sentence)
    is_rule = rules.has_rule_figure(sentence)
    is_plain_fact = (
        rules.is_general(sentence)
        and not _GUESS.search(sentence)
        and len(sentence.split()) <= MAX_PLAIN_WORDS
    )
    condition = re.match(r"(?:[^,]+, )??(?i:if|when|after) [^,]+,", sentence)
    if condition and sum(figure.end <= condition.end() for figure in figures) == len(figures) > 1:
        return  # "If you spend 6 hours on one thing and 2 on another, ..." only supposes a case
    # What one gets matters more than the condition on which one gets it.
    figures.sort(key=lambda figure: condition is not None and figure.end <= condition.end())
    for figure in figures if is_rule or is_plain_fact else ():
        before, after = sentence[: figure.start], sentence[figure.end :]
        is_in_range = re.search(rf"\d\S*{_RANGE}\W?$", before) or re.match(
            rf"%?{_RANGE}\W?\d", after
        )
        is_price = figure.is_money and not (is_rule or before.rstrip("$€£").endswith(": "))
        is_given_away = sentence[figure.start : figure.end] == "1" and figure.unit.isalpha()
        is_given_away &= figure.unit not in _PERIODS
        only_counts_items = sentence.endswith(":") and after.count(" ") < MAX_LEAD_IN_WORDS
        is_attribute = after.startswith("-") and figure.unit not in _PERIODS  # "a 32-bit system"
        if not (is_attribute or is_in_range or is_price or is_given_away or only_counts_items):
            yield figure
