"""Headings that are known by their peers, where their own wording or type leaves a doubt."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from howcome.explainer.formats.documents.blocks import (
    GUESSED,
    Block,
    Heading,
    Look,
    Paragraph,
    Span,
    plain,
)
from howcome.explainer.formats.documents.nesting import series_of

MAX_WORDS = 12
MAX_INITIALS = 2  # more lines of a single letter divide an index

_NUMBER = re.compile(r"(\d{1,2})[.)] ")


def with_missed_headings(blocks: Sequence[Block]) -> Iterator[Block]:
    """Make a heading of each short line that starts as a heading does, or counts on like one.

    Otherwise the text under "Lesson 2" would stand under "Lesson 1".
    """
    headings = [block for block in blocks if isinstance(block, Heading) and block.level]
    by_look = {it.look: it for it in headings if it.look and not it.is_body_size}
    lines = {at: line for at, block in enumerate(blocks) if (line := _short_line(block))}
    by_series = _bold_series(lines.values()) | {series_of(plain(it.spans)): it for it in headings}
    is_index = len({text for text, _ in lines.values() if len(text) == 1}) > MAX_INITIALS
    for at, block in enumerate(blocks):
        peer = None
        is_subtitle = at > 0 and isinstance(above := blocks[at - 1], Heading) and not above.level
        if at in lines:
            text, look = lines[at]
            series = series_of(text) if look.is_bold else ""
            peer = by_series.get(series) if series else None if is_subtitle else by_look.get(look)
            peer = None if is_index and len(text) == 1 else peer
        if peer and isinstance(block, Paragraph):
            yield Heading(block.spans, peer.level, block.place, peer.is_body_size, peer.look)
        else:
            yield block


def _bold_series(lines: Iterable[tuple[str, Look]]) -> dict[str, Heading]:
    """Give a model heading for each word by which several lines count in bold, as "Problem 1"."""
    counts = Counter((series_of(text), look) for text, look in lines if look.is_bold and look.size)
    return {
        series: Heading([], GUESSED, is_body_size=True, look=look)
        for (series, look), count in counts.items()
        if count > 1
    }


def with_numbered_headings(blocks: Sequence[Block]) -> Iterator[Block]:
    """Make a heading of a short item that has the next number of the headings, not of a list."""
    peer, due = None, ""
    for block in blocks:
        if isinstance(block, Paragraph) and block.depth == 1 and block.marker[:1].isdecimal():
            if peer and block.marker == due and _short_line(replace(block, depth=0)):
                spans = [Span(f"{due} "), *block.spans]
                block = replace(peer, spans=spans, level=peer.level or GUESSED, place=block.place)
            else:
                peer = None  # a list has started, which may count as far
        if isinstance(block, Heading):
            number = _NUMBER.match(plain(block.spans)) if block.look else None
            peer, due = (block, f"{int(number[1]) + 1}.") if number else (None, "")
        yield block


def _short_line(block: Block) -> tuple[str, Look] | None:
    """Return the text of a paragraph that could be a title, and the look of its first word."""
    if not isinstance(block, Paragraph) or block.depth or len(block.spans) > 4 * MAX_WORDS:
        return None
    if block.doubt or block.is_caption or block.is_footnote or block.is_background:
        return None
    text = plain(block.spans)
    if not text[:1].isupper() or len(text.split()) > MAX_WORDS or text.endswith(tuple(".,;")):
        return None
    first = next(span for span in block.spans if span.text.strip())
    return text, Look(first.size, first.is_bold)
