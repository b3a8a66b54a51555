"""Code that neither a font nor a fence marks, known by the brackets that span its lines."""

import re
from collections.abc import Iterator, Sequence

MAX_LINES = 80  # within which a bracket is closed

_OPENS = re.compile(r"[({\[]\s*(?:(?://|#|--).*)?$", re.MULTILINE)
_STATEMENT = re.compile(r"\s*(?://|#include\b|.*(?:\w\(| = |=\S).*;\s*(?://.*)?$)")


def bracketed(lines: Sequence[str]) -> Iterator[range]:
    """Find the lines from one that ends in an open bracket to the one that closes it.

    Prose does not break its lines there. Statements next to such lines are code too, and no
    listing reaches over an empty line.
    """
    done = 0
    for start, line in enumerate(lines):
        if start < done or not _OPENS.search(line) or (end := _closing(lines, start)) is None:
            continue
        if start > done and line.strip() in "({" and lines[start - 1]:
            start -= 1  # the bracket has a line to itself, below what it belongs to
        while start > done and (_STATEMENT.match(lines[start - 1]) or _is_left_open(lines, start)):
            start -= 1
        while end + 1 < len(lines) and _STATEMENT.match(lines[end + 1]):
            end += 1
        done = end + 1
        yield range(start, done)


def _is_left_open(lines: Sequence[str], at: int) -> bool:
    """Tell whether a line closes a bracket of the line above it."""
    return _unclosed(lines[at]) < 0 < _unclosed(lines[at - 1])


def _unclosed(line: str) -> int:
    return sum(map(line.count, "({[")) - sum(map(line.count, ")}]"))


def _closing(lines: Sequence[str], start: int) -> int | None:
    """Find the line at whose end all brackets are closed again."""
    unclosed = 0
    for at, line in enumerate(lines[start : start + MAX_LINES], start):
        unclosed += _unclosed(line)
        if unclosed < 0 or not line:
            return None
        if not unclosed:
            return at
    return None
