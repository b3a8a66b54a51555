"""Code that is typed as a paragraph to each line, in a monospaced font or in any other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeGuard

from howcome.explainer.formats.documents.blocks import BULLET, Block, Code, Kind, Paragraph
from howcome.explainer.formats.markdown.brackets import bracketed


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
    lines = [_line(block) for block in blocks]
    code = {at for listing in bracketed(lines) for at in listing}
    for at, block in enumerate(blocks):
        if at in code and _is_typed(block):
            yield Code("  " * (block.depth - bool(block.marker)) + lines[at])
        else:
            yield block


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
