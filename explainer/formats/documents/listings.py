"""Code that is typed as a paragraph to each line, in a monospaced font or in any other."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeGuard

from howcome.explainer.formats.documents.blocks import BULLET, Block, Code, Kind, Paragraph

MAX_LINES = 80  # within which a bracket is closed

_OPENS = re.compile(r"[({\[]\s*(?:(?://|#|--).*)?$", re.MULTILINE)
_STATEMENT = re.compile(r"\s*(?://|#include\b|.*(?:\w\(| = |=\S).*;\s*(?://.*)?$)")


def with_listings(blocks: Sequence[Block]) -> list[Block]:
    """Join the lines of each listing."""
    joined: list[Block] = []
    for is_code, run in groupby(_with_bracketed(blocks), lambda block: isinstance(block, Code)):
        if is_code:
            lines = [block for block in run if isinstance(block, Code)]
            joined.append(replace(lines[0], text="\n".join(line.text for line in lines)))
        else:
            joined += run
    return joined


def _with_bracketed(blocks: Sequence[Block]) -> Iterator[Block]:
    """Make code of the lines from one that ends in an open bracket to the one that closes it.

    Prose does not break its lines there. Statements next to such lines are code too.
    """
    lines = [_line(block) for block in blocks]
    code: set[int] = set()
    for start, line in enumerate(lines):
        if start in code or not _OPENS.search(line) or (end := _closing(lines, start)) is None:
            continue
        if start and line.strip() in "({" and lines[start - 1]:
            start -= 1  # the bracket has a line to itself, below what it belongs to
        while start and (_STATEMENT.match(lines[start - 1]) or _is_left_open(lines, start)):
            start -= 1
        while end + 1 < len(lines) and _STATEMENT.match(lines[end + 1]):
            end += 1
        code.update(range(start, end + 1))
    for at, block in enumerate(blocks):
        if at in code and _is_typed(block):
            yield Code("  " * (block.depth - bool(block.marker)) + lines[at])
        else:
            yield block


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


def _is_typed(block: Block) -> TypeGuard[Paragraph]:
    """Tell whether a block is a paragraph of plain characters, with no number before it."""
    if not isinstance(block, Paragraph) or block.marker not in ("", BULLET):
        return False
    return all(span.kind in (Kind.TEXT, Kind.CODE) for span in block.spans)


def _line(block: Block) -> str:
    """Return a block as it was typed, or nothing if it cannot be part of a listing."""
    if isinstance(block, Code):
        return block.text or " "
    return "".join(span.text for span in block.spans) if _is_typed(block) else ""
