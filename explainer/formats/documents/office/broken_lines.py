"""Sentences that go on in the next paragraph, since Enter was pressed at the end of each line."""

from collections.abc import Sequence
from dataclasses import replace

from howcome.explainer.formats.documents.blocks import Block, Paragraph, Span, plain, trimmed
from howcome.explainer.formats.documents.structure import LETTERED, MARKER
from howcome.explainer.formats.markdown.wrapping import wrapped_lines
from howcome.explainer.language.sentences import is_finished


def with_lines_joined(blocks: Sequence[Block]) -> list[Block]:
    """Join the paragraphs that are the lines of one sentence."""
    lines = [plain(it.spans) if isinstance(it, Paragraph) else "" for it in blocks]
    running_on, _ = wrapped_lines(lines)
    joined: list[Block] = []
    for at, block in enumerate(blocks):
        above = joined[-1] if at in running_on else None
        if isinstance(above, Paragraph) and isinstance(block, Paragraph) and _fits(above, block):
            joined[-1] = replace(above, spans=[*trimmed(above.spans), Span(" "), *block.spans])
        else:
            joined.append(block)
    return joined


def _fits(above: Paragraph, line: Paragraph) -> bool:
    """Tell whether a line is set like the open sentence above it, and starts no item."""
    text, first = plain(above.spans), plain(line.spans).partition(" ")[0]
    if line.marker or MARKER.fullmatch(first) or LETTERED.fullmatch(first) or first.endswith(":"):
        return False
    if is_finished(text) or text.endswith((":", ";")) or line.depth > above.depth:
        return False
    if next(filter(str.isalpha, text), "").islower():
        return False  # no sentence has started, as in code or a list of addresses
    if (above.is_footnote, above.is_boxed, None) != (line.is_footnote, line.is_boxed, line.doubt):
        return False
    end = next(span for span in reversed(above.spans) if span.text.strip())
    start = next(span for span in line.spans if span.text.strip())
    return (end.size, end.is_bold) == (start.size, start.is_bold)
