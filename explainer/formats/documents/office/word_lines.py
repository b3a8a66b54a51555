"""Headings that only a line break or a page break parts from the rest of a Word paragraph."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from howcome.explainer.formats.documents.blocks import (
    LARGER,
    Block,
    Look,
    Paragraph,
    Span,
    is_blank,
    lines_in,
    plain,
)
from howcome.explainer.formats.documents.structure import looks_like_heading


def parted_at_headings(
    block: Block, look: Look | None, body: Look
) -> Iterator[tuple[Block, Look | None]]:
    """Yield the parts of a paragraph with their looks, a line that looks like a heading alone.

    A line that is only bolder must come first or after an empty line, or it may be emphasis.
    """
    if not (look and isinstance(block, Paragraph) and any("\n" in it.text for it in block.spans)):
        yield block, look
        return
    lines = lines_in(block.spans)
    text: list[Span] = []
    for above, line in zip([[], *lines], lines, strict=False):
        own = _look_of(line)
        is_apart = own.size >= LARGER * look.size or not plain(above)
        if own > look and is_apart and looks_like_heading(plain(line), own, body):
            if not is_blank(text):
                yield replace(block, spans=text), _look_of(text)
                block = Paragraph([])
            yield replace(block, spans=line), own
            block, text = Paragraph([]), []
        else:
            text += [*line, Span("\n")]
    if text:
        yield replace(block, spans=text[:-1]), _look_of(text)


def _look_of(spans: Sequence[Span]) -> Look:
    looks = (Look(span.size, span.is_bold) for span in spans if span.size and span.text.strip())
    return min(looks, default=Look(0, False))
