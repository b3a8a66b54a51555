"""Which heading stands under which. Where that is not evident, they stand side by side."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from howcome.explainer.formats.documents.blocks import (
    FAR_LARGER,
    FIELD,
    GUESSED,
    LARGER,
    Block,
    Heading,
    Look,
    Paragraph,
    Span,
    plain,
    spans_of,
)

_SERIES = re.compile(
    r"(?!Fig|Tab)([A-Z][A-Za-z]+) #? ?\d{1,2}[a-z]?(?:[:.](?!\d)| [-\u2013\u2014]|$)"
)
_NUMBER = re.compile(r"(?:(?i:chapter|section|appendix) )?(\d+|[A-Z](?=[. ]))((?:\.\d+)*)\b")


def without_stacked_headings(blocks: Sequence[Block]) -> Iterator[Block]:
    """Make text of the lines between the first and the last of a run that all look like headings.

    The last is text too if it gives a value, ends a long run, or is a lead-in below such lines.
    """
    for look, group in groupby(blocks, _guessed_look):
        run = list(group)
        headings = [block for block in run if isinstance(block, Heading)]
        if not look or len(run) < 2 or any(_number(heading) for heading in headings[1:]):
            yield from run
            continue
        first, *between, last = headings
        texts = [plain(heading.spans) for heading in headings]
        is_lead_in = texts[-1].endswith(":") and not texts[0].endswith(":")
        is_field = FIELD.match(texts[-1]) is not None
        yield first
        yield from map(_as_text, between)
        yield _as_text(last) if is_field or len(between) > 1 or (is_lead_in and between) else last


def with_levels(blocks: list[Block], title: str) -> list[Block]:
    """Number the levels from 1. The `title` serves where the text itself has none.

    The first heading is the title if it is marked as one or stands above all others.
    """
    blocks = _with_letterhead_as_text(blocks)
    headings = [block for block in blocks if isinstance(block, Heading)]
    top: list[Block] = [Heading([Span(title)], 0)] if title.strip() else []
    if headings and _is_within_text(headings[0], blocks):
        headings[0].level = headings[0].level or GUESSED
    elif headings and _is_title(headings[0], headings[1:]):
        first = headings.pop(0)
        top, blocks = [replace(first, level=0)], [block for block in blocks if block is not first]
    closing = _after_series(headings)
    openers, recurring = _recurring_sections(blocks)
    above: list[Heading] = []
    for at, heading in enumerate(headings):
        while above and not is_above(above[-1], heading):
            if plain(above[-1].spans) in openers and plain(heading.spans) in recurring:
                break
            above.pop()
        if at in closing and above and series_of(plain(above[-1].spans)):
            above.pop()
        above.append(replace(heading))  # which keeps the level that the file gave
        heading.level = len(above)
    return top + blocks


def series_of(heading: str) -> str:
    """Return the word by which a heading counts, such as "week" for "Week 3: Wax", or nothing."""
    series = _SERIES.match(heading)
    return series[1].casefold() if series else ""


def is_above(outer: Heading, inner: Heading) -> bool:
    """Tell whether a heading outranks a later one, by their numbers, levels or type.

    People pick a style and then change its size, so a level counts only if the type agrees.
    """
    if not (outer.look and inner.look and outer.level and inner.level):
        return outer.level < inner.level
    own, other = _number(outer), _number(inner)
    if own and len(other) > 1 and other[0] == own[0]:
        return len(own) < len(other) and other[: len(own)] == own
    if GUESSED not in (outer.level, inner.level):
        if outer.level < inner.level:
            return inner.look.size < LARGER * outer.look.size
        return outer.look.size >= FAR_LARGER * inner.look.size
    if inner.level == 1:
        return False  # what is larger than a chapter's heading belongs to a cover
    if outer.look.size >= LARGER * inner.look.size:
        return True
    is_bolder = outer.look.is_bold and not inner.look.is_bold and inner.level == GUESSED
    return is_bolder and outer.look.size >= inner.look.size and not (own and other)


def _with_letterhead_as_text(blocks: list[Block]) -> list[Block]:
    """Make text of the prominent lines right above the title, such as the name of a school."""
    titles = [at for at, it in enumerate(blocks) if isinstance(it, Heading) and it.level == 0]
    if len(titles) != 1:
        return blocks
    if any(plain(spans_of([it])) for it in blocks[: titles[0]] if not isinstance(it, Heading)):
        return blocks
    letterhead = (_as_text(it) if isinstance(it, Heading) else it for it in blocks[: titles[0]])
    return [*letterhead, *blocks[titles[0] :]]


def _after_series(headings: Sequence[Heading]) -> set[int]:
    """Find the heading after the last week or unit, if no other one has a section of its look.

    It is then more likely to close the document than to be part of that last unit.
    """
    places = defaultdict(list)
    for at, heading in enumerate(headings):
        if series := series_of(plain(heading.spans)):
            places[series].append(at)
    return {
        last + 1
        for first, *_, last in (it for it in places.values() if len(it) > 2)
        for following in headings[last + 1 : last + 2]
        if following.level == GUESSED and not _number(following)
        if all(it.look != following.look for it in headings[first:last])
    }


def _recurring_sections(blocks: Sequence[Block]) -> tuple[set[str], set[str]]:
    """Find headings that recur, such as "Purpose", and those right above them, which they serve.

    Return the latter first. There must be two of these, so that they are no empty sections.
    """
    guessed = (block for block in blocks if _guessed_look(block))
    counts = Counter(plain(it.spans) for it in guessed if isinstance(it, Heading))
    recurring = {text for text, count in counts.items() if count > 1}
    openers = {
        plain(outer.spans)
        for outer, inner in pairwise(blocks)
        if isinstance(outer, Heading) and isinstance(inner, Heading)
        if outer.look == inner.look and plain(inner.spans) in recurring
    } - recurring
    return openers if len(openers) > 1 else set(), recurring


def _is_within_text(heading: Heading, blocks: Sequence[Block]) -> bool:
    """Tell whether a heading is of the size of the text above it, and so is no title of that."""
    above = takewhile(lambda block: block is not heading, blocks)
    return heading.is_body_size and bool(plain(spans_of(above)))


def _is_title(first: Heading, others: Sequence[Heading]) -> bool:
    has_peer = first.level > 1 and any(it.look and it.look == first.look for it in others)
    is_highest = not has_peer and all(first.level < other.level for other in others)
    return first.level == 0 or is_highest or all(is_above(first, other) for other in others)


def _guessed_look(block: Block) -> Look | None:
    return block.look if isinstance(block, Heading) and block.level == GUESSED else None


def _number(heading: Heading) -> list[str]:
    """Return the parts of a section's number, such as "4" and "1". "4.0" is the same as "4"."""
    number = _NUMBER.match(plain(heading.spans))
    return re.sub(r"(\.0)+$", "", number[1] + number[2]).split(".") if number else []


def _as_text(heading: Heading) -> Paragraph:
    return Paragraph(heading.spans, place=heading.place)
