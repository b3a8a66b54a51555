"""The numbers of a list's items, in letters or Roman numerals."""

import re
from dataclasses import replace
from string import ascii_lowercase

from howcome.explainer.formats.documents.blocks import BULLET, Paragraph, Span

MAX_SPELLED = 3_999

_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


def numeral(number: int, first: str) -> str:
    """Write a number in the series that starts with `first`: "a", "A", "i", "I", "01" or "1"."""
    if first.lower() not in ("a", "i") or not 0 < number <= MAX_SPELLED:
        return f"{number:02d}" if first == "01" else str(number)
    if first.lower() == "a":
        rounds, letter = divmod(number - 1, len(ascii_lowercase))
        text = ascii_lowercase[letter] * (rounds + 1)
    else:
        text = ""
        for size, letters in _ROMAN:
            times, number = divmod(number, size)
            text += letters * times
    return text.upper() if first.isupper() else text


def with_label(item: Paragraph, label: str) -> Paragraph:
    """Make it an item. Markdown numbers only with digits, so "(b)" or "2.1" becomes text."""
    if label == BULLET:
        return replace(item, marker=BULLET)
    if number := re.fullmatch(r"(\d{1,9})[.)]?", label):
        return replace(item, marker=f"{number[1]}.")
    return replace(item, marker=BULLET, spans=[Span(f"{label} "), *item.spans])
