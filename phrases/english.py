"""Lists and capitals."""

from collections.abc import Iterable


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """Items as in "a, b and c"."""
    *most, last = items
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
