"""Templates, lists and numbers."""

from collections.abc import Sequence

import numpy as np

from howcome.phrases.english import capitalised
from howcome.phrases.phrasebook import Phrasebook

_DIGITS = 3
_NAMES_LISTED = 3
_MOST_DIGITS = 12


say = Phrasebook("rl_explain/sentences.yaml").say


def paragraph(*sentences: str) -> str:
    """Join the sentences that are not empty, each with a capital."""
    return " ".join(capitalised(sentence) for sentence in sentences if sentence)


def paragraphs(*texts: str) -> str:
    """Join the paragraphs that are not empty."""
    return "\n\n".join(filter(None, texts))


def listed(items: Sequence[str], joint: str = "and") -> str:
    """Join items with commas and a last "and", or another conjunction."""
    *most, last = items
    return say(joint, most=", ".join(most), last=last) if most else last


def quoted(names: Sequence[str]) -> str:
    """List the first few names of attributes, each in quotes."""
    words = [say("runs.label", label=name) for name in names[:_NAMES_LISTED]]
    return listed(words or [say("runs.something")])


def count(amount: int) -> str:
    """Write a small count as a word, and a larger one in digits."""
    words = say("counts").split()
    return words[amount] if amount < len(words) else f"{amount:,}"


def steps(amount: int) -> str:
    """Word a number of steps."""
    return say("one_step") if amount == 1 else say("steps", count=count(amount))


def number(value: float, digits: int = _DIGITS) -> str:
    """Write a number to so many significant digits, and never round its whole part."""
    digits = max(digits, len(f"{abs(value):.0f}"))
    return np.format_float_positional(value + 0.0, digits, fractional=False, trim="-")


def percent(chance: float) -> str:
    """Write a chance as a percentage."""
    return f"{number(round(100 * chance, 4), digits=2)}%"


def amount(value: float) -> str:
    """A return: 209.8, -1664.7, 0.964."""
    return f"{value:.1f}".removesuffix(".0") if abs(value) >= 10 else number(round(value, 9))


def span(interval: tuple[float, float]) -> str:
    """Word an interval."""
    return say("span", low=amount(interval[0]), high=amount(interval[1]))


def apart(first: float, second: float) -> tuple[str, str]:
    """Two numbers, with as many digits as it takes to tell them apart."""
    digits = _DIGITS
    while digits < _MOST_DIGITS and number(first, digits) == number(second, digits):
        digits += 1
    return number(first, digits), number(second, digits)
