"""Lists and capitals."""

from collections.abc import Iterable, Sequence


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """Items as in "a, b and c"."""
    *most, last = items
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def some_of(items: Sequence[str], most: int = 8) -> str:
    """Like `listed`, but a long list ends in "and 12 more", and an empty one is "nothing"."""
    if not items:
        return "nothing"
    return listed(
        items if len(items) <= most + 1 else [*items[:most], f"{len(items) - most} more"]
    )


def capitalised(text: str) -> str:
    """Put the first letter in upper case, and leave the rest as it is."""
    return text[:1].upper() + text[1:]
