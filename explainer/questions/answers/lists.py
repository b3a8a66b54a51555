"""An answer that lists several things: in any order, unless the question asks for one."""

import re

from howcome.explainer.language.words import is_negated, is_number, keywords, word_class, words
from howcome.explainer.questions.answers import notation
from howcome.explainer.questions.answers.judgement import Judgement, right_if
from howcome.explainer.questions.answers.phrases import content, is_same_phrase
from howcome.explainer.topic import Question

MAX_ITEM_WORDS = 3
KIN_LETTERS = 5  # that "eukaryotes" shares with "Eukarya"

_SEPARATOR = re.compile(r"\s*(?:(?:,(?!(?<=\d,)\d{3})|[;\n])\s*(?:and |& )?| and | & )\s*")


def is_list(answer: str) -> bool:
    """Tell whether an answer is a list of short items."""
    found = _items(answer)
    longest = MAX_ITEM_WORDS - (len(found) == 2)  # "Yeast makes gas and dough rises" is no list
    is_short = all(len(item.split()) <= longest for item in found)
    is_one_thing = re.search(r"[(`\[].*,|^\D*\d\w*, \d{4}$|\bthen\b", answer)  # a call, a date
    return len(found) > 1 and is_short and not (is_one_thing or is_negated(words(answer)))


def judge(question: Question, text: str) -> Judgement | None:
    """Grade a reply to a question whose answer is a list."""
    wanted = _items(question.answer)
    asked = set(keywords(question.prompt))
    typed = [
        item
        for item in _items(text)
        if _place(item, wanted) is not None or not set(keywords(item)) < asked
    ]
    if len(typed) == 1 and all(len(item.split()) == 1 for item in wanted):
        typed = [
            part for part in typed[0].replace("/", " ").split() if content(part) or part in wanted
        ]
    places = [_place(item, wanted) for item in typed]
    found = [place for place in places if place is not None]
    if not found or is_negated(words(text)):
        return None
    if len(set(found)) == len(wanted) and None not in places:
        return right_if(found == sorted(found) or not _asks_for_order(question.prompt))
    strangers = [item for item, place in zip(typed, places, strict=True) if place is None]
    # "Paris" may do for "Paris, France", and a longer item may be one of ours in other words.
    may_be_right = any(len(content(item)) > 1 and not is_number(item) for item in strangers)
    may_be_right |= len(wanted) == 2 and not strangers and " and " not in question.answer
    starts = {item[:KIN_LETTERS].lower() for at, item in enumerate(wanted) if at not in found}
    may_be_right |= bool(strangers) and all(it[:KIN_LETTERS].lower() in starts for it in strangers)
    may_be_right |= len(set(found)) == len(wanted) and not _SEPARATOR.search(text)
    return Judgement.UNSURE if may_be_right else Judgement.WRONG


def _asks_for_order(prompt: str) -> bool:
    gaps = sum("___" in word for word in prompt.split())
    return gaps > 1 or not word_class("ordering").isdisjoint(words(prompt))


def _items(text: str) -> list[str]:
    found = (re.sub(r"^([-*]|\d\.) ", "", item) for item in _SEPARATOR.split(text.strip(" .!?")))
    return [item for item in found if item]


def _place(item: str, wanted: list[str]) -> int | None:
    def is_same(other: str) -> bool:
        is_symbolic = notation.is_notation(other) or notation.is_notation(item)
        return notation.is_same(item, other) if is_symbolic else is_same_phrase(item, other)

    return next((place for place, other in enumerate(wanted) if is_same(other)), None)
