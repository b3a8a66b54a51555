"""Reads how much time someone says they have."""

import re

from howcome.explainer.language.words import words

_MINUTES = {"s": 1 / 60, "m": 1.0, "h": 60.0}
_AMOUNTS = {"a": 1, "an": 1, "couple": 2, "few": 3, "half": 0.5, "quarter": 0.25}
_DURATION = re.compile(
    rf"\b(\d+(?:\.\d+)?|(?:{'|'.join(_AMOUNTS)})\b) ?(?:(?:of|an|more|spare) )*"
    r"(sec(?:ond)?s?|m|min(?:ute)?s?|h|hrs?|hours?)\b"
)


def minutes_in(text: str) -> float | None:
    """As in "5 min", "half an hour" or "1 hour 30 minutes". None if no time is named."""
    found = _DURATION.findall(" ".join(words(text)))
    return (
        sum(float(_AMOUNTS.get(amount, amount)) * _MINUTES[unit[0]] for amount, unit in found)
        or None
    )
