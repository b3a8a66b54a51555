"""The options of a multiple-choice question, and which of them a reply names."""

import zlib
from string import ascii_lowercase

from howcome.explainer.language.words import (
    is_negated,
    is_number,
    keywords,
    without_phrases,
    words,
)
from howcome.explainer.questions.answers.notation import is_notation
from howcome.explainer.questions.answers.replies import clauses, said
from howcome.explainer.topic import Question

_AROUND_LABEL = frozenset({"option", "answer", "number", "the", "it", "its", "is", "go", "with"})
MAX_GUESS_WORDS = 3

_QUANTIFIERS = ("all", "both", "any", "either", "each", "none", "neither")


def options(question: Question) -> list[str]:
    """The choices of a multiple-choice question, mixed, but the same every time.

    One that speaks of the others, as "All of the above" does, comes after them.
    """
    if not question.distractors:
        return []
    choices = (question.answer, *question.distractors)
    mixed = sorted(choices, key=lambda choice: zlib.crc32((question.id + choice).encode()))
    return sorted(mixed, key=lambda choice: _place_among_options(choice.casefold()))


def _place_among_options(choice: str) -> int:
    """Since "None of the above" denies "All of the above" too, it is the very last."""
    named = words(choice)
    is_whole = len(named) > 1 or named in (["both"], ["neither"])
    about_others = (
        is_whole and named[0] in _QUANTIFIERS and not without_phrases(named, "other_options")
    )
    return 0 if not about_others else 2 if choice.startswith(("no", "neither")) else 1


def by_label(question: Question, text: str) -> str | None:
    """The option meant by its letter, or by its number if no option could be meant by that."""
    if is_notation(text):
        return None
    choices = options(question)
    start = text.lower().lstrip("( ")
    claim = "".join(clauses(question, text)[:1]) if _gives_reason(text) else text
    rest = " ".join(word for word in said(claim) if word not in _AROUND_LABEL)
    label = start[0] if start[1:2] == ")" and start[0].isalpha() else rest
    numeric = any(is_number(word) for choice in choices for word in words(choice))
    for place, choice in enumerate(choices):
        ordinal = f"{place + 1}{('st', 'nd', 'rd', 'th')[min(place, 3)]}"
        labels = [ascii_lowercase[place : place + 1], ordinal, f"{ordinal} 1"]  # "the first one"
        labels += ["last", "last 1"] * (choice == choices[-1])
        if label in labels or (label == str(place + 1) and not numeric):
            return choice
    return None


def _gives_reason(text: str) -> bool:
    """As "b, because it is in the office" does, and "a, b or c" does not."""
    return len(words(text)) > MAX_GUESS_WORDS and "or" not in words(text)


def by_own_words(question: Question, text: str) -> str | None:
    """Find the option meant by words that only it has, in the one clause that names any."""
    named = {_named(question, clause) for clause in (text, *clauses(question, text))} - {None}
    return named.pop() if len(named) == 1 else None


def _named(question: Question, text: str) -> str | None:
    telling = set(keywords(" ".join(said(text)))) - {"1"}
    fitting = [
        option for option in options(question) if telling and telling <= set(keywords(option))
    ]
    is_plain = not (is_negated(words(text)) or is_notation(text))
    return fitting[0] if len(fitting) == 1 and is_plain else None
